"""Each system, variant and plain table has a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.content.blocks import Layout
from critpress.content.edition import Edition, Ruleset
from critpress.content.prose import plain, text_of
from critpress.site.composer import Composer, jumps_to
from critpress.site.model import Link, SitePage
from critpress.site.sources import PageSources
from critpress.views import addresses
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import EMPTY, BlockView
from critpress.views.icons import ruleset_icon
from critpress.views.renderer import Renderer
from critpress.words import say, say_html


def rules_pages(
    sources: PageSources, ruleset: Ruleset, resolvers: Mapping[str, Markup], related: Sequence[Link]
) -> list[SitePage]:
    """The edition in play comes first. `related` leads to its reports and printed pieces."""
    editions = sources.editions(ruleset)
    links = [_edition_link(sources.renderer, ruleset, edition, editions[0]) for edition in editions]
    # Several variants in play at once have the main page, but no entry of their own.
    variants = [links[at] for at, each in enumerate(editions) if len(editions) > 1 >= len(each.variants)]
    if not ruleset.in_play:
        variants = variants[1:]
    pages = []
    for link, edition in zip(links, editions, strict=True):
        with sources.problems.at(edition.system.place):
            resolver = resolvers.get(link.address, EMPTY)
            if edition is editions[0]:
                pages.append(_main_page(sources, ruleset, edition, resolver, variants, related))
            elif pages and sources.wants(link.address):
                pages.append(_variant_page(sources, ruleset, edition, link, resolver, pages[0], variants))
    return pages


def edition_address(ruleset: Ruleset, edition: Edition, in_play: Edition) -> str:
    variant = next(iter(edition.variants), None)
    return addresses.of_ruleset(ruleset) if edition is in_play else addresses.of_variant(ruleset, variant)


def _edition_link(renderer: Renderer, ruleset: Ruleset, edition: Edition, in_play: Edition) -> Link:
    variant = next(iter(edition.variants), None)
    return Link(
        edition_address(ruleset, edition, in_play),
        plain(variant.title) if variant else say("As written"),
        text_of(_variant_text(renderer, edition)),
        ours=bool(variant and variant.ours),
        detail=say("In play") if variant and variant.id in ruleset.in_play else "",
    )


def _variant_text(renderer: Renderer, edition: Edition) -> Markup:
    variants = edition.variants
    return renderer.inline(variants[0].text) if variants else say_html("The rules with no variant.")


def _views(sources: PageSources, ruleset: Ruleset, edition: Edition) -> list[BlockView]:
    shown = dict.fromkeys([*edition.layout.page, edition.blocks["rulings"]])
    # The other blocks are worked out only to report their faults, unless a variant has set them aside.
    set_aside = _laid_out(ruleset.edition(()).layout) - _laid_out(edition.layout)
    others = [block for block in edition.blocks.values() if block not in shown and block.id not in set_aside]
    block_views(sources.renderer, edition, [] if sources.only else others)
    return block_views(sources.renderer, edition, shown)


def _laid_out(layout: Layout) -> set[str]:
    cards = [at for card in (layout.weapon_card, layout.character_card) for at in card.front + card.back]
    panels = [placed.block for placed in layout.screen + layout.players]
    return {block.id for block in (*layout.page, *layout.handout, *cards, *panels)}


def _above_resolver(ruleset: Ruleset, blocks: list[BlockView]) -> list[BlockView]:
    """On a phone, the resolver follows a system's first table. A plain table's is small, and goes above."""
    first_table = next((at for at, view in enumerate(blocks) if view.kind == "table"), len(blocks))
    return blocks[: first_table + 1] if ruleset.kind == "system" else []


def _page(
    sources: PageSources,
    edition: Edition,
    address: str,
    views: list[BlockView],
    resolver: Markup,
    variants: Sequence[Link],
    related: Sequence[Link],
) -> SitePage:
    """This much is the same for the rules in play and for a variant."""
    composer = Composer(sources.glossary)
    blocks = composer.views(views)
    lead = _above_resolver(edition.ruleset, blocks)
    return SitePage(
        address,
        "rules.html",
        plain(edition.system.title),
        icon=ruleset_icon(sources.renderer, edition),
        blocks=blocks,
        jumps=[
            *([Link(f"{address}#_roll", say("Roll it"))] if resolver and lead else []),
            *jumps_to(address, blocks),
            *([Link(f"{address}#_variants", say("Variants"))] if variants else []),
        ],
        meanings=composer.meanings,
        data={
            "lead": lead,
            "rest": blocks[len(lead) :],
            "resolver": resolver,
            "variants": variants,
            "related": related,
            "credit": sources.renderer.inline(edition.credit),
        },
    )


def _main_page(
    sources: PageSources,
    ruleset: Ruleset,
    edition: Edition,
    resolver: Markup,
    variants: Sequence[Link],
    related: Sequence[Link],
) -> SitePage:
    address = addresses.of_ruleset(ruleset)
    views = _views(sources, ruleset, edition) if sources.wants(address) else []
    summary = sources.filled(edition.summary, edition.scene())
    if ruleset.kind == "table":
        # The page's own heading names the table.
        summary = next((view.intro for view in views if view.kind == "table"), summary)
        views = [replace(view, title=EMPTY, intro=EMPTY) if view.kind == "table" else view for view in views]
    return replace(
        _page(sources, edition, address, views, resolver, variants, related),
        summary=summary,
        kind=say("System") if ruleset.kind == "system" else say("Table"),
        detail=text_of(sources.filled(edition.trigger, edition.scene())),
    )


def _variant_page(
    sources: PageSources,
    ruleset: Ruleset,
    edition: Edition,
    link: Link,
    resolver: Markup,
    main: SitePage,
    variants: Sequence[Link],
) -> SitePage:
    # The page's own heading describes the variant, which is not the one in play.
    views = [
        replace(view, items=view.items[len(edition.variants) :]) if view.kind == "in-play" else view
        for view in _views(sources, ruleset, edition)
    ]
    views = [view for view in views if view.kind != "in-play" or view.items]
    related = [replace(main.link, text=say("The rules that are in play."), detail="", icon=EMPTY)]
    return replace(
        _page(sources, edition, link.address, views, resolver, variants, related),
        title=link.title,
        summary=_variant_text(sources.renderer, edition),
        kind=say("Variant"),
        parent=main.link,
        ours=link.ours,
    )
