"""A theme with art has icons, quiet odds, three columns and a players' side. `plain` has none of them."""

import re
from itertools import pairwise

import pypdfium2
import pytest
from PIL import Image
from printed import INCH, inked, pages, printed, text_in, type_size, whole, words

from critpress.problems import Problems


def screen(project, theme, tables, settings="players_side: no", problems=None):
    files = {f"content/tables/{name}.yaml": table for name, table in tables.items()}
    root = project({"content/settings.yaml": f"theme: {theme}\nprint: {{screen: {{{settings}}}}}", **files})
    return pages(next(iter(printed(root, "screen", problems).values())), art=True)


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
    table = "roll: d6\nrows:\n  1-2: {text: Burnt, icon: flame}\n  3-4: Ditto\n  5-6: Likewise"
    (page,) = screen(project, theme, {"t": table})
    assert bool(between(page, "1–2", "Burnt")) == drawn
    assert not between(page, "5–6", "Likewise")  # too few of these words suggest an icon


@pytest.mark.parametrize("look", ["icon: flame\ncolumns: [Harm]", "columns: [{name: Harm, icon: flame}]"])
def test_a_table_and_a_column_show_their_icons(project, look):
    def curves(look):
        tables = {"a": f"roll: d2\n{look}\nrows: {{1-2: Burnt}}", "b": "roll: d2\nrows: {1-2: Hit}"}
        return len(screen(project, "classic", tables)[0].curves)

    assert curves(look) != curves("columns: [Harm]")  # which has the icon of any table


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
    assert min(type_size(char) for page in panels for char in inked(page)) >= 7.99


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
    assert all(len(page.curves) > 20 and "Row" not in text_in(page) for page in both[2:])
    assert [bool(inked(page)) for page in both[2:]] == [False, True]  # one scene, with one title
    assert len(screen(project, "plain", tables, "panels: 2")) == 2


def test_a_wide_table_gets_a_wider_column(project):
    names = "Head, Chest, Belly, Shoulder, Forearm, Thigh, Shin, Foot"
    wide = f"roll: d18\ncolumns: [{names}]\nrows:\n" + "".join(f"  {at}: [{names}]\n" for at in range(1, 19))
    tables = short_tables(1, 18) | {"t1": wide}
    (page,) = screen(
        project, "classic", tables, "players_side: no, panels: 1, size: half-letter, orientation: landscape"
    )
    narrow, wide = (found(page, word)[0] for word in ("Result", "Head"))
    assert narrow["top"] == pytest.approx(wide["top"], abs=1) and wide["x0"] < page.width / 2


def test_a_panel_with_less_on_it_takes_larger_type_and_scenery_takes_the_rest(project):
    pins = "".join(f"{{block: t{at}, panel: {1 + (at == 8)}}}, " for at in range(9))
    files = {f"content/tables/{name}.yaml": table for name, table in short_tables(9, 8).items()}
    settings = f"print: {{screen: {{panels: 2, players_side: no}}}}\nscreens: {{own: {{contents: [{pins}]}}}}"
    full, spare = pages(
        printed(project({"content/settings.yaml": settings, **files}), "screen")["own-screen.pdf"], art=True
    )
    assert found(spare, "Row1")[0]["height"] > 1.2 * found(full, "Row1")[0]["height"]
    assert "Notes" not in text_in(spare)
    assert len(shapes_in(spare, 0, found(spare, "Row8")[0]["bottom"], spare.width, spare.height - 50)) > 20


@pytest.mark.parametrize(
    ("rows", "drawn"), [("[Burning, Bleeding, Broken arm]", True), ("[Burning, Rain, Tuesday]", False)]
)
def test_rows_get_icons_from_their_words_only_if_most_are_sure(project, rows, drawn):
    table = "roll: d6\nrows:\n" + "".join(
        f"  {2 * at + 1}-{2 * at + 2}: {row}\n" for at, row in enumerate(rows.strip("[]").split(", "))
    )
    (page,) = screen(project, "classic", {"t": table})
    assert bool(between(page, "1–2", "Burning")) == drawn


GRID = """
    extends: margin
    blocks:
      s: {title: Sums, down: {bonus: [1, 2, 3]}, across: {ac: [11, 12, 13]}, cell: "{bonus * 100 + ac - 10}"}
      how: {title: How, text: "1. Look :flame: up.\\n2. Read."}
    layout: {screen: [how, s]}
"""


