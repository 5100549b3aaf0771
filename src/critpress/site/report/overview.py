"""The systems side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.analysis.lethality.findings import Figure, Pair, Study
from critpress.analysis.lethality.readings import Reading
from critpress.content.files import LOCAL
from critpress.content.schema.settings import ArmorClassSpec
from critpress.site.report import charts, grids, words
from critpress.site.report.gaps import Gap, gap_notes
from critpress.site.report.sections.attack import REACH_AXIS, sample_inputs
from critpress.site.report.views import Card, Exhibit, Link, Section
from critpress.site.report.words import said, told
from critpress.views.data import Grid


@dataclass(frozen=True)
class Entry:
    """One reading of a system, with its findings."""

    system: str
    reading: Reading
    study: Study
    gaps: list[Gap]

    @property
    def name(self) -> str:
        return self.system if self.reading.in_play else f"{self.system} · {self.reading.label}"

    @property
    def notes(self) -> list[Markup]:
        """On the figures that compare it with others."""
        return gap_notes(self.name, self.gaps, *(("dealt", "taken") if self.study.fights else ("sample",)))

    @property
    def mean(self) -> Pair:
        return self.study.sample.outcome.mean

    @property
    def damage(self) -> Pair:
        """Over the party and the foes, where there are any."""
        return self.study.fights.overall if self.study.fights else self.mean

    @property
    def risk(self) -> Pair:
        fights = self.study.fights
        return fights.all_foes.ever if fights and fights.all_foes else Pair()


def overview_lead(entries: Sequence[Entry], attacks: int) -> list[Markup]:
    played = [entry for entry in entries if entry.reading.in_play]
    if len(played) == 1:
        return [words.damage_lead(played[0].study), *words.party_risk(played[0].study.fights, attacks)]
    lead = []
    if ends := _ends(played, lambda entry: entry.damage.gain):
        most, least = ((entry.system, words.signed(entry.damage.gain)) for entry in ends)
        template = "Crits add the most damage under <b>{}</b> ({}), and the least under <b>{}</b> ({})."
        lead.append(said(template, *most, *least))
    if ends := _ends(played, lambda entry: entry.risk.crits):
        fights = ends[0].study.fights
        assert fights and fights.all_foes
        gentlest = said(
            "Under {} it is {}{}.", ends[1].system, told(ends[1].risk.crits), words.besides(ends[1].risk)
        )
        template = "Of these systems, <b>{}</b> is the hardest on the party. {} {}"
        lead.append(said(template, ends[0].system, words.anyone(fights.all_foes, attacks), gentlest))
    return lead or [said("Here is how deadly each of these {} systems is.", len(played))]


def party_table(entries: Sequence[Entry], attacks: int) -> tuple[Markup, Grid] | None:
    """Each party member under each system, on one measure, after the words that explain it."""
    columns = [(entry.system, entry.study.fights.members) for entry in entries if entry.study.fights]
    if not any(member.ever.crits for _, members in columns for member in members):
        return None
    rows: list[list[Pair | str]] = [
        [line[0].name, *(member.ever for member in line)]
        for line in zip(*(members for _, members in columns), strict=True)
    ]
    caption = said(
        "Each party member faces {} by foes picked at random. The table gives the chance that one of those "
        "attacks drops them from full health.",
        words.counted(attacks, "attack"),
    )
    return caption, grids.grid(["Party member", *(system for system, _ in columns)], rows)


def _ends(entries: Sequence[Entry], figure: Callable[[Entry], Figure | None]) -> list[Entry]:
    """The greatest and the least, if every figure is known and those two read differently."""
    known = [(found, entry) for entry in entries if (found := figure(entry))]
    if len(known) < len(entries):
        return []
    most, least = (pick(known, key=lambda pair: pair[0].size) for pick in (max, min))
    return [most[1], least[1]] if most[0].text != least[0].text else []


def overview_sections(
    entries: Sequence[Entry], attacks: int, armor_class: ArmorClassSpec
) -> Iterator[Section]:
    played = [entry for entry in entries if entry.reading.in_play]
    last = max((hp for entry in played for hp, _ in entry.study.sample.reach), default=0)
    yield Section(
        "systems",
        "System by system",
        cards=[_card(entry, _links(entry, entries), last, armor_class) for entry in played],
    )
    if len(entries) > 1:
        yield Section(
            "ranked",
            "Every variant, ranked" if len(entries) > len(played) else "The systems, ranked",
            [said("Each is set beside its own rules with no crits, so their starting points can differ.")],
            exhibits=list(_rankings(entries, attacks)),
            notes=list(_differing_notes(entries)),
            grid=grids.outcomes(
                "Rules", [replace(each.study.sample.outcome, name=each.name) for each in entries]
            ),
            grid_label="The sample attack under each",
        )


def _differing_notes(entries: Sequence[Entry]) -> Iterator[Markup]:
    """A variant gets a note of its own only where its system's does not hold for it."""
    played = {entry.system: entry.gaps for entry in entries if entry.reading.in_play}
    for entry in entries:
        if entry.reading.in_play or entry.gaps != played[entry.system]:
            yield from entry.notes


def _links(played: Entry, entries: Sequence[Entry]) -> list[Link]:
    return [
        Link(
            "Full report" if entry is played else entry.reading.label,
            LOCAL + entry.reading.address,
            entry is played,
        )
        for entry in entries
        if entry.reading.edition.system.id == played.reading.edition.system.id
    ]


def _card(entry: Entry, links: list[Link], last: int, armor_class: ArmorClassSpec) -> Card:
    sample = entry.study.sample
    told_of = [words.damage_gain(entry.mean), *gap_notes(entry.system, entry.gaps, "sample")]
    card = Card(entry.system, "", told_of, links=links)
    if len(sample.reach) < 2:
        return card
    inputs = sample_inputs(replace(sample, hp=None), armor_class)
    return replace(
        card,
        note=f"How often a sample attack{inputs} drops a target outright.",
        chart=charts.lines(sample.reach, REACH_AXIS, last),
        grid=grids.side_by_side("Hit points", ((str(hp), pair) for hp, pair in sample.reach)),
        grid_label=f"The numbers for {entry.system}",
    )


def _rankings(entries: Sequence[Entry], attacks: int) -> Iterator[Exhibit]:
    gains = sorted(
        ((each.damage.gain, each) for each in entries if each.damage.gain), key=lambda pair: -pair[0].size
    )
    if gains:
        whose = (
            "every pairing of party member and foe, both ways"
            if entries[0].study.fights
            else "the sample attack"
        )
        yield Exhibit(
            "What crits add to damage",
            f"The change in average damage, over {whose}.",
            charts.bars([(entry.name, words.signed(gain), Pair(gain)) for gain, entry in gains]),
            grids.grid(
                ["Rules", "Average damage", "Change"],
                [(entry.name, entry.damage, words.signed(gain)) for gain, entry in gains],
            ),
        )
    risks = sorted((each for each in entries if each.risk.crits), key=lambda each: -each.risk.size)
    if risks and risks[0].risk.size > 0:
        over = words.counted(attacks, "attack")
        yield Exhibit(
            "Danger to the party",
            f"The chance, over {over}, that any one of them drops someone from full health.",
            charts.bars([(entry.name, told(entry.risk.crits), entry.risk) for entry in risks], 1),
            grids.side_by_side("Rules", ((entry.name, entry.risk) for entry in risks)),
        )
