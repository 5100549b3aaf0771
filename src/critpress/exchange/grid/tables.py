"""The roll tables in a grid."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress.content.prose import plain
from critpress.exchange.grid.blocks import WEIGHT_HEADINGS, CellBlock, find_blocks
from critpress.exchange.grid.columns import Panel, find_panels, join_digit_dice
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.regroup import join_pieces, split_at_breaks, split_on_key
from critpress.exchange.grid.rows import read_rows
from critpress.exchange.headings import die_in, die_in_prose, is_roll_heading, without_die
from critpress.exchange.odds import is_one_for_each_face
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseTable
from critpress.problems import Place


def titled(heading: str, place: Place, note: str = "") -> LooseTable:
    """An empty table, with what its heading and introduction say of it."""
    title = plain(heading)
    return LooseTable(without_die(title), place, die_in(title), note=note, likely_roll=die_in_prose(note))


def tables_in(records: list[GridLine], heading: str = "", note: str = "") -> list[LooseTable]:
    """`heading` and `note` come from around the grid; a title row in it wins."""
    filled = [record for record in records if record.cells]
    if not filled:
        return []
    check_row_count(len(filled) - 1, filled[-1].place)
    tables = [table for block in find_blocks(records) for table in _tables_in_block(block, heading, note)]
    return join_pieces(tables)


def _tables_in_block(block: CellBlock, heading: str, note: str) -> list[LooseTable]:
    above = [record.text.lstrip("# ") for record in block.above]
    first = block.header or next(record for record in [*block.body, *block.above] if record.cells)
    blank = titled(above[0] if above else heading, first.place, " ".join([note, *above[1:]]).strip())
    blank.roll = blank.roll or die_in(plain(heading))
    if block.roll_column is None:
        return [_without_rolls(block, blank)]
    join_digit_dice(block, block.roll_column)
    panels = find_panels(block, block.roll_column)
    pieces = []
    for panel in panels:
        table = _headed(block, panel, blank)
        breaks = read_rows(block, panel, table)
        pieces += split_at_breaks(table, breaks) if table.rows else []
    pieces = join_pieces(pieces, side_by_side=True)
    if len(panels) > 1 and len(pieces) > 1:
        for piece in pieces:
            piece.title = f"{piece.title}: {plain(''.join(piece.columns[:1]))}".strip(": ")
    return [table for piece in pieces for table in split_on_key(piece)]


def _headed(block: CellBlock, panel: Panel, blank: LooseTable) -> LooseTable:
    heading = block.heading(panel.roll)
    columns = [re.sub(r"^\*\*([^*]+)\*\*$", r"\1", block.heading(column)) for column in panel.results]
    table = replace(blank, roll=die_in(heading) or blank.roll, columns=columns, rows=[], remarks=[])
    table.likely_roll = table.likely_roll or die_in(" ".join(columns))
    if not table.title and die_in(heading) and not is_roll_heading(heading):
        name = without_die(plain(heading))
        table.title = name if name[:1].isalpha() else ""
    if not panel.results:
        table.refusal = "it has rolls but no results beside them; put each result in the next column"
    elif heading and not (table.roll or is_roll_heading(heading) or panel.upper):
        table.doubt = f"its column '{plain(heading)}' names no die"
    return table


def _without_rolls(block: CellBlock, table: LooseTable) -> LooseTable:
    """Rows may still have weights, or be one to each face of the die."""
    headings = [block.heading(column) for column in range(block.width)]
    names = [heading.strip("* ").casefold() for heading in headings]
    rows = [record for record in block.body if record.cells]
    at = next((column for column, name in enumerate(names) if name in WEIGHT_HEADINGS), None)
    weights = [] if at is None else [record[at].rstrip("% ") for record in rows]
    items = [record for record in [*block.above[1:], *rows] if record.cells]
    if block.width == 1 and is_one_for_each_face(table.roll, len(items)):
        table.note = ""
        table.add_counted([(record.text, record.place) for record in items])
        return table
    if (
        at is None
        or not rows
        or not all(len(weight) < 9 and weight.isdecimal() and int(weight) for weight in weights)
    ):
        table.refusal = "no column holds rolls such as 1, 2-5 or 6+"
        return table
    results = [column for column in range(block.width) if column != at]
    table.columns, table.doubt = [headings[column] for column in results], "it has weights but no rolls"
    for weight, record in zip(weights, rows, strict=True):
        table.add_weighted(int(weight), [record[column] for column in results], record.place)
    table.remark(table.place, f"the '{names[at]}' column is read as each row's share of the rolls")
    return table
