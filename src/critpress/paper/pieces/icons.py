"""Gives icons to the headings and rows of a screen or handout, where the author gave none."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import Markup

from critpress.content.prose import text_of
from critpress.views.data import BlockView, Grid
from critpress.views.pictures.icon_words import icon_from_words
from critpress.views.pictures.images import NO_ICON
from critpress.views.renderer import Renderer
from critpress.words import spoken

# These say only what kind of block it is, so none can be wrong.
_BY_KIND = {
    "steps": "stairs-goal",
    "in-play": "flying-flag",
    "rulings": "scales",
    "terms": "open-book",
    "example": "magnifying-glass",
    "table": "rolling-dices",
    "rolls": "rolling-dices",
    "grid": "abacus",
    "lookup": "abacus",
    "checklist": "checklist",
    "tracker": "pencil",
}
_ANY_OTHER = "bookmarklet"
_MOST_ROWS = 20  # an icon makes a row taller, which a long table cannot afford
_ENOUGH_FOUND = 0.6  # of the rows


def with_icons(renderer: Renderer, view: BlockView) -> BlockView:
    kind = "terms" if view.kind == "table" and view.grid and view.grid.is_by_name else view.kind
    icon = NO_ICON if view.icon is NO_ICON else view.icon or renderer.icon(_BY_KIND.get(kind, _ANY_OTHER))
    grid = _with_row_icons(renderer, view.grid, icon) if view.grid and view.kind == "table" else view.grid
    return replace(view, icon=icon, grid=grid)


def with_gaps_filled(renderer: Renderer, view: BlockView) -> BlockView:
    """A booklet adds icons only to a table in which some rows have their own."""
    if view.kind == "table" and view.grid and any(row.icon for row in view.grid.rows):
        return replace(view, grid=with_icons(renderer, view).grid)
    return view


def _with_row_icons(renderer: Renderer, grid: Grid, tables_own: Markup) -> Grid:
    """Rows with one result each get icons if most have one or suggest one. The rest take the table's."""
    texts = [at for at, column in enumerate(grid.columns) if column.kind == "text"]
    if len(texts) != 1 or len(grid.rows) > _MOST_ROWS:
        return grid
    code, is_by_name = spoken().code, grid.is_by_name
    names = [
        icon_from_words(text_of(row.cells[0].html) * is_by_name, text_of(row.cells[texts[0]].html), code)
        for row in grid.rows
    ]
    pairs = list(zip(grid.rows, names, strict=True))
    if sum(bool(row.icon or name) for row, name in pairs) < _ENOUGH_FOUND * len(pairs):
        return grid
    rows = (
        row
        if row.icon or row.icon is NO_ICON
        else replace(row, icon=renderer.icon(name) if name else tables_own)
        for row, name in pairs
    )
    return replace(grid, rows=tuple(rows))
