"""Blocks with no column of rolls: weighted lists, decks of cards and reference tables."""

from __future__ import annotations

import re

from critpress import limits
from critpress.exchange.grid.blocks import WEIGHT_HEADINGS, CellBlock, share_named
from critpress.exchange.grid.columns import counts_rows
from critpress.exchange.grid.records import GridLine
from critpress.exchange.headings import is_sum
from critpress.exchange.odds import is_one_for_each_face
from critpress.exchange.rolls import narrow
from critpress.exchange.table import NAME_HEADINGS, LooseRow, LooseTable
from critpress.rules import Band

_SHARE = re.compile(r"[x×]? ?0*([1-9]\d{0,7})(?:\.0)? ?[x×%]?")
_HOW_MANY = ("number", "amount", "no", "no.", "num", "#")
_GOODS = re.compile(r"(?i)\W*(?:cost|price)\b")


def without_rolls(block: CellBlock, table: LooseTable) -> LooseTable:
    rows = [record for record in block.body if record.cells]
    items = [*block.above[1:], *rows]
    if block.width == 1 and is_one_for_each_face(table.roll, len(items)):
        table.note = ""
        table.add_counted([(record.text, record.place) for record in items])
    elif rows and block.width > 1 and (at := share_column(block)) is not None:
        _add_shares(block, table, at)
    elif not rows or not block.header or len(block.header.filled) < 2:
        table.refusal = "no column holds rolls such as 1, 2-5 or 6+"
    else:
        used = [column for column in range(block.width) if block.column(column) or block.heading(column)]
        table.columns = [block.name(column) for column in used]
        table.rows = [
            LooseRow(Band(number, number), [record[column] for column in used], record.place)
            for number, record in enumerate(rows, 1)
        ]
        if is_one_for_each_face(table.roll, len(rows)):
            table.count_rows()
        else:
            table.roll, table.kind, table.doubt = "", "reference", "it is a reference table, with no rolls"
    return table


def share_column(block: CellBlock) -> int | None:
    """In a list of goods, a weight or a quantity is no share of anything."""
    headings = [block.heading(column) for column in range(block.width)]
    for at, heading in enumerate(headings):
        word = share_named(heading) or ("copies" if at and _is_how_many(block, at) else "")
        if word and not any(map(_GOODS.match, headings)):
            blank = "" if word in WEIGHT_HEADINGS or not block.column(at) else "1"
            if all(_share(record[at] or blank) for record in _counted(block, at)):
                return at
    return None


def _is_how_many(block: CellBlock, column: int) -> bool:
    """`Number` may also be which row this is, but then the rows are in order and no two are alike."""
    numbers = [int(cell) for cell in block.column(column) if cell.isdecimal() and len(cell) < 9]
    counts = numbers == sorted(set(numbers)) or (
        len(numbers) > 3 and len(set(numbers)) == len(numbers) == max(numbers)
    )
    return block.name(column).casefold() in _HOW_MANY and not counts


def _counted(block: CellBlock, column: int) -> list[GridLine]:
    """A last row named `Total` is a result after all if another row has a greater share."""
    rows = [record for record in block.body if record.cells]
    if not rows or not is_sum(rows[-1].text, needs_figure=False):
        return rows
    last = _share(rows[-1][column])
    return rows if last and any(_share(record[column]) > last for record in rows) else rows[:-1]


def _share(cell: str) -> int:
    return int(match[1]) if (match := _SHARE.fullmatch(narrow(cell))) else 0


def _add_shares(block: CellBlock, table: LooseTable, at: int) -> None:
    results = [column for column in range(block.width) if column != at and not counts_rows(block, column)]
    results.sort(key=lambda column: block.name(column).casefold() not in NAME_HEADINGS)
    table.columns = [block.name(column) for column in results]
    for record in _counted(block, at):
        table.add_weighted(_share(record[at]) or 1, [record[each] for each in results], record.place)
    are_copies = share_named(block.heading(at)) not in WEIGHT_HEADINGS
    if are_copies and table.rows and (table.rows[-1].band.hi or 0) <= limits.CARDS:
        table.kind = "deck"
    table.doubt = f"it has {'copies' if are_copies else 'weights'} but no rolls"
    meaning = "the copies of each card in a deck" if table.kind == "deck" else "each row's share of the rolls"
    table.remark(table.place, f"the '{block.name(at)}' column is read as {meaning}")
