"""Columns, onward rolls, tables with no dice, decks, a table's own odds, and order."""

import json
from fractions import Fraction

import pytest
from loading import SYSTEM, TABLE, faults_in, ruleset_in, scene_of

from critpress.content.players import for_players
from critpress.content.project import load_project
from critpress.problems import Fault, Problems
from critpress.views.blocks.by_kind import block_views
from critpress.views.renderer import Renderer

WHERE = """
    roll: d100
    roll_columns: [Small, Large]
    rows:
      1-40 | 1-85: Legs
      41-90 | 86-100: Body
      91-100 | none: Head
"""
GRID = """
    roll: d4
    columns: [A, B]
    rows:
      1-3: [Nick, {text: Cut, damage: 2}]
      4: {text: [Gash, {text: Maim, damage: 5}], damage: 1}
"""
BURNS = "look_up: Excess\nrows:\n  1-2: Singed\n  3+: {text: Ash, damage: 4}\n"
DECK = "columns: [Blade, Club]\ncards:\n  Graze: {text: [Cut, Bump], copies: 3}\n  Maim: [Hand, Arm]\n"
LIMBS = "roll: d4\nrows:\n  1-3: Arm\n  4: Leg\n"
ONWARD = "roll: d6\nrows:\n  1-4: Winded\n  5-6: {text: Broken, roll_on: limbs}\n"


def views_of(root, name="t"):
    assert not [each for each in faults_in(root) if each.severity == "error"]
    problems = Problems()
    loaded = load_project(root, problems)
    edition = loaded.ruleset(name).edition()
    views = block_views(Renderer(loaded, problems), edition, edition.layout.page)
    problems.raise_errors()
    return [view for view in views if view.kind == "table"]


def lines(view):
    heads = [f"{column.html} {column.sub}".strip() for column in view.grid.columns]
    body = [
        [cell.odds.exact if cell.odds else cell.html.striptags() for cell in row.cells]
        for row in view.grid.rows
    ]
    return [heads, *body]


def test_roll_columns_stand_side_by_side_with_odds_for_each(project, run):
    root = project({TABLE: WHERE})
    [view] = views_of(root)
    assert lines(view) == [
        ["Small d100", "Large d100", "Result", "Small", "Large"],
        ["1–40", "1–85", "Legs", "2/5", "17/20"],
        ["41–90", "86–100", "Body", "1/2", "3/20"],
        ["91–100", "—", "Head", "1/10", "0"],
    ]
    assert "Body" in run("roll", "t", "--set", "column=large", "--dice", "95", "--project", root).output
    assert "Head" in run("roll", "t", "--dice", "95", "--project", root).output
    exported = run("export", "csv", "--project", root).stdout
    assert "T (Small)" in exported and "86 to 100,Body" in exported


def test_roll_columns_may_share_ranges_under_other_dice_and_a_modifier(project):
    table = "roll: d4 | d8\nroll_columns: [Low, High]\nrows:\n  4 or less: Nick\n  5+: Gash\n"
    [view] = views_of(project({TABLE: table}))
    assert [line[3:] for line in lines(view)[1:]] == [["1", "1/2"], ["0", "1/2"]]
    [view] = views_of(project({TABLE: table + "modifier: 0 to 1\n"}))
    assert lines(view)[2][3:] == ["0", "1/4", "1/2", "5/8"]


def test_a_column_of_a_grid_has_its_own_words_and_damage(project, run):
    root = project({TABLE: GRID})
    ruleset = ruleset_in(root, "t")
    table = ruleset.edition().system.tables["t"]
    assert table.column_names == ("A", "B")
    assert [row.words({}) for row in table.column("b").rows] == ["Cut", "Maim"]
    assert scene_of(ruleset, column="A").mean_damage == Fraction(1, 4)
    assert scene_of(ruleset, column="B").mean_damage == Fraction(3 * 2 + 6, 4)
    assert lines(views_of(root)[0])[2] == ["4", "Gash", "Maim", "1/4"]
    assert "1 to 3,Nick,Cut" in run("export", "csv", "--project", root).stdout
    with pytest.raises(Fault, match="column of t"):
        table.column("F")


def test_a_reworded_cell_keeps_its_damage(project):
    system = (
        "tables:\n  g:"
        + GRID
        + "variants:\n  v:\n    changes: {tables: {g: {rows: {1-3: {reword: [X, Y]}}}}}\n"
    )
    assert scene_of(ruleset_in(project({SYSTEM: system})), ["v"], column="B").mean_damage == 3


