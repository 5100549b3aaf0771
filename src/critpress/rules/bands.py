"""This module reads ranges of rolls as people write them, and finds the faults of a set of them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from critpress.problems import Fault
from critpress.words import ENGLISH, say, speaking

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_NUMBER = r"([+-]? ?[0-9]{1,9})"
_SINGLE = re.compile(_NUMBER)
# Ranges are read in English, German, French and Spanish, whatever the project's language.
_TO = r"--?(?!\d)|-|\.\.\.?|…|to|through|bis|à|al?|hasta"
_BETWEEN = re.compile(rf"(?:von |del? |desde )?{_NUMBER} ?(?:{_TO}) ?{_NUMBER}")
_DOUBLE_DASH = re.compile(r"([0-9]{1,9})--([0-9]{1,9})")
_NEGATIVE_END = re.compile(r"(- ?[0-9]{1,9}) ?- ?(-[0-9]{1,9})")
_OR = "(?:or|and|&|oder|und|ou|et|o|y)"
OR_LESS = f"{_OR} (?:less|lower|under|below|fewer|down|weniger|niedriger|darunter|moins|menos|inferior)"
OR_MORE = f"{_OR} (?:more|higher|over|above|greater|better|up|mehr|höher|darüber|plus|m[áa]s|superior)"
UP_TO = "bis zu|bis|höchstens|jusqu['’][àa]|au plus|hasta|como máximo"
FROM = "ab|mindestens|[àa] partir de|au moins|desde|al menos|como mínimo"
# Each open form, with what it adds to its number to get (lo, hi).
_OPEN: list[tuple[re.Pattern[str], int | None, int | None]] = [
    (re.compile(rf"{_NUMBER} ?(?:-|{OR_LESS})"), None, 0),
    (re.compile(rf"{_NUMBER} ?(?:\+|{OR_MORE})"), 0, None),
    (re.compile(rf"(?:≤|<=|=<|up to|at most|{UP_TO}) ?{_NUMBER}"), None, 0),
    (re.compile(rf"(?:≥|>=|=>|at least|{FROM}) ?{_NUMBER}"), 0, None),
    (re.compile(rf"(?:<|under|below|less than|unter|weniger als|moins de|menos de) ?{_NUMBER}"), None, -1),
    (re.compile(rf"(?:>|over|above|more than|über|mehr als|plus de|m[áa]s de) ?{_NUMBER}"), 1, None),
]


@dataclass(frozen=True, slots=True)
class Band:
    """Both ends are included; `None` is an open end."""

    lo: int | None
    hi: int | None

    def __contains__(self, value: int) -> bool:
        return (self.lo is None or self.lo <= value) and (self.hi is None or value <= self.hi)

    def __str__(self) -> str:
        """The text is ASCII, as `parse_band` reads it."""
        if self.lo == self.hi:
            return str(self.lo)
        with speaking(ENGLISH):
            return self.pretty().translate(DASHES)

    def pretty(self) -> str:
        lo, hi = (str(end).replace("-", "−") for end in (self.lo, self.hi))
        if self.lo is None:
            return say("{most} or less", most=hi)
        if self.hi is None:
            return f"{lo}+"
        if self.lo == self.hi:
            return lo
        return say("{least} to {most}", least=lo, most=hi) if self.lo < 0 else f"{lo}–{hi}"

    def meets(self, low: float, high: float) -> bool:
        return (self.lo is None or self.lo <= high) and (self.hi is None or low <= self.hi)

    def covers(self, other: Band) -> bool:
        from_start = self.lo is None or (other.lo is not None and self.lo <= other.lo)
        return from_start and (self.hi is None or (other.hi is not None and other.hi <= self.hi))

    def within(self, ordered: Sequence[int]) -> range:
        """The range indexes the sorted values that fall in this band."""
        start = 0 if self.lo is None else bisect_left(ordered, self.lo)
        return range(start, len(ordered) if self.hi is None else bisect_right(ordered, self.hi))


@lru_cache(maxsize=1024)  # most tables have the same few ranges
def parse_band(text: str, zeros_are_top: bool = True) -> Band:
    """The text may be `01-05`, `96–00`, `20+`, `9 or less`, `2-`, `≤ −1`, `-2 - -1` or `3 to 4`.

    `00` is 100 and `000` is 1000, unless `zeros_are_top` is off (for a roll that can be 0)
    or they start a range, as in `00-04`.
    """

    def number(digits: str, ends_band: bool = True) -> int:
        if zeros_are_top and ends_band and digits in ("00", "000"):
            return int("1" + digits)
        return int(digits.replace(" ", ""))

    plain = " ".join(text.translate(DASHES).casefold().split())
    if _SINGLE.fullmatch(plain):
        return Band(number(plain), number(plain))
    if match := _NEGATIVE_END.fullmatch(plain) or _DOUBLE_DASH.fullmatch(plain) or _BETWEEN.fullmatch(plain):
        lo, hi = number(match[1], match[1] == match[2]), number(match[2])
        if lo > hi:
            raise Fault(f"the range '{text}' runs backwards; write '{Band(hi, lo)}'")
        return Band(lo, hi)
    for pattern, to_lo, to_hi in _OPEN:
        if match := pattern.fullmatch(plain):
            end = number(match[1])
            return Band(None if to_lo is None else end + to_lo, None if to_hi is None else end + to_hi)
    raise Fault(f"'{text}' is not a range of rolls; write one like 7, 1-5, 20+ or '9 or less'")


def bands_text(bands: Iterable[Band]) -> str:
    return ", ".join(band.pretty() for band in bands)


def runs(values: Iterable[int], ordered: Sequence[int] | None = None) -> list[Band]:
    """Neighbours form a band. With `ordered`, they are its neighbours, as 16 and 21 are on a d66."""
    position = (lambda value: bisect_left(ordered, value)) if ordered is not None else int
    grouped = groupby(enumerate(sorted(values)), key=lambda pair: position(pair[1]) - pair[0])
    return [Band(run[0][1], run[-1][1]) for run in (list(group) for _, group in grouped)]


@dataclass(frozen=True)
class Flaw:
    """`rows` index the bands at fault; for a gap, the band just before it (or else just after)."""

    kind: Literal["gap", "overlap", "unreachable"]
    band: Band
    rows: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.band}"


def find_flaws(bands: Sequence[Band], reachable: Iterable[int]) -> list[Flaw]:
    """A flaw is a roll that no band covers or that several cover, or a band that no roll reaches."""
    rolls = reachable if isinstance(reachable, range) else sorted(reachable)  # a range may be vast
    spans = [band.within(rolls) for band in bands]
    starts: dict[int, list[int]] = {}
    stops: dict[int, list[int]] = {}
    for row, span in enumerate(spans):
        if span:
            starts.setdefault(span.start, []).append(row)
            stops.setdefault(span.stop, []).append(row)

    flaws: list[Flaw] = []
    covering: set[int] = set()
    overlapping: set[int] = set()
    overlap_start = 0
    edges = sorted({0, len(rolls), *starts, *stops})
    for index, edge in enumerate(edges):
        covering.difference_update(stops.get(edge, ()))
        covering.update(starts.get(edge, ()))
        if len(covering) > 1 and overlapping:
            overlapping.update(starts.get(edge, ()))
        elif len(covering) > 1:
            overlapping, overlap_start = set(covering), edge
        elif overlapping:
            band = Band(rolls[overlap_start], rolls[edge - 1])
            flaws.append(Flaw("overlap", band, tuple(sorted(overlapping))))
            overlapping = set()
        if not covering and edge < len(rolls):
            end = edges[index + 1]
            beside = stops.get(edge) or starts.get(end) or []
            flaws.append(Flaw("gap", Band(rolls[edge], rolls[end - 1]), tuple(beside[:1])))
    return flaws + [Flaw("unreachable", bands[row], (row,)) for row, span in enumerate(spans) if not span]
