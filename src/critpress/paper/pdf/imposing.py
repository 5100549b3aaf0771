"""Cards imposed for a home printer: duplex, fold-over or fronts only."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from critpress.paper.pdf.document import Document, Placement
from critpress.paper.pdf.layers import Printed
from critpress.paper.setup import Setup
from critpress.paper.sheets import Box, Sheet, Stroke
from critpress.paper.sizes import BLEED, MM, UNPRINTABLE


class CardSides(NamedTuple):
    front: Printed
    back: Printed


def add_cards(document: Document, cards: Sequence[CardSides], setup: Setup, label: Printed) -> None:
    sheet = setup.card_sheet
    if setup.sheets == "fronts":
        # A back with words on it becomes a card of its own, so that none are lost.
        add_fronts(
            document, [side for card in cards for side in card if side.face.kind != "back"], sheet, label
        )
        return
    if setup.edge:
        document.ask_for_duplex(setup.edge)
    for start in range(0, len(cards), sheet.count):
        batch = cards[start : start + sheet.count]
        if setup.edge:
            add_fronts(document, [card.front for card in batch], sheet, label)
            document.add_page(sheet.page, _backs(batch, setup))
        else:
            _add_folded(document, batch, sheet, label)


def add_fronts(
    document: Document, faces: Sequence[Printed], sheet: Sheet, label: Printed | None = None
) -> None:
    for start in range(0, len(faces), sheet.count):
        batch = faces[start : start + sheet.count]
        placed = [
            Placement(face, sheet.slot(at), sheet.slot(at).grown(*[sheet.bleed] * 4))
            for at, face in enumerate(batch)
        ]
        document.add_page(sheet.page, placed + _labelled(sheet, label), sheet.crop_marks(len(batch)))


def _backs(cards: Sequence[CardSides], setup: Setup) -> list[Placement]:
    """Each bleeds wherever it has no neighbour, so that a back that drifts shows no white edge."""
    sheet = setup.card_sheet
    spots = [sheet.behind(sheet.slot(at), setup.edge) for at in range(len(cards))]
    taken = {(round(box.x), round(box.y)) for box, _ in spots}
    placements = []
    for card, (box, turn) in zip(cards, spots, strict=True):
        beside = [(-box.width, 0.0), (0.0, -box.height), (box.width, 0.0), (0.0, box.height)]
        free = [
            not any(abs(box.x + right - x) < 2 and abs(box.y + up - y) < 2 for x, y in taken)
            for right, up in beside
        ]
        moved = box.moved(setup.back_offset.width, -setup.back_offset.height)
        placements.append(Placement(card.back, moved, moved.grown(*(BLEED * side for side in free)), turn))
    return placements


def _add_folded(document: Document, cards: Sequence[CardSides], sheet: Sheet, label: Printed) -> None:
    placements, folds, bleed = [], [], sheet.bleed
    for at, card in enumerate(cards):
        slot = sheet.slot(at)
        left = Box(slot.x, slot.y, slot.width / 2, slot.height)
        right = left.moved(left.width, 0)
        placements += [
            Placement(card.front, left, left.grown(bleed, bleed, 0, bleed)),
            Placement(card.back, right, right.grown(0, bleed, bleed, bleed)),
        ]
        folds.append((right.x, slot.y, right.x, slot.y + slot.height))
    document.add_page(
        sheet.page,
        placements + _labelled(sheet, label),
        [*sheet.crop_marks(len(cards)), Stroke(folds, 0.25, 0.55, True)],
    )


def _labelled(sheet: Sheet, label: Printed | None) -> list[Placement]:
    """The label goes in whichever margin has room for it."""
    if label is None:
        return []
    (width, height), block = label.face.trim, sheet.block
    if block.y - UNPRINTABLE >= height + 5 * MM - sheet.bleed:
        return [Placement(label, Box((sheet.page.width - width) / 2, UNPRINTABLE, width, height))]
    if block.x - UNPRINTABLE >= height + 2.5 * MM - sheet.bleed:
        return [Placement(label, Box(UNPRINTABLE, (sheet.page.height - width) / 2, height, width), turn=90)]
    return []
