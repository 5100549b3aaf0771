"""The roll tables in a grid."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from critpress.content.prose import plain
from critpress.exchange.die import is_percentile_and_more, usual_die
from critpress.exchange.grid.blocks import CellBlock, find_blocks
from critpress.exchange.grid.columns import NO_ROLL, Panel, find_panels, join_digit_dice, join_ends
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.regroup import join_pieces, split_at_breaks, split_on_key
from critpress.exchange.grid.rows import read_rows
from critpress.exchange.grid.sideways import upright
from critpress.exchange.grid.unrolled import share_column, without_rolls
from critpress.exchange.headings import (
    dice_in_prose,
    die_in,
    is_roll_heading,
    may_head_rolls,
    says_not_rolled,
    without_die,
)
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseTable, has_ranges, in_order, is_closed, joins
from critpress.problems import Place
from critpress.rules import Band


def titled(heading: str, place: Place, note: str = "") -> LooseTable:
    """An empty table, with what its heading and introduction say of it."""
    title = plain(heading)
    table = LooseTable(without_die(title), place, die_in(title), note=note, likely_rolls=dice_in_prose(note))
    table.kind = "looked-up" if says_not_rolled(note) else "rolled"
    return table


def tables_in(records: list[GridLine], heading: str = "", note: str = "") -> list[LooseTable]:
    """`heading` and `note` come from around the grid; a title row in it wins."""
    filled = [record for record in records if record.cells]
    if not filled:
        return []
    check_row_count(len(filled) - 1, filled[-1].place)
    worded = [record for record in records if not record.cells or not set(record.cells) <= set(NO_ROLL)]
    blocks = find_blocks(upright(worded))
    return join_pieces([table for block in blocks for table in _tables_in_block(block, heading, note)])


def _tables_in_block(block: CellBlock, heading: str, note: str) -> list[LooseTable]:
    above = [record.text.lstrip("# ") for record in block.above]
    first = block.header or next(record for record in [*block.body, *block.above] if record.cells)
    blank = titled(above[0] if above else heading, first.place, " ".join([note, *above[1:]]).strip())
    blank.roll = blank.roll or die_in(plain(heading))
    if block.roll_column is None:
        return [without_rolls(block, blank)]
    if not block.header and _are_weights(block, " ".join([note, *above])):
        return _weighted_runs(block)
    join_ends(block)
    join_digit_dice(block, block.roll_column)
    panels = find_panels(block, block.roll_column)
    pieces = []
    for panel in panels:
        table = _headed(block, panel, blank)
        breaks = read_rows(block, panel, table)
        pieces += split_at_breaks(table, breaks) if table.rows else []
    pieces = join_pieces(pieces, side_by_side=True)
    for piece in pieces if len(panels) > 1 and len(pieces) > 1 else []:
        name = piece.key if panels[0].shares_results else "".join(piece.columns[:1])
        piece.title = f"{piece.title}: {without_die(plain(name)) or name}".strip(": ")
    tables = [table for piece in pieces for table in split_on_key(piece)]
    if block.header and len(tables) == 1 and _are_targets(tables[0].bands):
        table = without_rolls(block, replace(blank, roll=""))
        return [replace(table, doubt="its numbers are targets to reach, not ranges of rolls")]
    if block.header and not any(_has_rolls(block, table) for table in tables):
        return [without_rolls(block, blank)]
    for table in tables if not panels[0].shares_results else []:
        if not table.roll and not may_head_rolls(table.key):
            table.doubt = f"its column '{plain(table.key)}' names no die"
            # Nothing but a die is counted in tens and units, or in hundredths.
            is_a_die = usual_die(table.bands) in ("1d100", "d66") and is_closed(table.bands)
            if not (is_a_die or is_percentile_and_more(table)):
                table.kind = "looked-up"
    return tables


def _are_weights(block: CellBlock, note: str) -> bool:
    """The text above must speak of weights. Rolls may repeat too, but then all do so equally often."""
    uses = Counter(record[0] for record in block.body if len(record.filled) > 1)
    is_uneven = len(set(uses.values())) > 1 or len(uses) == 1
    repeat = all(map(str.isdecimal, uses)) and 2 * len(uses) <= uses.total() and is_uneven
    return repeat and bool(re.search(r"(?i)\bweight", note))


def _weighted_runs(block: CellBlock) -> list[LooseTable]:
    """Each run of rows is a table, and the last words above it are its title."""
    tables, title = [], ""
    for is_wide, group in groupby([*block.above, *block.body], key=lambda record: len(record.filled) > 1):
        run = list(group)
        if is_wide:
            part = CellBlock(header=GridLine(["Weight", *[""] * (block.width - 1)], run[0].place), body=run)
            tables.append(without_rolls(part, titled(title, run[0].place)))
        else:
            title = next(
                (line.text.lstrip("# ") for line in run[::-1] if any(map(str.isalpha, line.text))), ""
            )
    return tables


def _are_targets(bands: list[Band]) -> bool:
    """As in `2+`, `4+` and `6+`. Rolls have one open row at each end, at most."""
    open_rows = max(sum(band.hi is None for band in bands), sum(band.lo is None for band in bands))
    return open_rows > 1 and 2 * open_rows > len(bands)


def _has_rolls(block: CellBlock, table: LooseTable) -> bool:
    """Unless the heading says so, numbers are what rows are found by only if they join up."""
    if die_in(table.key) or is_roll_heading(table.key):
        return True
    bands = in_order(table.bands)
    if not has_ranges(bands) and share_column(block) is not None:
        return False
    if has_ranges(bands) or table.roll or may_head_rolls(table.key):
        return 2 * joins(bands) >= len(bands) - 1
    return joins(bands) == len(bands) - 1 and not any(map(block.column, range(block.roll_column or 0)))


def _headed(block: CellBlock, panel: Panel, blank: LooseTable) -> LooseTable:
    heading, columns = block.name(panel.roll), [block.name(column) for column in panel.results]
    table = replace(blank, roll=die_in(heading) or blank.roll, columns=columns, rows=[], remarks=[])
    table.key = heading
    if (
        not table.roll
        and not table.likely_rolls
        and (die := die_in(" ".join(name for name in columns if "(" in name)))
    ):
        table.likely_rolls = (die,)
    if not table.title and die_in(heading) and not is_roll_heading(heading) and not panel.shares_results:
        name = without_die(plain(heading))
        table.title = name if name[:1].isalpha() else ""
    if not panel.results:
        table.refusal = "it has rolls but no results beside them; put each result in the next column"
    return table
