"""Home sheets: what users of other card tools report going wrong."""

import pytest
from printed import (
    INCH,
    MM,
    THEMES,
    Rect,
    crosses,
    cut_out,
    inked,
    pages,
    printed,
    text_in,
    through_the_paper,
    whole,
)

POKER = 2.5 * INCH, 3.5 * INCH
SYSTEM = """
    inputs: {damage: 1d6, number: 0}
    rules: {attack: {damage: damage}}
    blocks:
      obverse: Front{number}x
      reverse: Back{number}x
    layout:
      weapon_card: {front: obverse, back: reverse}
"""


@pytest.fixture
def sheets(project):
    def make(count=11, paper="letter", theme="plain", **cards):
        settings = ", ".join(f"{key}: {value}" for key, value in cards.items())
        root = project(
            {
                "content/settings.yaml": f"print: {{paper: {paper}, pieces: cards, cards: {{{settings}}}}}"
                f"\ntheme: {theme}",
                "content/systems/own.yaml": SYSTEM,
                "content/weapons.yaml": "".join(f"w{at}: {{number: {at}}}\n" for at in range(count)),
            }
        )
        return pages(printed(root)["own-weapon-cards.pdf"])

    return make


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize(
    ("paper", "bleed", "theme"),
    [("letter", "no", "plain"), ("letter", "yes", "plain"), *(("a4", "yes", theme) for theme in THEMES)],
)
def test_each_back_is_behind_its_own_front(sheets, edge, paper, bleed, theme):
    found = sheets(paper=paper, theme=theme, sheets=f"{edge}-edge", bleed=bleed)
    number = 0
    for front, back in zip(found[::2], found[1::2], strict=True):
        cards = cut_out(front, *POKER)
        for rect in cards:
            behind, stays_upright = through_the_paper(rect, back, edge)
            assert f"Front{number}x" in text_in(front, rect.inset(INCH / 8))
            assert f"Back{number}x" in text_in(back, behind.inset(INCH / 8))
            # Both sides of the cut card have their top at the same edge.
            assert {char["matrix"][0] > 0 for char in inked(back) if behind.holds(char)} == {stays_upright}
            number += 1
        assert text_in(back).count("Back") == len(cards)
    assert number == 11


@pytest.mark.parametrize(
    ("paper", "bleed", "size", "count"),
    [
        ("letter", "no", (612, 792), 9),
        ("letter", "yes", (792, 612), 6),
        ("a4", "no", (210 * MM, 297 * MM), 9),
        ("a4", "yes", (297 * MM, 210 * MM), 8),
    ],
)
def test_cards_per_sheet_are_worked_out_within_the_printers_reach(sheets, paper, bleed, size, count):
    page = sheets(paper=paper, bleed=bleed)[0]
    assert (float(page.width), float(page.height)) == pytest.approx(size, abs=0.01)
    cards = cut_out(page, *POKER)
    assert len(cards) == count
    reach = whole(page).inset(6.35 * MM - 0.1)
    for rect in (card.inset(-INCH / 8 if bleed == "yes" else 0) for card in cards):
        assert reach.left <= rect.left and rect.right <= reach.right
        assert reach.top <= rect.top and rect.bottom <= reach.bottom
    assert all(reach.holds(char) for char in inked(page))


@pytest.mark.parametrize("bleed", ["no", "yes"])
def test_crop_marks_survive_the_first_cut(sheets, bleed):
    page = sheets(bleed=bleed)[0]
    for card in cut_out(page, *POKER):
        upright = [line for line in page.lines if line["width"] < 0.01]
        level = [line for line in page.lines if line["height"] < 0.01]
        for x in (card.left, card.right):  # on the strip that the level cuts leave
            assert any(
                abs(line["x0"] - x) < 0.1 and card.top + 2 < line["bottom"] < card.bottom for line in upright
            )
        for y in (card.top, card.bottom):
            assert any(
                abs(line["top"] - y) < 0.1 and card.left + 2 < line["x1"] < card.right for line in level
            )
    assert crosses(page)


def test_bleed_leaves_no_white_edge(sheets):
    page = sheets(bleed="yes")[0]
    picture = page.to_image(resolution=72).original.convert("RGB")
    card = cut_out(page, *POKER)[0]
    for spot in ((card.left - 7, card.top + 15), (card.left + 40, card.top - 7)):
        red, green, _ = picture.getpixel(tuple(map(round, spot)))
        assert red > green + 60


def test_folded_cards_need_no_duplex_printer(sheets):
    found = sheets(5, sheets="fold")
    pairs = [(page, rect) for page in found for rect in cut_out(page, 2 * POKER[0], POKER[1])]
    assert (len(found), len(pairs)) == (2, 5)
    for number, (page, rect) in enumerate(pairs):
        fold = (rect.left + rect.right) / 2
        assert f"Front{number}x" in text_in(page, rect._replace(right=fold).inset(INCH / 8))
        assert f"Back{number}x" in text_in(page, rect._replace(left=fold).inset(INCH / 8))


def test_fronts_only_loses_no_word_of_a_back(sheets):
    text = "".join(map(text_in, sheets(5, sheets="fronts")))
    assert all(f"Front{at}x" in text and f"Back{at}x" in text for at in range(5))


def test_the_back_offset_moves_only_the_backs(sheets):
    before, after = sheets(2), sheets(2, back_offset="2 x -1.5 mm")
    moves = [
        (new["x0"] - old["x0"], new["top"] - old["top"])
        for side in (0, 1)
        for old, new in [(inked(before[side])[0], inked(after[side])[0])]
    ]
    assert moves[0] == (0, 0)
    assert moves[1] == pytest.approx((2 * MM, -1.5 * MM), abs=0.01)


@pytest.mark.parametrize("edge", ["long", "short"])
def test_the_calibration_sheet_has_true_rulers_and_its_scales_behind_the_cross(project, edge):
    settings = f"print: {{pieces: calibration, cards: {{sheets: {edge}-edge}}}}"
    root = project(
        {"content/settings.yaml": settings, "content/tables/t.yaml": "roll: d2\nrows: {1-2: Hit.}"}
    )
    front, back = pages(printed(root)["calibration.pdf"])
    lengths = {round(line["width"], 1) for line in front.lines}
    assert {round(100 * MM, 1), 4 * INCH} <= lengths
    # The theme's frame has lines too, so the cross and the scales are known by their thickness.
    (arm,) = (line for line in front.lines if line["width"] < 0.01 and line["linewidth"] == 0.8)
    scales = [line for line in back.lines if line["linewidth"] == 0.4]
    spot = Rect(arm["x0"], (arm["top"] + arm["bottom"]) / 2, arm["x0"], (arm["top"] + arm["bottom"]) / 2)
    behind, _ = through_the_paper(spot, back, edge)
    xs, ys = ([(line[a] + line[b]) / 2 for line in scales] for a, b in (("x0", "x1"), ("top", "bottom")))
    assert (sum(xs) / len(xs), sum(ys) / len(ys)) == pytest.approx(behind[:2], abs=0.05)
