"""Views broken down into what can be set on paper: paragraphs, pictures and grids."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from markupsafe import Markup

from critpress.content.files import LOCAL
from critpress.paper.text.rich import BOLD, ITALIC, Rich, joined, literal, rich
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow, Item
from critpress.words import say, say_html

_STRUCTURE = re.compile(
    r"<pre>.*?</pre>|<table>.*?</table>|<img [^>]*>|</?(?:p|h[1-6]|ul|ol|li|blockquote|hr|div)\b[^>]*>",
    re.DOTALL,
)
_MANY_ROWS = 12


@dataclass(frozen=True)
class Paragraph:
    style: str  # a key of `layout.styles.STYLES`
    text: Rich
    marker: str = ""
    depth: int = 0
    icon: Markup = EMPTY


@dataclass(frozen=True)
class Picture:
    address: str


Part = Paragraph | Picture | Grid


@dataclass(frozen=True, eq=False)
class Section:
    """This is a block on paper. Its title is repeated wherever it continues."""

    title: Rich
    parts: tuple[Part, ...]
    panel: int | None = None
    reads_on: bool = False  # it is no block of its own, so its place among its neighbours matters
    icon: Markup = EMPTY
    name: str = ""  # as a screen's contents would list it


def section_of(view: BlockView, panel: int | None = None, name: str = "") -> Section:
    parts: list[Part] = [Paragraph("intro", rich(view.intro))] if view.intro else []
    parts += prose_parts(view.prose)
    parts += map(_item, view.items)
    parts += _grid_parts(view.grid) if view.grid else []
    parts += [Paragraph("note", rich(view.note))] if view.note else []
    title = joined(rich(view.title, BOLD), _ours(view.ours))
    return Section(title, tuple(parts), panel, not view.id, view.icon, name)


def _ours(is_ours: bool) -> Rich:
    return literal(say("(ours)"), ITALIC) if is_ours else ()


def _grid_parts(grid: Grid) -> list[Part]:
    """Where a long table's rows are all as likely, that is said once, which leaves room for the words."""
    chances = {row.cells[-1].odds for row in grid.rows}
    odds = chances.pop() if len(chances) == 1 and len(grid.rows) >= _MANY_ROWS and not grid.over else None
    if odds is None:
        return [grid]
    rest = Grid(grid.columns[:-1], tuple(replace(row, cells=row.cells[:-1]) for row in grid.rows))
    said = say_html("The odds of each row are {percent}.", percent=odds.percent)
    # The heading goes, so what it said of these odds, such as "no modifier", is said here.
    if aside := Markup("; ").join(filter(None, [odds.rarity, grid.columns[-1].sub])):
        said = say_html("The odds of each row are {percent} ({rarity}).", percent=odds.percent, rarity=aside)
    return [Paragraph("intro", rich(said, ITALIC)), rest]


def _item(item: Item) -> Paragraph:
    if item.kind == "step":
        return Paragraph("step", rich(item.html), item.label.striptags())
    if item.kind == "ruling":
        return Paragraph("item", rich(item.html), "•")
    if item.kind in ("term", "variant"):
        name = rich(item.label + ("" if item.ours else "."), BOLD)
        return Paragraph("body", joined(name, _ours(item.ours), rich(item.html)))
    label = say_html("{label}:", label=item.label) if item.label and item.html else item.label
    if item.kind == "total":
        return Paragraph("trace", joined(rich(label, BOLD), rich(item.html, BOLD)))
    return Paragraph("trace", joined(rich(label, ITALIC), rich(item.html)))


def prose_parts(markup: str) -> Iterator[Part]:
    """Flattens the HTML that `content.prose` makes. Lists and quotes keep their depth."""
    counters: list[int | None] = []  # for each open list, its next number
    style, marker, quoted, end = "body", "", 0, 0
    for match in [*_STRUCTURE.finditer(markup), None]:
        if text := rich(markup[end : match.start() if match else None], BOLD if style.startswith("h") else 0):
            own = style if style != "body" else "item" if counters else "quote" if quoted else style
            yield Paragraph(own, text, marker, max(len(counters) - 1, 0))
            marker = ""
        if match is None:
            break
        tag, end = match[0], match.end()
        if heading := re.match(r"<h([1-6])", tag):
            style = "heading" if heading[1] in "12" else "heading-minor"
        elif tag.startswith("</h"):
            style = "body"
        elif tag.startswith(("<ul", "<ol")):
            start = re.search(r'start="([0-9]{1,9})"', tag)
            counters.append(None if tag[1] == "u" else int(start[1]) if start else 1)
        elif tag in ("</ul>", "</ol>"):
            counters.pop()
        elif tag.startswith("<li"):
            typed = re.search(r'value="([0-9]{1,9})"', tag)
            number = int(typed[1]) if typed else counters[-1]
            marker, counters[-1] = ("•", None) if number is None else (f"{number}.", number + 1)
        elif "blockquote" in tag[:13]:
            quoted += -1 if tag[1] == "/" else 1
        else:
            yield from _whole_element(tag)


def _whole_element(tag: str) -> Iterator[Part]:
    if tag.startswith("<pre"):
        lines = tag.replace("\n", "<br>").replace("  ", "\u00a0 ")
        yield Paragraph("quote", rich(lines))
    elif tag.startswith("<img") and (source := re.search(rf' src="{LOCAL}([^"]*)"', tag)):
        yield Picture(unquote(html.unescape(source[1])))
    elif tag.startswith("<table"):
        rows = re.findall(r"<tr>(.*?)</tr>", tag, re.DOTALL)
        header, *body = [
            [Markup(cell) for cell in re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row, re.DOTALL)]
            for row in rows
        ]
        yield Grid(
            tuple(Column("text", cell) for cell in header),
            tuple(GridRow(tuple(map(Cell, row))) for row in body),
        )
