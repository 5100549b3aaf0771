"""Every page of the site is first worked out as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from critpress.problems import Place
from critpress.site.catalogue_pages import catalogue_pages
from critpress.site.contents import KINDS, PagesByKind, home_page
from critpress.site.downloads import Previews, downloads_page, shelf_of
from critpress.site.model import Link, SitePage
from critpress.site.report_pages import report_pages
from critpress.site.resolver.embed import Resolvers
from critpress.site.rules_pages import rules_pages
from critpress.site.sources import PageSources
from critpress.site.text_pages import glossary_page, markdown_page, rulings_page
from critpress.views import addresses
from critpress.views.data import EMPTY, Download
from critpress.views.templating import Templates
from critpress.words import say
from critpress.work import Work


def site_pages(
    sources: PageSources,
    templates: Templates,
    work: Work,
    downloads: Sequence[Download],
    previews: Previews,
    files: dict[str, bytes],
) -> tuple[SitePage, PagesByKind]:
    """The home page comes apart from the rest. Whatever the pages load is added to `files`."""
    renderer, project, pages = sources.renderer, sources.project, {kind: list[SitePage]() for kind in KINDS}
    rulesets = [*project.systems, *project.tables]
    total = len(rulesets) + len(project.pages) + 1
    reports = report_pages(renderer, templates, work, files)
    pages["reference"] += reports[""]
    resolvers = Resolvers(renderer, templates, files)

    for done, ruleset in enumerate(rulesets):
        work.progress("Working out the site", done, total)
        related = [replace(page.link, title=say("How deadly is it?")) for page in reports[ruleset.id][:1]]
        if any(download.ruleset == ruleset.id for download in downloads):
            address = f"{addresses.DOWNLOADS}#{shelf_of(ruleset.id)}"
            related.append(Link(address, say("Print it"), say("The same rules on paper, as PDFs.")))
        embedded = {}
        with renderer.problems.at(Place(ruleset.file)):
            embedded = {} if renderer.problems.error_count else resolvers.for_pages(ruleset)
        editions = rules_pages(sources, ruleset, embedded, related)
        pages["systems" if ruleset.kind == "system" else "tables"] += editions[:1]
        pages["inner"] += editions[1:] + reports[ruleset.id]

    texts = {}
    for done, page in enumerate(project.pages.values(), len(rulesets)):
        work.progress("Working out the site", done, total)
        texts[page.id] = markdown_page(sources, page)
    opening = texts.pop(addresses.HOME_PAGE, None)
    pages["texts"] += texts.values()

    for listing, *entries in catalogue_pages(sources):
        pages["catalogues"].append(listing)
        pages["inner"] += entries
    printed = downloads_page(project.rulesets, downloads, previews, files)
    pages["reference"] += filter(None, (printed, rulings_page(sources), glossary_page(sources)))
    work.progress("Working out the site", total, total)
    home, play = home_page(renderer, pages, opening), EMPTY
    with renderer.problems.at(project.settings.place):
        play = resolvers.for_home()
    return replace(home, data={**home.data, "play": play}), pages
