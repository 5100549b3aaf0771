"""A browser prints what the command line does. Here its script talks to this Python, not to Pyodide."""

import io
import re
import socket
from unicodedata import normalize

import pypdfium2
import pytest
from browser import DESKTOP, LOOPBACK, browser, page  # noqa: F401
from browser_print import (
    POKER,
    assert_like_command_line,
    pressing,
    print_piece,
)
from PIL import Image, ImageChops, ImageFilter
from printed import INCH, MM, THEMES, cut_out, pages, printed, squeezed, text_in, whole, words

pytestmark = pytest.mark.slow
ROWS = """\
title: Wounds
roll: d3
rows:
  1: "**Winded.** Lose your *next* action."
  2: "**Hamstrung.** Take 1d6 damage, and move at half speed until you have had a night's rest."
  3: {name: Blinded, text: You cannot see for 2 rounds., severity: serious}
"""
SETTINGS, TABLE = "content/settings.yaml", "content/tables/t.yaml"
DECK = {TABLE: ROWS}
SHOW_CARD = "(row) => press.showCard(view, { table: 't', row })"
SHOWN = "view.firstChild.contentDocument.body.textContent"


def gradient():
    grey = Image.linear_gradient("L").resize((800, 1100))
    Image.merge("RGB", (grey, grey.rotate(180), grey.point(lambda _: 160))).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def assert_looks_alike(ours, theirs, margin=0):
    """Blurring hides how edges are rounded. `margin` points on each side are passed over, for the ruler."""
    for sides in zip(pypdfium2.PdfDocument(ours), pypdfium2.PdfDocument(theirs), strict=True):
        drawn = [side.render(scale=2).to_pil().reduce(2).filter(ImageFilter.BoxBlur(2)) for side in sides]
        box = margin, margin, drawn[1].width - margin, drawn[1].height - margin
        difference = ImageChops.difference(*(each.crop(box) for each in drawn))
        assert max(high for _, high in difference.getextrema()) < 60


@pytest.mark.parametrize("theme", THEMES)
def test_a_deck_is_the_command_lines(page, project, theme):  # noqa: F811
    root = project(DECK | {SETTINGS: f"theme: {theme}\nprint: {{cards: {{box: no}}}}"})
    with pressing(page, root):
        ours, theirs = print_piece(page, "t-deck"), printed(root, "deck")["t-deck.pdf"]
    assert_like_command_line(ours, theirs)
    assert_looks_alike(ours, theirs, 30)


def test_a_row_is_shown_and_printed_on_a4(page, project):  # noqa: F811
    root = project(DECK | {SETTINGS: "print: {paper: a4}"})
    with pressing(page, root):
        assert page.evaluate(SHOW_CARD, 1)
        assert "Hamstrung" in page.evaluate(SHOWN)
        assert page.evaluate("[view.offsetWidth, view.firstChild.offsetHeight]") == [340, 476]
        assert_like_command_line(print_piece(page, "t-deck"), printed(root, "deck")["t-deck.pdf"])


def test_pictures_mirrored_bleed_and_the_box_look_the_same(page, project):  # noqa: F811
    settings = "art: {background: a.jpg}\ndecks: {t: {tables: t, back: a.jpg}}\n"
    settings += "print: {cards: {bleed: 6 mm, sheets: short-edge, back_offset: 2 x -1 mm, services: pdf}}"
    table = ROWS.replace("name: Blinded", "name: Blinded, icon: a.jpg")
    root = project({TABLE: table, SETTINGS: settings, "content/a.jpg": gradient()})
    theirs = printed(root, "deck")
    with pressing(page, root):
        listed = page.evaluate("press.showSheets(document.createElement('div'), 't-deck', { most: 0 })")
        files = [each["name"] for each in listed]
        assert files == ["t-deck.pdf", "t-deck-box.pdf"]
        for name in files:
            assert_like_command_line(ours := print_piece(page, "t-deck", name), theirs[name], None)
            assert_looks_alike(ours, theirs[name], 30)


def test_mirrored_bleed_repeats_no_word(page, project):  # noqa: F811
    root = project(DECK | {SETTINGS: "theme: plain\nprint: {cards: {bleed: 6 mm, box: no}}"})
    with pressing(page, root):
        assert_like_command_line(print_piece(page, "t-deck"), printed(root, "deck")["t-deck.pdf"])


def test_no_piece_loses_a_word(page, project):  # noqa: F811
    cells, prose = [words(f"c{at}x", 14) for at in range(20)], words("p", 500)
    rows = "".join(f"  {at}: {' '.join(cell)}\n" for at, cell in enumerate(cells, 1))
    files = {TABLE: f"roll: d20\nrows:\n{rows}", "content/pages/more.md": f"# More\n\n{' '.join(prose)}"}
    files |= {"content/weapons.yaml": "pike: {damage: 1d8}"}
    root = project(files | {SETTINGS: "use: plain-d6\nprint: {booklet: {folded: yes}}"})
    every = [word for cell in cells for word in cell]
    with pressing(page, root):
        for piece, file, wanted in [
            ("t-screen", None, every),
            ("t-handout", None, every),
            ("booklet", "booklet-folded.pdf", every + prose),
            ("plain-d6-weapon-cards", None, ["Pike"]),
            ("calibration", None, ["Measuretherulers"]),
        ]:
            sheets = pages(print_piece(page, piece, file))
            text = "".join(text_in(sheet, whole(sheet).inset(INCH / 4)) for sheet in sheets)
            assert [word for word in wanted if word not in normalize("NFKC", text)] == []


