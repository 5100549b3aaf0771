"""A workbook is loaded with every cell up to the furthest one, so a small file can fill the memory."""

from __future__ import annotations

import io
import re
import zipfile

from critpress import limits
from critpress.problems import Fault, Place

_UNPACKED_BYTES = 10 * limits.FILE_BYTES
_CELLS = 5_000_000
_EXCEL_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"[^<>/]{0,200}>')
_OPEN_DOCUMENT_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/)?>")
_REPEATS = re.compile(rb"-repeated\s*=\s*[\"'](\d{1,20})")


def check_size(data: bytes, place: Place) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
            raise Fault(f"unpacked, this is past the limit of {_UNPACKED_BYTES:,} bytes; split it up", place)
        for part in parts:
            measure = _open_document_extent if part.filename == "content.xml" else _excel_extent
            height, width = measure(archive.read(part))
            if height * width > _CELLS:
                corner = f"row {height:,} and column {width:,}"
                raise Fault(
                    f"a sheet reaches {corner}, past the limit of {_CELLS:,} cells; clear stray cells", place
                )


def _excel_extent(xml: bytes) -> tuple[int, int]:
    cells = _EXCEL_CELL.findall(xml)
    letters = max((column for column, _ in cells), key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in cells), default=0), width


def _open_document_extent(xml: bytes) -> tuple[int, int]:
    """Rows and cells may repeat. Empty ones often do so to the sheet's edge, and cost nothing."""
    height = width = row = column = 0
    for kind, attributes in _OPEN_DOCUMENT_PART.findall(xml):
        repeats = int(match[1]) if (match := _REPEATS.search(attributes)) else 1
        if kind == b"table":
            row = 0
        elif kind == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes:
                height, width = max(height, row), max(width, column)
    return height, width
