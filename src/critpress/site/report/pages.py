"""The report has an overview, and a page for each system."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.analysis.lethality.findings import Sample
from critpress.analysis.lethality.roster import Roster, read_roster
from critpress.analysis.lethality.study import Study, study
from critpress.analysis.versions import MOST_VERSIONS, versions
from critpress.content import prose
from critpress.content.edition import Ruleset
from critpress.content.files import LOCAL
from critpress.content.project import Project
from critpress.site.model import SitePage
from critpress.site.report.gaps import fight_gaps, sample_gaps, weapon_gaps
from critpress.site.report.inputs import attack_inputs, attackers
from critpress.site.report.parts import Button, Exhibit, Method, ReportPart
from critpress.site.report.sections.attack import attack_section, damage_sentence, damage_side_by_side
from critpress.site.report.sections.claims import checked_claims, claims_section
from critpress.site.report.sections.fights import Contender, in_full, side_by_side
from critpress.site.report.sections.heat import heat_section
from critpress.site.report.sections.weapons import weapons_section
from critpress.views import addresses
from critpress.views.fights import danger, far_deadlier, fight_sentence, risk_of_defeat, version_label
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import number, say, say_html
from critpress.work import Work

OVERVIEW = "lethality/index.html"


@dataclass(frozen=True)
class _Entry:
    title: str
    study: Study
    variants: list[str]  # a label for each version, which is empty for the one in play
    gaps: list[Markup]  # on the numbers that its leading figures assume or do not use
    notes: list[Markup]

    def contenders(self, encounter: int) -> list[Contender]:
        found = zip(self.variants, self.study.fights[encounter] if self.study.fights else (), strict=False)
        return [Contender(self.title, variant, forecast) for variant, forecast in found if forecast.crits]

    @property
    def samples(self) -> list[tuple[str, Sample]]:
        every = zip(self.variants, self.study.samples, strict=True)
        return [(_full_name(self.title, variant), each) for variant, each in every if each.outcome.mean.crits]


def _full_name(title: str, variant: str) -> str:
    return f"{title} · {variant}" if variant else title


def lethality_pages(renderer: Renderer, templates: Templates, work: Work) -> dict[str, list[SitePage]]:
    """Pages go by their system's id. The overview has the empty id."""
    project = renderer.project
    roster = read_roster(project, renderer.problems, work)
    pages: dict[str, SitePage] = {}
    entries: list[_Entry] = []
    for done, ruleset in enumerate(project.systems):
        work.progress("Working out lethality", done, len(project.systems))
        with renderer.problems.at(ruleset.edition().system.place):
            entry = _entry(renderer, ruleset, roster, work)
            entries += [entry] if entry else []
            if page := _system_page(renderer, templates, ruleset, entry, roster):
                pages[ruleset.id] = page
    if not pages:
        return {}
    links = [Button(page.title, LOCAL + page.address) for page in pages.values()]
    overview = _overview(project, templates, entries, links, roster)
    return {"": [overview], **{name: [replace(page, parent=overview.link)] for name, page in pages.items()}}


def _entry(renderer: Renderer, ruleset: Ruleset, roster: Roster, work: Work) -> _Entry | None:
    editions, title = renderer.editions(ruleset), prose.plain(ruleset.title)
    if (found := study(editions, roster, work)) is None:
        return None
    for version in versions(editions)[MOST_VERSIONS:][:1]:
        message = (
            f"the lethality report covers only the first {MOST_VERSIONS} variants and choices of a system"
        )
        renderer.problems.warn(version.edition.system.place, message)
    for place, message in found.faults.items():
        renderer.problems.warn(place if place.file else editions[0].system.place, message)
    variants = ["" if each.in_play else version_label(each) for each in found.versions]
    gaps = [
        fight_gaps(renderer, each.edition, roster.encounters)
        if found.fights
        else sample_gaps(renderer, each.edition, roster.sample)
        for each in found.versions
    ]
    of_gaps, notes = gaps[0].notes(title), []
    for variant, own in zip(variants, gaps, strict=True):
        of_gaps += own.beyond(gaps[0]).notes(_full_name(title, variant))
    if roster.encounters and not found.fights:
        notes.append(
            say_html("<b>{system}</b> has no health to lose, so it cannot have fights.", system=title)
        )
    return _Entry(title, found, variants, of_gaps, notes) if found.samples[0].outcome.mean.crits else None


def _lead(entries: Sequence[_Entry], roster: Roster) -> tuple[Markup, Exhibit]:
    """Of the rules in play, it is about those likeliest to defeat the party, or else whose crits do most."""

    def weight(contender: Contender) -> tuple[float, float]:
        found = danger(contender.forecast)
        effect = abs(found.crits.value - found.plain.value) if found.plain and found.change else 0
        return risk_of_defeat(contender.forecast), effect

    contenders = [each for entry in entries for each in entry.contenders(0)]
    if played := [each for each in contenders if not each.variant]:
        first, chosen = roster.encounters[0], max(played, key=weight)
        named = [
            (each.name, each.forecast, encounter)
            for at, encounter in enumerate(roster.encounters)
            for entry in entries
            for each in entry.contenders(at)
            if at and encounter.name
        ]
        sentences = fight_sentence(chosen.name, chosen.forecast, first), far_deadlier(chosen.forecast, named)
        return Markup(" ").join(filter(None, sentences)), side_by_side(first, contenders, roster.campaign)
    samples = [each for entry in entries for each in entry.samples]
    return damage_sentence(samples[0][0], samples[0][1].outcome.mean), damage_side_by_side(samples)


