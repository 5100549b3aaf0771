"""What weapon cards and decks share: a plain back, a sheet label, and the files that a set of cards makes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from critpress.paper.layout.faces import Face, Flow, Header
from critpress.paper.layout.frames import CARD_MARGIN, TITLE_LINE, card_scale
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.piece import Piece, PrintFile
from critpress.paper.press import Press
from critpress.paper.sizes import BLEED, INCH, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, markup, rich
from critpress.views.data import EMPTY
from critpress.words import say

if TYPE_CHECKING:
    from critpress.paper.pdf.layers import Printed

_LABEL = Size(7 * INCH, 10.5)


def emblem(
    press: Press,
    kind: str,
    trim: Size,
    margin: float,
    title: Markup,
    icon: Markup,
    largest: float,
    share: float,
    below: Markup = EMPTY,
) -> Face:
    """Sets an icon over a title, in the middle of a face."""
    ruler, words = press.setter.title, rich(title, BOLD)
    width, room = (trim.width - 2 * margin) * 0.84, (trim.height - 2 * margin) * share
    icon_size = round(min(width * 0.62, room * 0.4) * (0.4 if press.theme.ink_saver else 1), 1)
    small = max(round(largest * 0.36, 1), SMALLEST_CARD_TYPE if kind == "back" else 9)
    lesser = (len(press.setter.text.wrap(rich(below), width / small)) * 1.3 + 1) * small if below else 0

    def height(size: float) -> float:
        return icon_size * 1.18 + len(ruler.wrap(words, width / size)) * TITLE_LINE * size + lesser

    sizes = ladder(largest, small, 1)
    size = next(
        (each for each in sizes if ruler.longest_word(words) * each <= width and height(each) <= room * 0.8),
        sizes[-1],
    )
    header = Header(markup(words, BOLD), size, height(size), EMPTY, markup(rich(below)), icon, icon_size)
    top = round(max(room - header.height, 0) * 0.46, 2)
    if kind == "back":
        return Face(kind, trim, BLEED, margin, small, small, header, top=top)
    return Face(kind, trim, 0, margin, small, small, header, top=top, footer=(Markup(), press.setter.mark))


def plain_back(press: Press, title: Markup, icon: Markup, share: float) -> Face:
    trim = press.setup.card
    return emblem(press, "back", trim, CARD_MARGIN + 4, title, icon, 20 * card_scale(trim), share)


def label_flow(press: Press, piece: Piece) -> Flow:
    """The sheet's margin holds one line, which says how to print if that fits."""
    short = escape(f"{piece.name} · ") + piece.revision_label
    text = Markup(" · ").join([short, press.setup.how_to_print_cards])
    if press.setter.text.width(rich(text)) * SMALLEST_CARD_TYPE > _LABEL.width:
        text = short
    face = Face("label", _LABEL, size=SMALLEST_CARD_TYPE, small=SMALLEST_CARD_TYPE, footer=(text, Markup()))
    return Flow(f"the label of {piece.name}", piece.place, lambda _: [face], apart=True)


def card_files(
    press: Press, piece: Piece, sides: Sequence[Printed], label: Printed, pages_after: Sequence[Printed] = ()
) -> list[PrintFile]:
    """`sides` are each card's front and back in turn."""
    from critpress.paper.pdf import services
    from critpress.paper.pdf.imposing import CardSides, add_cards

    cards = [CardSides(front, back) for front, back in zip(sides[::2], sides[1::2], strict=True)]
    document = press.document(piece.title)
    add_cards(document, cards, press.setup, label)
    for page in pages_after:
        document.add_face(page)
    files = [piece.file(document, press.setup.how_to_print_cards)]
    if "pdf" in press.setup.services:
        document = press.document(piece.title)
        services.add_faces(document, sides)
        file = piece.file(document, say("One face to a page, front then back, with 1/8 in of bleed."))
        files.append(file._replace(name=f"{piece.name}-print-service.pdf", for_service=True))
    if pages_after and press.setup.services:  # a service prints only the cards
        document = press.document(piece.title)
        for page in pages_after:
            document.add_face(page)
        file = piece.file(document, say("The rules sheet that these cards need. Print it at home."))
        files.append(file._replace(name=f"{piece.name}-rules-sheet.pdf", for_service=True))
    if wanted := [service for service in press.setup.services if service != "pdf"]:
        pictures = services.Pictures(cards)
        files += [
            PrintFile(f"{service}/{piece.name}/{name}", data, for_service=True)
            for service in wanted
            for name, data in pictures.files(service)
        ]
    return files
