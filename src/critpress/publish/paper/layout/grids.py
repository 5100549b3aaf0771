"""A grid set at one width: its column widths, its heading and its rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from critpress.publish.paper.layout.atoms import Atom, GridShape, Ink, SetCell
from critpress.publish.paper.layout.styles import BAR, CELL_PAD, GRID_SPACE, LINE, ROW_PAD
from critpress.publish.paper.layout.type import Type, rejoined
from critpress.publish.paper.text.rich import BOLD, BREAK, Rich, markup, rich
from critpress.publish.paper.text.ruler import Ruler
from critpress.publish.views.data import Cell, Column, Grid, GridRow

SMALL = 0.8  # the "1 in N" beside a figure
_LONGEST_UNCUT = 7.0  # ems; a longer word is cut sooner than have its column crowd the others
_NARROWEST_TEXT, _COMFORTABLE_TEXT = 5.0, 11.0
_WORTH_FOLDING, _MOST_FOLDED = 8, 24  # rows
_SHARE_OF_SPARE = {"text": 4.0, "blank": 4.0, "number": 1.0}
_LONG_KEY = 5.0
_WIDE_BAR = 3.0
_BLANK_ROW = 1.75
_TIGHT_PAD = 0.22


class _Needs(NamedTuple):
    """Of one column, in ems and without padding."""

    least: float  # with its heading wrapped, and its text too
    cells: float  # for every cell to stay on one line
    whole: float  # for the heading as well
    bulk: float  # of all its text together


class Measured:
    """What a grid needs, at any size of type."""

    def __init__(self, grid: Grid, ruler: Ruler, small: float) -> None:
        self.grid, self.ruler, self.small = grid, ruler, small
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
        self.wide_odds = sum(column.kind == "odds" for column in grid.columns) == 1
        self.needs = [self._needs(at, column) for at, column in enumerate(grid.columns)]
        odds = [at for at, column in enumerate(grid.columns) if column.kind == "odds"]
        widest = _Needs(*map(max, zip(*(self.needs[at] for at in odds), strict=True))) if odds else None
        # Bars can only be compared in columns of one width.
        self.needs = [widest if widest and at in odds else need for at, need in enumerate(self.needs)]
        self.long_keys = self.needs[0].cells > _LONG_KEY
        self.one_liners = not any(column.kind in ("odds", "blank") for column in grid.columns) and not any(
            word.gap == BREAK for row in self.texts for text in row for word in text
        )

    def _needs(self, at: int, column: Column) -> _Needs:
        ruler, head = self.ruler, self.heads[at]
        widths = [ruler.width(row[at]) for row in self.texts]
        odds = [cell.odds for row in self.grid.rows if (cell := row.cells[at]).odds]
        widths += [ruler.measure(each.percent, 0) for each in odds if each]
        widths += [ruler.measure(each.rarity, 0) * self.small for each in odds if each]
        cells = max(widths, default=0.0)
        word = max((ruler.longest_word(row[at]) for row in self.texts), default=0.0)
        least = (
            min(max(word, _NARROWEST_TEXT), _LONGEST_UNCUT, cells)
            if column.kind == "text" or cells > _LONGEST_UNCUT
            else cells
        )
        if column.kind == "odds":
            figure = max((ruler.measure(each.percent, 0) for each in odds if each), default=0)
            rare = max((ruler.measure(each.rarity, 0) * self.small for each in odds if each), default=0)
            least = cells = figure + max(_WIDE_BAR, rare + 0.4) if self.wide_odds else cells
        head_word = min(ruler.longest_word(head), _LONGEST_UNCUT * 1.2)
        head_line = max((ruler.width(line) for line in ruler.wrap(head, 99)), default=0.0)
        return _Needs(max(least, head_word, 1.0), max(cells, head_word), max(cells, head_line), sum(widths))

    def fits(self, ems: float) -> bool:
        return self.fits_on_lines(ems) or sum(need.least + 2 * CELL_PAD for need in self.needs) <= ems

    def is_cramped(self, ems: float) -> bool:
        """Whether it would only fit by crowding its figures or stacking up its headings."""
        widths = (
            min(need.cells, _COMFORTABLE_TEXT) if column.kind == "text" else max(need.cells, need.whole * 0.6)
            for need, column in zip(self.needs, self.grid.columns, strict=True)
        )
        return sum(width + 3 * CELL_PAD for width in widths) > ems

    def fits_on_lines(self, ems: float) -> bool:
        return self.one_liners and sum(need.cells + 2 * _TIGHT_PAD for need in self.needs) + CELL_PAD <= ems


_measured = lru_cache(maxsize=2048)(Measured)


def measured(grid: Grid, face: Type) -> Measured:
    # Near the smallest size, the small type cannot be as small.
    return _measured(grid, face.text, SMALL if face.size * SMALL >= face.smallest else 1.0)


def to_fit(grid: Grid, face: Type, width: float) -> list[Grid]:
    """A wide grid as the fewest narrower ones, each led by its key; a long, thin one folded in two."""
    ems, count = width / face.size, len(grid.columns)
    if measured(grid, face).fits(ems):
        thin = count == 2 and _WORTH_FOLDING <= len(grid.rows) <= _MOST_FOLDED and not grid.over
        return [_folded(grid) if thin and measured(_folded(grid), face).fits_on_lines(ems) else grid]
    for parts in range(2, count):
        size = -(-(count - 1) // parts)
        grids = [
            _columns_of(grid, [0, *range(start, min(start + size, count))]) for start in range(1, count, size)
        ]
        if size == 1 or all(measured(part, face).fits(ems) for part in grids):
            return grids
    return [grid]


def _folded(grid: Grid) -> Grid:
    """Its second half beside its first, with an empty column between."""
    half = -(-len(grid.rows) // 2)
    right = [*grid.rows[half:], GridRow((Cell(),) * len(grid.columns))]
    rows = tuple(GridRow((*a.cells, Cell(), *b.cells)) for a, b in zip(grid.rows[:half], right, strict=False))
    return Grid((*grid.columns, Column("text"), *grid.columns), rows)


def _is_folded(grid: Grid) -> bool:
    return len(grid.columns) == 5 and grid.columns[:2] == grid.columns[3:] and not grid.columns[2].html


def _columns_of(grid: Grid, kept: list[int]) -> Grid:
    if grid.columns[0].kind not in ("key", "text") and kept[1] > 1:
        kept = kept[1:]  # the first column is a figure like the others, not their key
    rows = tuple(GridRow(tuple(row.cells[at] for at in kept)) for row in grid.rows)
    over = sum(at >= len(grid.columns) - grid.over_count for at in kept)
    return Grid(tuple(grid.columns[at] for at in kept), rows, grid.over if over else Markup(), over)


def grid_atoms(grid: Grid, face: Type, width: float) -> list[Atom]:
    """The heading, then each row."""
    measure, ems = measured(grid, face), width / face.size
    on_lines = measure.fits_on_lines(ems)
    widths = _line_widths(measure, ems) if on_lines else _table_widths(measure, ems)
    shares = tuple(round(each / ems * 100, 2) for each in widths)
    shape = GridShape(
        () if on_lines else shares,
        round(sum(shares[: len(shares) - grid.over_count]), 2),
        measure.wide_odds,
        measure.long_keys,
    )
    head = _head(measure, face, widths, shape)
    rows = []
    folded = _is_folded(grid)
    widest = max(measure.texts, key=lambda texts: face.text.width(texts[-1]), default=None)
    for at, (row, texts) in enumerate(zip(grid.rows, measure.texts, strict=True)):
        ink = Ink(
            "row", shape=shape, shaded=at % 2 == 1 and grid.columns[0].kind != "blank", widest=texts is widest
        )
        if on_lines:
            atom = Atom(replace(ink, html=_spaced(measure, texts, widths)), (LINE + 2 * ROW_PAD) * face.size)
        else:
            atom = _row(measure, face, widths, ink, row.cells, texts)
        # Neither the first row nor the last stands alone.
        keeps = at in (0, len(grid.rows) - 2) and len(grid.rows) > 3 and atom.height < 4 * face.size
        keeps = keeps or (folded and at < len(grid.rows) - 1)
        rows.append(replace(atom, keeps_with_next=keeps, resumes_with=lambda: [head]))
    return [head, *rows]


def _line_widths(measure: Measured, ems: float) -> list[float]:
    """Headings stay on one line where that leaves room to breathe. Figures share what is left evenly."""
    needs, columns = measure.needs, measure.grid.columns
    pad = min(CELL_PAD, (ems - CELL_PAD - sum(need.cells for need in needs)) / len(needs) / 2)
    widths = [need.cells + 2 * pad + (CELL_PAD if at == 0 else 0) for at, need in enumerate(needs)]
    wrapping = [need.whole - need.cells for need in needs]
    if sum(wrapping) + _TIGHT_PAD * len(needs) <= ems - sum(widths):
        widths = [width + extra for width, extra in zip(widths, wrapping, strict=True)]
    words = [
        at
        for at, column in enumerate(columns)
        if column.kind == "text" or (column.kind == "key" and measure.long_keys)
    ]
    figures = [at for at, column in enumerate(columns) if column.kind == "number"]
    growing = figures if len(figures) > len(words) else words or [0]
    if _is_folded(measure.grid):  # a wide gutter, so that no figure is read with the label after it
        widths[2] += min(ems - sum(widths), 3)
        growing = [at for at in growing if at != 2] or [2]
    for at in sorted(set(range(len(widths))) - set(growing)):
        widths[at] += min(1.2, (ems - sum(widths)) / len(widths))
    spare = ems - sum(widths)
    for count in range(len(growing), 0, -1):
        narrowest = sorted(growing, key=widths.__getitem__)[:count]
        level = (sum(widths[at] for at in narrowest) + spare) / count
        if level >= widths[narrowest[-1]] - 1e-9:
            return [level if at in narrowest else width for at, width in enumerate(widths)]
    return widths


def _table_widths(measure: Measured, ems: float) -> list[float]:
    """Each column gets its least; then what keeps it on one line, if cheap; and text takes the rest."""
    needs, columns = measure.needs, measure.grid.columns
    widths = [need.least + 2 * CELL_PAD for need in needs]
    if sum(widths) > ems:
        return [width * ems / sum(widths) for width in widths]
    wanted = [need.whole + 2 * CELL_PAD + 0.1 for need in needs]
    for at in sorted(range(len(needs)), key=lambda at: wanted[at] - widths[at]):
        if wanted[at] - widths[at] <= (ems - sum(widths)) / 3:
            widths[at] = wanted[at]
    short = [at for at in range(len(needs)) if widths[at] < wanted[at]]
    spare = ems - sum(widths)
    if short and sum(wanted) > ems:
        weights = {at: (needs[at].bulk + 1) ** 0.8 for at in short}
    else:
        widths, spare = wanted, ems - sum(wanted)
        weights = {at: _SHARE_OF_SPARE.get(column.kind, 0.4) for at, column in enumerate(columns)}
    return [width + spare * weights.get(at, 0) / sum(weights.values()) for at, width in enumerate(widths)]


def _spaced(measure: Measured, texts: Sequence[Rich], widths: Sequence[float], base: int = 0) -> Markup:
    """Cells on one line, each moved to its column by spaces."""
    ruler, used = measure.ruler, 0.0
    pieces: list[Markup] = []
    for text, column, end, width in zip(texts, measure.grid.columns, accumulate(widths), widths, strict=True):
        if text:
            length = ruler.width(text)
            left = column.kind == "text" or (column.kind == "key" and measure.long_keys)
            start = end - width + (min(CELL_PAD, (width - length) / 2) if left else (width - length) / 2)
            spaces, taken = ruler.blank(max(start - used, ruler.space if pieces else 0))
            pieces += [Markup(spaces), markup(text, base)]
            used += taken + length
    return Markup().join(pieces)


def _head(measure: Measured, face: Type, widths: Sequence[float], shape: GridShape) -> Atom:
    grid, ruler = measure.grid, face.text
    pad = 2 * CELL_PAD if shape.widths else 2 * _TIGHT_PAD
    wrapped = [
        ruler.wrap(head, width - pad + 0.01) for head, width in zip(measure.heads, widths, strict=True)
    ]
    depth = max(map(len, wrapped))
    if shape.widths:
        cells = [
            SetCell(column.kind, markup(head, BOLD))
            for column, head in zip(grid.columns, measure.heads, strict=True)
        ]
    else:
        padded = [[()] * (depth - len(lines)) + lines for lines in wrapped]
        cells = [SetCell("line", _spaced(measure, line, widths)) for line in zip(*padded, strict=True)]
    over = rich(grid.over)
    over_size = face.scaled(SMALL)
    over_lines = len(ruler.wrap(over, sum(widths[-grid.over_count :]) * face.size / over_size)) if over else 0
    height = (
        2 * GRID_SPACE + (depth * LINE + 2 * ROW_PAD if depth else 0)
    ) * face.size + over_lines * LINE * over_size
    ink = Ink("head", html=markup(over), size=over_size, cells=tuple(cells) if depth else (), shape=shape)
    return Atom(ink, height, keeps_with_next=bool(grid.rows))


def _row(
    measure: Measured,
    face: Type,
    widths: Sequence[float],
    ink: Ink,
    cells: Sequence[Cell],
    texts: Sequence[Rich],
) -> Atom:
    columns = measure.grid.columns
    # Text runs on across odds columns that this row leaves empty.
    used = len(columns)
    while used > 1 and columns[used - 1].kind == "odds" and not cells[used - 1].odds:
        used -= 1
    spanned = [*widths[: used - 1], sum(widths[used - 1 :])]
    wrapped = [
        face.text.wrap(text, max(width - 2 * CELL_PAD + 0.01, 0.5))
        for text, width in zip(texts, spanned, strict=False)
    ]
    depth = max(map(len, wrapped))
    inner = max(depth, 1) * LINE * face.size
    for cell, column in zip(cells, columns, strict=True):
        if cell.odds and cell.odds.bar and not measure.wide_odds:
            rarity = LINE * face.scaled(SMALL) if cell.odds.rarity else 0
            inner = max(inner, (LINE + BAR) * face.size + rarity)
        elif column.kind == "blank":
            inner = max(inner, _BLANK_ROW * face.size)

    def cut(room: float) -> tuple[Atom, Atom] | None:
        count = min(int((room / face.size - 2 * ROW_PAD) / LINE), depth - 2)
        if count < 3 or depth < 6:
            return None
        first, rest = (
            [rejoined(lines[part]) for lines in wrapped] for part in (slice(count), slice(count, None))
        )
        if columns[0].kind == "key" and not rest[0]:
            rest[0] = texts[0]  # so that the rest can be told for what it is
        padding: list[Rich] = [()] * (len(columns) - used)
        return (
            _row(measure, face, widths, ink, cells, first + padding),
            _row(measure, face, widths, ink, [Cell()] * len(cells), rest + padding),
        )

    set_cells = tuple(
        SetCell(
            column.kind,
            markup(text, BOLD if column.kind == "key" else 0),
            cell.odds,
            len(columns) - at if at == used - 1 else 1,
        )
        for at, (column, text, cell) in enumerate(zip(columns[:used], texts, cells, strict=False))
    )
    return Atom(
        replace(ink, cells=set_cells, size=face.scaled(SMALL)), inner + 2 * ROW_PAD * face.size, cut=cut
    )
