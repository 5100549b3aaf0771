"""Shows sampled fights: several sets of rules side by side, or one in full."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from critpress.analysis.fights.forecast import Forecast
from critpress.content.encounters import Encounter
from critpress.site.report import charts, grids
from critpress.site.report.parts import Exhibit
from critpress.views.fights import Finding, all_findings, danger, main_findings, risk_of_defeat, side_text
from critpress.words import say


class Contender(NamedTuple):
    name: str
    variant: str  # empty for the rules in play
    forecast: Forecast


def _title(encounter: Encounter) -> str:
    return encounter.name or say("Against {foes}", foes=side_text(encounter.foes))


def _caption(encounter: Encounter) -> str:
    return say("{party} against {foes}.", party=side_text(encounter.party), foes=side_text(encounter.foes))


def _texts(finding: Finding) -> list[Markup]:
    form = Markup("<b>{}</b>" if finding.change else "{}")
    return [form.format(finding.texts[0]), *map(Markup.escape, finding.texts[1:])]


def side_by_side(encounter: Encounter, contenders: Sequence[Contender], campaign: int) -> Exhibit:
    bars, rows = [], []
    for name, variant, forecast in contenders:
        found, main = danger(forecast), main_findings(forecast, campaign)
        plain = found.plain.value if found.plain else 0
        bars.append(
            charts.Bar(
                variant or name, found.texts[0], found.crits.value, plain, found.crits.margin, bool(variant)
            )
        )
        rows.append(
            [f"{name} · {variant}" if variant else name, *(grids.stacked(*_texts(each)) for each in main)]
        )
    table = grids.grid([say("Rules"), *(each.label for each in main)], rows)
    caption = say("Each bar is the estimated chance that someone in the party goes down.")
    if any(risk_of_defeat(each.forecast) for each in contenders):  # which the headline then gives
        caption += " " + say("That is not the chance of losing the fight.")
    return Exhibit(_title(encounter), f"{_caption(encounter)} {caption}", charts.bars(bars), table)


def in_full(encounter: Encounter, forecast: Forecast, campaign: int) -> Exhibit:
    rows = [[each.label, *_texts(each), None][:3] for each in all_findings(forecast, encounter, campaign)]
    table = grids.grid([say("Estimate"), say("With crits"), say("No crits")], rows)
    return Exhibit(_title(encounter), _caption(encounter), None, table)
