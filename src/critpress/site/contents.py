"""The home page and the menu both list the site's pages by kind."""

from __future__ import annotations

from dataclasses import replace

from critpress.content.prose import plain
from critpress.site.model import Link, LinkGroup, SitePage
from critpress.views import addresses
from critpress.views.renderer import Renderer
from critpress.words import say

PagesByKind = dict[str, list[SitePage]]
# A catalogue has only its listing here. Inner pages are reached through another, so no menu has them.
KINDS = ("systems", "tables", "catalogues", "texts", "reference", "inner")


def _groups(pages: PagesByKind) -> dict[str, LinkGroup]:
    titles = {"systems": say("Systems"), "tables": say("Tables"), "texts": say("Pages")}
    titles |= {"catalogues": say("Cards"), "reference": say("menu|Reference")}
    return {
        kind: LinkGroup(f"_{kind}", title, [page.link for page in pages[kind]])
        for kind, title in titles.items()
        if pages[kind]
    }


def menu(pages: PagesByKind) -> list[LinkGroup]:
    """Past a few, pages of one kind share one entry, so that no page grows with the site."""
    groups = _groups(pages)
    titles = {"systems": say("All systems"), "tables": say("All tables"), "texts": say("All pages")}
    for kind, most in {"systems": 5, "tables": 3, "texts": 2}.items():
        if len(pages[kind]) > most:
            groups[kind] = replace(groups[kind], links=[Link(f"{addresses.HOME}#_{kind}", titles[kind])])
    return list(groups.values())


def home_page(renderer: Renderer, pages: PagesByKind, opening: SitePage | None) -> SitePage:
    """`opening` is the author's own text for it."""
    settings, groups = renderer.project.settings, _groups(pages)
    # A project that is one table shows it at once.
    only = pages["tables"][0] if len(pages["tables"]) == 1 and not (pages["systems"] or opening) else None
    if only:
        del groups["tables"]
    members = {page.address: page.data["links"] for page in pages["catalogues"]}
    source = opening or only
    return SitePage(
        addresses.HOME,
        "home.html",
        plain(settings.title),
        renderer.inline(settings.description),
        blocks=opening.blocks if opening else (),
        meanings=source.meanings if source else (),
        data={"groups": groups, "only": only, "party": members.get(addresses.CATALOGUES["party"], ())},
    )