def test_a_row_names_links_and_rolls_another_table(project, run):
    root = project({TABLE: ONWARD, "content/tables/limbs.yaml": LIMBS})
    [view] = views_of(root)
    assert lines(view)[2] == ["5–6", "Broken. Roll on Limbs.", "1/3"]
    assert "tables/limbs.html" in view.grid.rows[1].cells[1].html
    rolled = json.loads(run("roll", "t", "--dice", "5,4", "--json", "--project", root).output)
    assert rolled["rows"] == ["5-6", "4"]
    assert "Broken. Roll on Limbs." in run("export", "csv", "--table", "t", "--project", root).stdout


def test_a_public_row_cannot_lead_to_a_secret_table(project):
    problems = Problems()
    root = project({TABLE: ONWARD, "content/tables/limbs.yaml": LIMBS + "secret: yes\n"})
    for_players(load_project(root, problems), problems)
    assert [(each.place.line, "is secret" in each.message) for each in problems] == [(4, True)]


def test_a_table_with_no_dice_has_no_odds(project, run):
    prices = "look_up: Item\ncolumns: [Price]\nrows:\n  10 ft pole: 1 gp\n  If wet: 2 gp\n"
    root = project({TABLE: BURNS, "content/tables/prices.yaml": prices})
    assert lines(views_of(root)[0]) == [["Excess", "Result"], ["1–2", "Singed"], ["3+", "Ash"]]
    assert lines(views_of(root, "prices")[0]) == [
        ["Item", "Price"],
        ["10 ft pole", "1 gp"],
        ["If wet", "2 gp"],
    ]
    assert "has no dice" in run("odds", "t", "--project", root).output
    assert "has no dice" in run("export", "roll20", "--project", root).output


def test_a_system_looks_a_number_up(project):
    system = "rules:\n  attack:\n    - roll: excess = d6\n    - {roll_on: t, look_up: excess}\n"
    root = project({TABLE: BURNS, SYSTEM: system})
    assert scene_of(ruleset_in(root)).mean_damage == Fraction(4 * 4, 6)
    assert lines(views_of(root, "s")[0])[0] == ["Excess", "Result"]


def test_a_deck_has_odds_from_its_copies_and_no_die(project):
    assert lines(views_of(project({TABLE: DECK}))[0]) == [
        ["Name", "Blade", "Club", "Copies", "Odds of one draw"],
        ["Graze", "Cut", "Bump", "3", "3/4"],
        ["Maim", "Hand", "Arm", "1", "1/4"],
    ]


@pytest.mark.parametrize("size", [1, 66, 100])
def test_a_deck_of_any_size_is_even(project, size):
    root = project({TABLE: "cards:\n" + "".join(f"  - Card {at}\n" for at in range(size))})
    assert [line[-1] for line in lines(views_of(root)[0])[1:]] == [str(Fraction(1, size))] * size


FIGHT = """
    inputs:
      luck: {default: 2, range: 0 to 2}
      size: d4
    rules:
      attack:
        - roll: natural = d6
        - when:
            luck is 0: {roll_on: rare}
            otherwise: [{roll_on: added, plus: luck}, {roll_on: sized}, {roll_on: tested}]
    tables:
      rare: {roll: d6, rows: {1-2: A, 3-6: B}}
      added: {roll: d4, rows: {1-3: A, 4: B, 5+: C}}
      sized: {roll: size, rows: {1: A, 2+: B}}
      tested: {roll: d6, rows: {if total > natural: A, otherwise: B}}
    blocks:
      asked: {table: added, given: {luck: 1}}
      never: {table: rare, given: {luck: 1}}
"""


def test_a_table_says_when_its_results_are_not_put_back(project):
    for table, words in ((LIMBS, "Each result comes up only once"), (DECK, "Do not put a drawn card back")):
        assert words in views_of(project({TABLE: table + "put_back: no\n"}))[0].note
        assert not views_of(project({TABLE: table}))[0].note


def test_a_systems_table_has_its_own_odds_unless_a_fight_is_given(project):
    views = {view.id: view for view in views_of(project({SYSTEM: FIGHT}), "s")}
    last = {name: [line[-1] for line in lines(view)] for name, view in views.items()}
    assert list(last.items()) == [
        ("rare", ["Odds on d6", "1/3", "2/3"]),
        ("added", ["Odds d4, no modifier", "3/4", "1/4", ""]),
        ("sized", ["Odds on d4", "1/4", "3/4"]),
        ("tested", ["Result", "A", "B"]),
        ("asked", ["Odds", "1/2", "1/4", "1/4"]),
        ("never", ["Result", "A", "B"]),
    ]
    assert views["sized"].note == "Odds are for size 1d4."
    assert views["asked"].note == "Odds are for luck 1."


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ("rows:\n  1: A\n", 1, "'look_up: Damage'"),
        ("roll: none\nrows:\n  1: A\n", 1, "'look_up: Damage'"),
        (BURNS.replace("3+", "4+"), 3, "nothing covers 3"),
        (BURNS.replace("3+", "2+"), 4, "overlap on 2"),
        (BURNS.replace("3+", "3x"), 4, "not a range"),
        (BURNS + "roll: d6\n", 5, "has no 'roll'"),
        (WHERE.replace("86-100", "87-100"), 5, "under Large, nothing covers 86"),
        (WHERE.replace("| none", "| none | 3"), 7, "3 parts for 2"),
        ("roll: d2\nrows:\n  1 | 2: A\n", 3, "roll_columns"),
        (DECK.replace("copies: 3", "copies: 0"), 3, "copies must be"),
        ("roll: d2\nrows:\n  1-2: {text: A, copies: 2}\n", 3, "only a card"),
        (ONWARD, 4, "limbs"),
    ],
)
def test_a_fault_has_its_line_and_fix(project, table, line, words):
    [fault] = faults_in(project({TABLE: table}))
    assert (fault.place.line, words in fault.message) == (line, True), fault.message


