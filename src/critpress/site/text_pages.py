"""The pages that are mostly words: the author's own, the glossary, the rulings and the credits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from markupsafe import Markup

from critpress.content.edition import Edition, Ruleset
from critpress.content.pages import Page
from critpress.content.prose import plain, text_of
from critpress.site.assets import Licence
from critpress.site.composer import jumps_to
from critpress.site.model import Link, SitePage
from critpress.site.workshop import Workshop
from critpress.views import addresses
from critpress.views.blocks import block_views
from critpress.views.credits import icon_authors
from critpress.views.data import BlockView, Item
from critpress.views.pages import page_views
from critpress.views.pictures.images import built_in_icons

_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_BLURB_LENGTH = 130


def markdown_page(shop: Workshop, page: Page) -> SitePage:
    address, composer, views = addresses.of_page(page.id), shop.composer(), []
    with shop.problems.at(page.title.place):
        views = page_views(shop.renderer, page)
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
    return shorten(text_of(paragraph[1]), _BLURB_LENGTH, placeholder="…") if paragraph else ""


def glossary_page(shop: Workshop) -> SitePage | None:
    entries = [
        (shop.glossary.meanings[term.id], [plain(word) for word in term.spellings[1:]])
        for term in shop.project.glossary.values()
    ]
    summary = Markup("The words that the rules use. Tap one wherever it has a dotted line under it.")
    page = SitePage(addresses.CATALOGUES["glossary"], "glossary.html", "Glossary", summary)
    return replace(page, data={"entries": entries}) if entries else None


def rulings_page(shop: Workshop) -> SitePage | None:
    composer, systems = shop.composer(), []
    for ruleset, edition in shop.systems:
        if views := _rulings(shop, ruleset, edition):
            link = Link(addresses.of_ruleset(ruleset), plain(edition.system.title))
            systems.append((composer.anchor(ruleset.id), link, composer.views(views)))
    if not systems:
        return None
    return SitePage(
        addresses.RULINGS,
        "rulings.html",
        "Rulings",
        Markup("Where a rule leaves a point open, this is how it is settled here. The odds follow suit."),
        jumps=[Link(f"{addresses.RULINGS}#{anchor}", link.title) for anchor, link, _ in systems],
        meanings=composer.meanings,
        data={"systems": systems},
    )


def _rulings(shop: Workshop, ruleset: Ruleset, in_play: Edition) -> list[BlockView]:
    """Those in play, then what each other variant adds."""

    def items(edition: Edition) -> list[Item]:
        views = block_views(shop.renderer, edition, [edition.blocks["rulings"]])
        return [item for view in views for item in view.items]

    common = items(in_play)
    views = [BlockView("", "rulings", items=tuple(common))]
    for edition in shop.editions(ruleset)[1:]:
        for variant in edition.variants:
            added = tuple(item for item in items(edition) if item not in common)
            title = Markup("Variant: {}").format(shop.renderer.inline(variant.title))
            views.append(BlockView("", "rulings", title, variant.ours, items=added))
    return [view for view in views if view.items]


def credits_page(shop: Workshop, licences: Sequence[Licence]) -> SitePage:
    sources = [
        (
            Link(addresses.of_ruleset(ruleset), plain(edition.system.title)),
            shop.renderer.inline(edition.credit),
        )
        for ruleset, edition in shop.systems
        if edition.credit
    ]
    data = {"sources": sources, "icon_authors": icon_authors(built_in_icons()), "licences": licences}
    return SitePage(addresses.CREDITS, "credits.html", "Credits", data=data)
