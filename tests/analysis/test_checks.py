"""Each kind of fault gives one located message, with a likely fix and no follow-on noise."""

import pytest
from loading import PAGE, SYSTEM, TABLE, faults_in, summary

from critpress.build.pipeline import check
from critpress.content.project import load_project
from critpress.problems import Problems

SETTINGS, WEAPONS, PARTY = (f"content/{name}.yaml" for name in ("settings", "weapons", "party"))
ROWS = "roll: d6\nrows:\n"
RULE = "inputs: {bonus: {default: 0, range: 0 to 5}}\nrules:\n  attack:\n"
ONE = RULE + "    - damage: 1d4\n"
PLUS = RULE + "    - {roll_on: t, plus: bonus}\ntables:\n  t:\n    roll: d6\n    rows:\n"


def assert_one(problems, expected):
    assert len(problems) == 1, summary(problems)
    place, _, words = expected.partition(" ")
    assert summary(problems)[0].startswith(place + " ")
    assert words in problems[0].message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ROWS + "  1-2: a\n  4-6: b", "3:3 nothing covers 3; add a row for it, or widen 1-2 to 1-3"),
        (ROWS + "  2-6: a", "3:3 nothing covers 1; add a row for it, or widen 2-6 to 1-6"),
        (ROWS + "  1-4: a\n  4-6: b", "4:3 rows 1-4 and 4-6 overlap on 4; narrow one"),
        (ROWS + "  1-6: a\n  7+: b", "4:3 no roll of 1d6 reaches 7+"),
        (ROWS + "  1-6: a\n  1-6: b", "4:3 '1-6' is given twice (first on line 3)"),
        (ROWS + "  1-5: a\n  6:", "4:3 the row for 6 is empty"),
        (ROWS + "  1-3: a\n  6-4: b", "4:3 runs backwards; write '4-6'"),
        (ROWS + "  1-3: a\n  rest: b", "4:3 is not a range of rolls"),
        (ROWS + "  1-6: {txt: a}", "3:9 unknown key 'txt'; did you mean 'text'?"),
        (ROWS + "  1-6: {again: 0}", "1:1 every row rolls again"),
        (ROWS + "  1-4: a\n  natural 5-6: b\n  natural 6: c", "5:3 as Natural 5–6 comes first"),
        (ROWS + "  1-6: [Stunned, then prone]", "3:3 put any cell with a comma in quotes"),
        (ROWS + "  1-6:Winded", "3:3 a colon, a space and its text"),
        (ROWS + "1-6: a", "3:1 belongs under 'rows:'"),
        (ROWS + "  - 1-6: a", "3:5 a row has no '- '"),
        (ROWS + "  1-6: a\nmodifier: 0 to +2", "3:3 nothing covers 7-8"),
        ("roll: d101\nrows:\n  01-00: a", "3:3 or roll 1d100"),
        ("roll: d66\nrows:\n  11-36: a\n  51-66: b", "3:3 nothing covers 41-46"),
        ("roll: 1d6!\nrows:\n  1-12: a", "3:3 nothing covers 13+"),
        ("roll: 6\nrows:\n  1-6: a", "1:7 did you mean 'd6'?"),
        ("roll: [d6]\nrows:\n  1-6: a", '1:7 put it in quotes: "[d6]"'),
        ("rol: d6\nrows:\n  1-6: a", "1:1 did you mean 'roll'?"),
        ("rows:\n  1-6: a", "1:1 does not say what to roll"),
        ("- a\n- b", "1:1 'name: value' lines are needed"),
    ],
)
def test_a_fault_in_a_table(project, text, expected):
    assert_one(faults_in(project({TABLE: text})), expected)


