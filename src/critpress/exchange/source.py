"""The text of a file being imported, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from critpress import limits
from critpress.problems import Fault, Place

_QUOTED_LENGTH = 200
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*m|\ufeff")
_FENCED = re.compile(r"(\s*)```\w*(\n.*)```\s*", re.DOTALL)  # as copied from a chat
# A row pasted from a web page takes up to four lines.
_MOST_LINES = 5 * limits.ROWS


class Line(NamedTuple):
    text: str
    place: Place


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        text = _TERMINAL_CODES.sub("", text).rstrip("\x1a\0")
        fenced = _FENCED.fullmatch(text)
        self.text = fenced[1] + fenced[2] if fenced and "```" not in fenced[2] else text

    @cached_property
    def _texts(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [match.end() for match in re.finditer("\n", self.text)]

    def lines(self) -> list[Line]:
        check_line_count(len(self._texts), self.place(_MOST_LINES + 1))
        return [Line(text, self.place(number)) for number, text in enumerate(self._texts, 1)]

    def place(self, line: int = 1, column: int = 1) -> Place:
        text = self._texts[line - 1] if line <= len(self._texts) else ""
        return Place(self.name, line, column, text[:_QUOTED_LENGTH])

    def place_at(self, offset: int) -> Place:
        before = bisect_right(self._starts, offset)
        return self.place(before + 1, offset - (self._starts[before - 1] if before else 0) + 1)


def check_file_size(name: str, data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Fault(f"this file is past the limit of {limits.FILE_BYTES:,} bytes; split it up", Place(name))


def check_line_count(count: int, place: Place) -> None:
    if count > _MOST_LINES:
        raise Fault(
            f"this file is past the limit of {_MOST_LINES:,} lines; split it into smaller files", place
        )


def check_row_count(count: int, place: Place) -> None:
    if count > limits.ROWS:
        raise Fault(f"this is past the limit of {limits.ROWS:,} rows; split it into smaller tables", place)
