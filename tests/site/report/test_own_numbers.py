"""Nothing is shown as someone's own number unless it is, and nothing that was given is dropped in silence."""

import re

import pytest
from loading import faults_in
from printed import pages, printed
from reports import DUEL, report, system, table, text_of

OVERVIEW, HOUSE = "lethality/index.html", "lethality/house.html"
SETTINGS, PARTY, FOES = (f"content/{name}.yaml" for name in ("settings", "party", "foes"))
WEAPONS, SYSTEM = "content/weapons.yaml", "content/systems/s.yaml"
DRAGON = "dragon: {secret: no, attack: {bab: +12, damage: 4d10}, defense: {ac: 20, hp: 90}}"
PIP = "hireling: {name: Pip, weapons: [club]}"


@pytest.fixture
def site(run, tmp_path):
    """Builds a project, and gives a reader of its pages."""

    def build(root, *options):
        result = run("build", "--project", root, "-o", tmp_path / "out", *options)
        assert result.exit_code == 0, result.output
        return lambda name: text_of(re.search("(?s)<main.*</main>", (tmp_path / "out" / name).read_text())[0])

    return build


def on_paper(root, piece):
    files = printed(root, piece).items()
    found = (
        page.extract_text(use_text_flow=True)
        for name, data in files
        if name.endswith(".pdf")
        for page in pages(data)
    )
    return " ".join(" ".join(found).split())


def test_a_bonus_that_is_dice_is_printed_as_dice(project, site):
    root = project(
        {
            SYSTEM: """
                inputs: {bonus: 1d4, ac: 12, hp: 8, damage: 1d8}
                rules: {attack: [{roll: n = d20 + bonus}, {when: {n >= ac: [{mark: hit}, {damage: damage}]}}]}
            """,
            WEAPONS: "sword: {damage: 1d8}",
            PARTY: "hild: {attack: {bonus: 1d6}, weapons: sword}",
        }
    )
    assert "1d6 to hit · 1d8" in site(root, "--only", "site")("party/hild.html")
    assert "1d6 to hit · 1d8" in on_paper(root, "party-cards")


