"""Lookups of words, the tables and columns that they choose, and dice in a row's words."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from loading import SYSTEM, TABLE, faults_in, figure, ruleset_in, scene_of, summary
from resolver.written import GRID, SIZES

from critpress.rules import ScriptedFaces
from critpress.rules.building import dice_in_text

SIZES_FILE = "content/tables/sizes.yaml"


@pytest.fixture
def grid(project):
    return project({SYSTEM: GRID, SIZES_FILE: SIZES})


def dealt(armor, level, natural, spot, d4, on_table, on_sizes, d2):
    """The last table is rolled with a d12 here, which stands for both a d4 and a d6."""
    total = (0 if spot == 1 else 2) + (level >= 3)
    if natural <= 2:
        return total + (armor != "plate")
    if armor == "plate":
        return total + (2 if natural <= 4 else 3) + (on_table > 2) * (1 if natural <= 4 else 101)
    if natural <= 4:
        return total + 3 + 20 * (on_table == 4)
    return total + d4 + (10 if on_table < 4 else d2 * (on_sizes > (9 if level < 3 else 4)))


@pytest.mark.parametrize(("armor", "level"), list(product(["plate", "bare-skin"], [2, 3])))
def test_odds_match_brute_force(grid, armor, level):
    scene = scene_of(ruleset_in(grid), armor=armor, level=level)
    throws = product(*(range(1, sides + 1) for sides in (6, 4, 4, 4, 12, 2)))
    counts = Counter(dealt(armor, level, *faces) for faces in throws)
    for least in range(1, max(counts) + 2):
        ways = sum(count for amount, count in counts.items() if amount >= least)
        assert scene.damage(least).at_least(least) == Fraction(ways, counts.total())
    assert scene.chance("crit") == Fraction(4, 6) / 4
    assert scene.chance("maimed") == (armor != "plate") * Fraction(2, 6) / 4
    assert [table.id for table in scene.reachable] == (["crush"] if armor == "plate" else ["slash", "sizes"])


def test_a_row_has_odds_in_any_column_or_in_one(grid):
    ruleset = ruleset_in(grid)
    assert not faults_in(grid)
    assert figure(ruleset, "chance(slash.4) with armor=bare-skin") == Fraction(1, 4)
    assert figure(ruleset, "chance(slash/B.1-3) with armor=bare-skin") == Fraction(3, 4)
    assert figure(ruleset, "chance(sizes.2) with armor=bare-skin, level=3") == Fraction(4, 6)
    assert figure(ruleset, "padding(left-arm, 3) + hits(5, plate)") == 6


def test_a_trace_shows_the_word_and_one_cell(grid):
    trace = scene_of(ruleset_in(grid), armor="bare-skin").roll(ScriptedFaces([5, 2, 1, 3]))
    lines = [(line.label, line.detail) for line in trace.lines]
    assert ("Place", "Left arm") in lines
    assert lines[-3:] == [("Slash (B)", "1d4 rolls 3"), ("1–3", "Gash."), ("Damage", "10")]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("place is head", "place is haed", "did you mean 'Head'"),
        ("3 A slash", "3 A slahs", "can be 'slahs': unknown table"),
        ("3 A slash", "3 F slash", "can be 'F': unknown column of"),
        ('["-", 1]', '["-", 1A]', "put a space between them"),
        ("left-arm: [2, 3]", "left-arm: [2, 3 B]", "gives: [hits, severity]"),
        ("left-arm: [2, 3]", "left-arm: [2, x]", "among numbers and dice"),
        ("left-arm: [2, 3]", "left-leg: [2, 3]", "unknown row of padding 'Left arm'"),
        ("[1-2, 3+]", "[1, 3+]", "nothing covers 2"),
        ("padding(place, level)", "padding(level, place)", "unknown column of padding"),
        ("sizes, column: level", "sizes", "its columns, as in '{roll_on: sizes, column: 1-2}'"),
        ('"wound(natural, armor)"', "natural", "must always give a table's name"),
        ("place is head", "place is ('head')", "spell them alike"),
    ],
)
def test_slips(project, old, new, fault):
    found = summary(faults_in(project({SYSTEM: GRID.replace(old, new), SIZES_FILE: SIZES})))
    assert len(found) == 1
    assert fault in found[0]


@pytest.mark.parametrize(
    ("row", "written"),
    [
        ("Bleeds 1d4 a round for 2d6+1 rounds, or d% days.", ["1d4", "2d6+1", "d%"]),
        ("Takes 1d6! Loses 2d6 × 10 coins - 1d4 - 2 times.", ["1d6", "2d6 × 10", "1d4"]),
        ("Blutet 1W6 Runden.", ["1W6"]),
        ("A 3d model, a d0, [a link](https://example.org/d6) and a sword6.", []),
        ("{text: 'Deal 1d6+2, and bleed 1d4.', damage: 1d6+2}", ["1d4"]),
    ],
)
def test_which_dice_in_words_can_be_rolled(project, row, written):
    system = ruleset_in(project({TABLE: f"roll: d2\nrows:\n  1-2: {row}\n"}), "t").edition().system
    table = system.crit_table
    assert [text for text, _ in dice_in_text(system, table, table.rows[0])] == written


def test_the_command_rolls_them_apart_from_damage_and_scripts(project, run):
    root = project({TABLE: "roll: d2\nrows:\n  1-2: {text: Out for 2d1+3 rounds., damage: 1}\n"})
    assert "  2d1+3 rolls 1, 1, for 5\nDamage: 1\n" in run("roll", "t", "--project", root).stdout
    printed = json.loads(run("roll", "t", "--project", root, "--json").stdout)
    assert (printed["damage"], len(printed["dice"])) == (1, 1)
    assert "2d1+3 rolls" not in run("roll", "t", "--project", root, "--dice", "2").stdout


BY_NUMBER = """
rules: {attack: [{roll: n = d6}, {roll_on: t, column: n}]}
tables:
  t:
    roll: d2
    columns: [%s]
    rows: {1-2: [{text: Light., damage: 1}, {text: Grave., damage: 10}]}
"""


@pytest.mark.parametrize(
    "headings",
    ["1-4, 5+", "1–4 damage, 5+ damage", "Light (1 to 4), Grave (5-6)", "Hit of 4 or less, 5 or more hits"],
)
def test_a_number_picks_the_column_whose_heading_holds_its_range(project, headings):
    scene = scene_of(ruleset_in(project({SYSTEM: BY_NUMBER % headings})))
    assert scene.mean_damage == Fraction(4 * 1 + 2 * 10, 6)


@pytest.mark.parametrize(
    ("headings", "line", "fault"),
    [
        ("1-4, 3+", 6, "columns 1-4 and 3+ overlap on 3-4"),
        ("1-3, 5+", 6, "nothing covers 4; add a column"),
        ("1-4, Grave", 2, "'Grave' is not a range"),
        ("1-4, Tier 2 (5+)", 2, "'Tier 2 (5+)' is not a range"),
    ],
)
def test_the_ranges_that_head_columns_are_checked(project, headings, line, fault):
    (found,) = faults_in(project({SYSTEM: BY_NUMBER % headings}))
    assert found.place.line == line and fault in found.message
