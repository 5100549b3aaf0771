"""What a screen or a handout is about: one system, or all the plain tables together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.edition import Edition
from critpress.problems import Place, Text
from critpress.rules import Figures
from critpress.views import addresses
from critpress.views.data import EMPTY, BlockView
from critpress.views.icons import ruleset_icon
from critpress.views.renderer import Renderer
from critpress.words import say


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


def topic_of(renderer: Renderer, edition: Edition) -> Topic:
    system, summary = edition.system, EMPTY
    with renderer.problems.at(edition.summary.place):
        summary = renderer.inline(
            Text.at(edition.summary.fill(Figures(edition.scene())), edition.summary.place)
        )
    credit = renderer.inline(edition.credit or renderer.project.settings.title)
    address = addresses.of_ruleset(renderer.project.rulesets[system.id])
    title, icon = renderer.inline(system.title), ruleset_icon(renderer, edition)
    return Topic(system.id, system.id, [edition], title, summary, credit, icon, address, system.place)


def topics(renderer: Renderer) -> Iterator[Topic]:
    project = renderer.project
    yield from (topic_of(renderer, edition) for edition in renderer.in_play(project.systems))
    tables = renderer.in_play(project.tables)
    if len(tables) == 1:
        yield topic_of(renderer, tables[0])
    elif tables:
        title, place = renderer.inline(project.settings.title), tables[0].system.place
        yield Topic("tables", "", tables, title, EMPTY, EMPTY, renderer.icon(""), addresses.HOME, place)


def variant_titles(edition: Edition) -> list[str]:
    return [say("{title} (ours)", title=each.title) if each.ours else each.title for each in edition.variants]
