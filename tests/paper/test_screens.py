import pytest
from printed import INCH, MM, cut_out, inked, pages, printed, text_in, type_size, whole, words

from critpress.problems import Problems

PANELS = {
    "letter": (612, 792),
    "a4": (210 * MM, 297 * MM),
    "half-letter": (5.5 * INCH, 8.5 * INCH),
    "a5": (148 * MM, 210 * MM),
    "4x6": (4 * INCH, 6 * INCH),
    "7 x 9 in": (7 * INCH, 9 * INCH),
}


def screen(project, settings, system="margin", files=(), problems=None):
    if system == "[]":  # the players' side of plain tables has only art
        settings = f"players_side: no, {settings}"
    root = project(
        {"content/settings.yaml": f"use: {system}\nprint: {{screen: {{{settings}}}}}", **dict(files)}
    )
    return pages(next(iter(printed(root, "screen", problems).values())), art=True)


def filled(page):
    """How far down the page the text reaches, leaving out the footer."""
    foot = max(char["top"] for char in inked(page))
    return max(char["bottom"] for char in inked(page) if char["top"] < foot - 1) / float(page.height)


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
@pytest.mark.parametrize("size", PANELS)
def test_every_size_is_printed_true_and_a_small_one_gets_cut_marks(project, size, orientation):
    table = {"content/tables/t.yaml": "roll: d2\nrows: {1: Grazed., 2: Floored.}"}
    (page,) = screen(project, f"size: {size}, orientation: {orientation}", "[]", table)
    wanted = sorted(PANELS[size], reverse=orientation == "landscape")
    if size in ("letter", "a4"):
        panel = whole(page)
        assert [panel.right, panel.bottom] == pytest.approx(wanted, abs=0.01)
    else:
        assert sorted([float(page.width), float(page.height)]) == [612, 792]
        (panel,) = cut_out(page, *wanted)
    assert "Grazed." in text_in(page, panel.inset(INCH / 4))
    assert all(panel.inset(INCH / 4).holds(char) and type_size(char) >= 7.99 for char in inked(page))


@pytest.mark.parametrize(("panels", "orientation"), [(2, "portrait"), (3, "landscape"), (4, "portrait")])
def test_both_sides_have_the_panels_asked_for_and_none_is_half_empty(project, panels, orientation):
    found = screen(project, f"panels: {panels}, orientation: {orientation}", "checklist")
    assert len(found) == 2 * panels
    assert all(f"GM'sside,panel{at + 1}of{panels}" in text_in(found[at]) for at in range(panels))
    assert "Players'side" in text_in(found[panels])
    assert all(filled(page) > 0.6 if inked(page) else len(page.curves) > 20 for page in found)


def test_a_sparse_panel_keeps_several_words_to_a_line(project):
    table = """
        roll: d2
        columns: [What happens, Lasts]
        rows:
          1: {name: Silted Out, text: [You kick up mud and see nothing., The whole dive]}
          2: {name: Fouled Line, text: [Your air hose snags on the wreck., Until freed]}
    """
    (page,) = screen(
        project, "size: a4, players_side: no", "[]\ntheme: grim", {"content/tables/t.yaml": table}
    )
    tops = {word["text"]: word["top"] for word in page.extract_words()}
    assert tops["You"] == tops["mud"]


def test_more_panels_mean_larger_type(project):
    def running_size(panels):
        found = screen(project, f"panels: {panels}, players_side: no")
        return type_size(next(char for char in inked(found[0]) if char["text"] == "y"))  # in the first step

    assert running_size(2) < running_size(3)


def test_a_block_can_be_pinned(project):
    system = (
        "extends: margin\nlayout: "
        "{screen: [{block: steps, panel: 3}, severity, margins, {block: multiples, panel: 1}]}"
    )
    found = screen(project, "panels: 3", "[]", {"content/systems/own.yaml": system})
    assert "Damageforcommondice" in text_in(found[0]) and "Howitworks" in text_in(found[2])


def test_a_table_too_long_for_the_panels_goes_on_to_more_with_its_headings(project):
    rows = "".join(
        f"  {at}: Result number {at} of this table, which takes a good part of a line to say, "
        "and then most of another line as well.\n"
        for at in range(1, 201)
    )
    other = "roll: d2\nrows: {1-2: Hit.}"
    files = {"content/tables/long.yaml": f"roll: d200\nrows:\n{rows}", "content/tables/other.yaml": other}
    problems = Problems()
    found = screen(project, "panels: 2", "[]", files, problems)
    text = "".join(map(text_in, found))
    assert len(found) > 2 and all(f"number{at}of" in text for at in range(1, 201))
    assert all("Long(continued)d200Result" in text_in(page) for page in found[1:])
    assert "Theoddsofeachroware0.5%(1in200)." in text
    assert min(map(filled, found)) > 0.6
    assert f"needs {len(found)} panels" in str(*problems)


def grid(columns, rows, length):
    """A table whose every cell has words of its own, and those words by row."""
    cells = [[words(f"r{row}c{column}", length) for column in range(columns)] for row in range(rows)]
    table = f"roll: d{rows}\ncolumns: [{', '.join('ABCDEFGHIJK'[:columns])}]\nrows:\n"
    table += "".join(f"  {at}: [{', '.join(map(' '.join, row))}]\n" for at, row in enumerate(cells, 1))
    return {"content/tables/t.yaml": table}, [[word for cell in row for word in cell] for row in cells]


@pytest.mark.parametrize("settings", ["", "orientation: portrait", "panels: 4"])
def test_a_row_stays_on_one_panel(project, settings):
    files, rows = grid(5, 11, 19)
    found = [text_in(page) for page in screen(project, settings, "[]", files)]
    assert len(found) > 1
    assert all(any(all(word in text for word in row) for text in found) for row in rows)


def test_a_wide_table_turns_the_panel_unless_its_way_up_is_set(project):
    files, _ = grid(11, 2, 3)
    (turned,) = screen(project, "", "[]", files)
    assert turned.width > turned.height and "ABCDEFGHIJKOdds" in text_in(turned)
    upright = screen(project, "orientation: portrait", "[]", files)[0]
    assert upright.width < upright.height and "ABCDEFGHIJK" not in text_in(upright)


def test_a_row_with_no_odds_stays_out_from_under_that_heading(project):
    table = f"roll: d2\nrows: {{1: Hit., 2: {{again: 0, text: {' '.join(words('q', 60))}}}}}"
    (page,) = screen(project, "", "[]", {"content/tables/t.yaml": table})
    heading = next(char for char in inked(page) if char["text"] == "O")
    assert max(char["x1"] for char in inked(page) if char["text"] == "z") < heading["x0"]
