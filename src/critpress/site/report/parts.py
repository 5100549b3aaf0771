"""The report's templates are given these. A `Markup` is safe HTML; any other string is escaped."""

from __future__ import annotations

from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.analysis.lethality.findings import Study
from critpress.site.report.charts import Chart
from critpress.views.data import Grid


@dataclass(frozen=True)
class Button:
    label: str
    href: str
    current: bool = False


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
    chart: Chart
    grid: Grid


@dataclass(frozen=True)
class Dossier:
    title: str
    subtitle: str
    sentences: list[Markup]
    grid: Grid | None = None
    grid_label: str = ""
    chart: Chart | None = None
    links: list[Button] = field(default_factory=list)
    note: str = ""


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
    studies: list[Study]
    health_labels: list[str]  # an empty one stands for hit points
    missing: list[str]  # the files that would add a party or foes
    in_turns: bool


@dataclass(frozen=True)
class ReportPart:
    id: str
    title: str
    sentences: list[Markup] = field(default_factory=list)
    tiles: list[HeadlineNumber] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    dossiers_intro: str = ""
    dossiers: list[Dossier] = field(default_factory=list)
    claims: list[CheckedClaim] = field(default_factory=list)
    notes: list[Markup] = field(default_factory=list)  # what its figures assume or leave out
    grid: Grid | None = None
    grid_label: str = ""
    method: Method | None = None
