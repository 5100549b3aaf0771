"""The net of a tuck box: where its walls lie on the sheet, and where it is cut and folded."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from critpress.paper.sheets import Box, Segment
from critpress.paper.sizes import MM, UNPRINTABLE, Size

Point = tuple[float, float]
_PLAY = 2 * MM  # around the cards, so that they slide out
_SLEEVE = 3 * MM  # what a sleeve adds to a card's width and height
_SLEEVE_THICKNESS = 0.3 * MM
_THINNEST = 8 * MM  # a narrower wall cannot be folded by hand
_GLUE, _TUCK, _FLAP, _THUMB = 11 * MM, 14 * MM, 14 * MM, 7 * MM
_GAP = 0.8 * MM  # keeps a flap from catching on its neighbour


class Inside(NamedTuple):
    width: float
    height: float
    depth: float


class Stock(NamedTuple):
    thickness: float  # of one card
    sleeved: bool


def inside_for(card: Size, count: int, stock: Stock) -> Inside:
    spare = _PLAY + _SLEEVE * stock.sleeved
    depth = count * (stock.thickness + _SLEEVE_THICKNESS * stock.sleeved) + _PLAY
    return Inside(card.width + spare, card.height + spare, max(depth, _THINNEST))


@dataclass(frozen=True)
class Net:
    """This is one piece to cut out: the whole box, or one of two halves."""

    page: Size
    faces: list[Box]
    sides: list[Box]
    lids: list[Box]
    coloured: list[Box]  # all that shows on the finished box
    outline: list[Point]
    folds: list[Segment]


def nets(inside: Inside, paper: Size) -> list[Net]:
    """Gives one net if the paper holds it, or else two halves, or else none."""
    for pieces in ([(True, False)], [(True,), (False,)]):
        for page in (paper.turned(), paper):
            if len(found := [net for lids in pieces if (net := _net(inside, page, lids))]) == len(pieces):
                return found
    return []


def _net(inside: Inside, page: Size, lids_on_top: tuple[bool, ...]) -> Net | None:
    """From the left come a glue tab, and then a face and a side for each lid."""
    width, height, depth = inside
    tab, flap = min(_GLUE, depth - _GAP), min(_FLAP, width / 2)
    above, below = (depth + _TUCK if top in lids_on_top else flap for top in (True, False))
    size = Size(tab + len(lids_on_top) * (width + depth), below + height + above)
    if not Size(page.width - 2 * UNPRINTABLE, page.height - 2 * UNPRINTABLE).holds(size):
        return None
    left, low = (page.width - size.width) / 2 + tab, (page.height - size.height) / 2 + below
    high = low + height
    faces, sides, lids, coloured, folds = [], [], [], [], []
    edges: dict[bool, list[Point]] = {True: [], False: []}  # the top and the bottom, from left to right
    for at, lid_on_top in enumerate(lids_on_top):
        x = left + at * (width + depth)
        side, end = x + width, x + width + depth
        faces.append(Box(x, low, width, height))
        sides.append(Box(side, low, depth, height))
        lids.append(Box(x, high if lid_on_top else low - depth, width, depth))
        coloured += [
            Box(x, low - (depth + _TUCK) * (not lid_on_top), width, height + depth + _TUCK),
            Box(side, low - flap, depth, height + 2 * flap),
        ]
        folds += [(x, low, x, high), (side, low, side, high)]
        for top, y, way in ((True, high, 1), (False, low, -1)):
            if top == lid_on_top:
                shape = _lid(width, depth)
                folds += [(x, y + way * out, side, y + way * out) for out in (0, depth)]
            else:
                shape = [(0, 0), *(_arc(width / 2, 0, _THUMB, 180, 360) if top else []), (width, 0)]
            slant = min(depth / 4, 3 * MM)
            shape += [(width + _GAP, 0), (width + slant, flap), (width + depth - slant, flap)]
            shape += [(width + depth - _GAP, 0), (width + depth, 0)]
            folds.append((side, y, end, y))
            edges[top] += [(x + across, y + way * out) for across, out in shape]
    tab_corners = [(left - tab, low + tab / 2), (left - tab, high - tab / 2)]
    outline = [*edges[True], *reversed(edges[False]), *tab_corners]
    return Net(page, faces, sides, lids, coloured, outline, folds)


def cuts(net: Net) -> list[Segment]:
    return [(*start, *end) for start, end in pairwise([*net.outline, net.outline[0]]) if start != end]


def _lid(width: float, depth: float) -> list[Point]:
    """Its tongue is a little narrower than the box, and has round corners."""
    radius = _TUCK * 0.7
    middle = depth + _TUCK - radius
    return [
        *((0, 0), (0, depth), (_GAP, depth)),
        *_arc(_GAP + radius, middle, radius, 180, 90),
        *_arc(width - _GAP - radius, middle, radius, 90, 0),
        *((width - _GAP, depth), (width, depth), (width, 0)),
    ]


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
