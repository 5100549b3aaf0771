"""Where cards stand on a sheet, where their backs must stand, and the marks to cut by."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from critpress.paper.sizes import MM, UNPRINTABLE, Size

Segment = tuple[float, float, float, float]
_ARM = 1.6 * MM  # short enough for a rounded corner to remove
_TICK = 5 * MM


class Box(NamedTuple):
    """A box is measured from the bottom left of the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    def grown(self, left: float, bottom: float, right: float, top: float) -> Box:
        return Box(self.x - left, self.y - bottom, self.width + left + right, self.height + bottom + top)

    def moved(self, right: float, up: float) -> Box:
        return Box(self.x + right, self.y + up, self.width, self.height)


class Stroke(NamedTuple):
    lines: Sequence[Segment]
    weight: float = 0.35
    grey: float = 0
    dashed: bool = False


@dataclass(frozen=True)
class Sheet:
    page: Size
    cell: Size
    bleed: float
    columns: int
    rows: int

    @property
    def count(self) -> int:
        return self.columns * self.rows

    @property
    def block(self) -> Box:
        """The cells and their bleed are centred, so that a flip maps the block onto itself."""
        width, height = (
            self.columns * (self.cell.width + 2 * self.bleed),
            self.rows * (self.cell.height + 2 * self.bleed),
        )
        return Box((self.page.width - width) / 2, (self.page.height - height) / 2, width, height)

    def slot(self, index: int) -> Box:
        """Slots are in reading order."""
        row, column = divmod(index, self.columns)
        x = self.block.x + column * (self.cell.width + 2 * self.bleed) + self.bleed
        return Box(
            x,
            self.block.y + (self.rows - 1 - row) * (self.cell.height + 2 * self.bleed) + self.bleed,
            *self.cell,
        )

    def turns_like_a_book(self, edge: str) -> bool:
        """Such a flip swaps left and right, not top and bottom."""
        return (edge == "long") == (self.page.height >= self.page.width)

    def behind(self, box: Box, edge: str) -> tuple[Box, int]:
        """Gives where the back goes, and how it is turned, for the cut card to have one top."""
        if self.turns_like_a_book(edge):
            return box._replace(x=self.page.width - box.x - box.width), 0
        return box._replace(y=self.page.height - box.y - box.height), 180

    def crop_marks(self, used: int) -> list[Stroke]:
        """Every corner has a cross, so each strip keeps its marks whichever cut comes first."""
        boxes = [self.slot(index) for index in range(used)]
        corners = sorted(
            {
                (round(x, 3), round(y, 3))
                for b in boxes
                for x in (b.x, b.x + b.width)
                for y in (b.y, b.y + b.height)
            }
        )
        crosses = [
            line for x, y in corners for line in ((x - _ARM, y, x + _ARM, y), (x, y - _ARM, x, y + _ARM))
        ]
        xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        ticks = [(x, end, x, end + way * _TICK) for x in xs for end, way in ((ys[0], -1), (ys[-1], 1))]
        ticks += [(end, y, end + way * _TICK / 2, y) for y in ys for end, way in ((xs[0], -1), (xs[-1], 1))]
        return [Stroke(crosses, 1.0, 1), Stroke([*crosses, *ticks])]


def folded_order(count: int) -> list[tuple[int, int]]:
    """Gives the left and right page of each side of each sheet, from the outermost sheet in.

    Pages count from 0, and those from `count` on are blank.
    """
    last = count + -count % 4 - 1
    return [(at, last - at) if at % 2 else (last - at, at) for at in range((last + 1) // 2)]


def best_sheet(paper: Size, cell: Size, bleed: float) -> Sheet | None:
    """The paper is turned to hold most, within what a home printer can reach."""

    def on(page: Size) -> Sheet:
        columns, rows = (
            int((room - 2 * UNPRINTABLE + 0.01) / (side + 2 * bleed))
            for room, side in zip(page, cell, strict=True)
        )
        return Sheet(page, cell, bleed, columns, rows)

    sheet = max(on(paper), on(paper.turned()), key=lambda sheet: sheet.count)
    return sheet if sheet.count else None
