"""The site's pages by kind, and the two things made from that: the home page and the menu."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from critpress.content.prose import plain
from critpress.site.model import Group, Link, SitePage
from critpress.site.workshop import Workshop
from critpress.views import addresses

# Past this, a kind of page gets one entry in the menu, so that no page grows with the site.
_MOST_IN_MENU = {"Systems": 5, "Tables": 3, "Pages": 2}


@dataclass
class Contents:
    systems: list[SitePage] = field(default_factory=list)
    tables: list[SitePage] = field(default_factory=list)
    texts: list[SitePage] = field(default_factory=list)
    catalogues: list[SitePage] = field(default_factory=list)  # each one's listing
    reference: list[SitePage] = field(default_factory=list)
    inner: list[SitePage] = field(default_factory=list)  # those reached through another page

    def __iter__(self) -> Iterator[SitePage]:
        for pages in (self.systems, self.tables, self.catalogues, self.texts, self.reference, self.inner):
            yield from pages

    def groups(self) -> dict[str, Group]:
        kinds = {
            "systems": ("Systems", self.systems),
            "tables": ("Tables", self.tables),
            "texts": ("Pages", self.texts),
            "catalogues": ("Cards", self.catalogues),
            "reference": ("Reference", self.reference),
        }
        return {
            name: Group(f"_{name}", title, [page.link for page in pages])
            for name, (title, pages) in kinds.items()
            if pages
        }

    def menu(self) -> list[Group]:
        return [
            replace(group, links=[Link(f"{addresses.HOME}#{group.id}", f"All {group.title.lower()}")])
            if len(group.links) > _MOST_IN_MENU.get(group.title, len(group.links))
            else group
            for group in self.groups().values()
        ]


def home_page(shop: Workshop, contents: Contents, opening: SitePage | None) -> SitePage:
    """`opening` is the author's own text for it."""
    settings, groups = shop.project.settings, contents.groups()
    # A project that is one table shows it at once.
    only = contents.tables[0] if len(contents.tables) == 1 and not (contents.systems or opening) else None
    if only:
        del groups["tables"]
    party = next(
        (page for page in contents.catalogues if page.address == addresses.CATALOGUES["party"]), None
    )
    source = opening or only
    return SitePage(
        addresses.HOME,
        "home.html",
        plain(settings.title),
        shop.renderer.inline(settings.description),
        blocks=opening.blocks if opening else (),
        meanings=source.meanings if source else (),
        data={"groups": groups, "only": only, "party": party.data["links"] if party else ()},
    )
