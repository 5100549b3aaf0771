"""HTML in a cell, turned into inline Markdown. What only looks like a tag, as in `AC <10`, is kept."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from critpress import limits

_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`", "a": ""}
_HEADINGS = dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "**")
_MARKS |= _HEADINGS
_BREAKS = re.compile("br|p|div|hr|[uod]l|li|d[td]|h[1-6]|table|thead|tbody|t[rdh]|section|blockquote")
_OTHERS = "span|u|s|del|ins|su[bp]|small|big|font|center|mark|img|abbr|nobr|kbd|pre|figure|details|summary"
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
TAG = rf"</?(?i:{'|'.join([*_MARKS, _BREAKS.pattern, _OTHERS])})(?:{_ATTRIBUTE}){{0,30}}\s*/?>"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,10}\d{0,2});"
_PIECE = re.compile(rf"\\[<&](?!/)|{TAG}|{_ENTITY}|[<&]")
# A mark that was spelled as an entity was meant as the character itself.
_LITERAL = {"<": "&lt;", "&": "&amp;", "\\<": "&lt;", "\\&": "&amp;"} | {
    f"&#{ord(mark)};": "\\" + mark for mark in "*_`\\["
}


def from_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    converter = _Converter()
    converter.feed(_PIECE.sub(_for_parser, text))
    converter.close()
    return converter.result()


def with_stop(words: str) -> str:
    return words if not words or words[-1] in ".!?:" else f"{words}."


def _for_parser(piece: re.Match[str]) -> str:
    if piece[0] == "&amp;" and re.match(_ENTITY, "&" + piece.string[piece.end() : piece.end() + 20]):
        return "&amp;amp;"  # Markdown reads entities too
    return _LITERAL.get(piece[0], piece[0])


class _Converter(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.open: list[tuple[str, int, str]] = []  # tag, first piece, link address

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _BREAKS.fullmatch(tag):
            last = "".join(self.pieces[-6:]).rstrip()[-1:]
            gap = "; " if tag in ("li", "tr") and last.isalnum() else " "
            self.pieces.append("" if tag in ("ol", "ul") else gap)
        elif tag == "img":
            self.pieces.append(dict(attrs).get("alt") or "")
        elif tag == "sup":  # so that 10<sup>1</sup> does not become 101
            self.pieces.append("^" if "".join(self.pieces[-1:])[-1:].isdigit() else "")
        if tag in _MARKS and len(self.open) < limits.NESTING:
            self.open.append((tag, len(self.pieces), dict(attrs).get("href") or ""))

    def handle_endtag(self, tag: str) -> None:
        if _BREAKS.fullmatch(tag) and tag not in ("li", "tr", "td", "th"):
            self.pieces.append(" ")
        while any(name == tag for name, _, _ in self.open):
            self._close()

    def _close(self) -> None:
        tag, start, address = self.open.pop()
        inside, mark = "".join(self.pieces[start:]), _MARKS[tag]
        words = inside.strip()
        if not words or (mark and any(_MARKS[name] == mark for name, _, _ in self.open)):
            return
        marked = f"{mark}{with_stop(words) if tag in _HEADINGS else words}{mark}"
        marked = f"[{words}]({address})" if re.fullmatch(r"https?://[^\s()]+", address) else marked
        if mark and start and self.pieces[start - 1].endswith(mark) and inside == inside.lstrip():
            earlier = self.pieces[start - 1]
            if earlier.startswith(mark) and not earlier.startswith(mark + "*"):  # <b>a</b><b>b</b>
                self.pieces[start - 1], marked = earlier.removesuffix(mark), words + mark
        self.pieces[start:] = [inside.replace(words, marked, 1)]

    def result(self) -> str:
        while self.open:
            self._close()
        return "".join(self.pieces)
