"""The search index is made here, in small parts, so that a phone loads only those that a query needs.

The first file lists every word. A part of `postings` has the lines that hold each of a run of words, and a
part of `entries` has what is shown for a run of lines. All are scripts, since a page opened from a disk
cannot fetch data.
"""

from __future__ import annotations

import json
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from critpress.site.lines import Line
from critpress.site.model import SitePage
from critpress.views import addresses
from critpress.work import digest

FOLDER = "assets/search"
_SHORTEST_PART, _USUAL_EXCESS = 10_000, 4_000  # characters
_NO_RULES = ("downloads.html", "report.html", "credits.html")  # templates that we fill with our own words
_WORD = re.compile(r"[^\W_]+")
_TIMES = re.compile(r"(?:×|\bX) ?(\d+)\b")
_SPACED_TIMES = re.compile(r"[xX] \d")
_UNUSUAL = re.compile(r"[^\0-\x7f]")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
# Most text needs no more than this, which is several times as fast.
_ASCII_WORDS = "".join(each.upper() if each.isalnum() else " " for each in map(chr, range(128)))
_PLAIN_LETTERS = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D"}


class _Entry(NamedTuple):
    # P, H or L for a page, a heading or a line; in lower case where it counts for less.
    # The least is o, for a line on a page that holds no rules.
    kind: str
    stressed: str
    words: str
    shown: tuple[str, str, str, str, bool]  # title, where it is, text, address, and whether it is ours


def words_in(text: str) -> set[str]:
    """This has a twin in the script. Capitals are compared, since only they make ß the same as ss."""
    if text.isascii() and not _SPACED_TIMES.search(text):
        return set(text.translate(_ASCII_WORDS).split())
    folded = _UNUSUAL.sub(_plain, unicodedata.normalize("NFKD", text).lower().upper())
    multiples = _TIMES.findall(folded) if "×" in folded or "X" in folded else ()
    return {*_WORD.findall(folded), *(f"X{each}" for each in multiples)}


def _plain(match: re.Match[str]) -> str:
    if unicodedata.category(letter := match[0])[0] == "M":
        return ""
    return f" {letter} " if _UNSPACED.match(letter) else _PLAIN_LETTERS.get(letter, letter)


def search_files(pages: Iterable[tuple[SitePage, Sequence[Line]]]) -> dict[str, bytes]:
    entries, postings = list(_entries(pages)), defaultdict(list)
    for at, entry in enumerate(entries):
        stressed = words_in(entry.stressed) if entry.stressed else set()
        for posting, held in ((2 * at, words_in(entry.words) - stressed), (2 * at + 1, stressed)):
            for word in held:
                postings[word].append(posting)
    words = sorted(postings)
    # The steps between numbers take a fraction of the room.
    steps = ([later - earlier for earlier, later in pairwise([0, *postings[word]])] for word in words)
    files: dict[str, bytes] = {}
    index = {
        "words": " ".join(words),
        "kinds": "".join(entry.kind for entry in entries),
        "postings": _in_parts(steps, files),
        "entries": _in_parts((entry.shown for entry in entries), files),
    }
    return files | {f"{FOLDER}/index.js": _script(_json(index))}


def _repeats_others(page: SitePage) -> bool:
    return bool(page.parent) or page.address in (addresses.HOME, addresses.RULINGS)


def _entries(pages: Iterable[tuple[SitePage, Sequence[Line]]]) -> Iterator[_Entry]:
    """Variants, cards and reports say much that another page has said. That is found only once."""
    seen = set()
    for page, lines in sorted(pages, key=lambda each: _repeats_others(each[0])):
        repeats, above = _repeats_others(page), page.parent.title if page.parent else ""
        where, summary = _joined(above, page.kind), page.summary.striptags()
        shown = page.title, where, _joined(page.description, page.detail), page.address, page.ours
        is_aside = page.template in _NO_RULES
        yield _Entry("Pp"[is_aside], page.title, _joined(where, summary, page.detail), shown)
        heading, ours, on_page = "", False, _joined(above, page.title)
        in_section = on_page
        for line in lines:
            if line.is_heading:
                heading, ours = line.name, line.ours
                in_section = _joined(above, page.title, heading)
            elif repeats and (line.name, line.text) in seen:
                continue
            seen.add((line.name, line.text))
            title = line.name or heading or page.title
            where = above if title == page.title else on_page if title == heading else in_section
            is_ours = page.ours or ours or line.ours
            shown = title, where, line.text, f"{page.address}#{line.id}", is_ours
            is_figures = not any(map(str.isalpha, line.text))
            if line.is_heading:
                kind = "h" if repeats or is_aside else "H"
            else:
                kind = "o" if is_aside else "l" if repeats or is_figures or is_ours else "L"
            yield _Entry(kind, f"{line.name} {line.bold}".strip(), line.text, shown)


def _joined(*parts: str) -> str:
    return " · ".join(dict.fromkeys(filter(None, parts)))


_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _script(data: str) -> bytes:
    return f"document.currentScript.data={data};\n".encode()


def _in_parts(items: Iterable[object], files: dict[str, bytes]) -> list[tuple[int, str]]:
    """Gives each part's first item and its name. That comes from its content, so two editions cannot mix."""
    parts = defaultdict(list)
    first = length = 0
    for at, text in enumerate(map(_json, items)):
        # The items themselves decide where a part ends, so most parts outlast an edit and stay saved.
        if length > _SHORTEST_PART and zlib.crc32(text.encode()) % _USUAL_EXCESS < len(text):
            first, length = at, 0
        parts[first].append(text)
        length += len(text)
    listed = []
    for first, part in parts.items():
        name = digest(script := _script(f"[{','.join(part)}]"))[:10]
        files[f"{FOLDER}/{name}.js"] = script
        listed.append((first, name))
    return listed
