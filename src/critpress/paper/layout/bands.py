"""Arranges whole sections on a page: each across it, or beside its neighbours in columns."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import COLUMN_GAP, SECTION_GAP
from critpress.paper.layout.type import TypeSize
from critpress.paper.text.sections import Section

Band = list[list[Atom]]  # its columns
Split = tuple[float, ...]  # each column's share of a band
Group = tuple[Section, ...]
HALVES, THIRDS = (1 / 2,) * 2, (1 / 3,) * 3
# These have few widths between them, since every section is measured at each.
UNEQUAL = (0.4, 0.6), (0.6, 0.4), (0.3, 0.4, 0.3), (0.4, 0.3, 0.3), (0.3, 0.3, 0.4)
_NARROWEST_COLUMN = 14.5  # ems
_UNEQUAL_COST = 1.02


class Panel(NamedTuple):
    """This is the text of one panel or page. With no `splits`, a band's columns are equal."""

    type: TypeSize
    bands: list[Band]
    splits: Sequence[Split] = ()
    whole: Group = ()  # its sections, unless they were poured

    def height(self, of_columns: Callable[[Iterable[float]], float] = max) -> float:
        gaps = SECTION_GAP * self.type.size * max(len(self.bands) - 1, 0)
        return sum(of_columns(map(height_of, band)) for band in self.bands) + gaps


def column_width(width: float, type_: TypeSize, share: float) -> float:
    return width * share - COLUMN_GAP * type_.size * (1 - share)


def roomy(splits: Iterable[Split], width: float, type_: TypeSize) -> list[Split]:
    """Keeps those whose columns are all wide enough to read."""
    least = _NARROWEST_COLUMN * type_.size
    return [split for split in splits if column_width(width, type_, min(split)) >= least]


class _Plan(NamedTuple):
    cost: float  # uneven columns cost more than their height
    height: float
    mean: float  # the height that it would have if every band's columns were level
    bands: tuple[tuple[tuple[Group, ...], Split], ...] = ()


_NO_PLAN = _Plan(math.inf, math.inf, math.inf)


class Arranger:
    """A band holds at most `depth` sections for each of its columns."""

    def __init__(
        self, setter: Setter, type_: TypeSize, width: float, splits: Iterable[Split], depth: int
    ) -> None:
        self.setter, self.type_, self.width, self.depth = setter, type_, width, depth
        self.splits = roomy(splits, width, type_)
        self.gap = SECTION_GAP * type_.size
        self._height = cache(self._height_now)
        self._band = cache(self._band_now)
        self._best = cache(self._best_now)

    def height(self, sections: Group) -> float:
        """It is infinite if a grid is too wide."""
        return self._best(sections).height - self.gap if sections else 0.0

    def mean_height(self, sections: Group) -> float:
        return self._best(sections).mean - self.gap if sections else 0.0

    def panel(self, sections: Group) -> Panel:
        plan = self._best(sections).bands
        bands = [
            [
                self.setter.stack(column, self.type_, column_width(self.width, self.type_, share))
                for column, share in zip(columns, split, strict=True)
            ]
            for columns, split in plan
        ]
        return Panel(self.type_, bands, [split for _, split in plan], sections)

    def _height_now(self, section: Section, share: float) -> float:
        width = column_width(self.width, self.type_, share)
        crowded = share < 1 and not self.setter.suits_a_column(section, self.type_, width)
        if crowded or self.setter.is_too_wide(section, self.type_, width):
            return math.inf
        return height_of(self.setter.atoms(section, self.type_, width)) + self.gap

    def _band_now(self, run: Group) -> _Plan:
        """Finds the best way to set all these sections as one band."""
        if len(run) == 1:
            height = self._height(run[0], 1)
            return _Plan(height, height, height, (((run,), (1,)),))
        best = _NO_PLAN
        for split in self.splits:
            if not len(split) <= len(run) <= self.depth * len(split):
                continue
            # For each width, the height of the sections from each start to each end.
            tops = {
                share: [
                    [*[0.0] * (start + 1), *accumulate(self._height(each, share) for each in run[start:])]
                    for start in range(len(run))
                ]
                for share in set(split)
            }
            for breaks in combinations(range(1, len(run)), len(split) - 1):
                spans = list(pairwise((0, *breaks, len(run))))
                heights = [tops[share][start][end] for share, (start, end) in zip(split, spans, strict=True)]
                tall = max(heights)
                cost = (tall + (tall - min(heights)) * 0.5) * (_UNEQUAL_COST if len(tops) > 1 else 1)
                if cost - self.gap < best.cost:
                    columns = tuple(run[start:end] for start, end in spans)
                    best = _Plan(cost - self.gap, tall, sum(heights) / len(split), ((columns, split),))
        return best

    def _best_now(self, sections: Group) -> _Plan:
        if not sections:
            return _Plan(0, 0, 0)
        options = [_NO_PLAN]
        longest = max((self.depth * len(split) for split in self.splits), default=1)
        for count in range(1, min(len(sections), longest) + 1):
            first, rest = self._band(sections[:count]), self._best(sections[count:])
            # Two sets of columns, one over the other, would be read as one set.
            is_stacked = count > 1 and rest.bands and len(rest.bands[0][1]) > 1
            if not (is_stacked and any(each.reads_on for each in sections)):
                sums = first.cost + rest.cost, first.height + rest.height, first.mean + rest.mean
                options.append(_Plan(*sums, first.bands + rest.bands))
        return min(options, key=lambda option: option.cost)