@pytest.mark.parametrize(
    "text",
    [
        ROWS + "  1-4: a\n  4-6: {text: b, overlaps: yes}",
        ROWS + "  1-4: a\n  4-6: b\noverlaps: Yes",
        ROWS + "  1-6: a\n  7+: b\nmodifier: 0 to +2",
        ROWS + "  1.: a\n  otherwise: b",
        "Roll: D6\nRows:\n  - {roll: 1-6, text: a}",
        "roll: 1d4-1\nrows:\n  00: a\n  01-03: b",
    ],
)
def test_a_table_without_fault(project, text):
    assert faults_in(project({TABLE: text})) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RULE + "    - damage: 1 + bonsu", "4:19 unknown name 'bonsu'; did you mean 'bonus'?"),
        (RULE + "    - roll: x = d6 + bonsu", "4:22 did you mean 'bonus'?"),
        (RULE + '    - say: "Add {bonsu}."', "4:18 did you mean 'bonus'?"),
        (RULE + "    - do: atack", "4:11 unknown rule 'atack'; did you mean 'attack'?"),
        (RULE + "    - roll_on: wounds", "4:16 unknown table 'wounds'"),
        (RULE + "    - roll d20", "4:7 a step is a verb, a colon and a value"),
        (RULE + "    - roll: d20", "4:13 as in 'roll: result = d20'"),
        (RULE + "    - {damage: 1, say: Ow.}", "4:7 start each with its own '- '"),
        (RULE + "    - damge: 1", "4:7 did you mean 'damage'?"),
        (RULE + "    - when:\n        - bonus > 1: {damage: 1}", "5:9 with no '- ' before them"),
        (RULE + "    - when:\n        0 < bonus < 3: {damage: 1}", "5:19 join several with 'and'"),
        (RULE + "    - do: attack", "4:11 this loop has no end: attack → attack"),
        (RULE + "    - when: {bonus is 5: {do: attack}}", "4:7 with bonus 5, this loop has no end"),
        (RULE + "    - damage: 10 / (5 - bonus)", "4:15 with bonus 5, this divides by zero"),
        (RULE + "    - when: {bonus > 0: {set: x = 1}}\n    - damage: x", "5:15 'x' has no value yet"),
        (RULE + "    - roll: x = d6\n    - say: Take {6 / (x - 1)}.", "5:18 this divides by zero"),
        (RULE + "    - damage: max\nvalues: {maximum: 8}", "4:15 did you mean 'maximum'?"),
        (PLUS + "      1-5: a\n      6: b", "10:7 7 (2 on the dice with a modifier of +5); change 6 to 6+"),
        (PLUS.replace("plus: bonus", "plus: -1") + "      1-6: a", "9:7 change 1-6 to 6 or less"),
        (PLUS + "      1-5: a\n      6+: {again: twice}", "10:19 'steps: [{roll_on: t}, {roll_on: t}]'"),
        (
            PLUS + "      1-5: a\n      6+: {again: 2}\n"
            "variants:\n  v: {changes: {tables: {t: {rows: {6+: {reword: b}}}}}}",
            "10:19 this loop has no end: 'again' adds +2 to each new roll",
        ),
        (PLUS + "      1-5: a\n      6+: {again: 0}", "10:19 with bonus 5, this loop has no end: every roll"),
        (ONE + "values: {a: b, b: a}", "5:13 depend on each other"),
        (ONE + "  spare: {damage: 1}", "5:19 nothing runs the rule 'spare'"),
        (ONE + "lookups:\n  size:\n    rows: {1: 1, 3+: 2}", "7:12 nothing covers 2"),
        (ONE + "examples:\n  e: {dice: [3], expect: {damage: 4}}", "6:35 to be 4, but the rules give 3"),
        (ONE + "examples:\n  e: {expect: {mean_damage: 2.4}}", "6:29 but the rules give 2.5"),
        (ONE + "examples:\n  e: {dice: [3, 1]}", "6:14 the roll ends after 1 dice; remove 1"),
        (ONE + "claims:\n  c: {text: x, over: {bonus: 0 to 5}, test: bonus < 4}", "6:3 false with bonus 4"),
        (ONE + "claims:\n  c: {text: x, test: at_least(4) < 1/3, holds: no}", "6:3 remove 'holds: no'"),
        (ONE + "variants:\n  v: {excludes: w}", "6:17 unknown variant 'w'"),
        (ONE + "variants:\n  v: {values: {a: 1}}", "6:7 belongs under 'changes:'"),
        (ONE + "variants:\n  v: {changes: {values: {a: remove}}}", "6:26 unknown thing to remove 'a'"),
        (ONE + "layout: {page: [stesp]}", "5:17 did you mean 'steps'?"),
        (ONE + "layout: {screen: [{panel: 1}]}", "5:19 this names no block"),
        ("extends: margn", "1:10 did you mean 'margin'?"),
        ("extends: margin\nvalues: {least: zzz}", "2:17 unknown name 'zzz'"),
        ("extends: margin\nvalues: {fast: 1 if weapon_tags has fats else 0}", "2:37 did you mean 'fast'?"),
        ("extends: margin\ntables:\n  severity:\n    rows: {20-29: remove}", "3:3 nothing covers 20-29"),
        (
            RULE + "    - roll_on: t\ntables:\n  t:\n    roll: d6\n    rows: {1-5: a}\n"
            "examples:\n  e: {dice: [6]}",
            "8:12 nothing covers 6",
        ),
    ],
)
def test_a_fault_in_a_system(project, text, expected):
    problems = faults_in(project({SYSTEM: text}))
    assert_one(problems, expected)
    assert problems[0].place.file == SYSTEM


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({WEAPONS: "axe: {tags: [axe, brutl]}"}, "1:19 unknown tag 'brutl'; did you mean 'brutal'?"),
        ({WEAPONS: "axe: {dammage: 1d8}"}, "1:7 did you mean 'damage'?"),
        ({WEAPONS: "axe: 1d8"}, "1:6 as in 'damage: 1d8'"),
        ({WEAPONS: "axe: {inputs: 1, damage: 1d8}"}, "1:7 unknown input 'inputs'"),
        ({WEAPONS: "Axe: {}\naxe: {}"}, "2:1 would be published under one name"),
        ({WEAPONS: "axe: {}", PARTY: "hild: {weapons: [ax]}"}, "1:18 did you mean 'axe'?"),
        ({WEAPONS: "axe:\n\tdamage: 1d8", PARTY: "hild: {weapons: [axe]}"}, "2:1 indented with a tab"),
        ({PARTY: "hild: {attack: {bonus: 99}}"}, "1:24 its range is -5 to 20"),
        ({PARTY: "hild: {ac: 14}"}, "1:8 put it under defense"),
        ({PARTY: "hild: {bonus: 4}"}, "1:8 put it under attack"),
        ({PARTY: "hild: {magic: 1}"}, "1:8 if it is an input, put it under attack"),
        ({PARTY: "hild: {defence: {ac: 14}}"}, "1:8 did you mean 'defense'?"),
        (
            {WEAPONS: "war axe: {}\nbow: {}", PARTY: "hild:\n  weapons: war axe, bo"},
            "2:21 did you mean 'bow'?",
        ),
        ({WEAPONS: "battle-axe: {}", PARTY: "hild: {weapons: axe}"}, "1:17 did you mean 'battle-axe'?"),
        ({SETTINGS: "use: plain-d6, wepons"}, "1:16 did you mean 'weapons'?"),
        ({SETTINGS: "use: margin\nin_play: {margin: {variants: softr}}"}, "2:30 did you mean 'softer'?"),
        ({"content/tabels/t.yaml": ""}, "1:1 did you mean 'tables'?"),
    ],
)
def test_a_fault_in_another_file(project, files, expected):
    assert_one(faults_in(project({SETTINGS: "use: plain-d6", **files})), expected)


