"""A roll table on its way in or out. All text but the title is inline Markdown."""

from __future__ import annotations

from dataclasses import dataclass, field

from critpress.problems import Place, Problem
from critpress.rules import Band

COLUMN_BREAK = " | "


@dataclass
class LooseRow:
    band: Band
    cells: list[str]
    place: Place

    @property
    def text(self) -> str:
        """Every column, for formats that have only one."""
        return COLUMN_BREAK.join(cell for cell in self.cells if cell)


@dataclass
class LooseTable:
    """`roll` is empty until a die is known. `remarks` tell the user how the source was read."""

    title: str
    place: Place
    roll: str = ""
    rows: list[LooseRow] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    note: str = ""
    remarks: list[Problem] = field(default_factory=list)
    modifier: Band | None = None
    names: tuple[str, ...] = ()  # what a project calls it, besides its title
    order: str = ""  # keeps a document's tables together, in its own order
    likely_roll: str = ""  # a die mentioned near the table, which may belong to something else
    doubt: str = ""  # why this may not be a roll table at all
    refusal: str = ""  # why it cannot be imported

    def remark(self, place: Place, message: str) -> None:
        self.remarks.append(Problem(place, message, "warning"))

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
        self.remark(self.place, f"these lines have no numbers, so they are counted from 1 to {len(items)}")

    @property
    def bands(self) -> list[Band]:
        return [row.band for row in self.rows]


def written_ends(bands: list[Band]) -> tuple[int, int]:
    """The lowest and highest numbers that the ranges mention."""
    ends = [end for band in bands for end in (band.lo, band.hi) if end is not None]
    return min(ends), max(ends)
