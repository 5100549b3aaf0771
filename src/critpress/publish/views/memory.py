"""Keeps a system's worked-out blocks from one build to the next, since they take most of its time."""

from __future__ import annotations

import json
from dataclasses import astuple
from typing import Any

from markupsafe import Markup

from critpress.publish import cache
from critpress.publish.views.data import BlockView, Cell, Column, Grid, GridRow, Item, Odds


class Memory:
    """What is not asked for in a build is dropped when it is saved, so a stored entry never grows."""

    def __init__(self, key: str) -> None:
        self.key = f"views {key}"
        self._stored: dict[str, str] = json.loads(cache.load(self.key) or "{}")
        self._used: dict[str, str] = {}

    def recall(self, name: str) -> list[BlockView] | None:
        if name not in self._stored:
            return None
        self._used[name] = self._stored[name]
        return [_view(*fields) for fields in json.loads(self._stored[name])]

    def keep(self, name: str, views: list[BlockView]) -> None:
        self._used[name] = json.dumps([_fields(view) for view in views])

    def save(self) -> None:
        if self._used.keys() - self._stored.keys():
            cache.store(self.key, json.dumps(self._used).encode())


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
