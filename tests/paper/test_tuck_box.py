"""Tuck boxes, measured between their fold lines as a ruler would."""

from itertools import pairwise

import pypdfium2
import pytest
from PIL import ImageStat
from printed import INCH, MM, pages, printed, text_in

from critpress.problems import ContentError, Problems


def deck(project, cards="", count=54, paper="letter", title="Knocks", problems=None):
    files = {
        "content/settings.yaml": f"print: {{paper: {paper}, pieces: decks, cards: {{{cards}}}}}",
        "content/tables/t.yaml": f"title: {title}\nroll: d{count}\nrows: {{1: Grazed., 2-{count}: Floored.}}",
    }
    files["content/settings.yaml"] += f"\ndecks: {{t: {{tables: t, cards: {count}}}}}"
    return printed(project(files), problems=problems)


def guides(page):
    """The lines to cut and fold by are plain greys, and the art's are RGB."""
    return [line for line in page.lines if line["stroke"] and line["stroking_color"] in (0, 0.6, 1)]


def walls(page):
    """The widths of the walls from the left, their height, and the depth of each lid."""
    folds = [line for line in guides(page) if line["dash"] and line["dash"][0]]
    upright = sorted((line for line in folds if line["width"] == 0), key=lambda line: line["x0"])
    level = [line for line in folds if line["height"] == 0]
    edges = [line["x0"] for line in upright] + [max(line["x1"] for line in level)]
    lids = [[line["top"] for line in level if line["x0"] == pytest.approx(x, abs=0.01)] for x in edges[:-1:2]]
    across = [(right - left) / MM for left, right in pairwise(edges)]
    return across, upright[0]["height"] / MM, [abs(one - other) / MM for one, other in lids]


@pytest.mark.parametrize(
    ("cards", "count", "paper", "sheets", "width", "height", "depth"),
    [
        ("", 54, "letter", 1, 65.5, 90.9, 19.6),
        ("size: mini", 3, "a4", 1, 46.45, 65.5, 8),
        ("size: euro-poker, sleeves: yes, thickness: 0.2 mm", 49, "a4", 1, 68, 93, 27),
        ("size: a6", 54, "letter", 2, 107, 150, 19.6),
        ("size: a6", 54, "a3", 1, 107, 150, 19.6),
    ],
)
def test_the_box_holds_the_deck_and_fits_the_paper(
    project, cards, count, paper, sheets, width, height, depth
):
    found = pages(deck(project, cards, count, paper)["t-deck-box.pdf"])
    assert len(found) == sheets
    for page in found:
        across, tall, lids = walls(page)
        assert across == pytest.approx([width, depth] * (2 // sheets), abs=0.02)
        assert [tall, *lids] == pytest.approx([height] + [depth] * (2 // sheets), abs=0.02)
        for line in guides(page):
            room = line["x0"], line["top"], page.width - line["x1"], page.height - line["bottom"]
            assert min(room) >= INCH / 4 - 0.01
    sideways = "".join(char["text"] for page in found for char in page.chars if not char["upright"])
    assert sideways == "Knocks" * 2


def test_the_walls_take_the_colour_of_the_back_and_the_glue_tab_stays_bare(project):
    data = deck(project)["t-deck-box.pdf"]
    fold = min((line for line in guides(pages(data)[0]) if line["height"] > 90 * MM), key=lambda at: at["x0"])
    drawn = pypdfium2.PdfDocument(data)[0].render().to_pil().convert("RGB")
    strips = (
        drawn.crop((left, fold["top"] + 30 * MM, left + 2, fold["top"] + 60 * MM))
        for left in (fold["x0"] + x * MM for x in (1, 66.5, -6))
    )
    face, side, tab = (tuple(ImageStat.Stat(strip).median) for strip in strips)
    assert side == pytest.approx(face, abs=12) and sum(side) < 400 and tab == (255, 255, 255)


def test_a_long_title_is_cut_short_on_a_thin_box(project):
    title = "Wounds " * 14
    assert "…" in text_in(pages(deck(project, count=3, title=title)["t-deck-box.pdf"])[0])


def test_the_box_can_be_switched_off_and_one_too_large_is_reported(project):
    assert list(deck(project, "box: no")) == ["t-deck.pdf"]
    assert list(deck(project, "thickness: 3 mm", problems=(problems := Problems()))) == ["t-deck.pdf"]
    assert "too large for the paper" in str(*problems)


@pytest.mark.parametrize("thickness", ["0.3", "thick", "0 mm", "2 in"])
def test_a_thickness_that_no_card_has_is_refused(project, thickness):
    with pytest.raises(ContentError, match=r"settings.yaml:1:\d+: error: thickness is that of one card"):
        deck(project, f"thickness: {thickness}")


def test_the_front_is_a_cover_that_counts_the_cards(project):
    assert "Knocks20cards" in text_in(pages(deck(project, count=20)["t-deck-box.pdf"])[0])
