"""What weapon cards and decks share: a label for their sheets, and the files that a set of cards makes."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup, escape

from critpress.paper.document import Document
from critpress.paper.fitting.layers import Printed
from critpress.paper.imposing import CardSides, add_cards
from critpress.paper.layout.faces import Flow, label_face
from critpress.paper.pieces.piece import Piece, PrintFile
from critpress.paper.press import Press
from critpress.paper.sizes import BLEED, INCH, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import rich
from critpress.words import say

_LABEL = Size(7 * INCH, 10.5)


def label_flow(press: Press, piece: Piece) -> Flow:
    """The sheet's margin holds one line, which says how to print if that fits."""
    short = escape(f"{piece.name} · ") + piece.revision_label
    text = Markup(" · ").join([short, press.setup.how_to_print_cards])
    if press.setter.text.width(rich(text)) * SMALLEST_CARD_TYPE > _LABEL.width:
        text = short
    face = label_face(_LABEL, SMALLEST_CARD_TYPE, text)
    return Flow(f"the label of {piece.name}", piece.place, lambda _: [face], apart=True)


def card_files(
    press: Press, piece: Piece, sides: Sequence[Printed], label: Printed, pages_after: Sequence[Printed] = ()
) -> list[PrintFile]:
    """`sides` are each card's front and back in turn."""

    cards = [CardSides(front, back) for front, back in zip(sides[::2], sides[1::2], strict=True)]
    setup = press.setup

    def written(suffix: str, document: Document, how_to_print: str, *services: str) -> PrintFile:
        return PrintFile(f"{piece.name}{suffix}.pdf", document, how_to_print, services)

    document = press.document(piece.title)
    backs = press.document(piece.title) if setup.separate_backs else document
    add_cards(document, backs, cards, setup, label)
    for page in pages_after:
        document.add_face(page)
    first = setup.how_to_print_one_side if setup.separate_backs else setup.how_to_print_cards
    files = [written("", document, first)]
    if setup.separate_backs:
        how = {
            "long": say("Print on the other side of the fronts, turned over on the long edge."),
            "short": say("Print on the other side of the fronts, turned over on the short edge."),
        }
        files.append(written("-backs", backs, how[setup.edge]))
    for_a_shop = say("One face to a page, with bleed. Upload it to order printed cards.")
    if "pdf" in setup.services:
        parts = {"": sides[::2], "-backs": sides[1::2]} if setup.separate_backs else {"": sides}
        for suffix, faces in parts.items():
            document = press.document(piece.title, faces, setup.card_sheet.bleed or BLEED)
            files.append(written(f"-print-service{suffix}", document, for_a_shop, "pdf"))
    if "drivethrucards" in setup.services:
        document = press.document(
            piece.title, [side for card in cards for side in (card.back, card.front)], BLEED
        )
        files.append(written("-drivethrucards", document, for_a_shop, "drivethrucards"))
    if pages_after and press.setup.services:  # a service prints only the cards
        document = press.document(piece.title, pages_after)
        how_to_print = say("The rules sheet that these cards need. Print it at home.")
        files.append(written("-rules-sheet", document, how_to_print, "pdf"))
    if wanted := [service for service in setup.services if service not in ("pdf", "drivethrucards")]:
        files.append(PrintFile(piece.name, press.document(piece.title, sides, BLEED), services=wanted))
    return files
