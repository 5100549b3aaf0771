"""The search index is a script, since a page opened from a disk cannot fetch data."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Iterator, Sequence

from critpress.content.prose import text_of
from critpress.site.composer import HEADING
from critpress.site.model import SitePage, TermMeaning
from critpress.views import addresses
from critpress.views.data import BlockView, GridRow
from critpress.words import say

ADDRESS = "assets/search-index.js"
_Entry = tuple[str, str, str, str, bool]  # title, where it is, text, address, and whether it is ours


def search_index(pages: Iterable[SitePage], meanings: Iterable[TermMeaning]) -> bytes:
    entries = [entry for page in pages for entry in _page_entries(page)]
    glossary = addresses.CATALOGUES["glossary"]
    for term in meanings:
        entries.append((term.name, say("Glossary"), text_of(term.html), f"{glossary}#{term.id}", False))
    return f"self.critpressSearch={json.dumps(entries, separators=(',', ':'))};\n".encode()


def _page_entries(page: SitePage) -> Iterator[_Entry]:
    where = " · ".join(filter(None, [page.parent.title if page.parent else "", page.kind]))
    opening = [page.description, page.detail]
    parts: list[_Entry] = []
    for view in page.blocks:
        if view.kind != "prose":
            parts += _block_entries(page, view)
            continue
        before, *rest = HEADING.split(str(view.prose))
        opening.append(text_of(before))
        for name, title, text in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
            parts.append(
                (text_of(title), page.title, text_of(text), f"{page.address}#{html.unescape(name)}", False)
            )
    yield page.title, where, " ".join(filter(None, opening)), page.address, page.ours
    yield from parts


def _block_entries(page: SitePage, view: BlockView) -> Iterator[_Entry]:
    title, address = text_of(view.title), f"{page.address}#{view.id}" if view.id else page.address
    words = [text_of(part) for part in (view.intro, view.prose, view.note)]
    for item in view.items:
        if item.kind == "ruling":
            yield say("Ruling"), page.title, text_of(item.html), address, item.ours
        elif view.kind != "example":
            words.append(text_of(item.html if item.kind == "step" else f"{item.label}: {item.html}"))
    kinds = [column.kind for column in view.grid.columns] if view.grid else []
    for row in view.grid.rows if view.grid else ():
        if row.id:
            where = f"{page.title} · {title}" if title and title != page.title else page.title
            label = text_of(row.cells[0].html)
            yield label, where, _row_text(row, kinds, ("text",)), f"{page.address}#{row.id}", view.ours
        else:
            words.append(_row_text(row, kinds, ("key", "text")))
    if (text := " · ".join(filter(None, words))) or (title and not view.items):
        yield title or page.title, page.title, text, address, view.ours


def _row_text(row: GridRow, kinds: Sequence[str], wanted: tuple[str, ...]) -> str:
    cells = (cell.html for cell, kind in zip(row.cells, kinds, strict=True) if kind in wanted and cell.html)
    return " · ".join(map(text_of, cells))
