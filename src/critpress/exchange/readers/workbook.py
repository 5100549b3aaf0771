"""Excel and LibreOffice workbooks. A row's number stands for its line."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from datetime import date, datetime
from typing import NamedTuple

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.readers.workbook_size import check_size
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.spreadsheet import unguarded
from critpress.problems import Fault, Place

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|лист) ?\d*")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


class Sheet(NamedTuple):
    title: str  # empty if it was never given one
    rows: list[GridLine]
    is_hidden: bool


def read(name: str, data: bytes) -> list[LooseTable]:
    tables = []
    for sheet in sheets_in(name, data):
        for table in tables_in(sheet.rows, sheet.title):
            table.doubt = "its sheet is hidden" if sheet.is_hidden else table.doubt
            tables.append(table)
    return tables


def sheets_in(name: str, data: bytes) -> list[Sheet]:
    try:
        if data.startswith(b"PK"):
            check_size(data, Place(name))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        sheets = [_sheet(book, title) for title in book.sheet_names]
    except _DAMAGE as error:
        message = f"this is not a workbook that can be read ({error}); save it again as .xlsx, .ods or .csv"
        raise Fault(message, Place(name)) from None
    return [
        Sheet(
            "" if _UNNAMED.fullmatch(sheet.name) else sheet.name,
            _records(sheet, f"{name}[{sheet.name}]" if len(sheets) > 1 else name),
            sheet.name in hidden,
        )
        for sheet in sheets
    ]


def _records(sheet: CalamineSheet, name: str) -> list[GridLine]:
    if sheet.end is None:
        return []
    check_row_count(sheet.end[0], Place(name, sheet.end[0] + 1))
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in _merged(sheet):
        # Text merged down several rows belongs to each; a merged roll makes them one row.
        if top < len(rows) and left < len(rows[top]) and not _is_roll(rows[top], left):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left] if any(map(bands_in, row)) else row[left]
    return [
        GridLine.of(cells, Place(name, number, 1, " | ".join(filter(None, cells))[:200]))
        for number, cells in enumerate(rows, 1)
    ]


def _sheet(book: CalamineWorkbook, title: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(title, load_merged_cells=False)


def _merged(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # the library does not read them from .ods
        return []


def _is_roll(row: list[str], column: int) -> bool:
    return bool(bands_in(row[column])) and not any(map(bands_in, row[:column]))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime | date):
        return str(value).removesuffix(" 00:00:00")
    return unguarded(str(value))
