"""These pages are mostly words: the author's own, the glossary, the rulings and the credits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from critpress.content.edition import Edition, Ruleset
from critpress.content.pages import Page
from critpress.content.prose import plain, text_of
from critpress.site.composer import Composer, jumps_to
from critpress.site.model import Link, SitePage
from critpress.site.sources import PageSources
from critpress.views import addresses
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import BlockView, Item
from critpress.views.pages import page_views
from critpress.views.pictures.icon_set import icon_authors
from critpress.views.renderer import NEUTRAL_ICON
from critpress.words import say, say_html

_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_BLURB_LENGTH = 130


def markdown_page(sources: PageSources, page: Page) -> SitePage:
    address, composer, views = addresses.of_page(page.id), Composer(sources.glossary), []
    with sources.problems.at(page.title.place):
        views = page_views(sources.renderer, page)
    blocks = composer.views(views)
    headings = jumps_to(address, [view for view in blocks if view.kind == "prose"])
    return SitePage(
        address,
        "text.html",
        plain(page.title),
        blurb=_first_words(views),
        blocks=blocks,
        jumps=headings,
        meanings=composer.meanings,
        data={"level": 3 if headings else 2},
    )


def _first_words(views: Sequence[BlockView]) -> str:
    paragraph = next(filter(None, (_PARAGRAPH.search(view.prose) for view in views)), None)
    # Shortening splits all that it is given, so it is given little more than it can keep.
    opening = text_of(paragraph[1])[: _BLURB_LENGTH + 40] if paragraph else ""
    return shorten(opening, _BLURB_LENGTH, placeholder="…")


def glossary_page(sources: PageSources) -> SitePage | None:
    entries = [
        (sources.glossary.meanings[term.id], [plain(word) for word in term.spellings[1:]])
        for term in sources.project.glossary.values()
    ]
    summary = say_html("The words that the rules use. Tap one wherever it has a dotted line under it.")
    page = SitePage(addresses.CATALOGUES["glossary"], "glossary.html", say("Glossary"), summary)
    return replace(page, data={"entries": entries}) if entries else None


def rulings_page(sources: PageSources) -> SitePage | None:
    composer, systems = Composer(sources.glossary), []
    for ruleset, edition in sources.systems:
        if views := _rulings(sources, ruleset, edition):
            link = Link(addresses.of_ruleset(ruleset), plain(edition.system.title))
            systems.append((composer.anchor(ruleset.id), link, composer.views(views)))
    if not systems:
        return None
    return SitePage(
        addresses.RULINGS,
        "rulings.html",
        say("Rulings"),
        say_html("Where a rule leaves a point open, this is how it is settled here. The odds follow suit."),
        jumps=[Link(f"{addresses.RULINGS}#{anchor}", link.title) for anchor, link, _ in systems],
        meanings=composer.meanings,
        data={"systems": systems},
    )


def _rulings(sources: PageSources, ruleset: Ruleset, in_play: Edition) -> list[BlockView]:
    """Those in play come first, and then what each other variant adds."""

    def items(edition: Edition) -> list[Item]:
        views = block_views(sources.renderer, edition, [edition.blocks["rulings"]])
        return [item for view in views for item in view.items]

    common = items(in_play)
    views = [BlockView("", "rulings", items=tuple(common))]
    for edition in sources.editions(ruleset)[1:]:
        for variant in edition.variants:
            added = tuple(item for item in items(edition) if item not in common)
            title = say_html("Variant: {title}", title=sources.renderer.inline(variant.title))
            views.append(BlockView("", "rulings", title, variant.ours, items=added))
    return [view for view in views if view.items]


def credits_page(sources: PageSources, licences: Sequence[Link]) -> SitePage:
    editions = [edition for _, edition in sources.systems if edition.credit]
    credits = [(plain(each.system.title), sources.renderer.inline(each.credit)) for each in editions]
    # This page is made last, and shows the site's emblem as every page does. The other is the tab's.
    sources.renderer.icon("")
    authors = {*sources.renderer.images.authors, *icon_authors([NEUTRAL_ICON])}
    data = {"credits": credits, "icon_authors": sorted(authors), "licences": licences}
    return SitePage(addresses.CREDITS, "credits.html", say("Credits"), data=data)