def test_one_run_finds_every_fault(project):
    table = "title: Crits: mine\nnoet: x\nroll: d20\nrows:\n"
    table += "  1-4: Bleed: 1d4\n  4-9: b\n  11-20:\n  21: take #2\n"
    files = {
        TABLE: table,
        SYSTEM: RULE + "    - damage: bonsu\n    - do: no",
        PAGE: "| d4 | x |\n|-|-|\n| 1-3 | a |",
    }
    assert [str(problem.place) for problem in faults_in(project(files))] == [
        f"{PAGE}:3:3",
        f"{SYSTEM}:4:15",
        f"{SYSTEM}:5:11",
        *(f"{TABLE}:{at}" for at in ("1:8", "2:1", "5:8", "6:3", "6:3", "7:3", "8:3", "8:7")),
    ]


def test_a_broken_link_and_embed_are_found_and_stop_the_build(project, run):
    root = project({TABLE: ROWS + "  1-6: a", PAGE: "See [this](gone.md).\n\n![[tt]]\n"})
    result = run("check", "--project", root)
    assert result.exit_code == 1
    assert [line.split(":")[:2] for line in result.stderr.splitlines() if "error" in line] == [
        [PAGE, "1"],
        [PAGE, "3"],
    ]
    assert run("build", "--only", "site", "--project", root, "-o", root / "output").exit_code == 1
    assert not (root / "output/index.html").exists()


def test_a_gap_that_a_modifier_opens_is_reported_once(project):
    assert_one(list(check(project({TABLE: ROWS + "  1-6: a\nmodifier: 0 to +2"}))), "3:3 nothing covers 7-8")


def test_bundles_are_checked_though_the_rules_have_a_fault(project):
    files = {SYSTEM: RULE + "    - do: no", PARTY: "hild: {attack: {bonsu: 1, bonus: 2d6}}"}
    places = [str(problem.place) for problem in faults_in(project(files))]
    assert places == [f"{PARTY}:1:17", f"{PARTY}:1:34", f"{SYSTEM}:4:11"]


@pytest.mark.parametrize("inputs", ["inputs: {blow: 1d8 +}", "inputs: [blow]", "stuff: {blow: 1d8}"])
def test_bundles_are_not_blamed_for_a_fault_in_the_inputs(project, inputs):
    files = {SYSTEM: inputs + "\nrules: {attack: {do: no}}", WEAPONS: "axe: {blow: 1d6}"}
    assert {problem.place.file for problem in faults_in(project(files))} == {SYSTEM}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("armor_class: descending\nprint: {cards: tarot, screen: a5}", ("descending", "tarot", "a5")),
        ("armor_class:\nprint:\n  cards:\n  screen:", ("ascending", "poker", "")),
    ],
)
def test_a_bare_setting_stands_for_its_main_key(project, text, expected):
    problems = Problems()
    settings = load_project(project({SETTINGS: "use: plain-d6\n" + text}), problems).settings
    assert summary(problems) == []
    assert (settings.armor_class.show, settings.print.cards.size, settings.print.screen.size) == expected


def test_a_fault_in_a_variant_does_not_hide_a_gap_in_the_rules_as_written(project):
    variant = "variants:\n  v: {changes: {tables: {t: {rows: {6+: c}}}}}"
    gap, overlap = summary(faults_in(project({SYSTEM: PLUS + "      1-5: a\n      6: b\n" + variant})))
    assert gap.startswith("10:7 with bonus 5, nothing covers 7")
    assert "rows 6 and 6+ overlap" in overlap
