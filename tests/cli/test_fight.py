"""`critpress fight`, and the encounters that a project names."""

import json
import subprocess
import sys

import pytest
from loading import ROOT, faults_in
from reports import DUEL, INPUTS, system

ENCOUNTERS = "content/encounters.yaml"
HARMLESS = """
inputs: {hp: 5, guard: 3}
rules:
  attack:
    - damage: AMOUNT
    - roll: n = d6
    - when:
        n is 4: {effect: [{stunned: yes}, {defense: {guard: -1}, rounds: all}]}
        n is 5: {effect: {defense: {guard: -2}, rounds: all}}
        n is 6: {do: attack}
"""


@pytest.fixture
def fight(project, run):
    def invoke(*options, files=None):
        root = project({**system(), **DUEL, **(files or {})})
        return run("fight", "house", "--fights", 2_000, "--project", root, *options)

    return invoke


def test_a_seed_gives_the_same_figures_again(fight):
    first, again, other = (fight("--foes", "orc*2", "--json", "--seed", seed).stdout for seed in (1, 1, 2))
    found = json.loads(first)
    assert first == again and found["rounds"] != json.loads(other)["rounds"]
    assert found["fights"] == 2_000 and 0 < found["margin"] < 0.03 < found["win"] < 1 < found["rounds"]
    assert [each["name"] for each in found["down"]] == ["Hero", "Squire"]
    assert found["without_crits"].keys() == found.keys() - {"fights", "seed", "without_crits"}


def test_an_encounter_is_the_fight_that_it_names(fight):
    files = {ENCOUNTERS: "brawl: orc\nambush: {party: Hero, foes: [orc*2, orc]}"}
    named = fight("--encounter", "ambush", files=files).stdout
    assert named.startswith("Hero against 2 × Orc and Orc\n")
    assert named == fight("--party", "hero", "--foes", "orc * 2,orc").stdout
    assert fight().stdout.startswith("Hero and Squire against Orc\n")


@pytest.mark.parametrize(
    ("crit", "words"),
    [
        ("{damage: 50}", "raise"),
        ("{damage: damage}", "no clear difference"),
        ("{damage: damage + 1}", "no clear"),
    ],
)
def test_no_difference_inside_the_margin_is_claimed(fight, crit, words):
    printed = " ".join(fight("--foes", "orc", "--party", "hero", files=system(crit)).stdout.split())
    assert words in printed
    assert ("higher" in printed) == (words == "raise")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--foes", "orcs"], "did you mean 'orc'"),
        (["--foes", "4 orc"], "'orc*4'"),
        (["--foes", "orc*0"], "1 or more"),
        (["--foes", "orc*39"], "41 combatants, past the limit of 40"),
        (["--foes", ","], "at least one name"),
        (["--party", "orc"], "party member"),
        (["--encounter", "x"], "encounter"),
        (["--fights", "2000000"], "1000000"),
        (["--set", "bonsu=1"], "did you mean 'bonus'"),
    ],
)
def test_a_slip_in_the_command_is_named(fight, options, message):
    result = fight(*options)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("inputs: {hp: 5}\nrules: {attack: {damage: 0}}", "cannot end, as nobody can do any harm"),
        (HARMLESS.replace("AMOUNT", "0"), "cannot end, as nobody can do any harm"),
        ("inputs: {hp: 5}\nrules: {attack: {damage: 1 if hp > 2 else 0}}", "limit of 200 rounds"),
        ("inputs: {hp: 5}\nrules: {attack: {say: Boo.}}", "deals no damage, so it cannot have fights"),
        (
            "inputs: {hp: 5}\nrules: {attack: [{damage: 1}, {when: {hp > 0: {do: attack}}}]}",
            "goes on without end",
        ),
        ("rules: {attack: {damage: 1}}", "has any health to lose, so it cannot have fights"),
    ],
)
def test_a_fight_that_cannot_be_had_says_why(fight, rules, message):
    result = fight("--foes", "orc", files={"content/systems/house.yaml": rules})
    assert result.exit_code == 1 and message in result.stderr


def test_effects_that_together_open_the_way_to_harm_make_a_fight(fight):
    files = {"content/systems/house.yaml": HARMLESS.replace("AMOUNT", "9 if guard is 0 else 0")}
    assert fight("--foes", "orc", files=files).exit_code == 0


def test_a_missing_column_is_explained_before_the_table(fight):
    printed = " ".join(
        fight("--foes", "orc", "--set", "damage=0", files=system("{damage: 9}")).stdout.split()
    )
    assert "nobody can do any harm" in printed.partition("With crits")[0]


@pytest.mark.parametrize(
    ("steps", "against_the_party"),
    [
        ("{when: {bonus > 3: {mark: maimed}}}", "never"),  # only the hero has such a bonus
        ("{when: {bonus > 3: {mark: maimed}, otherwise: {effect: {attack: {bonus: +1}}}}}", "never"),
        ("{roll: n = 6d20}, {when: {bonus > 3 or n is 120: {mark: maimed}}}", "<0.3%"),
    ],
)
def test_only_a_mark_that_cannot_happen_is_never(fight, steps, against_the_party):
    printed = fight("--foes", "orc", files=system("{damage: 1}, " + steps)).stdout
    rows = [line.split() for line in printed.splitlines() if "Maimed" in line]
    assert rows[0] == ["Maimed,", "rolled", "against", "the", "party", against_the_party, "never"]
    assert rows[1][-2:] == ["never", "higher"]


def test_what_is_assumed_is_said(fight):
    printed = fight(
        "--foes", "orc", files={"content/foes.yaml": "orc: {attack: {bonus: 1, damage: 3}}"}
    ).stdout
    assert "which were not given: AC (Orc 14); Hit points (Orc 12)" in " ".join(
        printed.replace("Ac ", "AC ").split()
    )


@pytest.mark.parametrize(
    ("text", "at", "message"),
    [
        ("a: orc*2, ogr", "ogr", "unknown foe"),
        ("a: {party: [hero, squier], foes: orc}", "squier", "did you mean 'squire'"),
        ("a: orc x3", "orc x3", "'orc*3'"),
        ("a: 5 orcs", "5 orcs", "'orc*5'"),
        ("a: 5 bats", "5 bats", "unknown foe 'bats'"),
        ("a: {party: hero}", "a:", "has no foes"),
        ("a: orc*100", "a:", "limit of 40"),
    ],
)
def test_a_slip_in_an_encounter_is_placed(project, text, at, message):
    (problem,) = faults_in(project({**system(inputs=INPUTS), **DUEL, ENCOUNTERS: text}))
    assert message in problem.message
    assert problem.place.file == ENCOUNTERS and text[problem.place.column - 1 :].startswith(at)


def test_every_unknown_name_in_an_encounter_is_reported(project):
    found = faults_in(project({**system(), **DUEL, ENCOUNTERS: "a: {party: [Ann, Bo], foes: [rat, orc]}"}))
    assert [each.message.split("'")[1] for each in found] == ["Ann", "Bo", "rat"]


def test_numpy_waits_for_a_fight():
    code = "import sys, critpress.cli.fight, critpress.site.report.pages; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_another_process_gets_the_same_bytes(run):
    options = ["fight", "sixes", "--foes", "ogre*2", "--fights", "3000", "--json", "--project", str(ROOT)]
    fresh = subprocess.run([sys.executable, "-m", "critpress", *options], capture_output=True, check=True)
    assert fresh.stdout.decode() == run(*options).stdout
