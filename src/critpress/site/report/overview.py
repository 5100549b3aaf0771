"""Sets the systems side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.analysis.lethality.findings import Figure, Pair, Study
from critpress.analysis.lethality.versions import Version
from critpress.content.files import LOCAL
from critpress.site.report import charts, grids, sentences
from critpress.site.report.gaps import Gap, gap_notes
from critpress.site.report.inputs import target_numbers
from critpress.site.report.numbers import bare_text, change_text, full_text
from critpress.site.report.parts import Button, Dossier, Exhibit, ReportPart
from critpress.site.report.sections.attack import reach_chart, turn_opening
from critpress.site.report.turns import in_turns
from critpress.views.data import Grid
from critpress.words import say, say_html


@dataclass(frozen=True)
class StudiedVersion:
    system: str
    version: Version
    label: str  # the variants, then the options chosen
    address: str
    sample_inputs: str
    study: Study
    gaps: list[Gap]

    @property
    def name(self) -> str:
        return self.system if self.version.in_play else f"{self.system} · {self.label}"

    @property
    def notes(self) -> list[Markup]:
        """These notes are on the figures that compare it with others."""
        return gap_notes(self.name, self.gaps, *(("dealt", "taken") if self.study.fights else ("sample",)))

    @property
    def mean(self) -> Pair:
        return self.study.sample.outcome.mean

    @property
    def damage(self) -> Pair:
        """The mean is over the party and the foes, where there are any."""
        return self.study.fights.overall if self.study.fights else self.mean

    @property
    def risk(self) -> Pair:
        fights = self.study.fights
        return fights.all_foes.ever if fights and fights.all_foes else Pair()


def overview_lead(entries: Sequence[StudiedVersion], attacks: int) -> list[Markup]:
    played = [entry for entry in entries if entry.version.in_play]
    if len(played) == 1:
        return [
            sentences.damage_lead(played[0].study),
            *sentences.party_risk(played[0].study.fights, attacks),
            *sentences.marks_from_crits(played[0].study.sample),
        ]
    lead = []
    if ends := _ends(played, lambda entry: entry.damage.gain, change_text):
        most, least = (change_text(entry.damage.gain) for entry in ends)
        parts = {"first": ends[0].system, "most": most, "last": ends[1].system, "least": least}
        lead.append(
            say_html(
                "Crits add the most damage under <b>{first}</b> ({most}), "
                "and the least under <b>{last}</b> ({least}).",
                **parts,
            )
        )
    if ends := _ends(played, lambda entry: entry.risk.crits, bare_text):
        parts = {"first": ends[0].system, "last": ends[1].system, "chance": full_text(ends[1].risk.crits)}
        hardest = say_html("Of these systems, <b>{first}</b> is the hardest on the party.", **parts)
        gentlest = say_html("Under {last} it is {chance}", **parts)
        risk = sentences.party_risk(ends[0].study.fights, attacks)
        lead.append(Markup(" ").join([hardest, *risk, sentences.compared(gentlest, ends[1].risk)]))
    return lead or [
        say_html(
            "Here is how deadly this {count} system is.",
            "Here is how deadly each of these {count} systems is.",
            count=len(played),
        )
    ]


def party_table(entries: Sequence[StudiedVersion], attacks: int) -> tuple[Markup, Grid] | None:
    """The table, after its caption, measures each party member alike under each system."""
    columns = [(entry.system, entry.study.fights.members) for entry in entries if entry.study.fights]
    if not any(member.ever.crits for _, members in columns for member in members):
        return None
    rows: list[list[Pair | str]] = [
        [line[0].name, *(member.ever for member in line)]
        for line in zip(*(members for _, members in columns), strict=True)
    ]
    caption = say_html(
        "Each party member faces {count} attack by foes picked at random. The table gives the chance that "
        "it drops them from full health.",
        "Each party member faces {count} attacks by foes picked at random. The table gives the chance that "
        "one of those attacks drops them from full health.",
        count=attacks,
    )
    if in_turns():
        caption = sentences.drop_over_turns(attacks)
    return caption, grids.grid([say("Party member"), *(system for system, _ in columns)], rows)


def _ends(
    entries: Sequence[StudiedVersion],
    figure: Callable[[StudiedVersion], Figure | None],
    text: Callable[[Figure], str],
) -> list[StudiedVersion]:
    """The greatest and the least are given if every figure is known and those two print differently."""
    known = [(found, entry) for entry in entries if (found := figure(entry))]
    if len(known) < len(entries):
        return []
    most, least = (pick(known, key=lambda pair: pair[0].size) for pick in (max, min))
    return [most[1], least[1]] if text(most[0]) != text(least[0]) else []


def overview_sections(entries: Sequence[StudiedVersion], attacks: int) -> Iterator[ReportPart]:
    played = [entry for entry in entries if entry.version.in_play]
    last = max((hp for entry in played for hp, _ in entry.study.sample.reach), default=0)
    yield ReportPart(
        "systems",
        say("System by system"),
        dossiers=[_dossier(entry, _links(entry, entries), last) for entry in played],
    )
    if len(entries) > 1:
        title = say("Every variant, ranked") if len(entries) > len(played) else say("The systems, ranked")
        note = say_html(
            "Each is set beside its own rules with no crits, so their starting points can differ."
        )
        samples = [replace(each.study.sample.outcome, name=each.name) for each in entries]
        yield ReportPart(
            "ranked",
            title,
            [note],
            exhibits=list(_rankings(entries, attacks)),
            notes=list(_differing_notes(entries)),
            grid=grids.outcomes(say("Rules"), samples),
            grid_label=say("One turn") if in_turns() else say("The sample attack under each"),
        )


def _differing_notes(entries: Sequence[StudiedVersion]) -> Iterator[Markup]:
    """A variant gets a note of its own only where its system's does not hold for it."""
    played = {entry.system: entry.gaps for entry in entries if entry.version.in_play}
    for entry in entries:
        if entry.version.in_play or entry.gaps != played[entry.system]:
            yield from entry.notes


