"""CSV that a spreadsheet opens without running a cell or making a date of it."""

from __future__ import annotations

import csv
import io
import re

from critpress.exchange.markup.cells import guarded
from critpress.exchange.onward import onward
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.common import headings, note_losses
from critpress.rules import Band

_NOT_TEXT = re.compile(r"'*(?:[=+\-@]|\d+[-/:]\d+(?:[-/:]\d+)?$)")


def write(tables: list[LooseTable]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    for index, table in enumerate(tables):
        note_losses(table, "CSV", has_columns=True)
        body = [[table.roll, *headings(table)]]
        for row in table.rows:
            body.append([_range(row.band), *row.cells[:-1], (row.cells[-1] + onward(row)).strip()])
        rows: list[list[str]] = [[]] if index else []
        rows += [[table.title], *([[table.note]] if table.note else [])]
        rows += [cells if table.roll else cells[1:] for cells in body]
        width = len(rows[-1])
        writer.writerows([*map(_as_text, row), *[""] * (width - len(row))] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel takes UTF-8 only with this mark


def _range(band: Band) -> str:
    return str(band) if None in (band.lo, band.hi) or band.lo == band.hi else f"{band.lo} to {band.hi}"


def _as_text(cell: str) -> str:
    cell = guarded(cell)
    return "'" + cell if _NOT_TEXT.match(cell) else cell


def unguarded(cell: str) -> str:
    """Without the apostrophe, or the `="…"`, that keeps a cell as text."""
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        return formula[1]
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell
