"""Reads the rows of one panel into a table."""

from __future__ import annotations

from critpress.exchange.grid.blocks import CellBlock
from critpress.exchange.grid.columns import NO_ROLL, Panel
from critpress.exchange.grid.records import GridLine
from critpress.exchange.headings import is_sum
from critpress.exchange.numbered import numbered
from critpress.exchange.rolls import bands_in, read_roll, why_not_a_roll
from critpress.exchange.table import LooseRow, LooseTable

DITTO_MARKS = ('"', "''", "”", "“", "„", "〃", "″", '-"-', "^", "^^", "ditto", "ditto.")


def read_rows(block: CellBlock, panel: Panel, table: LooseTable) -> dict[int, list[GridLine]]:
    """Returns the blank and one-cell lines among the rows, by the index of the row that they precede."""
    breaks: dict[int, list[GridLine]] = {}
    last_read: list[LooseRow] = []
    for record in block.body:
        roll, cells = record[panel.roll], [record[column] for column in panel.results]
        worded = not bands_in(roll) and any(cells) and numbered(roll)
        if worded and not any(map(str.isdigit, worded.text)):
            table.remark(
                record.place, f"'{roll}' is read as {worded.roll}, and its words as the start of the result"
            )
            roll, cells[0] = worded.roll, f"{worded.text} {cells[0]}".strip()
        if bands := read_roll(roll, table, record.place):
            cells = _without_dittos(cells, table, record)
            last_read = [LooseRow(band, list(cells), record.place, written=roll) for band in bands]
            table.rows += last_read
        elif not record.cells:
            breaks.setdefault(len(table.rows), []).append(record)
        elif is_sum(record.text) or (
            roll in NO_ROLL and (not any(cells) or _another_has_roll(record, roll, panel))
        ):
            continue
        elif last_read and len(table.rows) not in breaks and _continues(record, roll, panel):
            additions = [*[""] * (len(cells) - 1), roll] if roll else cells
            for row in last_read:
                row.cells = [f"{old} {new}".strip() for old, new in zip(row.cells, additions, strict=False)]
            table.remark(record.place, f"this line has no roll, so it continues row {last_read[-1].band}")
        elif len(record.filled) == 1 and not roll[:1].isdigit():
            breaks.setdefault(len(table.rows), []).append(record)
        else:
            why = why_not_a_roll(roll) if roll else "write its roll in the first column"
            table.keep_in_note(
                record.place, " ".join(filter(None, [roll, *cells])), f"{why}. This line is not a row"
            )
    return breaks


def _another_has_roll(record: GridLine, roll: str, panel: Panel) -> bool:
    """A dash or a blank under one die, where another die reaches the row."""
    others = (cell for column, cell in enumerate(record.cells) if column not in panel.results)
    return (bool(roll) or panel.shares_results) and any(map(bands_in, others))


def _continues(record: GridLine, roll: str, panel: Panel) -> bool:
    if not roll:
        return True
    wrapped = roll[0].islower() or (roll[0].isdigit() and roll.partition(" ")[2][:1].islower())
    return len(record.filled) == 1 and wrapped and bool(panel.results)


def _without_dittos(cells: list[str], table: LooseTable, record: GridLine) -> list[str]:
    if not table.rows or not any(cell.casefold() in DITTO_MARKS for cell in cells):
        return cells
    table.remark(record.place, "a ditto mark here is replaced by the text above it")
    above = table.rows[-1].cells
    return [old if new.casefold() in DITTO_MARKS else new for old, new in zip(above, cells, strict=True)]
