"""The report's templates are given these. A `Markup` is safe HTML; any other string is escaped."""

from __future__ import annotations

from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.site.report.charts import Chart
from critpress.views.data import Grid


@dataclass(frozen=True)
class Button:
    label: str
    href: str


@dataclass(frozen=True)
class HeadlineNumber:
    label: str
    value: str
    rarity: str
    without_crits: str


@dataclass(frozen=True)
class Exhibit:
    title: str
    caption: str
    chart: Chart | None  # with none, the table stands open
    grid: Grid


@dataclass(frozen=True)
class CheckedClaim:
    holds: bool
    text: Markup
    cases: int
    failures: str
    variants: str
    others_in_play: bool
    counter_example: str
    evidence: Markup


@dataclass(frozen=True)
class Method:
    fights: str  # how many times each was played; empty if there are none
    is_chosen: bool  # the project names no encounters
    has_baseline: bool
    has_faults: bool
    missing: list[str]  # the files that would add a party or foes


@dataclass(frozen=True)
class ReportPart:
    id: str
    title: str
    sentences: list[Markup] = field(default_factory=list)
    tiles: list[HeadlineNumber] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    claims: list[CheckedClaim] = field(default_factory=list)
    notes: list[Markup] = field(default_factory=list)  # what its figures assume or leave out
    grid: Grid | None = None
    grid_label: str = ""
    method: Method | None = None
