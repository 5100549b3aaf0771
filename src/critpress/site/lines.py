"""Search reads the finished pages, so that it covers whatever a template shows."""

from __future__ import annotations

import html
import re
import zlib
from typing import NamedTuple

from critpress.content.prose import text_of

_BLOCKS = "p|li|ul|ol|dl|div|h[1-6]|pre|summary|table|section|blockquote|header"
# Menus, tiles and meanings repeat other pages, and the heading is indexed with its page.
_PASSED_OVER = (
    r"<(?P<whole>svg|nav|script|style|form|template)\b.*?</(?P=whole)>"
    r'|<ul class="tiles.*?</ul>|<div class="meaning".*?</div>'
    r'|<header class="(?:opening|title-page)".*?</header>|<section [^>]* hidden>.*?</section>'
)
_LINE = re.compile(
    rf"{_PASSED_OVER}|<(?P<tag>tr|div(?=[^>]*><dt)|h[1-6]|p|li|pre|summary)\b(?P<attributes>[^>]*)>"
    rf"(?P<inside>[^<]*(?:<(?!/?(?:tr|{_BLOCKS})\b)[^<]*)*)",
    re.DOTALL,
)
_NOT_WORDS = re.compile(
    r'<td class="odds.*?</td>|<svg.*?</svg>|<span (?:class="(?:ours|unseen)"|aria-hidden).*?</span>',
    re.DOTALL,
)
_NAME = re.compile(
    r'\s*(?:<th scope="row"|<dt|<a [^>]*>.*?<span class="tile-title")[^>]*>(.*?)</(?:th|dt|span)>', re.DOTALL
)
_BOLD = re.compile(r"<(?:strong|b)>(.*?)</(?:strong|b)>", re.DOTALL)
_CELL = re.compile(r'<(?:t[dh]|dd|span class="tile-)[^>]*>')
_ID = re.compile(r' id="([^"]*)"')


class Line(NamedTuple):
    id: str
    is_heading: bool
    name: str  # a heading, a row's roll or a term, if the line has one
    text: str
    bold: str
    ours: bool


def with_lines(page: str) -> tuple[str, list[Line]]:
    """A line with no id gets one from its words, so that a link to it outlasts changes elsewhere."""
    lines: dict[str, Line] = {}

    def noted(match: re.Match[str]) -> str:
        if not match["tag"]:
            return match[0]
        inside, is_heading = _NOT_WORDS.sub("", match["inside"]), match["tag"][0] == "h"
        name, rest = (inside, "") if is_heading else ("", inside)
        if named := _NAME.match(rest):
            name, rest = named[1], rest[named.end() :]
        cells = (text_of(cell) for cell in _CELL.split(rest) if not cell.isspace())
        name, text = name and text_of(name), " · ".join(filter(None, cells))
        own = _ID.search(match["attributes"])
        anchor = (
            html.unescape(own[1]) if own else f"_at-{zlib.crc32(f'{name} {text}'.encode(errors='replace')):x}"
        )
        if not (own or any(map(str.isalpha, name + text))) or not (name or text):
            return match[0]
        if anchor in lines:
            anchor = f"{anchor}-{len(lines)}"
        bold = " ".join(map(text_of, _BOLD.findall(rest)))
        lines[anchor] = Line(anchor, is_heading, name, text, bold, 'class="ours"' in match["inside"])
        return match[0] if own else f'<{match["tag"]}{match["attributes"]} id="{anchor}">{match["inside"]}'

    start, end = max(page.find("<main"), 0), page.rfind("</main>")
    return page[:start] + _LINE.sub(noted, page[start:end]) + page[end:], list(lines.values())
