"""A grid set at one width: its heading and its rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import TypeVar

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, GridShape, Ink, SetCell
from critpress.paper.layout.grids.measure import SMALL, TIGHT_PAD, Measured, measured
from critpress.paper.layout.grids.reshape import is_folded
from critpress.paper.layout.grids.widths import line_widths, table_widths
from critpress.paper.layout.styles import (
    BAR,
    CELL_PAD,
    GRID_SPACE,
    LARGE_FIGURE,
    LINE,
    PIPS,
    ROW_ICON,
    ROW_PAD,
)
from critpress.paper.layout.type import TypeSize
from critpress.paper.text.rich import BOLD, Rich, markup, plain, rejoined, rich
from critpress.views.data import Cell, Grid, GridRow

_BLANK_ROW = 1.75
_MOST_TILES = 7
_FOLD = Markup('<span class="fold"></span>')  # the rule between a grid's halves
_Each = TypeVar("_Each")


def grid_atoms(grid: Grid, type_: TypeSize, width: float) -> list[Atom]:
    """The heading comes first, and then each row."""
    measure, ems = measured(grid, type_), width / type_.size
    on_lines = measure.fits_on_lines(ems)
    tiled = on_lines and type_.tiles and _suits_tiles(measure)
    widths = line_widths(measure, ems) if on_lines else table_widths(measure, ems - measure.gutter)
    shares = tuple(round(each / ems * 100, 2) for each in _with_gutter(measure, widths, measure.gutter))
    shape = GridShape(
        () if on_lines and not tiled else shares,
        round(sum(shares[: len(shares) - grid.over_count]), 2),
        measure.wide_odds,
        measure.long_keys,
        tiled,
        type_.bars,
        type_.dressed and any(cell.heat for row in grid.rows for cell in row.cells),
        tiled
        and bool(grid.over)
        and all(_has_room_for_bold(measure, each, widths) for each in measure.texts),
    )
    head = _head(measure, type_, widths, shape)
    rows = []
    folded = is_folded(grid)
    widest = max(measure.texts, key=lambda texts: type_.text.width(texts[-1]), default=None)
    for at, (row, texts) in enumerate(zip(grid.rows, measure.texts, strict=True)):
        shaded = at % 2 == 1 and grid.columns[0].kind != "blank" and not shape.heated
        ink = Ink("row", shape=shape, shaded=shaded, widest=texts is widest)
        if shape.widths:
            atom = _row(measure, type_, widths, ink, row, texts, measure.names[at])
        elif shape.heated:
            ink = replace(ink, cells=_by_heat(measure, row, texts, widths))
            atom = Atom(ink, (LINE + 2 * ROW_PAD) * type_.size)
        else:
            atom = Atom(replace(ink, html=_spaced(measure, texts, widths)), (LINE + 2 * ROW_PAD) * type_.size)
        if shape.tiled:  # tiles part the rows, so their lines can be closer
            atom = replace(atom, height=atom.height - 2 * ROW_PAD * type_.size)
        # Neither the first row nor the last stands alone.
        keeps = at in (0, len(grid.rows) - 2) and len(grid.rows) > 3 and atom.height < 4 * type_.size
        keeps = keeps or (folded and at < len(grid.rows) - 1)
        rows.append(replace(atom, keeps_with_next=keeps, resumes_with=lambda: [head]))
    return [head, *rows]


def _suits_tiles(measure: Measured) -> bool:
    """Tiles are for a few figures under one heading, such as damage, or beside a short key."""
    key, *rest = (column.kind for column in measure.grid.columns)
    by_short_key = key == "key" and set(rest) == {"number"} and not measure.long_keys
    return len(rest) < _MOST_TILES and (bool(measure.grid.over) or by_short_key)


def _with_gutter(measure: Measured, columns: Sequence[_Each], gutter: _Each) -> tuple[_Each, ...]:
    """An icon stands before a row's name, but after its roll."""
    at = int(measure.grid.columns[0].kind == "key" and not measure.long_keys)
    return (*columns[:at], gutter, *columns[at:]) if measure.gutter else tuple(columns)


def _has_room_for_bold(measure: Measured, texts: Sequence[Rich], widths: Sequence[float]) -> bool:
    return all(
        measure.ruler.measure(plain(text), BOLD) + 2 * TIGHT_PAD <= width
        for text, width in zip(texts, widths, strict=True)
    )


def _by_heat(
    measure: Measured, row: GridRow, texts: Sequence[Rich], widths: Sequence[float]
) -> tuple[SetCell, ...]:
    """Neighbours of one heat share a stretch of the line, which is far quicker to set than cells."""
    stretches = []
    for heat, run in groupby(range(len(texts)), key=lambda at: row.cells[at].heat):
        start, *_ = columns = list(run)
        own = widths[start : columns[-1] + 1]
        html, share = _spaced(measure, texts[start:], own, start), sum(own) / sum(widths)
        stretches.append(SetCell("line", html, look=f"heat-{heat}", share=int(share * 10_000) / 100))
    return tuple(stretches)


