"""What the GM does in the grid, as changes to the table's file."""

from __future__ import annotations

import csv
import io
from contextlib import suppress
from typing import Any

from critpress import limits
from critpress.authoring.studio.table_file import TableFile, TableView
from critpress.problems import Fault
from critpress.rules import Band, parse_band

Box = str | int  # a row's key, or the number of a result column


def apply(table: TableFile, change: dict[str, Any]) -> None:
    value: Any = change.get("value")
    value = value.strip() if isinstance(value, str) else value
    match change:
        case {"do": "head", "key": key}:
            table.set_head(key, value)
        case {"do": "set", "row": row, "box": box}:
            _set(table, row, box, value)
        case {"do": "heading", "column": column}:
            table.set_heading(column, value)
        case {"do": "column-icon", "column": column}:
            table.set_column_icon(column, value)
        case {"do": "remove-column", "column": column}:
            table.remove_column(column)
        case {"do": "insert", "row": row}:
            table.insert_rows(row, [{"roll": value or _next_roll(table.view, row)}])
        case {"do": "remove", "row": row}:
            table.remove_row(row)
        case {"do": "move", "row": row, "to": to}:
            _move(table, row, to)
        case {"do": "paste", "row": row, "boxes": boxes}:
            _paste(table, row, boxes, change["value"])
        case _:
            raise ValueError(f"the grid has no such change: {change}")


def _set(table: TableFile, row: int, box: Box, value: Any) -> None:
    if isinstance(box, int):
        table.set_cell(row, box, value)
    else:
        table.set_field(row, box, value)


def _band(view: TableView, row: int) -> Band | None:
    with suppress(Fault):
        if not view.is_deck and row in range(len(view.bodies)):
            return parse_band(view.fields(row).get("roll", ""))
    return None


def _next_roll(view: TableView, row: int) -> str:
    """For a new row at this position: what its neighbours leave free, or else the next number."""
    before, after = _band(view, row - 1), _band(view, row)
    if not (view.bodies or view.is_deck):
        return "1"
    if not before or before.hi is None:
        return ""
    last = after.lo - 1 if after and after.lo is not None else before.hi + 1
    return str(Band(before.hi + 1, last)) if last > before.hi else ""


def _move(table: TableFile, row: int, to: int) -> None:
    """Neighbours whose ranges touch stay in order, and each keeps its number of rolls."""
    first, second = _band(table.view, min(row, to)), _band(table.view, max(row, to))
    table.move_row(row, to)
    if not (first and second and abs(row - to) == 1 and first.hi is not None and second.lo == first.hi + 1):
        return
    split = first.hi if first.lo is None or second.hi is None else first.lo + second.hi - first.hi - 1
    table.set_field(min(row, to), "roll", "")
    table.set_field(max(row, to), "roll", str(Band(split + 1, second.hi)))
    table.set_field(min(row, to), "roll", str(Band(first.lo, split)))


def cells_in(pasted: str) -> list[list[str]]:
    """As a spreadsheet copies them: tabs between cells, and quotes round one with a tab or a line break."""
    with suppress(csv.Error):
        rows = list(csv.reader(io.StringIO(pasted, newline=""), "excel-tab", strict=True))
        return [[cell.strip().replace("\r\n", "\n") for cell in row] for row in rows if any(row)]
    # Text that only starts with a quotation mark is not a quoted cell.
    return [[cell.strip() for cell in line.split("\t")] for line in pasted.splitlines() if line.strip()]


def _paste(table: TableFile, row: int, boxes: list[Box], pasted: str) -> None:
    """`boxes` run from the one in focus to the row's end. The table grows to hold every cell."""
    block, view = cells_in(pasted), table.view
    if row + len(block) > limits.ROWS:
        raise Fault(f"this passes the limit of {limits.ROWS:,} rows; split it into smaller tables")
    widest = max(map(len, block), default=0)
    if "name" in boxes[1:] and widest < len(boxes):  # a range and its result, with no name between
        boxes = [box for box in boxes if box != "name"]
    for column in range(view.width, view.width + widest - len(boxes)):
        table.set_heading(column, "")
        boxes = [*boxes, column]
    room = len(view.bodies) - row
    if "roll" in boxes and view.is_keyed:  # the old ranges must not be in the way of the new
        for at in range(row, row + min(room, len(block))):
            if view.fields(at)["roll"] != block[at - row][0]:
                table.set_field(at, "roll", "")
    for at, cells in enumerate(block[:room], row):
        for box, value in zip(boxes, cells, strict=False):
            _set(table, at, box, value)
    start, new = _next_roll(table.view, len(view.bodies)), []
    for at, cells in enumerate(block[room:]):
        given = dict(zip(boxes, cells, strict=False))
        fields: dict[str, Any] = {"roll": str(int(start) + at)} if start.isdecimal() else {}
        fields |= {box: value for box, value in given.items() if isinstance(box, str)}
        new.append(fields | {"text": [given.get(column, "") for column in range(table.view.width)]})
    table.insert_rows(len(view.bodies), new)
