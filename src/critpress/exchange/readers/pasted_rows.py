"""Turns the lines of a pasted table into rows and cells."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress.exchange.markup.cells import headed, tidy
from critpress.exchange.numbered import Numbered, numbered
from critpress.exchange.rolls import bands_in, read_roll
from critpress.exchange.source import Line
from critpress.exchange.table import LooseRow, LooseTable

COLUMN_GAP = re.compile(r"\t| {3,}")


def fill(table: LooseTable, lines: list[Line], rows: list[Numbered], stop: int) -> None:
    """`stop` is the line after the last row."""
    if all(row.roll == "1" for row in rows):
        rows = [replace(row, roll=str(number)) for number, row in enumerate(rows, 1)]
        table.remark(
            table.place, "every item is numbered 1, so they are counted in order, as Markdown shows them"
        )
    ends = [*(row.index for row in rows[1:]), stop]
    further = [
        [line for line in lines[row.index + 1 : end] if line.text.strip()]
        for row, end in zip(rows, ends, strict=True)
    ]
    columns = _columns(rows, further)
    for at, (row, more) in enumerate(zip(rows, further, strict=True)):
        for line in [] if columns else more:
            if numbered(line.text):
                message = f"this line's number cannot be the next row, so the line continues row {row.roll}"
                table.remark(line.place, message)
        cells = columns[at] if columns else [_joined(row.text, more)]
        place = lines[row.index].place
        table.rows += [
            LooseRow(band, [tidy(cell, place) for cell in cells], place, written=row.roll)
            for band in read_roll(row.roll, table, place)
        ]
    if not columns:
        _unfold(table)


def _joined(first: str, more: list[Line]) -> str:
    """A first line that is all bold is the result's heading."""
    rest = " ".join(line.text for line in more).strip()
    is_heading = re.fullmatch(r"\*\*[^*]+\*\*", first) and not rest[:1].islower()
    return headed(first, rest) if is_heading else f"{first} {rest}"


def _columns(rows: list[Numbered], further: list[list[Line]]) -> list[list[str]]:
    """Each row's cells, if all have as many: on lines of their own, or lined up with spaces."""
    if not any(row.text for row in rows):
        cells = [[line.text for line in more] for more in further]
        if any(text[:1].islower() for texts in cells for text in texts[1:]):
            return []  # wrapped sentences
    else:
        cells = [] if any(further) else [COLUMN_GAP.split(row.text) for row in rows]
    folded = bool(cells) and len(cells[0]) > 2 and bool(bands_in(cells[0][len(cells[0]) // 2]))
    return (
        cells
        if len(set(map(len, cells))) == 1 and len(cells[0]) > 1 and not (folded and rows[0].text)
        else []
    )


def _unfold(table: LooseTable) -> None:
    """Two columns of a page, copied across: `1 Arm 4 Leg`, `2 Hand 5 Foot`, `3 Eye 6 Ear`."""
    expected, left, right = (table.rows[-1].band.hi or 0) + 1, [], []
    for row in table.rows:
        match = re.search(rf"(?<=\S) (0*{expected}(?:[-–]\d+|\+)?|00)[.:)]? (?=[^a-z])", row.cells[0])
        bands = bands_in(match[1]) if match else ()
        if not match or not bands:
            break
        left.append(replace(row, cells=[row.cells[0][: match.start()]]))
        right.append(LooseRow(bands[0], [row.cells[0][match.end() :]], row.place))
        expected = (bands[0].hi or 0) + 1
    if len(right) >= max(2, len(table.rows) - 1):
        table.rows = left + table.rows[len(left) :] + right
        table.remark(table.place, "each line holds two rows side by side, and is read as two")
