"""One page is made ahead of the site. What it says of other pages comes from the last whole build."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import cast

from markupsafe import Markup

from critpress.content.edition import Ruleset
from critpress.site.catalogue_pages import catalogue_pages
from critpress.site.contents import PagesByKind, home_page
from critpress.site.model import Link, SitePage
from critpress.site.resolver.embed import Resolvers
from critpress.site.rules_pages import rules_pages
from critpress.site.sources import PageSources
from critpress.site.text_pages import glossary_page, markdown_page, rulings_page
from critpress.site.writer import PageWriter
from critpress.views import addresses
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates

_ResolversOf = Callable[[Ruleset], Mapping[str, Markup]]


def outline_of(pages: PagesByKind) -> PagesByKind:
    """Of each page, it keeps only how it is linked to and what it links to."""

    def bare(page: SitePage) -> SitePage:
        links = {name: page.data[name] for name in ("links", "related") if name in page.data}
        return replace(page, blocks=(), jumps=(), meanings=(), data=links)

    return {kind: list(map(bare, some)) for kind, some in pages.items()}


def one_page(
    renderer: Renderer, templates: Templates, address: str, outline: PagesByKind
) -> dict[str, bytes]:
    """Gives the page and the files that it loads, or nothing if it needs the whole build, as reports do."""
    files: dict[str, bytes] = {}
    sources, resolvers = PageSources(renderer, address), Resolvers(renderer, templates, files)
    page: SitePage | None
    if address == addresses.HOME:
        page = _home(sources, resolvers, outline)
    else:
        page = inner_page(sources, resolvers.for_pages, outline)
    if page is None:
        return {}
    writer = PageWriter(renderer, templates, home_page(renderer, outline, None), outline)
    return {address: writer.file(page)[0], **files, **renderer.images.files}


def inner_page(sources: PageSources, resolvers_of: _ResolversOf, outline: PagesByKind) -> SitePage | None:
    """Finds the page that `sources` wants, other than the home page."""
    near = _near(sources, resolvers_of, outline)
    return next((each for each in near if each.address == sources.only), None)


def _near(sources: PageSources, resolvers_of: _ResolversOf, outline: PagesByKind) -> Iterator[SitePage]:
    """These are the pages that are made together with the wanted one."""
    project, address = sources.project, sources.only
    for ruleset in (*project.systems, *project.tables):
        main = addresses.of_ruleset(ruleset)
        if address == main or address.startswith(f"{main.removesuffix('.html')}/"):
            yield from rules_pages(sources, ruleset, resolvers_of(ruleset), _related(ruleset, outline))
    yield from (
        markdown_page(sources, page)
        for page in project.pages.values()
        if addresses.of_page(page.id) == address
    )
    if address.partition("/")[0] in addresses.CATALOGUES:
        yield from chain(*catalogue_pages(sources))
    if make := {addresses.RULINGS: rulings_page, addresses.CATALOGUES["glossary"]: glossary_page}.get(
        address
    ):
        yield from filter(None, [make(sources)])


def _related(ruleset: Ruleset, outline: PagesByKind) -> list[Link]:
    pages = (each for each in chain(*outline.values()) if each.address == addresses.of_ruleset(ruleset))
    return next((cast(list[Link], each.data["related"]) for each in pages), [])


def _home(sources: PageSources, resolvers: Resolvers, outline: PagesByKind) -> SitePage:
    renderer, project = sources.renderer, sources.project
    for ruleset in (*project.systems, *project.tables):
        resolvers.offer_at_home(ruleset)
    if len(project.tables) == 1:  # the home page may show it whole
        outline = outline | {"tables": rules_pages(PageSources(renderer), project.tables[0], {}, [])}
    opening = project.pages.get(addresses.HOME_PAGE)
    home = home_page(renderer, outline, markdown_page(sources, opening) if opening else None)
    return replace(home, data={**home.data, "play": resolvers.for_home()})
