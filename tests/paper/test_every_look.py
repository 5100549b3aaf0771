"""No word is lost, type keeps its minimum and backs pair with fronts, in each theme, size and language.

Every pair of those is tried. `make fuzz` tries all three together.
"""

import pytest
from fuzzing import LONG
from printed import (
    INCH,
    THEMES,
    cut_out,
    inked,
    pages,
    printed,
    text_in,
    through_the_paper,
    type_size,
    whole,
    words,
)

from critpress.paper.sizes import CARDS, PANELS

pytestmark = pytest.mark.slow
LANGUAGES = ("en", "de", "fr", "es")
LOOKS = [
    (theme, card, panel, language)
    for across, theme in enumerate(THEMES)
    for down, (card, panel) in enumerate(zip(CARDS, PANELS, strict=True))
    for language in (LANGUAGES if LONG else [LANGUAGES[(across + down) % 4]])
]
ROWS = [words("a", 3), words("b", 80)]
FILES = {
    "content/tables/t.yaml": f"roll: d2\nrows:\n  1: {' '.join(ROWS[0])}\n  2: {' '.join(ROWS[1])}",
    "content/systems/own.yaml": """
        inputs: {damage: 1d6, number: 0}
        rules: {attack: {damage: damage}}
        blocks: {obverse: "F{number}x", reverse: "B{number}x"}
        layout: {weapon_card: {front: obverse, back: reverse}}
    """,
    "content/weapons.yaml": "w0: {number: 0}\nw1: {number: 1}",
}


def text_of(found, smallest):
    letters = [(page, char) for page in found for char in inked(page)]
    assert all(whole(page).inset(INCH / 4).holds(char) for page, char in letters)
    assert min(type_size(char) for _, char in letters) >= smallest - 0.01
    return "".join(char["text"] for _, char in letters if char["text"] not in "-‐")


@pytest.mark.fuzz
@pytest.mark.parametrize(("theme", "card", "panel", "language"), LOOKS)
def test_the_promises_of_print(project, theme, card, panel, language):
    cards = f"{{size: {card}, services: pdf, box: no}}"
    settings = f"theme: {theme}\nlanguage: {language}\n"
    settings += f"print: {{pieces: [decks, cards, screen], cards: {cards}, screen: {{size: {panel}}}}}"
    root = project({**FILES, "content/settings.yaml": settings})
    files = printed(root, "t-") | printed(root, "weapon-cards")

    on_cards = text_of(pages(files["t-deck-print-service.pdf"]), 7)
    on_screen = text_of(pages(files["t-screen.pdf"]), 9 if theme == "plain" else 8)
    at_home = "".join(map(text_in, pages(files["t-deck.pdf"]))).replace("‐", "")
    for row in ROWS:  # one that is too long for a card is whole on the deck's rules sheet
        assert "".join(row[:3]) in on_cards
        assert all(word in at_home and word in on_screen for word in row)

    sheets, number = pages(files["own-weapon-cards.pdf"]), 0
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        for rect in cut_out(front, *CARDS[card]):
            assert f"F{number}x" in text_in(front, rect.inset(INCH / 8))
            assert f"B{number}x" in text_in(back, through_the_paper(rect, back, "long")[0].inset(INCH / 8))
            number += 1
    assert number == 2
