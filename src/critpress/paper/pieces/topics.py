"""What a screen or a handout is about: one system, or all the plain tables together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.edition import Edition
from critpress.paper.pieces.piece import Shop
from critpress.problems import Place
from critpress.views import addresses
from critpress.views.data import EMPTY, BlockView


@dataclass(frozen=True)
class Topic:
    name: str
    ruleset: str
    editions: Sequence[Edition]
    title: Markup
    summary: Markup
    credit: Markup
    icon: Markup
    address: str
    place: Place

    def untitled(self, views: list[BlockView]) -> list[BlockView]:
        """A lone table's title already heads the page."""
        return [
            replace(view, title=EMPTY) if view.title == self.title and not view.ours else view
            for view in views
        ]


def topic_of(shop: Shop, edition: Edition) -> Topic:
    renderer, system = shop.renderer, edition.system
    credit = renderer.inline(edition.credit or renderer.project.settings.title)
    address = addresses.of_ruleset(renderer.project.rulesets[system.id])
    return Topic(
        system.id,
        system.id,
        [edition],
        shop.title_of(edition),
        shop.summary_of(edition),
        credit,
        renderer.icon(edition.icon),
        address,
        system.place,
    )


def topics(shop: Shop) -> Iterator[Topic]:
    renderer, project = shop.renderer, shop.renderer.project
    yield from (
        topic_of(shop, edition) for system in project.systems for edition in renderer.editions(system)[:1]
    )
    tables = [edition for table in project.tables for edition in renderer.editions(table)[:1]]
    if len(tables) == 1:
        yield topic_of(shop, tables[0])
    elif tables:
        title = renderer.inline(project.settings.title)
        yield Topic(
            "tables",
            "",
            tables,
            title,
            EMPTY,
            EMPTY,
            renderer.icon(""),
            addresses.HOME,
            tables[0].system.place,
        )
