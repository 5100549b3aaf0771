"""One row of cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from critpress.exchange.markup.cells import tidy
from critpress.problems import Fault, Place

MOST_COLUMNS = 200


@dataclass
class GridLine:
    cells: list[str]
    place: Place

    @classmethod
    def of(cls, cells: Iterable[str], place: Place) -> GridLine:
        tidied = [tidy(cell, place) if cell else "" for cell in cells]
        while tidied and not tidied[-1]:
            tidied.pop()
        if len(tidied) > MOST_COLUMNS:
            raise Fault(f"this row is past the limit of {MOST_COLUMNS} columns; remove some", place)
        return cls(tidied, place)

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)
