"""What the report's templates are given. A `Markup` is safe HTML; any other string is escaped."""

from __future__ import annotations

from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.site.report.charts import Chart
from critpress.views.data import Grid


@dataclass(frozen=True)
class ReportPage:
    address: str
    title: str
    ruleset: str  # the system's id, or nothing for the overview
    summary: str
    html: Markup  # all that goes below the heading


@dataclass(frozen=True)
class Link:
    label: str
    href: str
    current: bool = False


@dataclass(frozen=True)
class Tile:
    """One headline number."""

    label: str
    value: str
    rarity: str
    beside: str


@dataclass(frozen=True)
class Exhibit:
    """A chart, and the table of its numbers."""

    title: str
    caption: str
    chart: Chart
    grid: Grid


@dataclass(frozen=True)
class Card:
    title: str
    sub: str
    words: list[Markup]
    grid: Grid | None = None
    grid_label: str = ""
    chart: Chart | None = None
    links: list[Link] = field(default_factory=list)
    note: str = ""


@dataclass(frozen=True)
class Ruling:
    """A claim, and what the engine made of it."""

    holds: bool
    text: Markup
    proof: str
    evidence: Markup


@dataclass(frozen=True)
class Section:
    """Shown in this order: words, tiles, exhibits, cards, claims, folded table. Notes precede any cards."""

    id: str
    title: str
    words: list[Markup] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    cards_intro: str = ""
    cards: list[Card] = field(default_factory=list)
    claims: list[Ruling] = field(default_factory=list)
    notes: list[Markup] = field(default_factory=list)  # what its figures assume or leave out
    grid: Grid | None = None
    grid_label: str = ""
