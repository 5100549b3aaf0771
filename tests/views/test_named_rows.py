"""A row's name, its rolls and a worked example are each said once, and in the right place."""

from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.views.blocks.by_kind import block_views
from critpress.views.renderer import Renderer

TABLE, SYSTEM = "content/tables/t.yaml", "content/systems/t.yaml"


def view_of(root, block="t"):
    problems = Problems()
    loaded = load_project(root, problems)
    edition = loaded.ruleset("t").edition()
    (view,) = block_views(Renderer(loaded, problems), edition, [edition.blocks[block]])
    problems.raise_errors()
    return view


def words(view):
    rows = [[cell.html.striptags() for cell in row.cells[:-1]] for row in view.grid.rows]
    return [[column.html for column in view.grid.columns[:-1]], *rows]


def test_a_name_over_several_results_has_its_own_column(project):
    table = "roll: d2\ncolumns: [Low, High]\nrows:\n  1: {name: Head, text: [Dazed., Dead.]}\n"
    table += "  2: [Cut., Maimed.]"
    assert words(view_of(project({TABLE: table}))) == [
        ["d2", "Name", "Low", "High"],
        ["1", "Head", "Dazed.", "Dead."],
        ["2", "", "Cut.", "Maimed."],
    ]


def test_a_cards_name_is_its_key(project):
    view = view_of(project({TABLE: "columns: [Edge, Point]\ncards: {Graze: [Cut., Pricked.]}"}))
    assert words(view) == [["Name", "Edge", "Point", "Copies"], ["Graze", "Cut.", "Pricked.", "1"]]
    assert view.grid.columns[0].kind == "key"


def test_a_name_still_leads_a_lone_result(project):
    view = view_of(project({TABLE: "roll: d2\nrows: {1-2: {name: Head, text: Dazed.}}"}))
    assert words(view) == [["d2", "Result"], ["1–2", "Head. Dazed."]]


def example(project, steps):
    system = f"rules:\n  attack: [{steps}]"
    return " ".join(
        f"{each.label}: {each.html.striptags()}"
        for each in view_of(project({SYSTEM: system}), "example").items
    )


def test_an_example_gives_what_is_dealt_once(project):
    text = example(project, "{roll: r = 1d6}, {set: dealt = r * 0 + 13}, {damage: dealt}")
    assert "Damage: 13" in text and "Dealt" not in text


def test_an_example_keeps_a_value_that_only_happens_to_equal_the_damage(project):
    text = example(project, "{roll: r = 1d6}, {set: effect = r * 0 + 13}, {damage: 13}")
    assert "Effect: 13. Damage: 13" in text


def test_an_example_gathers_like_dice_as_cards_do(project):
    assert "3d6+1d4 rolls" in example(project, "{roll: r = 2d6 + 1d4 + 1d6}, {damage: r}")


def test_the_odds_command_names_roll_columns_and_sets_their_rolls(project, run):
    system = """
        rules:
          attack: {roll_on: where, column: Large}
        tables:
          where:
            roll: d100
            roll_columns: [Small, Large]
            rows: {1-40 | 1-85: Legs, 41-90 | 86-100: Body, 91-100 | none: Head}
    """
    shown = run("odds", "t", "--project", project({SYSTEM: system})).stdout
    assert all(each in shown for each in ("Rolls: Small / Large", "1–40 / 1–85", "91–100 / —", "85%"))
