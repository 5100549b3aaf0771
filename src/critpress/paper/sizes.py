"""Paper, card and panel sizes. Every length is in points."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from critpress.problems import Fault, unknown
from critpress.rules import DASHES

INCH = 72.0
MM = INCH / 25.4
BLEED = INCH / 8
SAFE = INCH / 8  # inside the trim, where a cut may stray
UNPRINTABLE = INCH / 4  # the edge that home printers cannot reach
SMALLEST_CARD_TYPE, SMALLEST_PANEL_TYPE, SMALLEST_PAGE_TYPE = 7.0, 8.0, 9.0


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> Size:
        return Size(self.height, self.width)

    def holds(self, other: Size) -> bool:
        return other.width <= self.width + 0.01 and other.height <= self.height + 0.01


def _inches(width: float, height: float) -> Size:
    return Size(width * INCH, height * INCH)


def _millimetres(width: float, height: float) -> Size:
    return Size(width * MM, height * MM)


PAPERS = {
    "letter": _inches(8.5, 11),
    "a4": _millimetres(210, 297),
    "tabloid": _inches(11, 17),
    "a3": _millimetres(297, 420),
}
HALVES = {"letter": "half-letter", "a4": "a5", "tabloid": "letter", "a3": "a4"}
PANELS = PAPERS | {"half-letter": _inches(5.5, 8.5), "a5": _millimetres(148, 210), "4x6": _inches(4, 6)}
CARDS = {
    "poker": _inches(2.5, 3.5),
    "bridge": _inches(2.25, 3.5),
    "tarot": _inches(2.75, 4.75),
    "mini": _inches(1.75, 2.5),
    "index": _inches(3, 5),
    "euro-poker": _millimetres(63, 88),
    "a6": _millimetres(105, 148),
}

_UNITS = {"mm": MM, "cm": MM * 10, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "pt": 1.0}
_LENGTH = r'([+-]?[0-9]{1,4}(?:[.,][0-9]{1,4})?) ?(mm|cm|inches|inch|in|pt|")?'
_PAIR = re.compile(rf"{_LENGTH} ?(?:x|×|by) ?{_LENGTH}")


def read_length(text: str) -> float | None:
    """Reads a length such as `3 mm` or `1/8 in`."""
    match = re.fullmatch(rf"(?:([1-9])/(?=[1-9]))?{_LENGTH}", " ".join(text.casefold().split()))
    if not match:
        return None
    number = float(match[2].replace(",", "."))
    if not match[3]:
        return None if number else 0
    return (int(match[1]) / number if match[1] else number) * _UNITS[match[3]]


def read_pair(text: str) -> Size | None:
    """Reads two lengths, such as `70 x 120 mm`."""
    match = _PAIR.fullmatch(" ".join(text.translate(DASHES).casefold().split()))
    if not match or not match[4]:
        return None
    lengths = ((match[1], match[2] or match[4]), (match[3], match[4]))
    return Size(*(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in lengths))


def read_size(text: str, named: Mapping[str, Size], least_inches: float, most_inches: float) -> Size:
    name = re.sub(r"[\s_]+", "-", re.sub(r"\s*[x×]\s*(?=\d)", "x", text.strip().casefold()))
    size = named.get(name) or read_pair(text)
    if size is None:
        raise Fault(f"{unknown('size', text, named)} (or give both sides and a unit, as in 70 x 120 mm)")
    if min(size) < least_inches * INCH or max(size) > most_inches * INCH:
        raise Fault(f"each side must be from {least_inches:g} to {most_inches:g} inches; check the unit")
    return size
