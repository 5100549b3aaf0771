"""Which columns of a block are rolls, and which results go with each."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from critpress.exchange.grid.blocks import CellBlock
from critpress.exchange.headings import die_in, is_roll_heading
from critpress.exchange.rolls import bands_in, bands_of
from critpress.exchange.table import has_ranges, in_order, joins, written_ends
from critpress.rules import Band

NO_ROLL = ("", "-", "–", "—", "--", "---", "n/a", "N/A", "none")
_END = r"(?i)\W*(?:(?:roll|range|d\d+)[ _]?)?(?:{})(?:[ _]?(?:roll|value))?\W*"
_LOWER_END = re.compile(_END.format("min(?:imum)?|from|low(?:er)?|lo|start|von"))
_UPPER_END = re.compile(_END.format("max(?:imum)?|to|high|hi|end|upper|bis"))


@dataclass
class Panel:
    """A roll column and its results."""

    roll: int
    results: list[int]
    shares_results: bool = False


def find_panels(block: CellBlock, first: int) -> list[Panel]:
    used = [column for column in range(block.width) if block.column(column)]
    panels = [Panel(first, [column for column in used if column < first and not counts_rows(block, column)])]
    for column in (column for column in used if column > first):
        panel = panels[-1]
        if _is_other_roll(block, column, panel):
            panel.shares_results = True
            panels.append(Panel(column, list(panel.results), True))
        elif column != used[-1] and _is_further_roll(block, column, panel):
            panels.append(Panel(column, []))
        else:
            panel.results.append(column)
    for later, earlier in pairwise(reversed(panels)):
        if earlier.shares_results or not earlier.results:
            earlier.results = later.results
    return panels


def counts_rows(block: CellBlock, column: int) -> bool:
    cells = block.column(column)
    counts = any(cells == [str(number + start) for number in range(len(cells))] for start in (0, 1))
    return (
        counts
        and len(cells) > 2
        and block.heading(column).casefold() in ("", "#", "id", "index", "no", "no.")
    )


def join_digit_dice(block: CellBlock, column: int) -> None:
    """Two d6 columns, where the first changes only after a run of the second, are a d66."""
    tens = [record[column] for record in block.body if bands_in(record[column + 1])]
    dice = {die_in(block.heading(at)).removeprefix("1").casefold() for at in (column, column + 1)}
    if not block.header or dice != {"d6"} or (all(tens) and len(set(tens)) == len(tens)):
        return
    block.header.cells[column : column + 2] = ["d66", ""]
    first: tuple[Band, ...] = ()
    for record in block.body:
        first, second = bands_in(record[column]) or first, bands_in(record[column + 1])
        ranges = [
            f"{ten}{units.lo}-{ten}{units.hi}"
            for ten in range(1, 7)
            for units in second
            if any(ten in b for b in first)
        ]
        if ranges:
            record.cells[column : column + 2] = [",".join(ranges), ""]


def join_ends(block: CellBlock) -> None:
    """Columns such as `Min` and `Max`, in either order, become one of ranges."""
    lows, highs = (
        [column for column in range(block.width) if end.fullmatch(block.heading(column))]
        for end in (_LOWER_END, _UPPER_END)
    )
    first = block.roll_column or 0
    for low, high in zip(lows or [first], highs, strict=False):
        rows = [record for record in block.body if bands_in(record[low]) or bands_in(record[high])]
        # Where single rolls also leave the upper end blank, so may the last.
        is_open = sum(not record[high] for record in rows) == 1
        ranges = [_range(record[low], record[high], is_open and record is rows[-1]) for record in rows]
        bands = in_order(set(bands_of(ranges)))
        is_roll = first == low or not is_roll_heading(block.heading(first))
        if not (block.header and rows and is_roll and low != high and 2 * joins(bands) >= len(bands) - 1):
            return
        for record, cell in zip(
            [block.header, *rows], [die_in(block.heading(low)) or "Roll", *ranges], strict=True
        ):
            record.cells += [""] * (max(low, high) + 1 - len(record.cells))
            record.cells[low], record.cells[high] = cell, ""
        block.roll_column = min(lows or [first])


def _range(low: str, high: str, is_open: bool) -> str:
    if high and high != low:
        return f"{low.removesuffix('.0')} to {high}" if low else f"{high} or less"
    return f"{low}+" if is_open and low.isdigit() and not high else low


def _is_other_roll(block: CellBlock, column: int, panel: Panel) -> bool:
    """Ranges right beside the rolls, and headed alike, are other odds for the same results."""
    bands, first = bands_of(block.column(column)), bands_of(block.column(panel.roll))
    if column != panel.roll + 1 or not first or not has_ranges(bands) or 2 * joins(bands) < len(bands):
        return False
    is_alike = bool(die_in(block.heading(column))) or not is_roll_heading(block.heading(panel.roll))
    has_results = bool(panel.results) or column + 1 < block.width
    return is_alike and has_results and (has_ranges(first) or bool(die_in(block.heading(column))))


def _is_further_roll(block: CellBlock, column: int, panel: Panel) -> bool:
    cells = [cell for cell in block.column(column) if cell not in NO_ROLL]
    bands = bands_of(cells)
    if not bands or 2 * len(bands) < len(cells):
        return False
    heading = block.heading(column)
    if heading:
        repeats = heading.casefold() == block.heading(panel.roll).casefold()
        return repeats or (is_roll_heading(heading) and bool(die_in(heading)))
    earlier = bands_of(block.column(panel.roll))
    return bool(earlier and panel.results) and written_ends(bands)[0] == written_ends(earlier)[1] + 1
