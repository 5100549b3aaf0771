"""A lookup prints its cells as they were written."""

from loading import SYSTEM
from resolver.written import GRID, SIZES

from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.views.blocks.by_kind import block_views
from critpress.views.renderer import Renderer


def test_words_ranges_and_cells_of_several_values(project):
    text = GRID.replace(
        "    columns: [1-2, 3+]", "    key: Place\n    column_key: Level\n    columns: [1-2, 3+]"
    )
    problems = Problems()
    loaded = load_project(project({SYSTEM: text, "content/tables/sizes.yaml": SIZES}), problems)
    renderer, edition = Renderer(loaded, problems), loaded.ruleset("s").edition()

    def lines(name):
        [view] = block_views(renderer, edition, [edition.blocks[name]])
        heads = [column.html for column in view.grid.columns]
        return [view.grid.over, heads, *([cell.html for cell in row.cells] for row in view.grid.rows)]

    assert lines("sword")[1:] == [
        ["", "Plate", "Bare skin"],
        ["1–2", "—", "1"],
        ["3–4", "2 A crush", "3 A slash"],
        ["5–6", "3 B crush", "1d4 B slash"],
    ]
    assert lines("location")[2:] == [["1", "Head"], ["2–4", "Left arm"]]
    assert lines("padding") == ["Level", ["Place", "1–2", "3+"], ["Head", "0", "1"], ["Left arm", "2", "3"]]
