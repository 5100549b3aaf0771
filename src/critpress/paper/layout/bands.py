"""Arranges whole sections on a page: each across it, or beside its neighbours in two columns."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import COLUMN_GAP, SECTION_GAP
from critpress.paper.layout.type import TypeSize
from critpress.paper.text.sections import Section

Band = list[list[Atom]]  # one column, or two
_NARROWEST_COLUMN = 14.5  # ems
_LONGEST_RUN = 6
_Plan = tuple[tuple[tuple[Section, ...], ...], ...]


def half_of(width: float, type_: TypeSize) -> float | None:
    """Gives the width of each of two columns, if there is room for two."""
    half = (width - COLUMN_GAP * type_.size) / 2
    return half if half >= _NARROWEST_COLUMN * type_.size else None


def bands_height(bands: Sequence[Band], type_: TypeSize) -> float:
    return sum(max(map(height_of, band)) for band in bands) + SECTION_GAP * type_.size * max(
        len(bands) - 1, 0
    )


class Arranger:
    def __init__(self, setter: Setter, type_: TypeSize, width: float) -> None:
        self.setter, self.type_, self.width = setter, type_, width
        self.half = half_of(width, type_)
        self.gap = SECTION_GAP * type_.size
        self._height = cache(self._height_now)
        self._best = cache(self._best_now)

    def height(self, sections: tuple[Section, ...]) -> float:
        """It is infinite if a grid is too wide."""
        return self._best(sections)[1] - self.gap if sections else 0.0

    def bands(self, sections: tuple[Section, ...]) -> list[Band]:
        return [
            [
                self.setter.stack(column, self.type_, self.width if len(band) == 1 else self.half or 0)
                for column in band
            ]
            for band in self._best(sections)[2]
        ]

    def _height_now(self, section: Section, width: float) -> float:
        crowded = width < self.width and not self.setter.suits_a_column(section, self.type_, width)
        if crowded or self.setter.is_too_wide(section, self.type_, width):
            return math.inf
        return height_of(self.setter.atoms(section, self.type_, width)) + self.gap

    def _best_now(self, sections: tuple[Section, ...]) -> tuple[float, float, _Plan]:
        """Gives the cost, the height and the plan. Uneven columns cost more than their height."""
        if not sections:
            return 0.0, 0.0, ()
        whole = self._height(sections[0], self.width)
        firsts: list[tuple[float, float, tuple[tuple[Section, ...], ...]]] = [(whole, whole, (sections[:1],))]
        heights = (
            [self._height(section, self.half) for section in sections[:_LONGEST_RUN]] if self.half else []
        )
        for end in range(2, len(heights) + 1):
            for middle in range(1, end):
                short, tall = sorted((sum(heights[:middle]), sum(heights[middle:end])))
                if tall < math.inf:
                    cost = tall + (tall - short) * 0.5 - self.gap
                    firsts.append((cost, tall, (sections[:middle], sections[middle:end])))
        options = []
        for cost, height, band in firsts:
            rest = self._best(sections[sum(map(len, band)) :])
            # Two pairs of columns, one over the other, would be read as one pair.
            if rest[2] and len(band) == len(rest[2][0]) == 2 and any(each.reads_on for each in sections):
                continue
            options.append((cost + rest[0], height + rest[1], (band, *rest[2])))
        return min(options, key=lambda option: option[0])