@pytest.mark.parametrize(("paper", "length"), [("Letter", 4 * INCH), ("A4", 100 * MM)])
def test_the_first_sheet_names_its_paper_beside_a_true_ruler(page, project, paper, length):  # noqa: F811
    root = project(DECK | {SETTINGS: f"theme: plain\nprint: {{paper: {paper.lower()}}}"})
    with pressing(page, root):
        for piece in ("t-deck", "t-handout"):
            sheet = pages(print_piece(page, piece))[0]
            assert squeezed(f"Print on {paper} at actual size.") in text_in(sheet)
            (ruler,) = [line for line in sheet.lines if abs(line["width"] + line["height"] - length) < 0.1]
            edges = ruler["x0"], ruler["top"], sheet.width - ruler["x1"], sheet.height - ruler["bottom"]
            assert (INCH / 4 if cut_out(sheet, *POKER) else 3.5 * MM) <= min(edges) < INCH / 2


def test_long_words_break_where_the_plan_has_them(page, project):  # noqa: F811
    text = "Die Wiederherstellungsgeschwindigkeit der Bewegungsreichweite sinkt."
    root = project({TABLE: f"roll: d2\nrows: {{1: {text}, 2: Nichts.}}", SETTINGS: "language: de"})
    with pressing(page, root):
        page.evaluate(SHOW_CARD, 0)
        assert "Wie\u00adder\u00adher" in page.evaluate(SHOWN)


def test_a_card_keeps_its_frame_and_follows_the_last_of_many_edits(page, project):  # noqa: F811
    with pressing(page, project(DECK)) as asked:
        page.evaluate(SHOW_CARD, 0)
        page.evaluate("window.first = view.firstChild.contentDocument; null")
        project({TABLE: ROWS.replace("Blinded", "Dazzled")})
        asked.clear()
        page.evaluate(f"Promise.all([0, 1, 0, 1, 2].map({SHOW_CARD}))")
        assert asked == ["/card", "/resume"]
        assert not page.evaluate(SHOW_CARD, 3)
        assert "Dazzled" in page.evaluate("first.body.textContent")
        page.evaluate("document.body.append(view)")  # which empties a frame
        page.wait_for_function("view.firstChild.contentDocument.body?.textContent.includes('Dazzled')")


def test_previews_fill_their_width_in_columns(page, project):  # noqa: F811
    boxes = "[...view.firstChild.contentDocument.body.children].map((each) => each.getBoundingClientRect())"
    with pressing(page, project(DECK)):
        page.evaluate("press.showFaces(view, 't-deck', { most: 3, width: 170 })")
        first, second, third = page.evaluate(boxes)
        assert first["top"] == second["top"] < third["top"] and 320 < second["right"] <= 340
        assert page.evaluate("view.offsetHeight") >= third["bottom"]
        assert page.evaluate("press.showSheets(view, 't-deck')")[0]["pages"] == len(page.evaluate(boxes)) == 2


def test_text_that_the_styles_enlarge_is_fitted_again(page, project):  # noqa: F811
    long = words("w", 45)
    files = {TABLE: f"roll: d2\nrows: {{1: {' '.join(long)}, 2: B.}}", SETTINGS: "theme: plain"}
    root = project(files | {"templates/print/custom.css": "p { letter-spacing: 0.2em }"})
    with pressing(page, root):
        sheet = pages(print_piece(page, "t-deck"))[0]
    assert "".join(long) in text_in(sheet, cut_out(sheet, *POKER)[1].inset(INCH / 8))


def test_a_projects_templates_and_drawings_run_no_script_and_ask_no_host(browser, project):  # noqa: F811
    with socket.create_server((LOOPBACK, 0)) as host, browser.new_context(viewport=DESKTOP) as context:
        address, run = f"http://{LOOPBACK}:{host.getsockname()[1]}/", "top.ran = true"
        svg = f'<script>{run}</script><image href="{address}" onerror="{run}" width="9" height="9"/>'
        markup = f"""<script>{run}</script><img src="{address}" onerror="{run}">
            <svg onload="{run}">{svg}</svg>
            <link rel="preconnect" href="{address}"><link rel="stylesheet" href="{address}">
            <meta http-equiv="refresh" content="0;url={address}"><iframe src="{address}"></iframe>
            <object data="{address}"></object><video src="{address}" poster="{address}"></video>
            <style>@import "{address}"; p {{ background: url({address}) }}</style><b>Reached</b>"""
        layers = '{% include "built-in/print/layers.html" %}' + markup
        style = f"@font-face {{ font-family: x; src: url({address}) }} </style><script>{run}</script>"
        own = {"layers.html": layers, "art.html": svg, "custom.css": style}
        root = project(DECK | {f"templates/print/{name}": text for name, text in own.items()})
        opened = context.new_page()
        with pressing(opened, root) as asked:
            opened.evaluate(SHOW_CARD, 0)
            assert "Reached" in opened.evaluate(SHOWN)
            opened.evaluate("press.showSheets(view, 't-deck').then(() => press.print('t-deck'))")
            opened.wait_for_timeout(300)
            assert not opened.evaluate("window.ran")
        assert all(re.fullmatch(r"/(press/\w+\.js|card|sheets|resume|)", each) for each in asked)
        host.setblocking(False)
        with pytest.raises(BlockingIOError):
            host.accept()
