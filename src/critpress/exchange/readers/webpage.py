"""The `<table>` elements of a saved web page."""

from __future__ import annotations

import html
from html.parser import HTMLParser

from critpress.exchange.grid.records import MOST_COLUMNS, GridLine
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.markup.cells import tidy
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import Source, check_row_count
from critpress.exchange.table import LooseTable
from critpress.problems import Fault, Place

_TITLES = ("title", "caption", "h1", "h2", "h3", "h4", "h5", "h6")
_KEPT = ("b", "strong", "i", "em", "br", "p", "div", "li", "sup")


def read(source: Source) -> list[LooseTable]:
    page = _Page(source)
    try:
        page.feed(source.text)
        page.close()
    except AssertionError as error:  # how html.parser refuses a broken <![ section
        raise Fault(f"this page cannot be read ({error}); copy its table instead", page.place()) from None
    page.handle_endtag("table")
    return page.tables


class _Page(HTMLParser):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.tables: list[LooseTable] = []
        self.title: list[str] = []
        self.rows: list[tuple[list[list[str]], Place]] = []
        self.spanning: dict[int, tuple[int, list[str]]] = {}  # by column: its last row, and its text
        self.text: list[str] = []

    def place(self) -> Place:
        return self.source.place(self.getpos()[0])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _TITLES and not self.rows:
            self.text = self.title = []
        elif tag == "tr":
            self._fill_spans()
            self.rows.append(([], self.place()))
            check_row_count(len(self.rows) - 1, self.place())
        elif tag in ("td", "th") and self.rows:
            self._fill_spans()
            cells, self.text = self.rows[-1][0], []
            self.spanning[len(cells)] = (len(self.rows) + _span(attrs, "rowspan") - 1, self.text)
            cells += [self.text, *([] for _ in range(_span(attrs, "colspan") - 1))]
        elif tag in _KEPT:
            self.text.append(f"<{tag}>")

    def _fill_spans(self) -> None:
        cells = self.rows[-1][0] if self.rows else []
        while len(cells) in self.spanning and self.spanning[len(cells)][0] >= len(self.rows):
            text = self.spanning[len(cells)][1]
            cells.append([] if bands_in("".join(text).strip()) else text)

    def handle_endtag(self, tag: str) -> None:
        if tag == "table":
            self._fill_spans()
            records = [GridLine.of(map("".join, cells), place) for cells, place in self.rows]
            self.tables += tables_in(records, tidy("".join(self.title)))
            self.rows, self.spanning = [], {}
        if tag in _KEPT:
            self.text.append(f"</{tag}>")
        elif tag in ("td", "th", "table") or (tag in _TITLES and not self.rows):
            self.text = []

    def handle_data(self, data: str) -> None:
        self.text.append(html.escape(data, quote=False))


def _span(attrs: list[tuple[str, str | None]], name: str) -> int:
    value = dict(attrs).get(name) or ""
    return min(max(int(value), 1), MOST_COLUMNS) if value.isdecimal() and len(value) < 6 else 1
