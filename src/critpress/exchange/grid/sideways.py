"""Tables whose rolls run along a row, turned so that they run down a column."""

from __future__ import annotations

from itertools import groupby

from critpress.exchange.grid.records import MOST_COLUMNS, GridLine
from critpress.exchange.rolls import bands_in, bands_of
from critpress.exchange.table import has_ranges, joins


def upright(records: list[GridLine]) -> list[GridLine]:
    lines = []
    for is_wide, group in groupby(records, key=lambda record: len(record.filled) > 1):
        run = list(group)
        lines += _turned(run) if is_wide and 1 < len(run) <= MOST_COLUMNS else run
    return lines


def _turned(run: list[GridLine]) -> list[GridLine]:
    """Plain numbers are rolls only in the top row, since any row of figures may happen to count up."""
    for at, record in enumerate(run):
        bands = bands_of(record.cells)
        are_rolls = all(map(bands_in, record.filled[1:])) and (
            has_ranges(bands) or (not at and len(bands) > 2)
        )
        if are_rolls and 2 * joins(bands) >= len(bands):
            columns = [[line[column] for line in run] for column in range(max(len(r.cells) for r in run))]
            if max(joins(bands_of(cells)) for cells in columns) < min(joins(bands), 2):
                return [GridLine(cells, record.place) for cells in columns if any(cells)]
            break
    return run
