"""Packs sections into panels or pages, evenly and at the largest type that fits."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import fmean

from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.bands import HALVES, THIRDS, UNEQUAL, Arranger, Group, Panel, column_width, roomy
from critpress.paper.layout.faces import Face, with_bands
from critpress.paper.layout.filling import NoRoom, fill
from critpress.paper.layout.frames import Frame, page_frame
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.type import TypeSize, ladder
from critpress.paper.sizes import SMALLEST_PAGE_TYPE, SMALLEST_PANEL_TYPE, Size
from critpress.paper.text.rich import BOLD, literal
from critpress.paper.text.sections import Section
from critpress.views.data import EMPTY, Cell, Column, Grid, GridRow
from critpress.words import say

_FULL_ENOUGH, _HALF_FULL = 0.7, 0.55
_NOTE_LINE = 2.05  # ems
_SAVED_BY_UNEQUAL = 0.85  # they can take a table that no equal column would
_MOST_ARRANGED = 40  # sections; more are simply poured
_MOST_GROWTH = 1.3  # of one panel's type over the others'


@dataclass(frozen=True)
class Packing:
    type: TypeSize
    panels: list[Panel]
    emptiest: float  # the share of its room that the emptiest panel fills


def is_better_turned(setter: Setter, sections: Sequence[Section], trim: Size, kind: str) -> bool:
    """It is if that saves a table from being cut into parts, or its words from very narrow columns."""
    upright, turned = (
        page_frame(setter, each, None, (EMPTY, EMPTY), kind).width for each in (trim, trim.turned())
    )
    type_ = setter.type(SMALLEST_PAGE_TYPE, SMALLEST_PAGE_TYPE)
    return any(
        suffers(section, type_, upright) and not suffers(section, type_, turned)
        for section in sections
        for suffers in (setter.is_too_wide, setter.is_crowded)
    )


@dataclass
class Packer:
    """`frame_at(n)` is the frame of panel n. `share` of its room may be used."""

    setter: Setter
    sections: Sequence[Section]
    frame_at: Callable[[int], Frame]
    share: float

    def __post_init__(self) -> None:
        self.sections = [section for section in self.sections if section.title or section.parts]
        self.frames = self.frame_at(0), self.frame_at(1)  # every later one is like the second
        self.width = self.frames[0].width
        self.is_dense = self.frames[0].blank.is_dense
        self.equal = (HALVES, THIRDS) if self.is_dense else (HALVES,)
        self.smallest = SMALLEST_PANEL_TYPE if self.is_dense else SMALLEST_PAGE_TYPE

    def room(self, panel: int) -> float:
        return self.frames[min(panel, 1)].room * self.share

    def type(self, size: float) -> TypeSize:
        return self.setter.type(size, self.smallest)

    def dense_enough(self, size: float) -> float:
        """Lowers the size, as far as it may go, until every table has the width that it needs."""
        for each in ladder(size, self.smallest):
            if not any(
                suffers(section, self.type(each), self.width)
                for section in self.sections
                for suffers in (self.setter.is_too_wide, self.setter.is_crowded)
            ):
                return min(each, size)
        return self.smallest

    def uncramped(self, sections: Sequence[Section], size: float) -> float:
        """Lowers a large size a little, to give every table room. If that fails, only sentences get it."""
        sizes = ladder(size, max(round(size / _MOST_GROWTH), self.smallest))
        suit = partial(self.setter.suits_a_column, width=self.width)
        wordy = [each for each in sections if self.setter.has_sentences(each, self.type(size))]
        for these in (sections, wordy):
            for each in sizes:
                if all(suit(own, self.type(each)) for own in these):
                    return each
        return sizes[-1]

    def faces(self, packing: Packing, stretch: bool = True) -> list[Face]:
        return [
            with_bands(
                self.frames[min(at, 1)].blank, each.bands, each.type, self.room(at), stretch, each.splits
            )
            for at, each in enumerate(packing.panels)
        ]

    def _arranger(self, type_: TypeSize, unequal: bool) -> Arranger:
        splits = [*self.equal, *(split for split in UNEQUAL if unequal and len(split) <= len(self.equal[-1]))]
        return Arranger(self.setter, type_, self.width, splits, depth=4 if unequal else 3)

    def grown(self, packing: Packing, largest: float) -> Packing:
        """In a theme with art, a panel with room to spare fills it with larger type."""
        if not packing.type.dressed:
            return packing
        panels = [self._grown(each, self.room(at), largest) for at, each in enumerate(packing.panels)]
        return self._packing(packing.type, panels)

    def _grown(self, panel: Panel, room: float, largest: float) -> Panel:
        size, height = panel.type.size, panel.height(fmean)
        if not panel.whole:
            return panel
        largest = self.uncramped(panel.whole, min(size * _MOST_GROWTH, size * room / height, largest))
        for each in ladder(largest, size):
            arranger = self._arranger(self.type(each), unequal=True)
            if arranger.height(panel.whole) <= room and arranger.mean_height(panel.whole) > height:
                return arranger.panel(panel.whole)
        return panel

    def with_notes(self, packing: Packing) -> Packing:
        """Where there is too little to fill a panel, the rest of it is ruled for the reader's own notes."""
        panels = []
        for at, panel in enumerate(packing.panels):
            spare = self.room(at) - panel.height() * (1.04 if panel.type.dressed else 1.25)
            lines = int(spare / panel.type.size / _NOTE_LINE) - 2
            if lines >= 3 and any(map(any, panel.bands)):
                ruled = Grid((Column("blank"),), (GridRow((Cell(),)),) * lines)
                notes = self.setter.stack(
                    [Section(literal(say("Notes"), BOLD), (ruled,))], panel.type, self.width
                )
                splits = panel.splits and [*panel.splits, (1,)]
                panel = panel._replace(bands=[*panel.bands, [notes]], splits=splits)
            panels.append(panel)
        return replace(packing, panels=panels)

    def best(self, count: int, largest: float, smallest: float = 0) -> Packing | None:
        """Uses exactly that many panels. Blocks stay whole unless a panel would be half empty."""
        sizes = [self.type(size) for size in ladder(largest, max(smallest, self.smallest))]
        if self.fewest(sizes[-1]) > count:
            return None
        sizes = sizes[
            bisect_left(sizes, True, hi=len(sizes) - 1, key=lambda each: self.fewest(each) <= count) :
        ]
        wholes: list[Packing] = []
        for type_ in sizes:
            if packing := self._whole(type_, count):
                wholes.append(packing)
                if packing.emptiest >= _FULL_ENOUGH or len(wholes) == 6:
                    break
        whole = max(wholes, key=lambda packing: packing.emptiest, default=None)
        if whole and (whole.emptiest >= _HALF_FULL or count == 1 or self._is_pinned):
            return whole
        poured = next(filter(None, (self.evenly(type_, count) for type_ in sizes)), None)
        if poured is None or whole is None:
            return poured or whole
        # Only a table too long for any panel is worth cutting for the sake of evenness.
        tallest = max(height_of(self.setter.atoms(each, poured.type, self.width)) for each in self.sections)
        return poured if tallest > self.room(0) and poured.emptiest > whole.emptiest + 0.15 else whole

    @property
    def _is_pinned(self) -> bool:
        return any(section.panel for section in self.sections)

    def fewest(self, type_: TypeSize) -> int:
        """No packing at this size can use fewer panels."""
        height = sum(
            min(
                height_of(self.setter.atoms(section, type_, width)) / count
                for count, width in self._columns_for([section], type_).items()
            )
            for section in self.sections
        )
        height *= _SAVED_BY_UNEQUAL if self.is_dense else 1
        return max(math.ceil(height / max(self.room(0), self.room(1), 1)), 1)

    def _whole(self, type_: TypeSize, count: int) -> Packing | None:
        """The sections keep their order, divided as evenly as they can be. A pinned one joins its panel."""
        if len(self.sections) > _MOST_ARRANGED:
            return None
        arranger = self._arranger(type_, unequal=self.is_dense)
        free = [section for section in self.sections if not section.panel]

        def group(panel: int, start: int, end: int) -> Group:
            return tuple(each for each in self.sections if each.panel == panel + 1 or each in free[start:end])

        @cache
        def best(panel: int, start: int) -> tuple[float, tuple[Group, ...]]:
            if panel == count:
                return 0.0 if start == len(free) else math.inf, ()
            options: list[tuple[float, tuple[Group, ...]]] = [(math.inf, ())]
            for end in range(start, len(free) + 1):
                sections = group(panel, start, end)
                filled = arranger.height(sections) / self.room(panel)
                if filled > 1.5:
                    break
                if filled <= 1 and (sections or self._is_pinned):
                    if self.is_dense:
                        filled = arranger.mean_height(sections) / self.room(panel)
                    cost, later = best(panel + 1, end)
                    options.append((cost + (1 - filled) ** 2, (sections, *later)))
            return min(options, key=lambda option: option[0])

        cost, groups = best(0, 0)
        return self._packing(type_, list(map(arranger.panel, groups))) if cost < math.inf else None

    def _packing(self, type_: TypeSize, panels: list[Panel]) -> Packing:
        # Where no rows stretch to level the columns, the room under a short one counts as empty.
        heights = (panel.height(fmean if self.is_dense else max) for panel in panels)
        return Packing(type_, panels, min(height / self.room(at) for at, height in enumerate(heights)))

    def poured(self, type_: TypeSize, columns: int, squeeze: float = 1) -> Packing:
        """Text runs on through as many panels as it takes. A pinned section waits for its own."""
        width = column_width(self.width, type_, 1 / columns)

        def room_in(first: int, frame: int) -> float:
            return self.room((first + frame) // columns)

        frames: list[list[Atom]] = []
        runs: list[list[Section]] = [[]]
        for section in sorted(self.sections, key=lambda each: each.panel or 0):
            if section.panel and (not runs[-1] or runs[-1][-1].panel != section.panel):
                runs.append([])
            runs[-1].append(section)
        for run in filter(None, runs):
            frames += [[] for _ in range(((run[0].panel or 1) - 1) * columns - len(frames))]
            frames += fill(
                self.setter.stack(run, type_, width), partial(room_in, len(frames)), squeeze=squeeze
            )
        frames += [[] for _ in range(-len(frames) % columns if frames else columns)]
        panels = [Panel(type_, [frames[at : at + columns]]) for at in range(0, len(frames), columns)]
        return self._packing(type_, panels)

    def _columns_for(self, sections: Sequence[Section], type_: TypeSize) -> dict[int, float]:
        """Gives the width of a column, for each number of them that suits all these sections."""
        widths = {
            len(split): column_width(self.width, type_, split[0])
            for split in roomy(self.equal, self.width, type_)
        }
        return {1: self.width} | {
            count: width
            for count, width in widths.items()
            if all(self.setter.suits_a_column(each, type_, width) for each in sections)
        }

    def evenly(self, type_: TypeSize, count: int | None) -> Packing | None:
        """Pours into that many panels (or as few as will do), with the last as full as the first."""
        if type_.size > type_.smallest and any(
            self.setter.is_too_wide(each, type_, self.width) for each in self.sections
        ):
            return None
        columns = min(
            reversed(self._columns_for(self.sections, type_)),
            key=lambda columns: self._extent(self.poured(type_, columns)),
        )
        packing = self.poured(type_, columns)
        count = count or len(packing.panels)
        if len(packing.panels) > count:
            return None
        low, high = 0.3, 1.0
        for _ in range(7):
            middle = (low + high) / 2
            try:
                tighter = self.poured(type_, columns, middle)
            except NoRoom:
                tighter = None
            if tighter and len(tighter.panels) <= count:
                packing, high = tighter, middle
            else:
                low = middle
        return packing if len(packing.panels) == count else None

    def _extent(self, packing: Packing) -> float:
        """Counts the panels that it fills, and the last by its share."""
        last, before = packing.panels[-1].bands[0], len(packing.panels) - 1
        return before + sum(map(height_of, last)) / len(last) / self.room(before)

    def as_few_as(self, comfortable: float, largest: float) -> Packing:
        """Uses as few panels as hold it at a comfortable size of type."""
        comfortable = self.dense_enough(comfortable)
        start = max([self.fewest(self.type(comfortable)), *(section.panel or 1 for section in self.sections)])
        for count in range(start, start + 2) if start < 8 else ():
            if packing := self.best(count, largest, comfortable):
                return packing
        packing = self.evenly(self.type(comfortable), None) or self.evenly(self.type(self.smallest), None)
        assert packing is not None
        return packing
