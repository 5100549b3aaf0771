"""Keeps a system's worked-out blocks from one build to the next, since they take most of its time."""

from __future__ import annotations

from dataclasses import astuple
from typing import Any

from markupsafe import Markup

from critpress.publish.ledger import Ledger
from critpress.publish.views.data import BlockView, Cell, Column, Grid, GridRow, Item, Odds


class Memory:
    def __init__(self, key: str) -> None:
        self._ledger = Ledger(f"views {key}")
        self.save = self._ledger.save

    def recall(self, name: str) -> list[BlockView] | None:
        stored = self._ledger.recall(name)
        return None if stored is None else [_view(*fields) for fields in stored]

    def keep(self, name: str, views: list[BlockView]) -> None:
        self._ledger.keep(name, [_fields(view) for view in views])


def _fields(view: BlockView) -> list[Any]:
    grid = view.grid and [
        [(column.kind, column.html, column.sub) for column in view.grid.columns],
        [
            ([(cell.html, cell.odds and astuple(cell.odds)) for cell in row.cells], row.id)
            for row in view.grid.rows
        ],
        view.grid.over,
        view.grid.over_count,
    ]
    items = [(item.kind, item.label, item.html, item.ours) for item in view.items]
    return [view.id, view.kind, view.ours, items, grid, view.title, view.intro, view.prose, view.note]


def _view(name: str, kind: str, ours: bool, items: Any, grid: Any, *texts: str) -> BlockView:
    title, intro, prose, note = map(Markup, texts)
    listed = tuple(Item(style, Markup(label), Markup(html), own) for style, label, html, own in items)
    return BlockView(name, kind, title, ours, intro, prose, listed, grid and _grid(*grid), note)


def _grid(columns: Any, rows: Any, over: str, over_count: int) -> Grid:
    return Grid(
        tuple(Column(kind, Markup(html), Markup(sub)) for kind, html, sub in columns),
        tuple(
            GridRow(tuple(Cell(Markup(html), odds and Odds(*odds)) for html, odds in cells), name)
            for cells, name in rows
        ),
        Markup(over),
        over_count,
    )
