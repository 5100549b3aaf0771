"""The report has an overview, then a page for each version of each system."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.analysis.lethality.roster import Roster, read_roster
from critpress.analysis.lethality.study import study as study_of
from critpress.analysis.lethality.versions import MOST_VERSIONS, Version, versions
from critpress.content import prose
from critpress.content.edition import Ruleset
from critpress.content.files import LOCAL, slug
from critpress.content.project import Project
from critpress.site.model import SitePage
from critpress.site.report import sentences
from critpress.site.report.gaps import Bearing, find_gaps, gap_notes
from critpress.site.report.inputs import attack_inputs
from critpress.site.report.overview import StudiedVersion, overview_lead, overview_sections, party_table
from critpress.site.report.parts import Button
from critpress.site.report.sections.attack import attack_section
from critpress.site.report.sections.claims import checked_claims, claims_section
from critpress.site.report.sections.fights import fight_sections
from critpress.site.report.sections.heat import heat_section
from critpress.site.report.sections.method import attackers, cut_short, method_section
from critpress.site.report.sections.weapons import weapons_section
from critpress.site.report.turns import worded_for
from critpress.views import addresses
from critpress.views.data import Item
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import say, say_html
from critpress.work import Work

OVERVIEW = "lethality/index.html"

# Each part says what its own figures assume.
_BEARINGS: dict[str, tuple[Bearing, ...]] = {
    "one-attack": ("sample",),
    "foes-attack": ("taken",),
    "party-attacks": ("dealt",),
    "weapons": ("weapon",),
    "method": ("dealt", "taken"),
}


def lethality_pages(renderer: Renderer, templates: Templates, work: Work) -> dict[str, list[SitePage]]:
    """Pages go by their system's id, with the one in play first. The overview has the empty id."""
    project = renderer.project
    roster = read_roster(project, renderer.problems)
    pages: dict[str, list[SitePage]] = {}
    entries: list[StudiedVersion] = []
    for done, ruleset in enumerate(project.systems):
        work.progress("Working out lethality", done, len(project.systems))
        with renderer.problems.at(ruleset.edition().system.place):
            own = _entries(renderer, ruleset, roster, work)
            with worded_for(entry.version for entry in own):
                pages[ruleset.id] = list(_system_pages(renderer, templates, ruleset, own, roster))
            entries += own
    if not (every := [page for some in pages.values() for page in some]):
        return {}
    with worded_for(entry.version for entry in entries):
        overview = _overview(project, templates, entries, every, roster)
    below = {name: [replace(page, parent=overview.link) for page in some] for name, some in pages.items()}
    return {"": [overview], **below}


def _entries(renderer: Renderer, ruleset: Ruleset, roster: Roster, work: Work) -> list[StudiedVersion]:
    """A version is kept if its damage can be worked out, and so can that of the one in play."""
    every = versions(renderer.editions(ruleset))
    if not (every and every[0].edition.system.deals_damage):
        return []
    if len(every) > MOST_VERSIONS:
        message = (
            f"the lethality report covers only the first {MOST_VERSIONS} variants and choices of a system"
        )
        renderer.problems.warn(every[MOST_VERSIONS].edition.system.place, message)
    kept = every[:MOST_VERSIONS]
    found = [work.result(study_of, version, roster) for version in kept]
    # Variants share most of their rules, so one warning stands for all at the same place.
    for place, message in dict(fault for study in reversed(found) for fault in study.faults).items():
        renderer.problems.warn(place, message)
    entries: list[StudiedVersion] = []
    for version, study in zip(kept, found, strict=True):
        variants = version.edition.system.variants or ["as-written"]
        name = slug(" ".join([*variants, *version.choices.values()]))
        while (address := _address(ruleset, name, version.in_play)) in (each.address for each in entries):
            name += "-2"
        inputs, gaps = attack_inputs(version, roster.sample), find_gaps(renderer, version.edition, roster)
        title, inputs = prose.plain(ruleset.title), inputs and f" ({inputs})"
        entries.append(StudiedVersion(title, version, _label(version), address, inputs, study, gaps))
    return [entry for entry in entries if entry.mean.crits] if entries[0].mean.crits else []


def _address(ruleset: Ruleset, name: str = "as-written", in_play: bool = True) -> str:
    """The page in play needs no name, unless it would take the overview's address."""
    if (address := f"lethality/{ruleset.id}.html") != OVERVIEW and in_play:
        return address
    return f"lethality/{ruleset.id}/{name}.html"


