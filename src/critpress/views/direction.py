"""Some text runs from right to left, as Hebrew and Arabic do."""

from __future__ import annotations

import html
import re
from typing import Literal

Direction = Literal["ltr", "rtl"]

_LANGUAGES = re.compile("ar|arc|ary|arz|ckb|dv|fa|he|iw|ji|ks|lrc|mzn|nqo|pnb|prs|ps|sd|syr|ug|ur|yi")
_SCRIPTS = re.compile("adlm|arab|aran|hebr|mand|nkoo|rohg|samr|syrc|thaa")
# The blocks that Unicode sets aside for such scripts, and its marks that turn text around.
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202b\u202e\u2067]"
)
_INLINE = "a|abbr|b|br|code|dfn|em|i|img|input|kbd|small|span|strong|sub|sup|wbr"
_UNTOUCHED = r"<(?P<whole>script|style|title|textarea|select|svg)\b.*?</(?P=whole)>"
_TAG = re.compile(rf"{_UNTOUCHED}|<[^>]*>", re.DOTALL)
_BLOCK_TAG = re.compile(rf"{_UNTOUCHED}|<(?P<name>/?(?!(?:{_INLINE})\b)\w+)[^>]*>", re.DOTALL)
_WORD = r"[A-Za-z0-9]+(?:%|!+(?=[-+−]))?"
_JOIN = r"(?: ?(?:[-+−–×*/=]|&[lg]t;=?) ?|[.,: ])"
# A hyphen straight after a letter joins a prefix to the number, and is no minus sign.
_RUN = re.compile(rf"&#?\w+;|(?P<run>(?:(?<!\w)[-+−×])?{_WORD}(?:{_JOIN}{_WORD})*(?:\+(?!\w))?)")


def direction(language: str) -> Direction:
    """The code is like `he` or `az-Arab`. A script, where one is named, decides."""
    first, *rest = re.split("[-_]", language.lower())
    named = rest and len(rest[0]) == 4 and rest[0].isalpha()
    return "rtl" if (_SCRIPTS.fullmatch(rest[0]) if named else _LANGUAGES.fullmatch(first)) else "ltr"


def directed(page: str, overall: Direction) -> str:
    """Each block that runs against the page gets `dir`, and dice and ranges are kept left to right."""
    if overall == "ltr" and not RIGHT_TO_LEFT.search(_unusual(page)):
        return page
    blocks = [tag for tag in _BLOCK_TAG.finditer(page) if tag["name"]]
    parts = [page[: blocks[0].start()]]
    for tag, following in zip(blocks, [*blocks[1:], None], strict=True):
        opening, inside = tag[0], page[tag.end() : following.start() if following else None]
        own = _direction_of(html.unescape(_TAG.sub(" ", inside)), overall)
        # A block that holds others would pass its direction on to them.
        innermost = following and following["name"] == "/" + tag["name"]
        if own != overall and innermost and " dir=" not in opening:
            opening = f'{opening[:-1]} dir="{own}">'
        elif overall == "rtl":
            own = "rtl"
        parts += [opening, _isolated(inside) if own == "rtl" or RIGHT_TO_LEFT.search(inside) else inside]
    return "".join(parts)


def _unusual(text: str) -> str:
    """Without ASCII, which takes far longer to search than to drop."""
    return text.encode(errors="ignore").translate(None, bytes(range(128))).decode()


def _direction_of(text: str, overall: Direction) -> Direction:
    """A right-to-left page keeps any block with a word of its own; elsewhere most of the words decide."""
    words = [word for word in re.findall(r"\w+", text) if word.isalpha()]
    turned = sum(bool(RIGHT_TO_LEFT.match(word)) for word in words)
    if overall == "rtl":
        return "ltr" if words and not turned else "rtl"
    return "rtl" if turned and turned * 2 >= len(words) else "ltr"


def _isolated(inline: str) -> str:
    def whole(match: re.Match[str]) -> str:
        return f'<bdi dir="ltr">{match[0]}</bdi>' if re.search("[0-9]", match["run"] or "") else match[0]

    parts, at = [], 0
    for tag in _TAG.finditer(inline):
        parts += [_RUN.sub(whole, inline[at : tag.start()]), tag[0]]
        at = tag.end()
    return "".join([*parts, _RUN.sub(whole, inline[at:])])