def _spaced(measure: Measured, texts: Sequence[Rich], widths: Sequence[float], first: int = 0) -> Markup:
    """The cells share one line, each moved to its column by spaces. `first` is the column it starts at."""
    ruler, used, columns = measure.ruler, 0.0, measure.grid.columns[first:]
    pieces: list[Markup] = []
    fold = measure.grid.columns[2] if is_folded(measure.grid) else None
    for text, column, end, width in zip(texts, columns, accumulate(widths), widths, strict=False):
        if text or column is fold:
            length = ruler.width(text)
            left = bool(text) and (column.kind == "text" or (column.kind == "key" and measure.long_keys))
            start = end - width + (min(CELL_PAD, (width - length) / 2) if left else (width - length) / 2)
            spaces, taken = ruler.blank(max(start - used, ruler.space if pieces else 0))
            pieces += [Markup(spaces), markup(text) if text else _FOLD]
            used += taken + length
    return Markup().join(pieces)


def _head(measure: Measured, type_: TypeSize, widths: Sequence[float], shape: GridShape) -> Atom:
    grid, ruler = measure.grid, type_.text
    pad = 2 * CELL_PAD if shape.widths and not shape.tiled else 2 * TIGHT_PAD
    wrapped = [
        ruler.wrap(head, max(width - pad - icon + 0.01, 0.5))
        for head, width, icon in zip(measure.heads, widths, measure.head_icons, strict=True)
    ]
    depth = max(map(len, wrapped))
    # A card's damage is what the eye is after, so it is large wherever its column allows.
    large = [
        shape.tiled and column.kind == "number" and (ruler.width(head) + pad) * LARGE_FIGURE <= width
        for column, head, width in zip(grid.columns, measure.heads, widths, strict=True)
    ]
    if shape.widths:
        cells = [
            SetCell(column.kind, markup(head, BOLD), icon=type_.drawn(column.icon), look="large" * is_large)
            for column, head, is_large in zip(grid.columns, measure.heads, large, strict=True)
        ]
        cells = list(_with_gutter(measure, cells, SetCell("gutter", Markup())))
    else:
        padded = [[()] * (depth - len(lines)) + lines for lines in wrapped]
        cells = [SetCell("line", _spaced(measure, line, widths)) for line in zip(*padded, strict=True)]
    over = rich(grid.over)
    over_size = type_.scaled(SMALL)
    over_lines = (
        len(ruler.wrap(over, sum(widths[-grid.over_count :]) * type_.size / over_size)) if over else 0
    )
    height = (
        2 * GRID_SPACE + (depth * LINE + 2 * ROW_PAD if depth else 0)
    ) * type_.size + over_lines * LINE * over_size
    ink = Ink("head", html=markup(over), size=over_size, cells=tuple(cells) if depth else (), shape=shape)
    return Atom(ink, height, keeps_with_next=bool(grid.rows))


def _heat(ink: Ink, cell: Cell) -> str:
    return f"heat-{cell.heat}" if ink.shape and ink.shape.heated else ""


def _row(
    measure: Measured,
    type_: TypeSize,
    widths: Sequence[float],
    ink: Ink,
    row: GridRow,
    texts: Sequence[Rich],
    name: Rich = (),
) -> Atom:
    columns, pad = measure.grid.columns, TIGHT_PAD if ink.shape and ink.shape.tiled else CELL_PAD
    wrapped = [
        type_.text.wrap(text, max(width - 2 * pad + 0.01, 0.5))
        for text, width in zip(texts, widths, strict=True)
    ]
    depth = max(map(len, wrapped))
    named, above = (measure.named[0] if name else None), 0
    if named is not None:
        above = len(type_.rulers["label"].wrap(name, max(widths[named] - 2 * pad, 0.5)))
    inner = max(depth, 1, 0 if named is None else above + len(wrapped[named])) * LINE * type_.size
    gutter = SetCell(
        "gutter", Markup(), None, type_.drawn(row.icon), row.severity.level if row.severity else 0
    )
    if measure.gutter:
        inner = max(inner, (ROW_ICON * bool(gutter.icon) + PIPS * bool(gutter.severity)) * type_.size)
    for cell, column in zip(row.cells, columns, strict=True):
        if cell.odds and cell.odds.bar and not measure.wide_odds:
            rarity = LINE * type_.scaled(SMALL) if cell.odds.rarity else 0
            inner = max(inner, (LINE + BAR * type_.bars) * type_.size + rarity)
        elif column.kind == "blank":
            inner = max(inner, _BLANK_ROW * type_.size)

    def cut(room: float) -> tuple[Atom, Atom] | None:
        count = min(int((room / type_.size - 2 * ROW_PAD) / LINE) - above, depth - 2)
        if count < 3 or depth < 6:
            return None
        first, rest = (
            [rejoined(lines[part]) for lines in wrapped] for part in (slice(count), slice(count, None))
        )
        if columns[0].kind == "key" and not rest[0]:
            rest[0] = texts[0]  # so that the rest can be told for what it is
        return (
            _row(measure, type_, widths, ink, row, first, name),
            _row(measure, type_, widths, ink, GridRow((Cell(),) * len(columns)), rest),
        )

    set_cells = tuple(
        SetCell(
            column.kind,
            markup(text, BOLD if column.kind == "key" else 0),
            cell.odds,
            name=markup(name if at == named else (), BOLD),
            look="large" if column.kind == "key" and measure.key_scale > 1 else _heat(ink, cell),
        )
        for at, (column, text, cell) in enumerate(zip(columns, texts, row.cells, strict=True))
    )
    set_cells = _with_gutter(measure, set_cells, gutter)
    return Atom(
        replace(ink, cells=set_cells, size=type_.scaled(SMALL)), inner + 2 * ROW_PAD * type_.size, cut=cut
    )
