"""Effects as an author writes them, and as a trace tells of them."""

import pytest
from loading import SYSTEM, faults_in

HEAD = "inputs: {bonus: {default: +1, label: Bonus, in_sentence: bonus}, ac: 12, hp: 9, brave: no}\n"


def row(keys):
    return (
        f"{HEAD}tables:\n  t:\n    roll: d2\n    rows:\n      1: Nothing.\n      2: {{text: Ouch., {keys}}}"
    )


@pytest.mark.parametrize(
    ("face", "lines"),
    [
        (1, ["Attacker: acts first (next round)"]),
        (2, ["Target: attack bonus −1 (next round, only between these two)"]),
        (9, ["Target: cannot act (next round)", "Target: AC −2 (now and for 1 more round)"]),
        (10, ["Target: bleeds 2 a round"]),
        (12, ["Lasting wound"]),
    ],
)
def test_a_trace_tells_of_each_effect(project, run, face, lines):
    root = project({"content/settings.yaml": "use: sixes"})
    printed = run("roll", "sixes", "--set", "damage_bonus=3", "--dice", f"20,6,{face}", "--project", root)
    assert printed.stdout.splitlines()[-1 - len(lines) :] == [*lines, "Total damage: 9"]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("bleed: 1, rounds: 3", "bleeds 1 a round (for the next 3 rounds)"),
        ("bleed: 1, rounds: all", "bleeds 1 a round"),
        ("bleed: 1, stunned: yes", "bleeds 1 a round; cannot act (next round)"),
    ],
)
def test_bleeding_lasts_unless_it_is_given_rounds(project, run, effect, words):
    root = project({SYSTEM: row(f"effect: {{{effect}}}")})
    assert run("roll", "s", "--dice", "2", "--project", root).stdout.endswith(f"Target: {words}\n")


@pytest.mark.parametrize(
    ("keys", "at", "message"),
    [
        ("bleed: 1", "bleed", "put it under effect"),
        ("steps: {stunned: yes}", "stunned", "put it under effect"),
        ("effect: {bleeds: 1}", "bleeds", "did you mean 'bleed'"),
        ("effect: stunned", "stunned", "an effect is a few keys"),
        ("effect: {bleed: 1d4}", "1d4", "give their average"),
        ("effect: {bleed: 0}", "0}", "1 or more"),
        ("effect: {down: yes, rounds: 2}", "{down", "to the end of the fight"),
        ("effect: {bleed: 1, starts: now}", "{bleed", "starts next round"),
        ("effect: {ac: -2, rounds: all}", "ac:", "write 'defense: {ac: -2}'"),
        ("effect: {Bonus: -1}", "Bonus", "write 'attack: {bonus: -1}'"),
        ("effect: {hp: -1}", "hp", "use 'damage' or 'bleed'"),
        ("effect: {maimed: yes}", "maimed", "'steps: {mark: maimed}'"),
        ("effect: {mark: maimed}", "mark", "'steps: {mark: maimed}'"),
        ("effect: {damage: 3}", "damage", "beside 'effect'"),
        ("effect: {colour: red}", "colour", "choose from acts"),
        ("effect: {stunned: 2}", "2}", "write 'stunned: yes, rounds: 2'"),
        ("effect: {defense: {armour: -2}}", "armour", "unknown input 'armour'; choose from ac"),
        ("effect: {attack: {brave: +1}}", "brave", "is not a number"),
        ("effect: {stunned: yes, rounds: ever}", "ever", "or 'all'"),
        ("effect: {who: foe, bleed: 1}", "foe", "attacker"),
        ("effect: {rounds: 2}", "{rounds", "does nothing"),
        ("effect: {attack: {ac: -2}}", "ac:", "write 'defense: {ac: -2}'"),
        ("effect: {defense: {bonus: -2}}", "bonus", "write 'attack: {bonus: -2}'"),
        ("effect: {defense: {hp: -2}}", "hp", "use 'damage' or 'bleed'"),
        ("effect: {attack: {bonsu: -2}}", "bonsu", "did you mean 'bonus'"),
        ("effect: {defense: {ac: 10}}", "10", "needs a sign"),
        ("effect: {attack: {bonus: -1}, against: target}", "{attack", "against: attacker"),
        ("effect: {stunned: yes, against: attacker}", "{stunned", "only goes with"),
        ("effect: {acts: first, starts: now}", "{acts", "already settled"),
    ],
)
def test_a_slip_is_placed(project, keys, at, message):
    (problem,) = faults_in(project({SYSTEM: row(keys)}))
    assert message in problem.message
    assert problem.place.line == 7
    assert problem.place.source[problem.place.column - 1 :].startswith(at)


def test_only_a_switch_changes_other_inputs(project):
    text = row("damage: 1").replace("brave: no", "brave: {default: 2, defense: {ac: +1}}")
    (problem,) = faults_in(project({SYSTEM: text}))
    assert "only a yes or no" in problem.message


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ("{text: New.}", 1),
        ("{text: New., damage: 2}", 1),
        ("{text: New., effect: remove}", 0),
        ("{reword: New.}", 0),
    ],
)
def test_new_text_cannot_hide_an_old_effect(project, change, faults):
    text = f"extends: sixes\ntables: {{stunts: {{rows: {{7: {change}}}}}}}"
    assert len(faults_in(project({SYSTEM: text}))) == faults
