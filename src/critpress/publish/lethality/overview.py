"""The systems side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.prose import LOCAL
from critpress.publish.lethality import charts, grids, words
from critpress.publish.lethality.findings import Figure, Pair, Study
from critpress.publish.lethality.gauge import size
from critpress.publish.lethality.readings import Reading
from critpress.publish.lethality.sections.attack import REACH_AXIS, sample_inputs
from critpress.publish.lethality.views import Card, Exhibit, Section
from critpress.publish.lethality.words import said, told


@dataclass(frozen=True)
class Entry:
    """One reading of a system, with its findings."""

    system: str
    reading: Reading
    study: Study
    in_play: bool

    @property
    def name(self) -> str:
        return self.system if self.in_play else f"{self.system} · {self.reading.label}"

    @property
    def mean(self) -> Pair:
        return self.study.sample.outcome.mean

    @property
    def risk(self) -> Pair:
        fights = self.study.fights
        return fights.all_foes.ever if fights and fights.all_foes else Pair()


def overview_lead(entries: Sequence[Entry], attacks: int) -> list[Markup]:
    played = [entry for entry in entries if entry.in_play]
    if len(played) == 1:
        return [words.damage_gain(played[0].mean), *words.party_risk(played[0].study.fights, attacks)]
    lead = []
    if ends := _ends([(entry.system, entry.mean.gain) for entry in played]):
        lead.append(
            said(
                "Crits change average damage by {} under <b>{}</b>, the most of any system, and by "
                "{} under <b>{}</b>, the least.",
                words.signed(ends[0][1]),
                ends[0][0],
                words.signed(ends[1][1]),
                ends[1][0],
            )
        )
    if ends := _ends([(entry.system, entry.risk.crits) for entry in played]):
        lead.append(
            said(
                "<b>{}</b> is the hardest on the party. Over {} by the foes, the chance that "
                "someone goes from "
                "full health to down in one attack is <b>{}</b>, against {} under {}.",
                ends[0][0],
                words.counted(attacks, "attack"),
                told(ends[0][1]),
                told(ends[1][1]),
                ends[1][0],
            )
        )
    return lead or [said("How deadly each of these {} systems is.", len(played))]


def _ends(figures: Sequence[tuple[str, Figure | None]]) -> list[tuple[str, Figure]]:
    """The greatest and the least, if every figure is known and those two read differently."""
    ranked = sorted(((name, figure) for name, figure in figures if figure), key=lambda each: -each[1].size)
    return (
        [ranked[0], ranked[-1]]
        if len(ranked) == len(figures) and ranked[0][1].text != ranked[-1][1].text
        else []
    )


def overview_sections(entries: Sequence[Entry], attacks: int) -> Iterator[Section]:
    played = [entry for entry in entries if entry.in_play]
    last = max((hp for entry in played for hp, _ in entry.study.sample.reach), default=0)
    intro = (
        "Each chart shows the chance that one sample attack drops a target outright. "
        "The further right the line goes, the fewer are safe."
    )
    yield Section(
        "systems",
        "System by system",
        [said(intro)] if last > 1 else [],
        cards=[_card(entry, last) for entry in played],
    )
    if len(entries) > 1 and (exhibits := list(_rankings(entries, attacks))):
        title = "Every variant, ranked" if len(entries) > len(played) else "The systems, ranked"
        note = said(
            "Each system is measured against its own rules with no crits, so their starting points "
            "can differ."
        )
        yield Section("ranked", title, [note], exhibits=exhibits)


def _card(entry: Entry, last: int) -> Card:
    sample, fights = entry.study.sample, entry.study.fights
    told_of = [words.damage_gain(entry.mean), *words.telling_drop(fights.party if fights else [])]
    drawn = len(sample.reach) > 1
    return Card(
        entry.system,
        f"Sample attack: {sample_inputs(sample)}",
        told_of,
        grids.side_by_side("Hit points", ((str(hp), pair) for hp, pair in sample.reach)) if drawn else None,
        f"The numbers for {entry.system}",
        charts.lines(sample.reach, REACH_AXIS, last) if drawn else None,
        LOCAL + entry.reading.address,
    )


def _rankings(entries: Sequence[Entry], attacks: int) -> Iterator[Exhibit]:
    gains = sorted(
        ((each.mean.gain, each) for each in entries if each.mean.gain), key=lambda pair: -pair[0].size
    )
    if gains:
        yield Exhibit(
            "What crits add to damage",
            "The change in the sample attack’s average damage.",
            charts.bars([(entry.name, words.signed(gain), Pair(gain)) for gain, entry in gains]),
            grids.outcomes(
                "Rules", [replace(entry.study.sample.outcome, name=entry.name) for _, entry in gains]
            ),
        )
    risks = sorted((each for each in entries if each.risk.crits), key=lambda each: -size(each.risk))
    if risks and size(risks[0].risk) > 0:
        yield Exhibit(
            "Danger to the party",
            f"The chance that anyone is dropped from full health in one attack, over "
            f"{words.counted(attacks, 'attack')}.",
            charts.bars([(entry.name, told(entry.risk.crits), entry.risk) for entry in risks], 1),
            grids.side_by_side("Rules", ((entry.name, entry.risk) for entry in risks)),
        )
