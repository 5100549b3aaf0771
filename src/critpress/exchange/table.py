"""A roll table on its way in or out. All text but the title is inline Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from critpress.problems import Place, Problem
from critpress.rules import Band

COLUMN_BREAK = " | "
NAME_HEADINGS = ("name", "title", "card", "card name")


@dataclass
class LooseRow:
    band: Band
    cells: list[str]
    place: Place
    leads_to: tuple[str, ...] = ()  # the titles of the tables to roll on next
    written: str = ""  # the roll, as the source has it

    @property
    def text(self) -> str:
        """Every column, for formats that have only one."""
        return COLUMN_BREAK.join(cell for cell in self.cells if cell)


@dataclass
class LooseTable:
    """`roll` is empty until a die is known. `remarks` tell the user how the source was read.

    A reference table's rows are found by their first cell, and their bands only count them.
    """

    title: str
    place: Place
    roll: str = ""
    rows: list[LooseRow] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    note: str = ""
    remarks: list[Problem] = field(default_factory=list)
    modifier: Band | None = None
    kind: Literal["rolled", "deck", "looked-up", "reference"] = "rolled"
    key: str = ""  # the heading of its ranges
    puts_back: bool = True
    names: tuple[str, ...] = ()  # what others call it, besides its title
    option: str = ""  # how the command line picks it from a file of several
    order: str = ""  # keeps a document's tables together, in its own order
    likely_rolls: tuple[str, ...] = ()  # dice mentioned near the table, which may belong to something else
    doubt: str = ""  # why this may not be a roll table at all
    refusal: str = ""  # why it cannot be imported

    def remark(self, place: Place, message: str) -> None:
        self.remarks.append(Problem(place, message, "warning"))

    def skipped(self, severity: Literal["error", "warning"] = "warning") -> Problem:
        return Problem(self.place, f"skipped '{self.title}': {self.refusal}", severity)

    def add_note(self, text: str) -> None:
        self.note = f"{self.note} {text}".strip()

    def keep_in_note(self, place: Place, text: str, why: str) -> None:
        self.add_note(text)
        self.remark(place, f"{why}, so its words are kept in the table's note")

    def add_weighted(self, weight: int, cells: list[str], place: Place) -> None:
        """Weights become running ranges on a die the size of their sum."""
        last = (self.rows[-1].band.hi or 0) if self.rows else 0
        self.rows.append(LooseRow(Band(last + 1, last + weight), cells, place))
        self.roll = f"1d({last + weight})"

    def add_counted(self, items: list[tuple[str, Place]]) -> None:
        self.rows += [LooseRow(Band(at, at), [text], place) for at, (text, place) in enumerate(items, 1)]
        self.count_rows()

    def count_rows(self) -> None:
        self.kind, self.doubt = "rolled", ""
        self.remark(self.place, f"these rows have no numbers, so they are counted from 1 to {len(self.rows)}")

    @property
    def bands(self) -> list[Band]:
        return [row.band for row in self.rows]


def is_closed(bands: list[Band]) -> bool:
    return all(None not in (band.lo, band.hi) for band in bands)


def has_ranges(bands: list[Band]) -> bool:
    return any(band.lo != band.hi for band in bands)


def comes_after(high: int | None, low: int | None) -> bool:
    """Counting up, as 7 comes after 6, or 21 after 16 on a d66."""
    return high is not None and (low == high + 1 or (high > 10 and high % 10 == 6 and low == high + 5))


def joins(bands: list[Band]) -> int:
    """How many of the bands start where the one before them stops."""
    return sum(comes_after(above.hi, below.lo) for above, below in pairwise(bands))


def written_ends(bands: list[Band]) -> tuple[int, int]:
    """The lowest and highest numbers that the ranges mention."""
    ends = [end for band in bands for end in (band.lo, band.hi) if end is not None]
    return min(ends), max(ends)


def in_order(bands: Iterable[Band]) -> list[Band]:
    return sorted(bands, key=lambda band: written_ends([band]))
