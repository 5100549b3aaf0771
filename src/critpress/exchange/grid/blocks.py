"""Cuts a grid into blocks, each with the lines above it, a header and a body."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import takewhile

from critpress.exchange.grid.records import GridLine
from critpress.exchange.headings import die_in, is_roll_heading
from critpress.exchange.numbered import numbered
from critpress.exchange.rolls import bands_in, bands_of
from critpress.exchange.table import has_ranges, joins
from critpress.rules import Band

_LOOK_AHEAD = 6
WEIGHT_HEADINGS = ("weight", "chance", "probability", "odds", "frequency")
_COPIES_HEADINGS = ("copies", "qty", "quantity", "count", "cards", "anzahl", "quantité", "cantidad", "copias")
_SHARE = re.compile(
    rf"(?i)\W*(?:(?:#|no\.?|number) of )?({'|'.join(WEIGHT_HEADINGS + _COPIES_HEADINGS)})(?: in deck)?\W*"
)


@dataclass
class CellBlock:
    """`roll_column` is `None` where no column holds rolls."""

    above: list[GridLine] = field(default_factory=list)
    header: GridLine | None = None
    body: list[GridLine] = field(default_factory=list)
    roll_column: int | None = None

    def heading(self, column: int) -> str:
        return self.header[column] if self.header else ""

    def name(self, column: int) -> str:
        return re.sub(r"^\*\*([^*]+)\*\*$", r"\1", self.heading(column))

    def column(self, column: int) -> list[str]:
        return [record[column] for record in self.body if record[column]]

    @property
    def width(self) -> int:
        return max((len(record.cells) for record in [*self.body, self.header] if record), default=0)


def share_named(heading: str) -> str:
    """The word by which a column gives each row's weight or copies, if it does."""
    return match[1].casefold() if (match := _SHARE.fullmatch(heading)) else ""


def find_blocks(records: list[GridLine]) -> list[CellBlock]:
    blocks = [CellBlock()]
    for index, record in enumerate(records):
        column = _announced_column(record, records[index + 1 : index + 1 + _LOOK_AHEAD])
        if column is not None:
            blocks.append(CellBlock(_take_title_rows(blocks[-1]), record, [], column))
        elif _heads_another(blocks[-1], record, records[index + 1 : index + 2]):
            blocks.append(CellBlock(body=[*_take_title_rows(blocks[-1]), record]))
        else:
            blocks[-1].body.append(record)
    blocks = [block for block in blocks if block.header or any(record.cells for record in block.body)]
    for block in blocks:
        if not block.header:
            _find_header(block)
    return blocks


def _heads_another(block: CellBlock, record: GridLine, following: list[GridLine]) -> bool:
    """A row of words under a gap heads a table of its own, unless it may be one more row of words."""
    gap = list(takewhile(lambda line: len(line.filled) < 2, reversed(block.body[-_LOOK_AHEAD:])))
    if (
        all(line.cells for line in gap)
        or not following
        or min(len(record.filled), len(following[0].filled)) < 2
    ):
        return False
    is_words = not any(cell[:1].isdigit() or bands_in(cell) for cell in record.cells)
    is_titled = bool(gap[0].cells) and len(gap) < len(block.body)
    return is_words and bool(record[block.roll_column or 0]) and (bool(block.header) or is_titled)


def _announced_column(record: GridLine, following: list[GridLine]) -> int | None:
    """The roll column, if this row is a header that names it."""
    named = []
    for column, cell in enumerate(record.cells):
        if bands_in(cell):
            break
        if cell and (is_roll_heading(cell) or (len(record.filled) > 1 and die_in(cell))):
            rows = [row for row in following if len(row.filled) > 1 or bands_in(row[column])]
            if _holds_rolls([row[column] for row in rows[:3]], leads=not column):
                named.append(column)
    return min(named, key=lambda column: not die_in(record[column]), default=None)


def _holds_rolls(cells: list[str], leads: bool) -> bool:
    """One mistyped roll does not hide a column, but a second header does."""
    if not cells or is_roll_heading(cells[0]):
        return False
    rolls = [bool(bands_in(cell) or (leads and numbered(cell))) for cell in cells]
    return rolls[0] or (len(rolls) > 1 and rolls[1] and not cells[0][:1].isalpha())


def _roll_column(rows: list[GridLine], width: int) -> int | None:
    """The first column of rolls, unless it only counts the rows and a later one has ranges that join up."""
    found: dict[int, list[Band]] = {}
    for column in range(width if rows else 0):
        cells = [record[column] for record in rows if record[column]]
        bands = bands_of(cells)
        weights = share_named(rows[0][column]) and not has_ranges(bands)
        if bands and 2 * len(bands) >= len(cells) and 3 * len(bands) >= len(rows) and not weights:
            found[column] = bands
    for column, bands in found.items():
        joined = joins(bands) == len(bands) - 1
        if joined and len(bands) > 1 and has_ranges(bands):
            return column
        if not joined or has_ranges(bands):
            break
    return min(found, default=None)


def _take_title_rows(block: CellBlock) -> list[GridLine]:
    """Remove and return the rows at a block's end that introduce the next one."""
    body, start = block.body, len(block.body)
    if not block.header and sum(any(map(bands_in, record.cells)) for record in body) < 2:
        start = 0
    while start and len(body[start - 1].filled) < 2 and not bands_in(body[start - 1].text):
        start -= 1
    blank = next((index for index in range(start, len(body)) if not body[index].cells), len(body))
    if start and any(record.cells for record in body[blank:]):
        start = blank  # what touches the table above is its footnote
    block.body = body[:start]
    return [record for record in body[start:] if record.cells]


def _find_header(block: CellBlock) -> None:
    """For a block whose header, if it has one, names no roll."""
    rows = [record for record in block.body if len(record.filled) > 1]
    block.roll_column = _roll_column(rows, block.width)
    if block.roll_column is None:
        first = next(index for index, record in enumerate(block.body) if record in rows[:1] or not rows) + 1
    else:
        first = next(index for index, record in enumerate(block.body) if bands_in(record[block.roll_column]))
    above, block.body = [record for record in block.body[:first] if record.cells], block.body[first:]
    headers = [index for index, record in enumerate(above) if len(record.cells) > 1]
    while headers and _is_mistyped_row(above[headers[-1]], block.roll_column):
        at = headers.pop()
        block.body[:0], above = above[at:], above[:at]
    if headers:
        block.body[:0] = above[headers[-1] + 1 :]
        block.header, above = above[headers[-1]], above[: headers[-1]]
    block.above = above


def _is_mistyped_row(record: GridLine, column: int | None) -> bool:
    if column is None:
        return False
    return record[column][:1].isdigit() or (not record[column] and record[column + 1].isdigit())
