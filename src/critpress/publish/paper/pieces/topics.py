"""What a screen or a handout is about: one system, or all the plain tables together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.edition import Edition
from critpress.problems import Place
from critpress.publish import addresses
from critpress.publish.paper.pieces.piece import Shop
from critpress.publish.views.data import EMPTY, BlockView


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
    publisher, system = shop.publisher, edition.system
    credit = publisher.inline(edition.credit or publisher.project.settings.title)
    address = addresses.of_ruleset(publisher.project.rulesets[system.id])
    return Topic(
        system.id,
        system.id,
        [edition],
        shop.title_of(edition),
        shop.summary_of(edition),
        credit,
        publisher.icon(edition.icon),
        address,
        system.place,
    )


def topics(shop: Shop) -> Iterator[Topic]:
    publisher, project = shop.publisher, shop.publisher.project
    yield from (
        topic_of(shop, edition) for system in project.systems for edition in publisher.editions(system)[:1]
    )
    tables = [edition for table in project.tables for edition in publisher.editions(table)[:1]]
    if len(tables) == 1:
        yield topic_of(shop, tables[0])
    elif tables:
        title = publisher.inline(project.settings.title)
        yield Topic(
            "tables",
            "",
            tables,
            title,
            EMPTY,
            EMPTY,
            publisher.icon(""),
            addresses.HOME,
            tables[0].system.place,
        )
