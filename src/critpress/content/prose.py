"""Markdown as safe HTML. Raw HTML and script links are shown as text, and dice arithmetic survives."""

from __future__ import annotations

import html
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown import Markdown

_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0]")
_MARKUP = re.compile(r"[*_`\[\\<&\n]")
_GAP = re.compile(r"[ \t]{100,}")  # means nothing, and makes the patterns for blocks backtrack
_TAG = re.compile(r"<[^>]*>")


@cache
def _converter(inline_only: bool) -> Markdown:
    from critpress.content.markdown_rules import converter  # slow to import, and most cells need none

    return converter(inline_only)


def inline(text: str) -> str:
    """For a title or a cell: only bold, italics, code and links. No line starts a list or a heading."""
    return _inline(str(text))  # a cache keeps a `Text` apart from the same words as a `str`


@lru_cache(maxsize=20_000)
def _inline(text: str) -> str:
    text = _UNPRINTABLE.sub("", text).strip()
    if not _MARKUP.search(text):
        return html.escape(text, quote=False)
    converted = _converter(True).reset().convert(text)
    return converted.removeprefix("<p>").removesuffix("</p>").replace("</p>\n<p>", "<br>\n")


def document(text: str) -> str:
    from critpress.content.markdown_rules import converted_page

    return converted_page(_converter(False), _GAP.sub(" ", _UNPRINTABLE.sub("", text)))


def text_of(markup: str) -> str:
    """The words of HTML that this module made."""
    return " ".join(html.unescape(_TAG.sub("", markup)).split())


def plain(text: str) -> str:
    """Inline Markdown without its markup."""
    return text_of(inline(text))
