"""Works out every page of the site, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.content.edition import Ruleset
from critpress.problems import Place
from critpress.site.catalogue_pages import catalogue_pages
from critpress.site.contents import Contents, home_page
from critpress.site.downloads import downloads_page, shelf_of
from critpress.site.model import Link, SitePage
from critpress.site.report_pages import report_pages
from critpress.site.rules_pages import rules_pages
from critpress.site.text_pages import glossary_page, markdown_page, rulings_page
from critpress.site.workshop import Workshop
from critpress.views import addresses
from critpress.views.data import EMPTY, Download

Progress = Callable[[str, int, int], None]


def site_contents(
    shop: Workshop, downloads: Sequence[Download], files: dict[str, bytes], progress: Progress
) -> tuple[SitePage, Contents]:
    """The home page and the rest. Adds to `files` whatever those pages load."""
    project, contents = shop.project, Contents()
    rulesets = [*project.systems, *project.tables]
    printed = {download.ruleset for download in downloads}
    total = len(rulesets) + len(project.pages) + 1

    reports = report_pages(shop, files, progress)
    contents.reference += reports[""]

    for done, ruleset in enumerate(rulesets):
        progress("Working out the site", done, total)
        contents.inner += reports[ruleset.id]
        related = [replace(page.link, title="How deadly is it?") for page in reports[ruleset.id][:1]]
        if ruleset.id in printed:
            address = f"{addresses.DOWNLOADS}#{shelf_of(ruleset.id)}"
            related.append(Link(address, "Print it", "The same rules on paper, as PDFs."))
        pages = rules_pages(shop, ruleset, _resolver(shop, ruleset, files), related)
        (contents.systems if ruleset.kind == "system" else contents.tables).extend(pages[:1])
        contents.inner += pages[1:]

    opening = None
    for done, page in enumerate(project.pages.values(), len(rulesets)):
        progress("Working out the site", done, total)
        if page.id == addresses.HOME_PAGE:
            opening = markdown_page(shop, page)
        else:
            contents.texts.append(markdown_page(shop, page))

    for listing, *entries in catalogue_pages(shop).values():
        contents.catalogues.append(listing)
        contents.inner += entries
    reference = (downloads_page(shop, downloads, files), rulings_page(shop), glossary_page(shop))
    contents.reference += filter(None, reference)
    progress("Working out the site", total, total)
    return home_page(shop, contents, opening), contents


def _resolver(shop: Workshop, ruleset: Ruleset, files: dict[str, bytes]) -> Markup:
    from critpress.site.resolver.embed import resolver_for

    with shop.problems.at(Place(ruleset.file)):
        if not shop.problems.error_count and (
            embedded := resolver_for(shop.renderer, shop.templates, ruleset)
        ):
            files |= embedded.files
            return embedded.html
    return EMPTY
