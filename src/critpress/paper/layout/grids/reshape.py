"""Splits a grid that is too wide, and folds one that is long and thin."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import Markup

from critpress.paper.layout.grids.measure import measured
from critpress.paper.layout.type import TypeSize
from critpress.views.data import Cell, Column, Grid, GridRow

_WORTH_FOLDING, _MOST_FOLDED = 8, 24  # rows


def to_fit(grid: Grid, type_: TypeSize, width: float) -> list[Grid]:
    """A wide grid becomes the fewest narrower ones, each led by its key. A long, thin one is folded."""
    ems, count = width / type_.size, len(grid.columns)
    if measured(grid, type_).fits(ems):
        thin = is_foldable(grid) and type_.folds and not measured(grid, type_).gutter
        return [_folded(grid) if thin and measured(_folded(grid), type_).fits_on_lines(ems) else grid]
    for parts in range(2, count):
        size = -(-(count - 1) // parts)
        grids = [
            _columns_of(grid, [0, *range(start, min(start + size, count))]) for start in range(1, count, size)
        ]
        if size == 1 or all(measured(part, type_).fits(ems) for part in grids):
            return grids
    return [grid]


def is_foldable(grid: Grid) -> bool:
    return len(grid.columns) == 2 and _WORTH_FOLDING <= len(grid.rows) <= _MOST_FOLDED and not grid.over


def _folded(grid: Grid) -> Grid:
    """Its second half stands beside its first, with an empty column between."""
    half = -(-len(grid.rows) // 2)
    right = [*grid.rows[half:], GridRow((Cell(),) * len(grid.columns))]
    rows = tuple(GridRow((*a.cells, Cell(), *b.cells)) for a, b in zip(grid.rows[:half], right, strict=False))
    return Grid((*grid.columns, Column("text"), *grid.columns), rows)


def is_folded(grid: Grid) -> bool:
    return len(grid.columns) == 5 and grid.columns[:2] == grid.columns[3:] and not grid.columns[2].html


def _columns_of(grid: Grid, kept: list[int]) -> Grid:
    if grid.columns[0].kind not in ("key", "text") and kept[1] > 1:
        kept = kept[1:]  # the first column is a figure like the others, not their key
    rows = tuple(replace(row, cells=tuple(row.cells[at] for at in kept)) for row in grid.rows)
    over = sum(at >= len(grid.columns) - grid.over_count for at in kept)
    return Grid(tuple(grid.columns[at] for at in kept), rows, grid.over if over else Markup(), over)