@pytest.mark.parametrize("theme", ["classic", "grim", "signal"])
def test_a_panel_reads_in_order_with_discs_and_its_largest_figures_darkest(project, theme):
    settings = f"theme: {theme}\nprint: {{screen: {{players_side: no}}}}"
    root = project({"content/settings.yaml": settings, "content/systems/own.yaml": GRID})
    data = printed(root, "screen")["own-screen.pdf"]
    (page,), picture = pages(data), pypdfium2.PdfDocument(data)[0].render().to_pil().convert("L")
    assert re.search("how1lookup.2read.sums.*101102103.*301302303", text_in(page).lower())

    def ground(word):
        box = found(page, word)[-1]
        return picture.getpixel((box["x0"] - 3, (box["top"] + box["bottom"]) / 2))

    assert ground("102") > ground("202") > ground("302")
    step = next(
        char
        for char in inked(page)
        if char["text"] == "1"
        and char["top"] > found(page, "Look")[0]["top"] - 3
        and char["top"] < page.height / 2
    )
    assert picture.getpixel((step["x0"] - 3, (step["top"] + step["bottom"]) / 2)) < 80


def test_an_icon_in_text_takes_the_texts_colour(project):
    style = {"templates/print/custom.css": "td.text { color: #0000ff }"}
    root = project({"content/tables/t.yaml": 'roll: d2\nrows: {1-2: "Lose :hearts: now"}', **style})
    (icon,) = between(pages(printed(root, "handout")["t-handout.pdf"], art=True)[0], "Lose", "now")[:1]
    assert tuple(icon["non_stroking_color"]) == (0, 0, 1)


def test_a_handouts_rows_are_not_stretched(project):
    root = project({"content/tables/t.yaml": short_tables(1, 6)["t0"]})
    (page,) = pages(printed(root, "handout")["t-handout.pdf"], art=True)
    first, second = (found(page, word)[0] for word in ("Row1", "Row2"))
    assert second["top"] - first["top"] < 1.6 * first["height"]


def test_one_long_name_wraps_and_shrinks_no_other(project):
    def name_size(last):
        rows = "".join(f"  - {{name: {name}, text: ow}}\n" for name in ("Jab", "Cut", "Nick", last))
        files = {
            "content/tables/t.yaml": f"cards:\n{rows}",
            "content/settings.yaml": "print: {cards: {box: no}}",
        }
        chars = inked(pages(printed(project(files), "deck")["t-deck.pdf"])[0])
        return {round(type_size(char), 1) for char in chars if char["text"] in "JZ"}

    assert name_size("Zap to the Other Shoulder") == name_size("Zap") == {16}


def test_odds_that_are_said_once_keep_their_headings_second_line(project):
    cards = "cards:\n" + "".join(f"  - Card{at} hurts\n" for at in range(20))
    (page,) = screen(project, "plain", {"t": cards})
    assert "Theoddsofeachroware5%(ofonedraw)." in text_in(page)


def test_a_weapon_cards_closing_note_stands_in_the_dark_foot(project):
    settings = "use: margin\ntheme: grim\nprint: {cards: {services: pdf}}"
    files = {"content/settings.yaml": settings, "content/weapons.yaml": "club: {name: Club, damage: 1d4}"}
    data = printed(project(files), "weapon-cards")["margin-weapon-cards-print-service.pdf"]
    front, picture = pages(data)[0], pypdfium2.PdfDocument(data)[0].render().to_pil().convert("L")
    note, key = found(front, "20:")[0], found(front, "Margin")[0]
    assert note["top"] > key["bottom"] and picture.getpixel((12, note["bottom"])) < 40


def test_a_weapon_cards_back_takes_no_larger_type_than_its_front(project):
    system = f"""
        inputs: {{damage: 1d6}}
        rules: {{attack: {{damage: damage}}}}
        blocks: {{full: "Q {"many words " * 55}", bare: Z}}
        layout: {{weapon_card: {{front: full, back: bare}}}}
    """
    files = {"content/systems/own.yaml": system, "content/weapons.yaml": "club: {damage: 1d4}"}
    sheets = pages(printed(project(files), "weapon-cards")["own-weapon-cards.pdf"])
    front, back = (type_size(char) for page in sheets for char in inked(page) if char["text"] in "QZ")
    assert back == pytest.approx(front) and front < 9.5


def test_one_chosen_icon_leaves_the_others_and_every_name_has_its_line(project):
    table = (
        "roll: d6\nrows:\n  1-2: {name: Scorched, text: Ouch, icon: flame}\n"
        "  3-4: {name: 'Timber!', text: Knocked prone}\n  5-6: Stunned"
    )
    (page,) = screen(project, "classic", {"t": table})
    assert between(page, "5–6", "Stunned")
    (name,) = (each for each in page.extract_words() if each["text"].casefold() == "timber!")
    assert found(page, "Knocked")[0]["top"] > name["top"] + name["height"] / 2