def _links(played: StudiedVersion, entries: Sequence[StudiedVersion]) -> list[Button]:
    return [
        Button(say("Full report") if entry is played else entry.label, LOCAL + entry.address, entry is played)
        for entry in entries
        if entry.version.edition.system.id == played.version.edition.system.id
    ]


def _dossier(entry: StudiedVersion, links: list[Button], last: int) -> Dossier:
    sample, edition = entry.study.sample, entry.version.edition
    summary = [sentences.damage_gain(entry.mean), *sentences.marks_from_crits(sample)]
    summary += gap_notes(entry.system, entry.gaps, "sample")
    if len(sample.reach) < 2:
        return Dossier(entry.system, "", summary, links=links)
    defense = "".join(target_numbers(edition, sample.defense, None))
    parts = {"in_brackets": entry.sample_inputs, "defense": defense}
    note = say("How often a sample attack{in_brackets} drops a target outright.", **parts)
    if in_turns():
        note = turn_opening(entry.sample_inputs, defense)
    elif defense:
        note = say(
            "How often a sample attack{in_brackets} against {defense} drops a target outright.", **parts
        )
    chart, grid = reach_chart(sample, edition.system, last)
    label = say("The numbers for {system}", system=entry.system)
    return Dossier(entry.system, "", summary, grid, label, chart, links, note)


def _rankings(entries: Sequence[StudiedVersion], attacks: int) -> Iterator[Exhibit]:
    gains = sorted(
        ((each.damage.gain, each) for each in entries if each.damage.gain), key=lambda pair: -pair[0].size
    )
    if gains:
        yield Exhibit(
            say("What crits add to damage"),
            say("The change in average damage, over every pairing of party member and foe, both ways.")
            if entries[0].study.fights
            else say("The change in average damage, over the sample attack."),
            charts.bars([(entry.name, change_text(gain), Pair(gain)) for gain, entry in gains]),
            grids.grid(
                [say("Rules"), say("Average damage"), say("Change")],
                [(entry.name, entry.damage, change_text(gain)) for gain, entry in gains],
            ),
        )
    risks = sorted((each for each in entries if each.risk.crits), key=lambda each: -each.risk.size)
    if risks and risks[0].risk.size > 0:
        yield Exhibit(
            say("Danger to the party"),
            sentences.drop_over_turns(attacks)
            if in_turns()
            else say(
                "The chance, over {count} attack, that it drops someone from full health.",
                "The chance, over {count} attacks, that any one of them drops someone from full health.",
                count=attacks,
            ),
            charts.bars([(entry.name, full_text(entry.risk.crits), entry.risk) for entry in risks], 1),
            grids.side_by_side(say("Rules"), ((entry.name, entry.risk) for entry in risks)),
        )
