"""What the booklet holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from critpress.content.edition import Edition
from critpress.content.schema.settings import EntrySpec
from critpress.paper.layout.frames import Heading
from critpress.paper.pieces.booklets.lists import combatants_list, weapons_list
from critpress.paper.pieces.chosen import entries, is_among, is_named
from critpress.paper.pieces.topics import topic_of
from critpress.problems import Place
from critpress.views import addresses
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import EMPTY, BlockView, Item
from critpress.views.pages import page_views
from critpress.views.renderer import Renderer
from critpress.words import say, say_html


@dataclass(frozen=True)
class Chapter:
    heading: Heading
    views: list[BlockView]
    place: Place


def chapters(renderer: Renderer) -> Iterator[Chapter]:
    project = renderer.project
    tables = renderer.in_play(project.tables)
    views = [view for edition in tables for view in block_views(renderer, edition, edition.layout.page)]
    for chapter in (_system(renderer, edition) for edition in renderer.in_play(project.systems)):
        # A plain table that the system rolls on is printed once, among the tables.
        yield replace(chapter, views=[view for view in chapter.views if not is_among(view, views)])
    if tables:
        yield Chapter(Heading(say_html("Tables"), icon=renderer.icon("")), views, tables[0].system.place)
    for page in project.pages.values():
        if page.id != addresses.HOME_PAGE:
            yield Chapter(Heading(renderer.inline(page.title)), page_views(renderer, page), page.title.place)
    if lists := [
        *weapons_list(renderer),
        *combatants_list(renderer, say("The party"), project.party),
        *combatants_list(renderer, say("Foes"), project.foes),
    ]:
        yield Chapter(
            Heading(say_html("Arms and combatants"), icon=renderer.icon("crossed-swords")),
            lists,
            lists[0].place,
        )
    if project.glossary:
        items = tuple(
            Item("term", renderer.inline(term.name), renderer.inline(term.text))
            for term in project.glossary.values()
        )
        views = [BlockView("glossary", "terms", items=items)]
        yield Chapter(Heading(say_html("Glossary")), views, next(iter(project.glossary.values())).name.place)


def own_chapters(renderer: Renderer, specs: Sequence[EntrySpec]) -> list[Chapter]:
    """A whole system or page is a chapter. So is each run of tables, or of parts of one system or page."""
    found: list[Chapter] = []
    open_to = None
    for entry in (listed := entries(renderer, specs, lambda layout: [])):
        views = [
            replace(view, title=EMPTY) if view.title == entry.source else view for view, _ in entry.views
        ]
        if entry.system and entry.is_whole:
            found.append(_system(renderer, entry.system))
            found[-1].views[:] = [view for view in found[-1].views if not is_named(view, entry, listed)]
        elif entry.source == open_to and not entry.is_whole:
            found[-1].views.extend(views)
        else:
            icon = renderer.icon(entry.system.icon) if entry.system else EMPTY
            found.append(Chapter(Heading(entry.source, icon=icon), views, entry.place))
        open_to = None if entry.is_whole else entry.source
    return found


def _system(renderer: Renderer, edition: Edition) -> Chapter:
    topic = topic_of(renderer, edition)
    views = block_views(renderer, edition, dict.fromkeys([*edition.layout.page, edition.blocks["rulings"]]))
    others = [variant for variant in edition.ruleset.variants.values() if variant not in edition.variants]
    items = tuple(
        Item("variant", renderer.inline(each.title), renderer.inline(each.text), each.ours) for each in others
    )
    if items or edition.credit:
        title = say_html("Variants") if items else EMPTY
        views.append(
            BlockView("variants", "variants", title, items=items, note=renderer.inline(edition.credit))
        )
    return Chapter(Heading(topic.title, below=topic.summary, icon=topic.icon), views, topic.place)
