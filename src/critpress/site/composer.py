"""On one page, every id is used once, and glossary terms are explained."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from markupsafe import Markup

from critpress.content.files import slug
from critpress.content.prose import text_of
from critpress.site.model import Link, TermMeaning
from critpress.site.terms import Glossary
from critpress.views.data import BlockView, Cell, Grid, GridRow

HEADING = re.compile(r'<h([1-6]) id="([^"]*)">(.*?)</h\1>', re.DOTALL)


class Composer:
    """Ids that templates write start with an underscore, which no id made here does."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._ids: set[str] = set()
        self._terms: set[str] = set()

    @property
    def meanings(self) -> list[TermMeaning]:
        return [self._glossary.meanings[name] for name in sorted(self._terms)]

    def anchor(self, name: str) -> str:
        name = slug(name)
        if name in self._ids:
            name = next(each for at in count(2) if (each := f"{name}_{at}") not in self._ids)
        self._ids.add(name)
        return name

    def text(self, markup: Markup) -> Markup:
        seen: set[str] = set()
        explained = self._glossary.explain(markup, seen)
        self._terms |= seen
        return explained

    def views(self, views: Sequence[BlockView]) -> list[BlockView]:
        # Authors link to headings and the resolver looks for rows, so those keep their ids.
        self._ids.update(match[2] for view in views for match in HEADING.finditer(view.prose))
        explained = [self._explained(view) for view in views]
        return [replace(view, id=self.anchor(view.id)) if view.id else view for view in explained]

    def _explained(self, view: BlockView) -> BlockView:
        """A reader may jump to any block, so each explains its terms afresh."""
        seen: set[str] = set()
        explain = self._glossary.explain
        view = replace(
            view,
            intro=explain(view.intro, seen),
            prose=explain(view.prose, seen),
            items=tuple(
                item if item.kind == "term" else replace(item, html=explain(item.html, seen))
                for item in view.items
            ),
            grid=view.grid and replace(view.grid, rows=tuple(self._rows(view.grid, seen))),
            note=explain(view.note, seen),
        )
        self._terms |= seen
        return view

    def _rows(self, grid: Grid, seen: set[str]) -> Iterator[GridRow]:
        for row in grid.rows:
            if row.id in self._ids:
                row = replace(row, id="")
            self._ids.add(row.id)
            if not self._glossary.meanings:
                yield row
                continue
            cells = tuple(
                Cell(self._glossary.explain(cell.html, seen)) if column.kind == "text" else cell
                for column, cell in zip(grid.columns, row.cells, strict=True)
            )
            yield replace(row, cells=cells)


def jumps_to(address: str, views: Iterable[BlockView]) -> list[Link]:
    """Each titled block gets a link, as does each second-level heading."""
    links = []
    for view in views:
        if view.id and view.title:
            links.append(Link(f"{address}#{view.id}", text_of(view.title), ours=view.ours))
        links += [
            Link(f"{address}#{html.unescape(name)}", text_of(title))
            for level, name, title in HEADING.findall(view.prose)
            if level == "2"
        ]
    return links
