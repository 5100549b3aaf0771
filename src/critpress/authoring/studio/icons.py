"""The icon picker's search, over the names of the built-in icons and the words that choose them."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from critpress.content.library import Library
from critpress.problems import Problems
from critpress.views.pictures.icon_set import drawing, icon_names, outline
from critpress.views.pictures.icon_words import folded, icon_from_words, words_by_icon

_WORD = re.compile(r"[^\W_]+\*?")
_SHORTEST_INSIDE = 3  # letters; fewer are found inside too many names


def search(root: Path, query: str, language: str = "en") -> list[str]:
    """The best come first. With no words, that is the curated ones. `language` is the reader's."""
    languages = tuple(dict.fromkeys([str(Library(root, Problems()).settings.language), language, "en"]))
    curated, wanted = _curated(languages), _WORD.findall(folded(query).replace("*", ""))
    if not wanted:
        return list(dict.fromkeys([*_curated(("en",)), *curated, *icon_names()]))
    sure = ["-".join(wanted), *(icon_from_words(query, "", each) for each in languages)]
    ranked = []
    for name in icon_names():
        distances = [_distance(word, name, curated.get(name, ())) for word in wanted]
        if None not in distances:
            ranked.append((sum(filter(None, distances)), name not in curated, name.count("-"), name))
    found = [*(name for name in sure if name in icon_names()), *(name for *_, name in sorted(ranked))]
    return list(dict.fromkeys(found))


def outlines(root: Path, names: list[str]) -> dict[str, str]:
    """Gives each icon's path on a square of 512, or nothing for a name that is no icon's."""
    return {name: outline(drawing(name)) if name in icon_names() else "" for name in names}


@cache
def _curated(languages: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for icon, words in (each for language in languages for each in words_by_icon(language).items()):
        found[icon] = (*found.get(icon, ()), *_WORD.findall(folded(words)))
    return found


def _distance(word: str, name: str, curated: tuple[str, ...]) -> int | None:
    """It is less the better the word suits the icon, and None if it does not."""
    parts = name.split("-")
    if word in parts or word.removesuffix("s") in parts:
        return 0
    if any(word == each or (each[-1] == "*" and word.startswith(each[:-1])) for each in curated):
        return 1
    if any(each.startswith(word) for each in (*parts, *curated)):
        return 2
    is_inside = len(word) >= _SHORTEST_INSIDE and any(word in each for each in ("".join(parts), *curated))
    return 3 if is_inside else None