@pytest.mark.parametrize(
    ("table", "words"), [(BURNS, "look_up: excess"), (GRID, "column: A"), (WHERE, "column: Small")]
)
def test_a_roll_that_says_too_little_is_refused(project, table, words):
    root = project({TABLE: table, SYSTEM: "rules:\n  attack: {roll_on: t}\n"})
    assert any(words in each.message for each in faults_in(root))


def test_tables_keep_their_order(project):
    files = {f"content/tables/{name}.yaml": LIMBS for name in ("10-leg", "2-arm", "body")}
    root = project({**files, "content/tables/zone.yaml": LIMBS + "order: 1\n"})
    assert list(load_project(root, Problems()).rulesets) == ["zone", "2-arm", "10-leg", "body"]


def test_an_import_keeps_the_documents_order(project, run):
    names = [f"Part {letter}" for letter in "zyxwvutsrqp"]
    root = project(
        {"a.md": "".join(f"## {name}\n\n| d2 | R |\n|--|--|\n| 1 | A |\n| 2 | B |\n\n" for name in names)}
    )
    run("import", root / "a.md", "--project", root)
    assert [each.title for each in load_project(root, Problems()).tables] == names


def test_a_reworded_card_keeps_its_copies(project):
    system = """
        tables:
          cuts: {cards: {Graze: {text: A, copies: 3}, Maim: B}}
        variants:
          v: {changes: {tables: {cuts: {cards: {Graze: C}}}}}
    """
    table = ruleset_in(project({SYSTEM: system})).edition(["v"]).system.crit_table
    assert [(row.words({}), row.copies) for row in table.rows] == [("**Graze.** C", 3), ("**Maim.** B", 1)]


def test_a_reference_that_leads_to_a_rolled_table_is_not_itself_rolled(project):
    table = "look_up: Weapon\nrows:\n  Axe: {roll_on: limbs}\n"
    root = project({TABLE: table, "content/tables/limbs.yaml": LIMBS})
    assert not faults_in(root)
    assert lines(views_of(root)[0])[1] == ["Axe", "Roll on Limbs."]
    assert not ruleset_in(root, "t").edition().system.crit_table.has_odds


def test_a_system_that_rolls_one_column_shows_every_columns_odds_or_the_fights(project, run):
    system = """
        inputs: {size: {options: {Small: Small, Large: Large}}, luck: {default: 0, range: 0 to 1}}
        rules:
          attack: [{roll_on: where, column: size}, {roll_on: grid, column: B, plus: luck}]
        tables:
          where: {roll: d6, roll_columns: [Small, Large], rows: {1-2 | 1-5: Legs, 3-6 | 6: Head}}
          grid: {roll: d4, columns: [A, B], rows: {1-3: [W, X], 4+: [Y, {text: Z, damage: 1}]}}
        blocks:
          large: {table: where, given: {size: Large}}
          lucky: {table: grid, given: {luck: 1}}
    """
    root = project({SYSTEM: system})
    assert {view.id: lines(view)[1][3:] for view in views_of(root, "s")} == {
        "where": ["1/3", "5/6"],
        "grid": ["3/4"],
        "large": ["5/6"],
        "lucky": ["1/2"],
    }
    assert "1 to 5,Legs" in run("export", "csv", "--project", root).stdout
    assert "83.3%" in run("odds", "s", "--set", "size=Large", "--project", root).stdout


def test_roll_shows_no_die_for_a_deck_and_refuses_a_table_with_none(project, run):
    root = project({TABLE: DECK, "content/tables/burns.yaml": BURNS})
    assert (
        run("roll", "t", "--dice", "4", "--project", root).output == "T: a card is drawn\nMaim. Hand · Arm\n"
    )
    assert "has no dice" in run("roll", "burns", "--project", root).output