def _label(version: Version) -> str:
    titles = [(prose.plain(each.title), each.ours) for each in version.edition.variants]
    names = [say("{title} (ours)", title=title) if ours else title for title, ours in titles]
    title = " + ".join(names) or say("As written")
    return f"{title}: {', '.join(version.choices.values())}" if version.choices else title


def _system_pages(
    renderer: Renderer,
    templates: Templates,
    ruleset: Ruleset,
    entries: Sequence[StudiedVersion],
    roster: Roster,
) -> Iterator[SitePage]:
    project = renderer.project
    claims = checked_claims(renderer, ruleset) if ruleset.id in renderer.sound else []
    links = [
        Button(say("Read the rules"), LOCAL + addresses.of_ruleset(ruleset)),
        Button(say("Compare the systems"), LOCAL + OVERVIEW),
    ]
    if claims and not entries:
        lead = [say_html("These rules deal no damage that can be counted, but their claims can be checked.")]
        title = say("Claims about {system}", system=prose.plain(ruleset.title))
        sections = claims_section([claim for _, claim in claims])
        yield _page(templates, _address(ruleset), title, lead, sections=sections, links=links)
    for entry in entries:
        study, edition = entry.study, entry.version.edition
        armed = attackers(entry.version, roster) if study.fights else None
        lead = [sentences.damage_lead(study), *sentences.party_risk(study.fights, roster.attacks)]
        lead += sentences.marks_from_crits(study.sample)
        sections = [
            attack_section(study.sample, edition, entry.sample_inputs),
            *fight_sections(study.fights, roster.attacks, edition),
            *heat_section(study.sample.heat, edition),
            *weapons_section(study.arms),
            *claims_section([claim for about, claim in claims if entry.version.in_play or about is edition]),
            method_section([(entry.version, study)], project, armed),
        ]
        for section in sections:
            section.notes.extend(gap_notes(entry.name, entry.gaps, *_BEARINGS.get(section.id, ())))
        variant = "" if entry.version.in_play else f" ({entry.label})"
        others = [Button(each.label, LOCAL + each.address, each is entry) for each in entries]
        yield _page(
            templates,
            entry.address,
            say("How deadly is {system}?", system=entry.system + variant),
            lead,
            sections=sections,
            links=links,
            versions=others if len(others) > 1 else [],
            variants=list(_variant_notes(renderer, entry.version)),
            party=party_table([entry], roster.attacks),
            notes=entry.notes,
            cut=cut_short(roster, project),
            has_baseline=study.has_baseline,
        )


def _variant_notes(renderer: Renderer, version: Version) -> Iterator[Item]:
    for variant in version.edition.variants:
        yield Item("variant", renderer.inline(variant.title), renderer.inline(variant.text), variant.ours)
    for name, option in version.choices.items():
        chosen = renderer.inline(version.edition.system.inputs[name].words[option] or option)
        yield Item("variant", say_html("The choice on this page"), chosen)


def _overview(
    project: Project,
    templates: Templates,
    entries: Sequence[StudiedVersion],
    pages: Sequence[SitePage],
    roster: Roster,
) -> SitePage:
    measured = {entry.address for entry in entries}
    links = [Button(page.title, LOCAL + page.address) for page in pages if page.address not in measured]
    lead, sections = [say_html("No system here deals damage that can be counted.")], []
    if entries:
        lead = overview_lead(entries, roster.attacks)
        method = method_section([(entry.version, entry.study) for entry in entries], project, None)
        sections = [*overview_sections(entries, roster.attacks), method]
    played = [entry for entry in entries if entry.version.in_play]
    notes, party = [note for entry in played for note in entry.notes], party_table(played, roster.attacks)
    data = {"links": links, "party": party, "notes": notes, "cut": cut_short(roster, project)}
    return _page(templates, OVERVIEW, say("Lethality"), lead, sections=sections, **data)


def _page(templates: Templates, address: str, title: str, lead: list[Markup], **data: object) -> SitePage:
    data = {
        "versions": [],
        "variants": [],
        "party": None,
        "notes": [],
        "cut": [],
        "has_baseline": True,
    } | data
    html = Markup(templates.render("site/lethality.html", lead=lead, **data))
    return SitePage(address, "report.html", title, blurb=lead[0].striptags(), data={"report": html})
