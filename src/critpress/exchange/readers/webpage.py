"""A web page as Markdown lines, so that its tables, lists and headings are read as any document's are."""

from __future__ import annotations

import html
from html.parser import HTMLParser

from critpress.exchange.grid.records import MOST_COLUMNS
from critpress.exchange.headings import is_roll_heading
from critpress.exchange.markup.cells import tidy
from critpress.exchange.markup.html import from_html
from critpress.exchange.markup.symbols import SYMBOL, stand_in
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import Line, Source, check_line_count, check_row_count
from critpress.problems import Fault, Place

_LEVELS = {"title": 1, **{f"h{level}": level for level in range(1, 7)}}
_LIST_PARTS = ("li", "ol", "ul", "dt", "dd")
_BLOCKS = ("p", "div", "br", "pre", "section", "blockquote", "table", "caption", *_LIST_PARTS, *_LEVELS)
_INLINE = ("b", "strong", "i", "em", "sup")
_UNSEEN = ("script", "style", "nav")


def as_lines(source: Source, is_markdown: bool) -> list[Line]:
    """In Markdown, all that is outside a `<table>` stays as it is."""
    page = _Page(source, is_markdown)
    try:
        page.feed(source.text)
        page.close()
    except AssertionError as error:  # how html.parser refuses a broken <![ section
        raise Fault(f"this page cannot be read ({error}); copy its table instead", page.place()) from None
    page.handle_endtag("table")
    return [*page.lines, Line("", page.place())]


class _Page(HTMLParser):
    def __init__(self, source: Source, is_markdown: bool) -> None:
        super().__init__()
        self.source, self.is_markdown = source, is_markdown
        self.lines: list[Line] = []
        self.rows: list[tuple[list[list[str]], Place]] = []
        self.spanning: dict[int, tuple[int, list[str]]] = {}  # by column: its last row, and its text
        self.text: list[str] = []
        self.mark = ""  # what starts the next line: a heading's hashes, or a list's number
        self.lists: list[int | None] = []  # the next number of each open list
        self.symbol = ""  # what stands for the element just opened, if it proves to be empty
        self.in_table = self.is_unseen = self.keeps_lines = False

    def place(self) -> Place:
        return self.source.place(self.getpos()[0])

    @property
    def is_verbatim(self) -> bool:
        return self.is_markdown and not self.in_table

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.symbol = stand_in(dict(attrs)) if self.rows and tag in ("span", "i", "img") else ""
        if tag == "table":
            self.handle_endtag(tag)
            self.in_table = True
        elif self.is_verbatim:
            self.text.append(self.get_starttag_text() or "")
        elif tag == "tr":
            self._fill_spans()
            self.rows.append(([], self.place()))
            check_row_count(len(self.rows) - 1, self.place())
        elif tag in ("td", "th") and self.rows:
            self._fill_spans()
            cells, self.text = self.rows[-1][0], []
            self.spanning[len(cells)] = (len(self.rows) + _span(attrs, "rowspan") - 1, self.text)
            cells += [self.text, *([] for _ in range(_span(attrs, "colspan") - 1))]
        elif tag == "img":
            self.handle_endtag(tag)
        elif tag in _INLINE or (tag in _BLOCKS and self.rows):
            self.text.append(f"<{tag}>")
        elif tag in _BLOCKS:
            self._begin_block(tag, attrs)
        self.is_unseen |= tag in _UNSEEN and not self.is_verbatim

    def _begin_block(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_line()
        self.keeps_lines |= tag == "pre"
        if tag in _LEVELS:
            self.mark = "#" * _LEVELS[tag] + " "
        elif tag == "caption":
            self.mark = "Table: "
        elif tag in ("ol", "ul"):
            self.lists.append(_number(attrs, "start", 1) if tag == "ol" else None)
        elif tag == "li" and self.lists:
            number, indent = self.lists[-1], "    " * min(len(self.lists) - 1, 9)
            self.mark = f"{indent}- "
            if number is not None:
                number = _number(attrs, "value", number)
                self.mark, self.lists[-1] = f"{indent}{number}. ", number + 1

    def _end_line(self) -> None:
        check_line_count(len(self.lines), self.place())
        text, self.text = "".join(self.text), []
        if self.is_verbatim:
            self.lines.append(Line(text, self.place()))
        elif text := from_html(text).replace("\n", " ").strip():
            self.lines.append(Line(self.mark + text, self.place()))
            self.mark = ""

    def _fill_spans(self) -> None:
        cells = self.rows[-1][0] if self.rows else []
        while len(cells) in self.spanning and self.spanning[len(cells)][0] >= len(self.rows):
            text = self.spanning[len(cells)][1]
            cells.append([] if bands_in(tidy("".join(text))) else text)

    def handle_endtag(self, tag: str) -> None:
        self.is_unseen &= tag not in _UNSEEN
        symbol, self.symbol = self.symbol, ""
        if tag == "table":
            self._end_table()
        elif self.is_verbatim or tag in _INLINE or (tag in _BLOCKS and self.rows):
            self.text += [f"</{tag}>", symbol]
        elif symbol:
            self.text.append(symbol)
        elif tag in ("td", "th"):
            self.text = []
        elif tag in _BLOCKS:
            self._end_line()
            self.mark, self.keeps_lines = "", self.keeps_lines and tag != "pre"
            self.lists = self.lists[:-1] if tag in ("ol", "ul") else self.lists
            if tag != "br" and self.lines and self.lines[-1].text:
                self.lines.append(Line("", self.place()))

    def _end_table(self) -> None:
        self._fill_spans()
        self.text = [] if self.rows else self.text
        self._end_line()
        width = max((len(cells) for cells, _ in self.rows), default=0)
        for at, (cells, place) in enumerate(self.rows):
            texts = [_cell("".join(cell)) for cell in cells]
            self.lines.append(Line(f"| {' | '.join(texts + [''] * (width - len(texts)))} |", place))
            self.lines += [] if at else [Line("|---|", place)]
        self.lines.append(Line("", self.place()))
        self.rows, self.spanning, self.in_table = [], {}, False

    def handle_data(self, data: str) -> None:
        self.symbol = ""
        if self.is_unseen:
            return
        if not (self.is_verbatim or self.keeps_lines) or self.rows:
            self.text.append(html.escape(data, quote=False))
            return
        *whole, rest = data.split("\n")
        check_line_count(len(self.lines) + len(whole), self.place())
        for at, text in enumerate(whole):
            self.lines.append(Line("".join([*self.text, text]), self.source.place(self.getpos()[0] + at)))
            self.text = []
        self.text.append(rest)


def _cell(text: str) -> str:
    """A sign beside a roll, or beside the die that heads the rolls, is an ornament."""
    bare = SYMBOL.sub("", text)
    if bare != text and (bands_in(words := tidy(bare)) or is_roll_heading(words)):
        text = bare
    return " ".join(text.split()).replace("|", "&#124;")


def _number(attrs: list[tuple[str, str | None]], name: str, default: int) -> int:
    value = dict(attrs).get(name) or ""
    return int(value) if value.isdecimal() and len(value) < 6 else default


def _span(attrs: list[tuple[str, str | None]], name: str) -> int:
    return min(max(_number(attrs, name, 1), 1), MOST_COLUMNS)
