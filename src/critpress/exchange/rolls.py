"""A cell of the roll column, as people type it and as spreadsheets mangle it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from critpress.exchange.table import LooseTable
from critpress.problems import Fault, Place
from critpress.rules import Band, parse_band, runs

_LONGEST = 60
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)} | {0x3000: " ", 0x301C: "~"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<day>\d\d?)[-. ]+{_MONTH}(?:[- ]\d+)?",
        rf"{_MONTH}[-. ]+(?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:[ t]00:00:00)?",
        r"(?P<month>\d\d?)[/.](?P<day>\d\d?)[/.](?P<year>\d{4})",
    )
]
_DECORATION = re.compile(
    r"^nat(?:ural|\.)? ?|^['=#(\[]+|(?<!\d)[*`_]|[*`_](?!\d)|[\\\"%†‡]|(?<=\d)[.,]0+$|(?<!\.)[.:)\]]+$"
)


def narrow(text: str) -> str:
    """Full-width digits, letters and marks as plain ones. Each keeps its position."""
    return text.translate(_FULL_WIDTH)


def _bare(cell: str) -> str:
    return _DECORATION.sub("", narrow(cell).casefold().replace("**", "")).replace("~", "-").strip()


def _from_date(bare: str) -> Band | None:
    """A spreadsheet makes `1-5` January 5 or May 1, and `1-40` January 1940. A range runs upwards."""
    for pattern in _DATES:
        if match := pattern.fullmatch(bare):
            month = _MONTHS.index(match["month"]) + 1 if match["month"].isalpha() else int(match["month"])
            low, high = sorted((month, int(match["day"])))
            year = int(match.groupdict().get("year", 0))
            return Band(high, year - 1900) if low == 1 and 1930 <= year < 2000 else Band(low, high)
    return None


def _parse(bare: str) -> tuple[Band, ...]:
    if band := _from_date(bare):
        return (band,)
    bare = re.sub(r"(?<=\d),(?=000\b)", "", bare)
    parts = [parse_band(part) for part in re.split(r"(?:, ?(?:or |and )?| or | and | ?& ?)(?=\d)", bare)]
    if len(parts) > 1 and all(part.lo == part.hi for part in parts):
        return tuple(runs({part.lo or 0 for part in parts}))
    return tuple(parts)


@lru_cache(maxsize=65536)
def bands_in(cell: str) -> tuple[Band, ...]:
    """Empty if the cell is not a roll. `1, 3, 5` gives three bands."""
    if len(cell) > _LONGEST or not any(map(str.isdigit, cell)):
        return ()
    try:
        return _parse(re.sub(r"(?<=\b9[-–])0$|(?<=\b\d\d[-–])0$", _top_face, _bare(cell)))
    except Fault:
        return ()


def bands_of(cells: Iterable[str]) -> list[Band]:
    return [band for cell in cells for band in bands_in(cell)]


def _top_face(zero: re.Match[str]) -> str:
    return "10" if zero.start() == 2 else "100"


def read_roll(cell: str, table: LooseTable, place: Place) -> tuple[Band, ...]:
    """The cell's bands as the table's next row, with a remark wherever they are not as written."""
    bands = bands_in(cell)
    last = table.rows[-1].band.hi if table.rows else None
    if bands == (Band(0, 0),) and last in (9, 99) and table.rows[0].band.lo == 1:
        bands = (Band(last + 1, last + 1),)
        table.remark(place, f"'{cell}' after {last} is read as {last + 1}, as on a ten-sided die")
    elif bands and _from_date(_bare(cell)):
        table.remark(
            place, f"'{cell}' is a range that a spreadsheet made into a date; it is read as {bands[0]}"
        )
    elif len(bands) > 1:
        table.remark(place, f"'{cell}' is not one range, so it becomes {len(bands)} rows with the same text")
    return bands


def why_not_a_roll(cell: str) -> str:
    try:
        parse_band(cell[:_LONGEST])
    except Fault as fault:
        return fault.message
    return f"'{cell[:_LONGEST]}' is not a range of rolls"
