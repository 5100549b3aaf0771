"""Inline HTML as a run of styled words, which can be measured, cut anywhere and written back."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from critpress.views.pictures.icon_set import ICON_IN_TEXT, icon_in_text, icon_names

BOLD, ITALIC = 1, 2
BREAK = "\n"
_STYLE_OF = {"strong": BOLD, "em": ITALIC}
_PIECE = re.compile(r"<(/?)(\w+)[^>]*>|([ \t\n]+)|([^< \t\n]+)")
_KEPT_TOGETHER = re.compile(r"(×|\([^\W\d]{3,4}\.?(?= \w+\))) (?=\d)")  # as in "× 2" and "(min 1)"
# An icon is one private letter, so that it is measured, wrapped and cut like any other.
_FIRST_ICON = 0x10E000
ICON_LETTER = re.compile("[\U0010e000-\U0010fffd]")
_WRAPPERS = {0: "{}", BOLD: "<b>{}</b>", ITALIC: "<i>{}</i>", BOLD | ITALIC: "<b><i>{}</i></b>"}


class Word(NamedTuple):
    """`gap` is what comes before it: a space, `BREAK`, or nothing where only the style changes."""

    gap: str
    text: str
    style: int


class Hyphen(Word):
    """The ruler ends a line with this where it breaks a word."""


Rich = tuple[Word, ...]


@lru_cache(maxsize=20_000)
def rich(markup: str, style: int = 0) -> Rich:
    words: list[Word] = []
    gap, depth = "", {BOLD: 0, ITALIC: 0}
    markup = ICON_IN_TEXT.sub(lambda icon: chr(_FIRST_ICON + icon_names()[icon[1]]), markup)
    for closing, tag, space, text in _PIECE.findall(_KEPT_TOGETHER.sub("\\1\u00a0", markup)):
        if tag in _STYLE_OF:
            depth[_STYLE_OF[tag]] += -1 if closing else 1
        elif tag == "br" or space:
            gap = BREAK if tag or gap == BREAK else " "
        elif text:
            inner = sum(flag for flag, count in depth.items() if count > 0)
            words.append(Word(gap if words else "", html.unescape(text), style | inner))
            gap = ""
    return tuple(words)


def literal(text: str, style: int = 0) -> Rich:
    return rich(escape(text), style)


def joined(*texts: Rich) -> Rich:
    """A space goes between the texts."""
    parts = [text for text in texts if text]
    return tuple(
        word._replace(gap=" ") if part and not at else word
        for part, text in enumerate(parts)
        for at, word in enumerate(text)
    )


def rejoined(lines: list[Rich]) -> Rich:
    """Broken words are whole again, but for one that runs on past the last line."""
    words = [word for line in lines for word in line]
    return (*(word for word in words[:-1] if not isinstance(word, Hyphen)), *words[-1:])


def plain(text: Rich) -> str:
    return "".join((word.gap if at else "") + word.text for at, word in enumerate(text))


@lru_cache(maxsize=20_000)
def markup(text: Rich, base: int = 0) -> Markup:
    """`base` is the style that the text around it already has."""
    pieces: list[str] = []
    for style, group in groupby(text, key=lambda word: word.style & ~base):
        words = tuple(group)
        # WeasyPrint breaks a line after its first word if all that overflows is a space before a tag.
        gap = words[0].gap if pieces else ""
        pieces.append(_WRAPPERS[style].format(gap + html.escape(plain(words), quote=False)))
    return Markup(ICON_LETTER.sub(_icon, "".join(pieces).replace(BREAK, "<br>")))


def _icon(letter: re.Match[str]) -> str:
    at = ord(letter[0]) - _FIRST_ICON
    return "".join(map(icon_in_text, list(icon_names())[at : at + 1])) or letter[0]
