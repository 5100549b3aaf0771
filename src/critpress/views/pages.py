"""A Markdown page becomes a run of views: prose, embedded blocks and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from critpress.content.files import slug
from critpress.content.pages import FIGURE, PART, Embed, Page, Part, PipeTable, in_code
from critpress.content.prose import text_of
from critpress.problems import Fault, Text, located, unknown
from critpress.rules import Figures, parse, show
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.views.renderer import Renderer

_NUMERIC = re.compile(r"[<>+−-]?(?:[\d.,’/d%+\s]|[DW](?=\d))+(\(.*\))?")
_HEADING = re.compile(r"<h([1-6])[^>]*>(.*?)</h\1>|<(/?)(?:li|blockquote)\b", re.DOTALL)
_NO_HEADING = 7  # a level below all six


def page_views(renderer: Renderer, page: Page) -> list[BlockView]:
    """Prose comes as views of kind `prose`."""
    marked = zip(page.lines, in_code(page.lines), strict=True)
    lines = [line if fenced else _with_figures(renderer, line) for line, fenced in marked]
    pieces = renderer.document(lines, page).split(f"<p>{PART}</p>")
    views = []
    for piece, part in zip(pieces, [*page.parts, None], strict=False):
        if piece.strip():
            views.append(BlockView("", "prose", prose=Markup(piece.strip()), place=page.title.place))
        if part:
            views += _part_views(renderer, part)
    return views


def section_views(renderer: Renderer, page: Page, heading: str = "") -> list[BlockView]:
    """The page, or what stands under one heading of it. Each heading titles a view, as a block's would."""
    top = BlockView("", "prose", renderer.inline(page.title), place=page.title.place)
    levelled = [(0, top), *(each for view in page_views(renderer, page) for each in _at_headings(view))]
    names = [slug(text_of(view.title)) if level < _NO_HEADING else None for level, view in levelled]
    if heading and slug(heading) not in names:
        raise Fault(unknown(f"heading of {page.id}", slug(heading), filter(None, names)))
    start = names.index(slug(heading)) if heading else 0
    views = [levelled[start][1]]
    for level, view in levelled[start + 1 :]:
        if level <= levelled[start][0]:
            break
        last = views[-1]
        if last.kind != "prose" or view.ours or (view.title and last.prose):
            views.append(view)
            continue
        # A heading stays with what it heads, so no panel can end on it.
        lesser = Markup("<h3>{}</h3>").format(view.title) if view.title not in ("", last.title) else EMPTY
        prose = last.prose + lesser + (view.intro and Markup("<p>{}</p>").format(view.intro)) + view.prose
        views[-1] = replace(view, title=last.title, intro=EMPTY, prose=prose)
    return views


def headings_of(renderer: Renderer, page: Page) -> list[str]:
    """Gives the words of each heading that a section can be named by."""
    levelled = (each for view in page_views(renderer, page) for each in _at_headings(view))
    return [text_of(view.title) for level, view in levelled if level < _NO_HEADING]


def _at_headings(view: BlockView) -> Iterator[tuple[int, BlockView]]:
    """Cuts prose at each heading that is not inside a list or a quotation, and gives the heading's level."""
    level, title, start, depth = _NO_HEADING, view.title, 0, 0
    for match in _HEADING.finditer(view.prose) if view.kind == "prose" else ():
        if not match[1]:
            depth += -1 if match[3] else 1
        elif not depth:
            if (prose := view.prose[start : match.start()].strip()) or title:
                yield level, replace(view, title=title, prose=prose)
            level, title, start = int(match[1]), Markup(match[2]), match.end()
    yield level, replace(view, title=title, prose=view.prose[start:].strip())


def _with_figures(renderer: Renderer, text: Text) -> Text:
    """`{=margin: chance(x2) with bonus=7}` becomes its value."""

    def value(match: re.Match[str]) -> str:
        if match[1] is not None and match[1] not in renderer.project.unread:
            with renderer.problems.at(text.place.shifted(match.start(1))):
                if match[2] is None:
                    raise Fault("a figure names its system first, as in {=my-system: chance(crit)}")
                edition = renderer.project.ruleset(match[1]).edition()
                if edition.runnable:
                    with located(text.place.shifted(match.start(2))):
                        return show(parse(match[2], edition.scope).evaluate(Figures(edition.scene())))
        return match[0]

    return Text.at(FIGURE.sub(value, text), text.place) if "{=" in text else text


def _part_views(renderer: Renderer, part: Part) -> list[BlockView]:
    if isinstance(part, PipeTable):
        return [_pipe_view(renderer, part)]
    project = renderer.project
    target = part.target if isinstance(part, Embed) else Text.at(part.id, part.spec.place)
    name, _, block = target.partition("/")
    with renderer.problems.at(target.place):
        if name in project.unread or not (edition := project.ruleset(name).edition()).runnable:
            return []
        block = block or next(iter(edition.system.tables), "steps")
        views = block_views(renderer, edition, [edition.block(block)])
        # A table typed into the page already stands under its heading.
        return views if isinstance(part, Embed) else [replace(view, title=EMPTY) for view in views]
    return []


def _pipe_view(renderer: Renderer, table: PipeTable) -> BlockView:
    def cell(text: Text) -> Markup:
        return renderer.inline(_with_figures(renderer, text))

    width = len(table.header)
    body = [[*map(cell, row), *[EMPTY] * width][:width] for row in table.rows]
    numeric = [all(_NUMERIC.fullmatch(row[at].striptags()) for row in body if row[at]) for at in range(width)]
    columns = tuple(
        Column("number" if numeric[at] else "text", cell(text)) for at, text in enumerate(table.header)
    )
    grid = Grid(columns, tuple(GridRow(tuple(map(Cell, row))) for row in body))
    return BlockView("", "grid", grid=grid, place=table.header[0].place)
