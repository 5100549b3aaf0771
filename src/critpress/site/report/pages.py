"""Every page of the report: an overview, then one for each way to play each system."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.analysis.lethality.cast import Cast, read_cast
from critpress.analysis.lethality.readings import MOST_READINGS, OVERVIEW, Reading, readings
from critpress.analysis.lethality.study import study as study_of
from critpress.content import prose
from critpress.content.edition import Ruleset
from critpress.content.files import LOCAL
from critpress.site.report import words
from critpress.site.report.gaps import Role, find_gaps, gap_notes
from critpress.site.report.overview import Entry, overview_lead, overview_sections, party_table
from critpress.site.report.sections.attack import attack_section
from critpress.site.report.sections.claims import claims_section, rulings
from critpress.site.report.sections.fights import fight_sections
from critpress.site.report.sections.heat import heat_section
from critpress.site.report.sections.method import NO_BASELINE, coverage, method_section
from critpress.site.report.sections.weapons import weapons_section
from critpress.site.report.views import Link, ReportPage, Section
from critpress.views import addresses
from critpress.views.data import Item
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.work import Work

__all__ = ["ReportPage", "lethality_pages"]

# The figures in each section, so that it can say what they assume.
_ROLES: dict[str, tuple[Role, ...]] = {
    "one-attack": ("sample",),
    "foes-attack": ("taken",),
    "party-attacks": ("dealt",),
    "weapons": ("weapon",),
    "method": ("dealt", "taken"),
}


def lethality_pages(renderer: Renderer, templates: Templates, work: Work) -> list[ReportPage]:
    """A system with no damage and no claims has no page. A system's first page is the one in play."""
    project = renderer.project
    cast = read_cast(project, renderer.problems)
    pages: list[ReportPage] = []
    entries: list[Entry] = []
    for done, ruleset in enumerate(project.systems):
        work.progress("Working out lethality", done, len(project.systems))
        with renderer.problems.at(ruleset.edition().system.place):
            own = _entries(renderer, ruleset, cast, work)
            pages += _system_pages(renderer, templates, ruleset, own, cast)
            entries += own
    return [_overview(renderer, templates, entries, pages, cast), *pages] if pages else []


def _entries(renderer: Renderer, ruleset: Ruleset, cast: Cast, work: Work) -> list[Entry]:
    """The readings whose damage can be worked out, if the one in play is among them."""
    every = readings(ruleset, renderer.editions(ruleset))
    if not (every and every[0].edition.system.deals_damage):
        return []
    if len(every) > MOST_READINGS:
        message = (
            f"the lethality report covers only the first {MOST_READINGS} variants and choices of a system"
        )
        renderer.problems.warn(every[MOST_READINGS].edition.system.place, message)
    kept = every[:MOST_READINGS]
    found = [work.result(study_of, reading, cast) for reading in kept]
    # Variants share most of their rules, so one warning stands for all at the same place.
    for place, message in dict(fault for study in reversed(found) for fault in study.faults).items():
        renderer.problems.warn(place, message)
    entries = [
        Entry(prose.plain(ruleset.title), reading, study, find_gaps(renderer, reading.edition, cast))
        for reading, study in zip(kept, found, strict=True)
    ]
    return [entry for entry in entries if entry.mean.crits] if entries[0].mean.crits else []


def _system_pages(
    renderer: Renderer, templates: Templates, ruleset: Ruleset, entries: Sequence[Entry], cast: Cast
) -> Iterator[ReportPage]:
    project = renderer.project
    claims = rulings(renderer, ruleset) if ruleset.id in renderer.sound else []
    links = [
        Link("Read the rules", LOCAL + addresses.of_ruleset(ruleset)),
        Link("Compare the systems", LOCAL + OVERVIEW),
    ]
    if claims and not entries:
        lead = [
            words.said("These rules deal no damage that can be counted, but their claims can be checked.")
        ]
        html = _render(templates, lead, list(claims_section([claim for _, claim in claims])), links=links)
        address = readings(ruleset, renderer.editions(ruleset))[0].address
        yield ReportPage(
            address, f"Claims about {prose.plain(ruleset.title)}", ruleset.id, lead[0].striptags(), html
        )
    for entry in entries:
        study, edition = entry.study, entry.reading.edition
        lead = [words.damage_lead(study), *words.party_risk(study.fights, cast.attacks)]
        sections = [
            attack_section(study.sample, project.settings.armor_class),
            *fight_sections(study.fights, cast.attacks, project.settings.armor_class),
            *heat_section(study.sample.heat, project.settings.armor_class),
            *weapons_section(study.arms),
            *claims_section([claim for about, claim in claims if entry.reading.in_play or about is edition]),
            method_section([study], cast, project, study.fights),
        ]
        for section in sections:
            section.notes.extend(gap_notes(entry.name, entry.gaps, *_ROLES.get(section.id, ())))
        variant = "" if entry.reading.in_play else f" ({entry.reading.label})"
        title = f"How deadly is {entry.system}{variant}?"
        html = _render(
            templates,
            lead,
            sections,
            links=links,
            versions=[
                Link(each.reading.label, LOCAL + each.reading.address, each is entry)
                for each in entries
                if len(entries) > 1
            ],
            variants=list(_variant_notes(renderer, entry.reading)),
            party=party_table([entry], cast.attacks),
            notes=[*entry.notes, *coverage(cast, project), *([] if study.has_baseline else [NO_BASELINE])],
        )
        yield ReportPage(entry.reading.address, title, ruleset.id, lead[0].striptags(), html)


def _variant_notes(renderer: Renderer, reading: Reading) -> Iterator[Item]:
    for variant in reading.edition.variants:
        yield Item("variant", renderer.inline(variant.title), renderer.inline(variant.text), variant.ours)
    for name, option in reading.choices.items():
        chosen = renderer.inline(reading.edition.system.inputs[name].words[option] or option)
        yield Item("variant", Markup("The choice on this page"), chosen)


def _overview(
    renderer: Renderer,
    templates: Templates,
    entries: Sequence[Entry],
    pages: Sequence[ReportPage],
    cast: Cast,
) -> ReportPage:
    measured = {entry.reading.address for entry in entries}
    links = [Link(page.title, LOCAL + page.address) for page in pages if page.address not in measured]
    lead, sections = [words.said("No system here deals damage that can be counted.")], []
    if entries:
        lead = overview_lead(entries, cast.attacks)
        method = method_section([entry.study for entry in entries], cast, renderer.project)
        sections = [*overview_sections(entries, cast.attacks, renderer.project.settings.armor_class), method]
    played = [entry for entry in entries if entry.reading.in_play]
    notes = [*(note for entry in played for note in entry.notes), *coverage(cast, renderer.project)]
    html = _render(
        templates, lead, sections, links=links, party=party_table(played, cast.attacks), notes=notes
    )
    return ReportPage(OVERVIEW, "Lethality", "", lead[0].striptags(), html)


def _render(
    templates: Templates, lead: Sequence[Markup], sections: Sequence[Section], **more: object
) -> Markup:
    data: dict[str, object] = {"versions": [], "variants": [], "party": None, "notes": [], **more}
    return Markup(templates.render("site/lethality.html", lead=lead, sections=sections, **data))