def _fights_section(title: str, exhibits: list[Exhibit]) -> list[ReportPart]:
    return [ReportPart("fights", title, exhibits=exhibits)] if exhibits else []


def _method(project: Project, entries: Sequence[_Entry], roster: Roster) -> ReportPart:
    method = Method(
        fights=number(roster.fights) if any(entry.study.fights for entry in entries) else "",
        is_chosen=not project.encounters,
        has_baseline=any(sample.has_baseline for entry in entries for sample in entry.study.samples),
        has_faults=any(entry.study.faults for entry in entries),
        missing=[f"content/{kind}.yaml" for kind in ("party", "foes") if not getattr(project, kind)],
    )
    return ReportPart("method", say("How this is counted"), method=method)


def _system_page(
    renderer: Renderer, templates: Templates, ruleset: Ruleset, entry: _Entry | None, roster: Roster
) -> SitePage | None:
    project, title = renderer.project, prose.plain(ruleset.title)
    claims = claims_section(checked_claims(renderer, ruleset) if ruleset.id in renderer.sound else [])
    # A system named index must leave the overview its address.
    address = f"lethality/{ruleset.id}.html".replace(OVERVIEW, "lethality/index/as-written.html")
    links = [
        Button(say("Read the rules"), LOCAL + addresses.of_ruleset(ruleset)),
        Button(say("Compare the systems"), LOCAL + OVERVIEW),
    ]
    if entry is None:
        lead = say_html("These rules deal no damage that can be counted, but their claims can be checked.")
        title = say("Claims about {system}", system=title)
        return _page(templates, address, title, lead, claims, links) if claims else None
    found, (lead, chart) = entry.study, _lead([entry], roster)
    version, sample, edition = found.versions[0], found.samples[0], found.versions[0].edition
    fought = zip(roster.encounters, found.fights, strict=False)
    fights = [in_full(encounter, first, roster.campaign) for encounter, (first, *_) in fought if first.crits]
    attack = attack_section(sample, edition, attack_inputs(version, roster.sample), roster.attacks)
    method, weapons = _method(project, [entry], roster), list(weapons_section(found.arms))
    if found.fights:
        attack.notes.extend(sample_gaps(renderer, edition, roster.sample).notes(title))
        attack.exhibits.extend([damage_side_by_side(entry.samples)] if len(entry.samples) > 1 else [])
        method = replace(
            method, grid=attackers(version, roster.encounters), grid_label=say("What each attacker uses")
        )
    for part in weapons:
        part.notes.extend(weapon_gaps(renderer, edition, roster.sample, roster.weapons).notes(title))
        if (some := len(roster.weapons)) < (count := len(project.weapons)):
            part.notes.append(
                say_html(
                    "This report covers {some} of the {count} weapon.",
                    "This report covers {some} of the {count} weapons.",
                    some=some,
                    count=count,
                )
            )
    sections = [
        *_fights_section(say("Whole fights"), fights),
        attack,
        *heat_section(sample.heat, edition),
        *weapons,
        *claims,
        method,
    ]
    title = say("How deadly is {system}?", system=title)
    notes = [*entry.gaps, *entry.notes]
    return _page(templates, address, title, lead, sections, links, chart, notes, sample.has_baseline)


def _overview(
    project: Project, templates: Templates, entries: Sequence[_Entry], links: list[Button], roster: Roster
) -> SitePage:
    if not entries:
        lead = say_html("No system here deals damage that can be counted.")
        return _page(templates, OVERVIEW, say("Lethality"), lead, [], links)
    others = [
        side_by_side(encounter, contenders, roster.campaign)
        for at, encounter in enumerate(roster.encounters)
        if at and (contenders := [each for entry in entries for each in entry.contenders(at)])
    ]
    sections = [*_fights_section(say("Other fights"), others), _method(project, entries, roster)]
    (lead, chart), notes = _lead(entries, roster), [note for entry in entries for note in entry.notes]
    gaps = [note for entry in entries for note in entry.gaps]
    return _page(templates, OVERVIEW, say("Lethality"), lead, sections, links, chart, notes, gaps=gaps)


def _page(
    templates: Templates,
    address: str,
    title: str,
    lead: Markup,
    sections: Sequence[ReportPart],
    links: Sequence[Button],
    chart: Exhibit | None = None,
    notes: Sequence[Markup] = (),
    has_baseline: bool = True,
    gaps: Sequence[Markup] = (),  # notes that are folded away
) -> SitePage:
    data = {
        "sections": sections,
        "links": links,
        "chart": chart,
        "notes": notes,
        "gaps": gaps,
        "has_baseline": has_baseline,
    }
    html = Markup(templates.render("site/lethality.html", lead=lead, **data))
    return SitePage(address, "report.html", title, blurb=lead.striptags(), data={"report": html})
