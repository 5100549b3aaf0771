"""A theme with art has icons, quiet odds, three columns and a players' side. `plain` has none of them."""

from itertools import pairwise

import pytest
from PIL import Image
from printed import INCH, inked, pages, printed, text_in, type_size, whole, words

from critpress.problems import Problems


def screen(project, theme, tables, settings="players_side: no", problems=None):
    files = {f"content/tables/{name}.yaml": table for name, table in tables.items()}
    root = project({"content/settings.yaml": f"theme: {theme}\nprint: {{screen: {{{settings}}}}}", **files})
    return pages(next(iter(printed(root, "screen", problems).values())))


def found(page, word):
    return [each for each in page.extract_words() if each["text"] == word]


def shapes_in(page, left, top, right, bottom):
    return [
        each
        for each in page.curves + page.rects
        if left <= each["x0"] and each["x1"] <= right and top <= each["top"] and each["bottom"] <= bottom
    ]


def between(page, before, after):
    """The shapes drawn on the line of a word, between it and the nearest `before`."""
    (word,) = found(page, after)
    key = min(found(page, before), key=lambda each: abs(each["top"] - word["top"]))
    return shapes_in(
        page, key["x1"], word["top"] - word["height"], word["x0"], word["bottom"] + word["height"]
    )


@pytest.mark.parametrize(("theme", "drawn"), [("classic", True), ("plain", False)])
def test_an_icon_stands_between_its_rows_roll_and_its_words(project, theme, drawn):
    table = "roll: d6\nrows:\n  1-2: {text: Burnt, icon: flame}\n  3-4: Missed\n  5-6: Grazed"
    (page,) = screen(project, theme, {"t": table})
    assert bool(between(page, "1–2", "Burnt")) == drawn
    assert not between(page, "5–6", "Grazed")


@pytest.mark.parametrize("look", ["icon: flame\ncolumns: [Harm]", "columns: [{name: Harm, icon: flame}]"])
def test_a_table_and_a_column_show_their_icons(project, look):
    def curves(look):
        tables = {"a": f"roll: d2\n{look}\nrows: {{1-2: Burnt}}", "b": "roll: d2\nrows: {1-2: Hit}"}
        return len(screen(project, "classic", tables)[0].curves)

    assert curves(look) > curves("columns: [Harm]")


def test_an_authors_own_picture_can_be_a_rows_icon(project):
    Image.new("RGB", (300, 300), "teal").save(project({"content/settings.yaml": ""}) / "content/own.png")
    (page,) = screen(project, "classic", {"t": "roll: d2\nrows: {1-2: {text: Burnt, icon: own.png}}"})
    (image,), (key,), (word,) = page.images, found(page, "1–2"), found(page, "Burnt")
    assert key["x1"] < image["x0"] < image["x1"] < word["x0"]


def test_long_rows_with_icons_lose_no_word_and_stay_on_the_panel(project):
    rows = [words(f"r{at}w", 3 + at % 5 * 12) for at in range(40)]
    table = "roll: d40\nrows:\n" + "".join(
        f"  {at}: {{icon: flame, severity: {at % 4 + 1}, text: {' '.join(row)}}}\n"
        for at, row in enumerate(rows, 1)
    )
    panels = screen(project, "classic", {"t": table})
    text = "".join(text_in(page, whole(page).inset(INCH / 2)) for page in panels)
    assert all(word in text for row in rows for word in row)
    assert min(type_size(char) for page in panels for char in inked(page)) >= 8.99


@pytest.mark.parametrize(("theme", "has_bar"), [("classic", False), ("plain", True)])
def test_only_the_plain_theme_has_bars(project, theme, has_bar):
    (page,) = screen(project, theme, {"t": "roll: d4\nrows: {1-3: Missed, 4: Grazed}"})
    (odds,) = found(page, "75%")
    assert bool(shapes_in(page, odds["x1"], odds["top"], page.width - 32, odds["bottom"])) == has_bar


def short_tables(count, rows):
    body = f"roll: d{rows}\nrows:\n" + "".join(f"  {at}: Row{at} hurts\n" for at in range(1, rows + 1))
    return {f"t{at}": body for at in range(count)}


def test_a_third_column_saves_a_panel(project):
    tables, settings = short_tables(9, 8), "players_side: no, orientation: landscape, panels: 1"
    (page,) = screen(project, "classic", tables, settings)
    lefts = [round(word["x0"]) for word in found(page, "Row1")]
    assert [lefts.count(left) for left in set(lefts)] == [3, 3, 3]
    first, second, third = sorted(set(lefts))
    assert second - first == pytest.approx(third - second, abs=1)
    assert len(screen(project, "plain", tables, settings, Problems())) == 2


@pytest.mark.parametrize(("theme", "stretched"), [("classic", False), ("plain", True)])
def test_rows_are_not_stretched_to_fill_a_panel(project, theme, stretched):
    (page,) = screen(project, theme, short_tables(1, 6))
    rows = [found(page, f"Row{at}")[0] for at in range(1, 7)]
    pitch = max((below["top"] - above["top"]) / above["height"] for above, below in pairwise(rows))
    assert (pitch > 1.6) == stretched


def test_plain_tables_get_a_players_side_with_art_and_no_results(project):
    tables = short_tables(12, 10)
    gms = screen(project, "classic", tables, "panels: 2, players_side: no")
    both = screen(project, "classic", tables, "panels: 2")
    assert (len(gms), len(both)) == (2, 4)
    assert all(len(page.curves) > 20 and inked(page) and "Row" not in text_in(page) for page in both[2:])
    assert len(screen(project, "plain", tables, "panels: 2")) == 2


def test_odds_that_are_said_once_keep_their_headings_second_line(project):
    cards = "cards:\n" + "".join(f"  - Card{at} hurts\n" for at in range(20))
    (page,) = screen(project, "plain", {"t": cards})
    assert "Theoddsofeachroware5%(ofonedraw)." in text_in(page)
