"""Every page of the report: an overview, then one for each way to play each system."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from itertools import starmap

from markupsafe import Markup

from critpress.content import prose
from critpress.content.edition import Ruleset
from critpress.content.prose import LOCAL
from critpress.publish import addresses, cache
from critpress.publish.lethality import words
from critpress.publish.lethality.cast import Cast, read_cast
from critpress.publish.lethality.gaps import Role, find_gaps, gap_notes
from critpress.publish.lethality.overview import Entry, overview_lead, overview_sections, party_table
from critpress.publish.lethality.readings import MOST_READINGS, OVERVIEW, Reading, readings
from critpress.publish.lethality.sections.attack import attack_section
from critpress.publish.lethality.sections.claims import claims_section, rulings
from critpress.publish.lethality.sections.fights import fight_sections
from critpress.publish.lethality.sections.heat import heat_section
from critpress.publish.lethality.sections.method import NO_BASELINE, coverage, method_section
from critpress.publish.lethality.sections.weapons import weapons_section
from critpress.publish.lethality.study import studies
from critpress.publish.lethality.views import Link, ReportPage, Section
from critpress.publish.publisher import Publisher
from critpress.publish.views.data import Item

__all__ = ["ReportPage", "lethality_pages"]

# The figures in each section, so that it can say what they assume.
_ROLES: dict[str, tuple[Role, ...]] = {
    "one-attack": ("sample",),
    "foes-attack": ("taken",),
    "party-attacks": ("dealt",),
    "weapons": ("weapon",),
    "method": ("dealt", "taken"),
}


def report_key(publisher: Publisher) -> str:
    """The names of pages and tables count too, since a variant's text may link to them."""
    project = publisher.project
    names = [*project.pages, *map(addresses.of_ruleset, project.systems + project.tables)]
    return cache.digest(
        "lethality", publisher.templates.stamp, *map(publisher.rules_key, project.systems), *names
    )


def lethality_pages(publisher: Publisher, progress: Callable[[str, int, int], None]) -> list[ReportPage]:
    """A system with no damage and no claims has no page. A system's first page is the one in play."""
    if publisher.project.systems and (stored := cache.load(report_key(publisher))):
        return [replace(page, html=Markup(page.html)) for page in starmap(ReportPage, json.loads(stored))]
    problems = list(publisher.problems)
    pages = _worked_out(publisher, progress)
    if list(publisher.problems) == problems:  # or the next build would not repeat them
        cache.store(report_key(publisher), json.dumps([astuple(page) for page in pages]).encode())
    return pages


def _worked_out(publisher: Publisher, progress: Callable[[str, int, int], None]) -> list[ReportPage]:
    project = publisher.project
    cast = read_cast(project, publisher.problems)
    pages: list[ReportPage] = []
    entries: list[Entry] = []
    for done, ruleset in enumerate(project.systems):
        progress("Working out lethality", done, len(project.systems))
        with publisher.problems.at(ruleset.edition().system.place):
            own = _entries(publisher, ruleset, cast)
            pages += _system_pages(publisher, ruleset, own, cast)
            entries += own
    return [_overview(publisher, entries, pages, cast), *pages] if pages else []


def _entries(publisher: Publisher, ruleset: Ruleset, cast: Cast) -> list[Entry]:
    """The readings whose damage can be worked out, if the one in play is among them."""
    every = readings(publisher, ruleset)
    if not (every and every[0].edition.system.deals_damage):
        return []
    if len(every) > MOST_READINGS:
        message = (
            f"the lethality report covers only the first {MOST_READINGS} variants and choices of a system"
        )
        publisher.problems.warn(every[MOST_READINGS].edition.system.place, message)
    kept = every[:MOST_READINGS]
    entries = [
        Entry(prose.plain(ruleset.title), reading, study, find_gaps(publisher, reading.edition, cast))
        for reading, study in zip(kept, studies(publisher, ruleset, kept, cast), strict=True)
    ]
    return [entry for entry in entries if entry.mean.crits] if entries[0].mean.crits else []


def _system_pages(
    publisher: Publisher, ruleset: Ruleset, entries: Sequence[Entry], cast: Cast
) -> Iterator[ReportPage]:
    project = publisher.project
    claims = rulings(publisher, ruleset) if ruleset.id in publisher.sound else []
    links = [
        Link("Read the rules", LOCAL + addresses.of_ruleset(ruleset)),
        Link("Compare the systems", LOCAL + OVERVIEW),
    ]
    if claims and not entries:
        lead = [
            words.said("These rules deal no damage that can be counted, but their claims can be checked.")
        ]
        html = _render(publisher, lead, list(claims_section([claim for _, claim in claims])), links=links)
        address = readings(publisher, ruleset)[0].address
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
            publisher,
            lead,
            sections,
            links=links,
            versions=[
                Link(each.reading.label, LOCAL + each.reading.address, each is entry)
                for each in entries
                if len(entries) > 1
            ],
            variants=list(_variant_notes(publisher, entry.reading)),
            party=party_table([entry], cast.attacks),
            notes=[*entry.notes, *coverage(cast, project), *([] if study.has_baseline else [NO_BASELINE])],
        )
        yield ReportPage(entry.reading.address, title, ruleset.id, lead[0].striptags(), html)


def _variant_notes(publisher: Publisher, reading: Reading) -> Iterator[Item]:
    for variant in reading.edition.variants:
        yield Item("variant", publisher.inline(variant.title), publisher.inline(variant.text), variant.ours)
    for name, option in reading.choices.items():
        chosen = publisher.inline(reading.edition.system.inputs[name].words[option] or option)
        yield Item("variant", Markup("The choice on this page"), chosen)


def _overview(
    publisher: Publisher, entries: Sequence[Entry], pages: Sequence[ReportPage], cast: Cast
) -> ReportPage:
    measured = {entry.reading.address for entry in entries}
    links = [Link(page.title, LOCAL + page.address) for page in pages if page.address not in measured]
    lead, sections = [words.said("No system here deals damage that can be counted.")], []
    if entries:
        lead = overview_lead(entries, cast.attacks)
        method = method_section([entry.study for entry in entries], cast, publisher.project)
        sections = [*overview_sections(entries, cast.attacks, publisher.project.settings.armor_class), method]
    played = [entry for entry in entries if entry.reading.in_play]
    notes = [*(note for entry in played for note in entry.notes), *coverage(cast, publisher.project)]
    html = _render(
        publisher, lead, sections, links=links, party=party_table(played, cast.attacks), notes=notes
    )
    return ReportPage(OVERVIEW, "Lethality", "", lead[0].striptags(), html)


def _render(
    publisher: Publisher, lead: Sequence[Markup], sections: Sequence[Section], **more: object
) -> Markup:
    data: dict[str, object] = {"versions": [], "variants": [], "party": None, "notes": [], **more}
    return Markup(publisher.templates.render("site/lethality.html", lead=lead, sections=sections, **data))
