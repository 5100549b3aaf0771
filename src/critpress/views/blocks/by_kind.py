"""An edition's blocks are worked out for one subject. The site and every printed piece start here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from markupsafe import Markup

from critpress.content.blocks import MODES, Block
from critpress.content.edition import Edition
from critpress.content.prose import text_of
from critpress.problems import located
from critpress.rules import Figures, NotReached
from critpress.rules.building import truth
from critpress.views.blocks import glance, grids, lists
from critpress.views.blocks.brief import brief_view, unreached_view
from critpress.views.blocks.context import Context
from critpress.views.blocks.kept import kept_views
from critpress.views.blocks.own_tables import own_lookup_views, own_table_views, table_rolls_view
from critpress.views.blocks.rolls import rolls_view
from critpress.views.blocks.subject import Subject, anyone
from critpress.views.blocks.tables import table_view
from critpress.views.data import EMPTY, BlockView
from critpress.views.renderer import Renderer
from critpress.words import say_html

_VIEWS: dict[str, Callable[[Context], BlockView]] = {
    "text": lists.text_view,
    "steps": lists.steps_view,
    "in-play": lists.in_play_view,
    "rulings": lists.rulings_view,
    "example": lists.example_view,
    "table": lambda context: brief_view(context) if context.block.brief else table_view(context),
    "rolls": rolls_view,
    "grid": grids.grid_view,
    "checklist": grids.checklist_view,
    "lookup": grids.lookup_view,
    "tracker": grids.tracker_view,
    "glance": glance.glance_view,
    "chances": glance.chances_view,
    "party": glance.party_view,
    "table-rolls": table_rolls_view,
}
_SEVERAL = {"own-lookups": own_lookup_views, "own-tables": own_table_views}


def block_views(
    renderer: Renderer, edition: Edition, blocks: Iterable[Block], subject: Subject | None = None
) -> list[BlockView]:
    """A block may give several views (one for each mode or natural roll), or none. Faults are recorded."""
    subject = subject or anyone(edition)
    contexts = [Context(renderer, edition, subject, block, subject.modes[0][1]) for block in blocks]
    views: dict[int, list[BlockView]] = {}
    for at, context in enumerate(contexts):
        with renderer.problems.at(context.block.place):
            views[at] = [] if context.block.kind == "terms" else _once_per_subject(context)
    for at, context in enumerate(contexts):
        if context.block.kind == "terms":
            text = " ".join(
                text_of(part) for found in views.values() for view in found for part in markup_in(view)
            )
            views[at] = [lists.terms_view(context, text)]
    return [
        view
        for found in views.values()
        for view in found
        if view.intro or view.prose or view.items or view.grid
    ]


def markup_in(view: BlockView) -> Iterator[Markup]:
    """It yields every piece of text in the view."""
    yield from (view.title, view.intro, view.prose)
    for item in view.items:
        yield from (item.label, item.html)
    if view.grid:
        yield view.grid.over
        yield from (part for column in view.grid.columns for part in (column.html, column.sub))
        yield from (cell.html for row in view.grid.rows for cell in row.cells)
    yield view.note


def _once_per_subject(context: Context) -> list[BlockView]:
    key, views = (context.edition, context.block, context.subject.key), context.renderer.views
    if key not in views:
        views[key] = kept_views(_for_each_mode, context)
    return views[key]


def _for_each_mode(context: Context) -> list[BlockView]:
    """Modes that come out the same share one view."""
    block, modes = context.block, context.subject.modes
    if any(axis and axis.name == MODES for axis in (block.down, block.across)):
        modes = modes[:1]
    alike: dict[tuple[BlockView, ...], list[str]] = {}
    for name, scene in modes:
        alike.setdefault(tuple(_views(context.at(scene.typed(block.given)))), []).append(name)
    if len(alike) == 1:
        return list(next(iter(alike)))
    return [
        replace(view, title=Markup(": ").join(filter(None, [context.inline(", ".join(names)), view.title])))
        for views, names in alike.items()
        for view in views
    ]


def _views(context: Context) -> Iterator[BlockView]:
    block = context.block
    for point in context.points(block.each):
        here = context.at(point.scene)
        try:
            with located(block.place):
                if block.test and not truth(block.test.evaluate(Figures(here.scene))):
                    continue
                if unreached := unreached_view(here):
                    yield unreached
                    return
                if block.kind in _SEVERAL:
                    yield from _SEVERAL[block.kind](here)
                    return
                view = _VIEWS[block.kind](here)
        except NotReached:
            if block.kind == "text":
                raise
            continue
        title = view.title if block.title is None else here.filled(block.title)
        grid = view.grid
        ending = say_html("end of a title|by {heading}", heading=grid.over) if grid and grid.over else ""
        if grid and ending and title.casefold().endswith(f" {ending.casefold()}"):
            grid = replace(grid, over=EMPTY, over_count=0)  # the title already says it
        yield replace(
            view,
            id=str(block.id),
            title=title,
            grid=grid,
            ours=view.ours or block.ours,
            intro=Markup(" ").join(filter(None, [here.filled(block.intro), view.intro])),
            note=Markup("<br>").join(filter(None, [view.note, here.filled(block.note)])),
            place=block.place,
        )
