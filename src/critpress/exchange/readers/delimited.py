"""CSV, TSV and their kin."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator

from critpress import limits
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.numbered import numbered
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.spreadsheet import unguarded
from critpress.problems import Fault, Place, Problem

Rows = list[tuple[list[str], Place]]
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 300
_COMMENT = re.compile(r"#(?: (?!\d)|$)")


def find_separator(lines: list[Line], is_sheet: bool) -> str | None:
    """The separator that sets a roll apart in the most rows, unless this reads better as a list."""
    sample = [line for line in lines if line.text.strip()][:_SAMPLE_LINES]

    def roll_position(line: Line, separator: str) -> int | None:
        cells = [cell.strip() for cell in line.text[:2000].split(separator) if cell.strip()]
        return next((at for at, cell in enumerate(cells) if len(cells) > 1 and bands_in(cell)), None)

    positions = {mark: [roll_position(line, mark) for line in sample] for mark in _SEPARATORS}
    counts = {mark: len(sample) - found.count(None) for mark, found in positions.items()}
    best = max(counts, key=lambda mark: (counts[mark], positions[mark].count(0)))
    listed = sum(
        at is None and bool(numbered(line.text)) for line, at in zip(sample, positions[best], strict=True)
    )
    enough = counts[best] >= listed and (counts[best] > 1 or len(sample) < 4)
    if counts[best] and (is_sheet or enough):
        return best
    # With no rolls, only a sheet or its tabs can be told from prose.
    rows = {mark: sum(mark in line.text for line in sample) for mark in (_SEPARATORS if is_sheet else "\t")}
    least = len(sample) + (not is_sheet) if listed else (len(sample) + 1) / 2
    return next((mark for mark in rows if rows[mark] >= max(least, 2)), None)


def read(lines: list[Line], separator: str) -> list[LooseTable]:
    lines = [line for line in lines if not re.fullmatch(r'(?i)"?sep=."?\s*', line.text)]
    rows = split_rows(lines, separator)
    filled = [place for cells, place in rows if any(cells)]
    check_row_count(len(filled) - 1, filled[-1] if filled else lines[0].place)
    return tables_in_rows([(list(map(unguarded, cells)), place) for cells, place in rows], separator)


def split_rows(lines: list[Line], separator: str) -> Rows:
    csv.field_size_limit(limits.FILE_BYTES)
    try:
        return list(_rows(lines, separator, quoted=True))
    except csv.Error:  # copied from a page, where a quotation mark is only a quotation mark
        return list(_rows(lines, separator, quoted=False))


def _rows(lines: list[Line], separator: str, quoted: bool) -> Iterator[tuple[list[str], Place]]:
    mark = re.escape(separator)
    ditto = re.compile(rf'(?<={mark}) ?"(?= ?(?:{mark}|$))')
    swallowed_row = re.compile(rf"\n[\d –-]{{1,12}}\+?{mark}(?! )")
    texts = (
        (ditto.sub("〃", line.text) if separator == "\t" or line.text.count('"') == 1 else line.text) + "\n"
        for line in lines
    )
    reader = csv.reader(
        texts,
        delimiter=separator,
        skipinitialspace=True,
        strict=separator == "\t",
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    start = 0
    for cells in reader:
        (text, place), near, start = lines[start], lines[max(start - 1, 0) : start + 2], reader.line_num
        # One such line alone may be a header, as in "# of cards,Name".
        if _COMMENT.match(text) and sum(bool(_COMMENT.match(line.text)) for line in near) > 1:
            cells = [f"{separator} ".join(filter(None, cells))]
        if any(swallowed_row.search(cell) for cell in cells):
            raise Fault('a quotation mark opens here and takes in the rows below; add the closing "', place)
        yield cells, place


def tables_in_rows(rows: Rows, separator: str, heading: str = "", note: str = "") -> list[LooseTable]:
    """Where some rows run past the header, a separator in their last cell was meant as text."""
    remarks, width = [], 0
    for cells, place in rows:
        if not any(map(bands_in, cells)):
            width = len(cells) if sum(map(bool, cells)) > 1 else 0
        elif width and any(cells[width:]) and separator != "\t":
            glue = " | " if separator == "|" else f"{separator} "
            cells[width - 1 :] = [glue.join(cell.strip() for cell in cells[width - 1 :] if cell.strip())]
            message = f"this row has more cells than its header, so the extra '{separator}' is read as text"
            remarks.append(Problem(place, message, "warning"))
    tables = tables_in([GridLine.of(cells, place) for cells, place in rows], heading, note)
    for table in tables[:1]:
        table.remarks += remarks
    return tables
