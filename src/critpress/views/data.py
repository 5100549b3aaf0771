"""Templates are given this data. `Markup` is safe HTML; any other string is escaped."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from markupsafe import Markup

from critpress.problems import NOWHERE, Place
from critpress.rules import Amount, ends, figures

EMPTY = Markup()


@dataclass(frozen=True, slots=True)
class Odds:
    percent: str
    rarity: str  # "1 in 151" beside a small chance, or nothing
    exact: str
    bar: int  # the bar's length, from 0 to 100


def odds_of(chance: Amount, longest: Amount | int = 1) -> Odds:
    """`longest` is the chance that gets a full bar."""
    high = ends(chance)[1]
    bar = max(round(high / ends(longest)[1] * 100), 2) if high else 0
    return Odds(figures.percent(chance), figures.rarity(chance), figures.exact(chance), bar)


@dataclass(frozen=True, slots=True)
class Severity:
    level: int  # from 1 to 4
    word: str


@dataclass(frozen=True, slots=True)
class Cell:
    html: Markup = EMPTY
    odds: Odds | None = None
    heat: int = 0  # in a grid of whole numbers, which third of their range it is in


@dataclass(frozen=True, slots=True)
class Column:
    kind: Literal["key", "text", "number", "odds", "blank"]
    html: Markup = EMPTY
    sub: Markup = EMPTY  # a smaller second line of the heading
    icon: Markup = EMPTY
    severity: Severity | None = None


@dataclass(frozen=True, slots=True)
class GridRow:
    cells: tuple[Cell, ...]
    id: str = ""  # for a table's row: safe in a link, and unique in the project
    icon: Markup = EMPTY  # only one that the author gave
    severity: Severity | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    columns: tuple[Column, ...]
    rows: tuple[GridRow, ...]
    over: Markup = EMPTY  # a heading across the last `over_count` columns
    over_count: int = 0

    @property
    def is_by_name(self) -> bool:
        """Its rows are found by a word, and not by a roll or a figure."""
        keys = [row.cells[0].html.striptags()[:1] for row in self.rows if self.columns[0].kind == "key"]
        return sum(map(str.isalpha, keys)) > len(keys) / 2


@dataclass(frozen=True, slots=True)
class Item:
    """In a list, `kind` is `step` (numbered), `term`, `ruling`, `variant`, or a kind of trace line."""

    kind: str
    label: Markup
    html: Markup
    ours: bool = False


@dataclass(frozen=True, slots=True)
class BlockView:
    """The parts are shown in this order: title, intro, prose, items, grid, note. Any may be empty."""

    id: str
    kind: str
    title: Markup = EMPTY
    ours: bool = False
    intro: Markup = EMPTY
    prose: Markup = EMPTY  # whole paragraphs and lists; the other texts are inline
    items: tuple[Item, ...] = ()
    grid: Grid | None = None
    note: Markup = EMPTY
    place: Place = field(default=NOWHERE, compare=False)
    icon: Markup = EMPTY


@dataclass(frozen=True)
class Download:
    """A finished printed piece."""

    address: str  # such as print/margin-screen.pdf
    title: str
    kind: str  # screen, cards, deck, handout, booklet, calibration or service
    ruleset: str  # the id of the system or table that it is about, or nothing
    how_to_print: str
    pages: int
    revision: str
    data: bytes
    name: str = ""  # what it is called under its ruleset's title, such as "GM screen"
