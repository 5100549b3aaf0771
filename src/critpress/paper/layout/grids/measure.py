"""How much width each column of a grid needs."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from critpress.paper.layout.styles import CELL_PAD, HEADING_ICON, ICON_GAP, LARGE_FIGURE, ROW_ICON
from critpress.paper.layout.type import TypeSize
from critpress.paper.text.rich import BOLD, BREAK, Rich, rich
from critpress.paper.text.ruler import Ruler
from critpress.views.data import Column, Grid

SMALL = 0.8  # the "1 in N" beside a figure
TIGHT_PAD = 0.22
_LONGEST_UNCUT = 7.0  # ems; a longer word is cut sooner than have its column crowd the others
_NARROWEST_TEXT, _COMFORTABLE_TEXT = 5.0, 11.0
_LONG_KEY, _SHORT_ROLL = 5.0, 3.0
_WIDE_BAR = 3.0
_MANY_TEXTS = 3  # columns
_STOPS = (".", "!", "?")


class _Needs(NamedTuple):
    """These are one column's widths, in ems and without padding."""

    least: float  # with its heading wrapped, and its text too
    cells: float  # for every cell to stay on one line
    whole: float  # for the heading as well
    bulk: float  # of all its text together


class Measured:
    """This holds what a grid needs, at any size of type."""

    def __init__(self, grid: Grid, ruler: Ruler, small: float, bars: bool, label: Ruler | None) -> None:
        """Only a page with art has `label`, which measures the rows' names."""
        icons = label is not None
        self.grid, self.ruler, self.small, self.bars = grid, ruler, small, bars
        # Rows' icons and severities stand in a gutter, which is none of the grid's columns.
        self.gutter = (ROW_ICON + ICON_GAP) * (icons and any(row.icon or row.severity for row in grid.rows))
        self.head_icons = [(HEADING_ICON + ICON_GAP) * bool(icons and column.icon) for column in grid.columns]
        self.heads = [
            rich(column.html + (Markup("<br>({})").format(column.sub) if column.sub else ""), BOLD)
            for column in grid.columns
        ]
        self.texts = [
            [
                rich(cell.html, BOLD if column.kind == "key" else 0)
                for cell, column in zip(row.cells, grid.columns, strict=True)
            ]
            for row in grid.rows
        ]
        self.is_by_name = icons and grid.is_by_name
        self.key_scale = LARGE_FIGURE if self.gutter and _has_short_rolls(grid, self.texts, ruler) else 1
        self.names: list[Rich] = [()] * len(grid.rows)
        self.named = [at for at, column in enumerate(grid.columns) if column.kind == "text"]
        if icons and len(self.named) == 1 and any(row.icon for row in grid.rows):
            self._lift_names(self.named[0])
        self.longest_name = max(map(label.longest_word, self.names), default=0) if label else 0
        self.wide_odds = sum(column.kind == "odds" for column in grid.columns) == 1
        self.needs = [self._needs(at, column) for at, column in enumerate(grid.columns)]
        odds = [at for at, column in enumerate(grid.columns) if column.kind == "odds"]
        widest = _Needs(*map(max, zip(*(self.needs[at] for at in odds), strict=True))) if odds else None
        # Bars can only be compared in columns of one width.
        self.needs = [widest if widest and at in odds else need for at, need in enumerate(self.needs)]
        self.long_keys = self.needs[0].cells > _LONG_KEY or self.is_by_name
        self.is_wordy = sum(need.cells > _COMFORTABLE_TEXT for need in self.needs) >= _MANY_TEXTS
        self.one_liners = not any(column.kind in ("odds", "blank") for column in grid.columns) and not any(
            word.gap == BREAK for row in self.texts for text in row for word in text
        )
        self.one_liners &= not self.gutter and not any(self.head_icons)

    def _lift_names(self, at: int) -> None:
        """Beside an icon there is room for two lines, so a row's name takes the first."""
        for row, texts in enumerate(self.texts):
            name = tuple(takewhile(lambda word: word.style & BOLD, texts[at]))
            if 0 < len(name) < len(texts[at]) and name[-1].text.endswith(_STOPS) and texts[at][len(name)].gap:
                last = name[-1].text if name[-1].text.endswith("..") else name[-1].text.removesuffix(".")
                self.names[row] = (*name[:-1], name[-1]._replace(text=last))
                texts[at] = (texts[at][len(name)]._replace(gap=""), *texts[at][len(name) + 1 :])

    def _needs(self, at: int, column: Column) -> _Needs:
        ruler, head = self.ruler, self.heads[at]
        widths = [ruler.width(row[at]) for row in self.texts]
        odds = [cell.odds for row in self.grid.rows if (cell := row.cells[at]).odds]
        widths += [ruler.measure(each.percent, 0) for each in odds if each]
        widths += [ruler.measure(each.rarity, 0) * self.small for each in odds if each]
        cells = max(widths, default=0.0)
        word = max((ruler.longest_word(row[at]) for row in self.texts), default=0.0)
        if column.kind == "key":
            cells *= self.key_scale
        elif column.kind == "text":
            cells, word = max(cells, self.longest_name), max(word, self.longest_name)
        least = (
            min(max(word, _NARROWEST_TEXT), _LONGEST_UNCUT, cells)
            if column.kind == "text" or cells > _LONGEST_UNCUT
            else cells
        )
        if column.kind == "odds":
            figure = max((ruler.measure(each.percent, 0) for each in odds if each), default=0)
            rare = max((ruler.measure(each.rarity, 0) * self.small for each in odds if each), default=0)
            beside = max(_WIDE_BAR * self.bars, rare and rare + 0.4)
            least = cells = figure + beside if self.wide_odds else cells
        head_word = min(ruler.longest_word(head), _LONGEST_UNCUT * 1.2) + self.head_icons[at]
        head_line = (
            max((ruler.width(line) for line in ruler.wrap(head, 99)), default=0.0) + self.head_icons[at]
        )
        return _Needs(max(least, head_word, 1.0), max(cells, head_word), max(cells, head_line), sum(widths))

    @cached_property
    def has_sentences(self) -> bool:
        """In some column, most cells are long."""
        long = (sum(self.ruler.width(row[at]) > _COMFORTABLE_TEXT for row in self.texts) for at in self.named)
        return max(long, default=0) > len(self.texts) / 2

    def fits(self, ems: float) -> bool:
        least = self.gutter + sum(need.least + 2 * CELL_PAD for need in self.needs)
        return self.fits_on_lines(ems) or least <= ems

    def is_cramped(self, ems: float) -> bool:
        """A cramped grid would only fit by crowding its figures or stacking up its headings."""
        widths = (
            min(need.cells, _COMFORTABLE_TEXT) if column.kind == "text" else max(need.cells, need.whole * 0.6)
            for need, column in zip(self.needs, self.grid.columns, strict=True)
        )
        return self.gutter + sum(width + 3 * CELL_PAD for width in widths) > ems

    def fits_on_lines(self, ems: float) -> bool:
        return self.one_liners and sum(need.cells + 2 * TIGHT_PAD for need in self.needs) + CELL_PAD <= ems


def _has_short_rolls(grid: Grid, texts: list[list[Rich]], ruler: Ruler) -> bool:
    keys = [
        ruler.width(row[at]) for row in texts for at, each in enumerate(grid.columns) if each.kind == "key"
    ]
    return not grid.is_by_name and max(keys, default=0) <= _SHORT_ROLL


_measured = lru_cache(maxsize=2048)(Measured)


def measured(grid: Grid, type_: TypeSize) -> Measured:
    # Near the smallest size, the small type cannot be as small.
    small = SMALL if type_.size * SMALL >= type_.smallest else 1.0
    return _measured(grid, type_.text, small, type_.bars, type_.rulers["label"] if type_.dressed else None)