KINDS = {
    "number": ("2", "3", "{0} > 2"),
    "dice": ("1d4", "1d6", "average({0}) > 3"),
    "switch": ("no", "yes", "{0}"),
    "option": ("{options: {low: Low, high: High}}", "high", "{0} is high"),
    "tags": ("{tags: {low: Low, high: High}}", "high", "{0} has high"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_usual_inputs_may_be_of_any_kind(project, site, kind):
    declared, given, test = KINDS[kind]
    attack, defense = ("bonus", "damage", "weapon_tags"), ("ac", "hp", "target_tags")
    inputs = ", ".join(f"{name}: {declared}" for name in attack + defense)
    tests = " and ".join(f"({test.format(name)})" for name in attack + defense)
    attacks, defends = (", ".join(f"{name}: {given}" for name in side) for side in (attack[:2], defense))
    someone = f"{{secret: no, attack: {{{attacks}}}, defense: {{{defends}}}, weapons: sword}}"
    root = project(
        {
            SYSTEM: f"inputs: {{{inputs}}}\nrules:\n  attack:\n    - roll: n = d6\n    - when:\n"
            f"        n is 6 and {tests}: [{{mark: crit}}, {{damage: 9}}]\n        otherwise: {{damage: 1}}",
            SETTINGS: "armor_class: both\nprint: {pieces: [cards, booklet]}",
            WEAPONS: f"sword: {{damage: {given}, weapon_tags: {given}}}",
            PARTY: f"hild: {someone}",
            FOES: f"orc: {someone}",
        }
    )
    shown = {"number": "3 (16)", "dice": "1d6 (19−1d6)", "option": "High"}.get(kind, given)
    assert shown in site(root)("foes/orc.html")


@pytest.mark.parametrize(
    ("file", "text", "fix"),
    [
        (PARTY, "wizard: {attack: {bonus: +1, hp: 5}}", "defense: {hp: 5}"),
        (PARTY, "wizard: {attack: {target_tags: [soft, large]}}", "defense: {target_tags: [soft, large]}"),
        (PARTY, "wizard: {weapons: [{weapon: club, ac: 11}]}", "defense: {ac: 11}"),
        (WEAPONS, "buckler: {modes: {bash: {ac: 11}}}", "defense: {ac: 11}"),
        (FOES, "imp: {secret: no, defense: {damage: 1d4}}", "attack: {damage: 1d4}"),
        (FOES, "imp: {secret: no, defense: {bab: +2}}", "attack: {bab: +2}"),
    ],
)
def test_an_input_on_the_wrong_side_is_an_error_with_its_fix(project, file, text, fix):
    (problem,) = faults_in(project({SETTINGS: "use: checklist, weapons", file: text}))
    name = re.search(r"{(\w+)", fix)[1]
    assert (problem.severity, problem.place.file) == ("error", file)
    assert text[problem.place.column - 1 :].startswith(name)
    assert problem.message.endswith(f"as in '{fix}'")


def test_a_default_is_never_shown_as_someones_own(project, site):
    party = f"{PIP}\nmab: {{attack: {{bonus: +5}}}}\nhild: {{attack: {{bab: +4}}, weapons: club}}"
    root = project({SETTINGS: "use: margin", WEAPONS: "club: {damage: 1d4}", PARTY: party})
    read, paper = site(root, "--only", "site"), on_paper(root, "party-cards")
    assert "to hit" not in read("party/hireling.html")
    assert "assumes numbers that were not given: attack bonus +3 ." in read("party/hireling.html")
    assert "+5 to hit This card assumes numbers that were not given: damage 1d8 ." in read("party/mab.html")
    assert "+4 to hit · 1d4" in read("party/hild.html")
    assert "assumes" not in read("party/hild.html")
    assert "+3 to hit" not in paper
    assert (paper.count("This card assumes"), paper.count("given: attack bonus +3")) == (
        4,
        2,
    )  # on the front and the back


def test_a_comparison_says_what_each_system_drops_and_assumes(project):
    found, problems = report(project({SETTINGS: "use: checklist, sixes, weapons", FOES: DRAGON, PARTY: PIP}))
    assert not problems
    dropped = (
        "Sixes does not use these numbers: Damage (Pip 1d4, Dragon 4d10); Basic attack bonus (Dragon +12)"
    )
    assumed = "Sixes assumes these numbers, which were not given: Attack bonus (Pip +3, Dragon +3)"
    overview, sixes = found[OVERVIEW], found["lethality/sixes.html"]
    headlines = [page.html.partition("<section")[0] for page in (overview, sixes)]
    for part in headlines:
        assert dropped in text_of(part)
        assert assumed in text_of(part)
    assert "Attack bonus (Pip +3); AC (Pip 15); Hit points (Pip 20)." in text_of(headlines[0])
    assert dropped not in text_of(re.sub("(?s)<details.*?</details>", "", str(overview.html)))
    assert "Checklist crits does not use these numbers: Basic" not in text_of(overview.html)


def test_the_notes_know_no_game(project):
    other = """
        inputs: {skill: 50, hp: 5}
        trigger: Roll {skill} or less.
        rules: {attack: [{roll: n = d100}, {when: {n <= skill: [{mark: hit}, {damage: 3}]}}]}
    """
    found, _ = report(project({**system(), **DUEL, SYSTEM: other}))
    words = text_of(found[OVERVIEW].html)
    assert "Damage (Hero 1d6, Squire 1d4, Orc 1d8)" in words
    assert "S assumes these numbers, which were not given: Skill (Hero 50, Squire 50, Orc 50)." in words
    assert not re.search("House (assumes|does not use)", words)


@pytest.mark.parametrize(
    ("show", "typed", "shown"),
    [("descending", "+14", "5"), ("both", "021", "21 (−2)"), ("ascending", "+14", "14")],
)
def test_the_booklet_lists_values_as_they_are_read(project, show, typed, shown):
    foes = f"elf: {{secret: no, defense: {{ac: {typed}, hp: +6}}, attack: {{damage: D8 + 1}}}}"
    root = project({**system(), SETTINGS: f"armor_class: {show}", FOES: foes})
    assert f"Elf {shown} 6 1d8+1" in on_paper(root, "booklet")


def test_minor_monsters_are_not_told_to_roll_on_the_table(project, site):
    read = site(project({SETTINGS: "use: sixes, weapons, foes"}), "--only", "site")
    for foe in ("goblin", "orc", "bandit", "skeleton", "zombie", "wolf", "ooze"):
        words = read(f"foes/{foe}.html")
        assert not re.search("roll d|A hit crits|Act before", words)
        assert "never rolls on this table: Table of sixes . A monster needs more than 3 hit dice" in words
    for foe in ("ogre", "black-knight", "stone-golem"):
        assert "On a 6, roll d" in read(f"foes/{foe}.html")
        assert "never" not in read(f"foes/{foe}.html")


def test_a_card_keeps_a_table_that_only_some_targets_lead_to(project, site):
    rules = """
        inputs: {rank: 1, ac: {default: 12, range: 5 to 20}, damage: 1d6}
        rules: {attack: [{damage: damage}, {when: {rank > 2 and ac is 17: {roll_on: feats}}}]}
        tables: {feats: {roll: d2, rows: {1: Disarmed, 2: Tripped}}}
    """
    party = "page: {attack: {rank: 1}, weapons: club}\nknight: {attack: {rank: 3}, weapons: club}"
    root = project({SYSTEM: rules, WEAPONS: "club: {damage: 1d4}", PARTY: party})
    read, paper = site(root, "--only", "site"), on_paper(root, "party-cards")
    assert "Disarmed" in read("party/knight.html")
    assert "Disarmed" not in read("party/page.html")
    assert (paper.count("Disarmed"), paper.count("never rolls")) == (1, 0)
    # Where the author put the table on the card, its absence is explained.
    laid_out = rules + "    layout: {character_card: {front: [feats]}}\n"
    paper = on_paper(project({SYSTEM: laid_out}), "party-cards")
    assert (paper.count("Disarmed"), paper.count("never rolls")) == (1, 1)


def test_everyone_fights_and_the_gms_own_foes_are_the_ones_chosen(project):
    party = "\n".join(f"own{n}: {{defense: {{hp: 5}}}}" for n in range(4))
    files = {**system(), SETTINGS: "use: party, foes, weapons", PARTY: party, FOES: "imp: {secret: no}"}
    found, problems = report(project(files))
    assert not problems
    shipped = ["Brannoc", "Hild", "Odo", "Wren", "Ysolde"]
    assert list(table(found[HOUSE], "What each attacker uses")) == [
        "Own0",
        "Own1",
        "Own2",
        "Own3",
        *shipped,
        "Imp",
    ]


def test_the_gms_own_weapons_come_first(project):
    weapons = "\n".join(f"own{n}: {{damage: 1d4+{n}}}" for n in range(24))
    found, _ = report(project({**system(), SETTINGS: "use: weapons", WEAPONS: weapons}))
    assert set(table(found[HOUSE], "Every weapon")) == {f"Own{n}" for n in range(24)}


def test_a_number_worked_out_from_both_sides_is_not_called_assumed(project):
    rules = """
        inputs: {bonus: +1, ac: 4, hp: 5, need: ac - bonus}
        rules: {attack: [{roll: n = d20}, {when: {n >= need: {damage: 3}}}]}
    """
    party, foes = (
        "hero: {defense: {ac: 9, hp: 3}}",
        "orc: {secret: no, attack: {bonus: +2}, defense: {hp: 3}}",
    )
    found, _ = report(project({SYSTEM: rules, PARTY: party, FOES: foes}))
    assert re.search(r"(?i)not given: Bonus \(Hero \+1\); AC \(Orc 4\)\.", text_of(found[OVERVIEW].html))
