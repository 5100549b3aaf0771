"""The text of one cell: tidied on the way in, and guarded on the way out so that it reads back the same."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable

from critpress.content.loose_marks import escape_loose_marks
from critpress.exchange.markup.html import TAG, from_html, with_stop
from critpress.exchange.markup.tabletop import readable
from critpress.problems import NOWHERE, Fault, Place

LONGEST_TEXT = 20_000
_CODE = re.compile(r"((?<!\\)`(?!dice)[^`]{1,500}`)")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_UNDERSCORES = re.compile(r"(?<![\w\\/])(__?)(?=[^\s_])([^_]{1,500})(?<=[^\s\\])\1(?!\w)")
# A link into someone's notes leads nowhere from a card.
_LOCAL_LINK = re.compile(
    r"(?<!\\)(?:!\[|\[(?![^\]]{0,300}\]\(https?://))([^\[\]]{0,300})\]\([^()]{0,20}[#/.][^()]{0,300}\)"
)
_LIVE = re.compile(rf"(?={TAG})<|!(?=\[)|\{{(?=@)|[@&](?=[A-Z][A-Za-z]+\[)")
_MARKUP = re.compile(r"[<&\[{*_`]")


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def outside_code(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if index % 2 else change(part) for index, part in enumerate(_CODE.split(text)))


def tidy(cell: str, place: Place = NOWHERE) -> str:
    """Any tool's markup as one line of inline Markdown."""
    cell = one_line(cell)
    if _MARKUP.search(cell):
        # Dice in code marks go first, or their closing mark would pair with the next opening one.
        cell = readable(cell) if "`dice" in cell else cell
        # Tags become stars, which a footnote star would pair with.
        cell = escape_loose_marks(cell, every="</" in cell or "{@" in cell)
        cell = one_line(outside_code(cell, _converted))
    if len(cell) > LONGEST_TEXT:
        start = f"the text that begins '{cell[:30]}'"
        raise Fault(f"{start} is past the limit of {LONGEST_TEXT:,} characters; shorten it", place)
    return cell


def _converted(text: str) -> str:
    text = _UNDERSCORES.sub(lambda match: (mark := "*" * len(match[1])) + match[2] + mark, text)
    return from_html(_LOCAL_LINK.sub(r"\1", readable(text)))


def headed(name: str, text: str) -> str:
    """A result under its own heading."""
    if not name or not text:
        return name or text
    name = re.sub(r"^(\*+)([^*]+)\1$", r"\2", name)
    return f"{name} {text}" if "*" in name else f"**{with_stop(name)}** {text}"


def entity(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in match[0])


def guarded(text: str) -> str:
    """Inline Markdown in which nothing passes for another tool's markup."""
    return outside_code(
        one_line(text), lambda part: re.sub(r"(?<!\\)\[\[", r"\\[\\[", _LIVE.sub(entity, part))
    )
