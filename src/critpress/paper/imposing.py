"""Cards and booklets imposed for a home printer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from critpress.paper.document import Document, Placement
from critpress.paper.fitting.layers import Printed
from critpress.paper.setup import Setup
from critpress.paper.sheets import Box, Sheet, Stroke, folded_order
from critpress.paper.sizes import BLEED, MM, UNPRINTABLE, Size


class CardSides(NamedTuple):
    front: Printed
    back: Printed


def add_cards(
    document: Document, backs: Document, cards: Sequence[CardSides], setup: Setup, label: Printed
) -> None:
    """Sheets of backs go in `backs`, which is the same document unless they are wanted apart."""
    sheet = setup.card_sheet
    if setup.sheets == "fronts":
        # A back with words on it becomes a card of its own, so that none are lost.
        add_fronts(
            document, [side for card in cards for side in card if side.face.kind != "back"], sheet, label
        )
        return
    if setup.edge and backs is document:
        document.duplex = setup.edge
    for start in range(0, len(cards), sheet.count):
        batch = cards[start : start + sheet.count]
        if setup.edge:
            add_fronts(document, [card.front for card in batch], sheet, label)
            backs.add_page(sheet.page, _backs(batch, setup))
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
        across, along = box.width + 2 * sheet.bleed, box.height + 2 * sheet.bleed
        beside = [(-across, 0.0), (0.0, -along), (across, 0.0), (0.0, along)]
        free = [
            not any(abs(box.x + right - x) < 2 and abs(box.y + up - y) < 2 for x, y in taken)
            for right, up in beside
        ]
        moved = box.moved(setup.back_offset.width, -setup.back_offset.height)
        clip = moved.grown(*(max(BLEED * side, sheet.bleed) for side in free))
        placements.append(Placement(card.back, moved, clip, turn))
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


def add_folded_booklet(document: Document, pages: Sequence[Sequence[Placement]], paper: Size) -> None:
    """Two pages meet at the middle of each side. Where the paper is larger, marks show where to trim."""
    page = pages[0][0].printed.face.trim
    sheet = Sheet(paper.turned(), Size(2 * page.width, page.height), 0, 1, 1)
    spread = sheet.block
    marks = sheet.crop_marks(1) if max(spread.x, spread.y) > UNPRINTABLE else []
    document.duplex = "short"
    for pair in folded_order(len(pages)):
        placed = [
            each.moved(spread.x + side * page.width, spread.y)
            for side, number in enumerate(pair)
            if number < len(pages)
            for each in pages[number]
        ]
        document.add_page(sheet.page, placed, marks)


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
