"""What the GM lists for a screen, handout or booklet of their own: blocks, tables, pages and sections."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.blocks import Layout, Placed
from critpress.content.edition import Edition
from critpress.content.files import slug
from critpress.content.schema.settings import DocumentSpec, EntrySpec, OwnScreenSpec
from critpress.paper.pieces.topics import Topic, topics
from critpress.problems import Fault, Place, Text, unknown
from critpress.rules import as_label
from critpress.views import addresses
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import BlockView
from critpress.views.pages import section_views
from critpress.views.renderer import Renderer
from critpress.words import say_html

Usual = Callable[[Layout], Sequence[Placed]]  # the blocks that a system's bare name stands for


@dataclass(frozen=True)
class Entry:
    source: Markup  # the title of the system or page that it is from
    views: list[tuple[BlockView, int | None]]  # each with the panel that it is pinned to
    place: Place
    name: str  # as it is listed
    system: Edition | None = None
    is_whole: bool = False  # whether it is all of a system or page

    def name_of(self, view: BlockView) -> str:
        """Gives what would list that view apart from the rest of its system."""
        return block_name(self.system, view.id) if self.system and self.is_whole else self.name


def block_name(edition: Edition, block: str) -> str:
    ruleset = edition.ruleset
    return f"{ruleset.id}/{block}" if ruleset.kind == "system" else str(ruleset.id)


def own_topic(renderer: Renderer, name: Text, spec: DocumentSpec) -> Topic:
    """A screen with a usual one's name, and no title, is headed as that one is."""
    if not (spec.contents or spec.unread):
        raise Fault(f"'{name}' holds nothing; list its blocks, tables and pages under 'contents:'")
    if not isinstance(spec, OwnScreenSpec) and (pinned := [each for each in spec.contents if each.panel]):
        raise Fault("only a screen has panels; remove 'panel' here", pinned[0].place)
    title, summary = renderer.inline(spec.title or as_label(name)), renderer.inline(spec.description)
    credit, icon = renderer.inline(renderer.project.settings.title), None
    usual = topics(renderer) if isinstance(spec, OwnScreenSpec) and not spec.title else ()
    if namesake := next((each for each in usual if each.name == slug(name)), None):
        is_system = namesake.editions[0].ruleset.kind == "system"  # a table's summary is no title panel's
        title, icon, summary = namesake.title, namesake.icon, summary or namesake.summary * is_system
    icon = renderer.icon(spec.icon) if spec.icon or icon is None else icon
    return Topic(slug(name), "", [], title, summary, credit, icon, addresses.HOME, name.place)


def players_topic(renderer: Renderer, topic: Topic, spec: OwnScreenSpec, found: Sequence[Entry]) -> Topic:
    """The screen's own title is the GM's name for it. Players see the name of the game."""
    systems = {entry.source for entry in found if entry.system}
    usual = systems.pop() if len(systems) == 1 else renderer.inline(renderer.project.settings.title)
    return replace(topic, title=renderer.inline(spec.players_title) or usual)


def entries(renderer: Renderer, specs: Sequence[EntrySpec], usual: Usual) -> list[Entry]:
    """An entry with a fault is reported, and left out."""
    found = []
    for spec in specs:
        with renderer.problems.at(spec.block.place if spec.block else spec.place):
            if entry := _entry(renderer, spec, specs, usual):
                found.append(entry)
    return [
        replace(entry, views=[pair for pair in entry.views if not is_named(pair[0], entry, found)])
        if entry.system and entry.is_whole
        else entry
        for entry in found
    ]


def is_named(view: BlockView, whole: Entry, found: Sequence[Entry]) -> bool:
    """A whole system leaves out what is also listed by itself, so that it is printed once, and there."""
    named = (entry for entry in found if not entry.is_whole and entry.system in (None, whole.system))
    return is_among(view, (other for entry in named for other, _ in entry.views))


def is_among(view: BlockView, others: Iterable[BlockView]) -> bool:
    return _words(view) in map(_words, others)


def _words(view: BlockView) -> list[object]:
    """A system may give a table words or odds of its own, which make it more than a repeat."""
    rows = (
        [[(cell.html, cell.odds and cell.odds.exact) for cell in row.cells] for row in view.grid.rows]
        if view.grid
        else []
    )
    return [view.title, view.intro, view.prose, view.items, rows, view.note]


def pinned_views(found: Sequence[Entry]) -> list[tuple[BlockView, int | None]]:
    """Systems use the same titles, such as "How it works", so with several each block says whose it is."""
    several = len({entry.system for entry in found if entry.system}) > 1
    return [
        (replace(view, title=Markup(": ").join(filter(None, [entry.source, view.title]))), panel)
        if several and entry.system and view.title != entry.source
        else (view, panel)
        for entry in found
        for view, panel in entry.views
    ]


def _entry(renderer: Renderer, spec: EntrySpec, beside: Sequence[EntrySpec], usual: Usual) -> Entry | None:
    project, place = renderer.project, spec.block.place
    if not spec.block:
        raise Fault("this names nothing; write it as {block: NAME, panel: 2}")
    name, part = spec.source, spec.part
    if spec.is_page(project.rulesets.keys() | project.unread) and (page := project.pages.get(slug(name))):
        if "/" in spec.block.partition("#")[0]:
            raise Fault(f"'{name}' is a page; name a section of it as {name}#{part}")
        views = [(view, spec.panel) for view in section_views(renderer, page, part)]
        return Entry(renderer.inline(page.title), views, place, spec.block, is_whole=not part)
    if slug(name) in project.unread:
        return None
    ruleset = project.rulesets.get(name) or project.rulesets.get(slug(name))
    if ruleset is None:
        owners = [each.id for each in project.systems if name in each.edition().blocks]
        if owners:
            raise Fault(f"a block goes with its system's name; did you mean '{owners[0]}/{name}'?")
        raise Fault(unknown("system, table or page", name, [*project.rulesets, *project.pages]))
    if spec.is_page(project.rulesets):
        fix = f"name a block of it as {name}/{part}" if part else f"write just {name}"
        raise Fault(f"'{name}' is not a page; {fix}")
    if not (editions := renderer.editions(ruleset)):
        return None
    edition, is_system = editions[0], ruleset.kind == "system"
    if part or not is_system:
        placed = [Placed(edition.block(part or next(iter(edition.system.tables))))]
    else:
        placed = list(usual(edition.layout))
    panels = {each.block.id: spec.panel or each.panel for each in placed}
    blocks = [each.block for each in placed]
    if part and blocks[0].kind == "terms":  # it explains the words that the system's other blocks use
        others = (each.part for each in beside if each.source == name and each.part != part)
        blocks += [edition.blocks[each] for each in others if each in edition.blocks]
    shown = block_views(renderer, edition, blocks)
    views = [(view, panels[view.id]) for view in shown if view.id in panels]
    if is_system:
        return Entry(renderer.inline(edition.system.title), views, place, spec.block, edition, not part)
    return Entry(say_html("Tables"), views, place, spec.block)
