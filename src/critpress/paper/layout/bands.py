"""Arranges whole sections on a page: each across it, or beside its neighbours in columns."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise, takewhile

from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import COLUMN_GAP, SECTION_GAP
from critpress.paper.layout.type import TypeSize
from critpress.paper.text.sections import Section

Band = list[list[Atom]]  # its columns, which are of one width
_NARROWEST_COLUMN = 14.5  # ems
_RUN_PER_COLUMN = 3  # sections
_Plan = tuple[tuple[tuple[Section, ...], ...], ...]


def column_widths(width: float, type_: TypeSize, most: int) -> dict[int, float]:
    """Gives the width of a column, for each number of them that there is room for."""
    widths = {count: (width - COLUMN_GAP * type_.size * (count - 1)) / count for count in range(2, most + 1)}
    return {1: width} | {
        count: each for count, each in widths.items() if each >= _NARROWEST_COLUMN * type_.size
    }


def bands_height(
    bands: Sequence[Band], type_: TypeSize, of_columns: Callable[[Iterable[float]], float] = max
) -> float:
    gaps = SECTION_GAP * type_.size * max(len(bands) - 1, 0)
    return sum(of_columns(map(height_of, band)) for band in bands) + gaps


class Arranger:
    def __init__(self, setter: Setter, type_: TypeSize, width: float, most_columns: int) -> None:
        self.setter, self.type_, self.width = setter, type_, width
        self.widths = column_widths(width, type_, most_columns)
        self.gap = SECTION_GAP * type_.size
        self._height = cache(self._height_now)
        self._best = cache(self._best_now)

    def height(self, sections: tuple[Section, ...]) -> float:
        """It is infinite if a grid is too wide."""
        return self._best(sections)[1] - self.gap if sections else 0.0

    def mean_height(self, sections: tuple[Section, ...]) -> float:
        """This is the height that they would have if every band's columns were level."""
        plan = self._best(sections)[2]
        shares = (
            self._height(section, self.widths[len(band)]) / len(band)
            for band in plan
            for column in band
            for section in column
        )
        return sum(shares) - self.gap if sections else 0.0

    def bands(self, sections: tuple[Section, ...]) -> list[Band]:
        return [
            [self.setter.stack(column, self.type_, self.widths[len(band)]) for column in band]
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
        for count, width in list(self.widths.items())[1:]:
            heights = (self._height(section, width) for section in sections[: _RUN_PER_COLUMN * count])
            tops = [0, *takewhile(math.isfinite, accumulate(heights))]
            for ends in combinations(range(1, len(tops)), count):
                spans = list(pairwise((0, *ends)))
                short, *_, tall = sorted(tops[end] - tops[start] for start, end in spans)
                cost = tall + (tall - short) * 0.5 - self.gap
                firsts.append((cost, tall, tuple(sections[start:end] for start, end in spans)))
        options = []
        for cost, height, band in firsts:
            rest = self._best(sections[sum(map(len, band)) :])
            # Two sets of columns, one over the other, would be read as one set.
            if rest[2] and min(len(band), len(rest[2][0])) > 1 and any(each.reads_on for each in sections):
                continue
            options.append((cost + rest[0], height + rest[1], (band, *rest[2])))
        return min(options, key=lambda option: option[0])
