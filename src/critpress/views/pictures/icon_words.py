"""An icon is chosen from a result's words, by the list in templates/icons/words.yaml."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Any

import yaml

from critpress.content.files import SHIPPED
from critpress.content.yaml_slips import LOADER

_WORD = re.compile(r"\w+(?:'t\b)?")
_CLAUSE_END = re.compile(r"[.,;:!?()—]|\s[-–]\s|\bbut\b")
_START = 5  # letters
_STARTS = re.compile(rf"\b(?=(\w.{{0,{_START - 1}}}))")
_KINDS = ("anywhere", "in_names", "weapons")
_LONGEST_NAME = 4  # words in an opening phrase that stands for a name


class _Words:
    """These are each icon's words. Few of them begin as any word of a text does, and only those are tried."""

    def __init__(self, by_icon: dict[str, str]) -> None:
        self._by_start: dict[str, set[tuple[str, str]]] = {}
        for icon, listed in by_icon.items():
            for phrase in folded(listed).split(", "):
                for word in phrase.split()[0].split("/"):
                    self._by_start.setdefault(word.partition("*")[0][:_START], set()).add((icon, listed))

    def matches(self, words: str) -> Iterator[tuple[str, re.Match[str]]]:
        starts = {word[:length] for word in _STARTS.findall(words) for length in range(_START + 1)}
        for icon, listed in {each for start in starts for each in self._by_start.get(start, ())}:
            if match := _pattern(listed).search(words):
                yield icon, match


@dataclass(frozen=True)
class _Vocabulary:
    passed_over: frozenset[str]
    negation: re.Pattern[str]
    anywhere: _Words
    in_names: _Words
    weapons: _Words

    def choice(self, text: str, among: _Words) -> str:
        """The first clause that has any of the words decides, by its longest phrase and then its first."""
        for clause in _CLAUSE_END.split(folded(text)):
            words = " ".join(word for word in _WORD.findall(clause) if word not in self.passed_over)
            found = [
                (-match[0].count(" "), match.start(), icon)
                for icon, match in among.matches(words)
                if not self.negation.search(words.replace(match[0], " "))
            ]
            if found:
                return min(found)[2]
        return ""


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return letters if letters.isascii() else "".join(filterfalse(unicodedata.combining, letters))


@cache
def _pattern(listed: str) -> re.Pattern[str]:
    phrases = sorted(folded(listed).split(", "), key=lambda phrase: -phrase.count(" "))
    either = "|".join(" ".join(f"(?:{word})" for word in phrase.split()) for phrase in phrases)
    return re.compile(r"\b(?:{})\b".format(either.replace("/", "|").replace("*", r"\w*")))


@cache
def _lists() -> dict[str, Any]:
    return dict(yaml.load(SHIPPED.path("templates/icons/words.yaml").read_bytes(), LOADER))


def words_by_icon(language: str) -> dict[str, str]:
    """Gives each listed icon's words, as they are written there."""
    lists, found = _lists().get(language.partition("-")[0], {}), dict[str, str]()
    for icon, words in (each for key in _KINDS for each in lists.get(key, {}).items()):
        found[icon] = f"{found[icon]}, {words}" if icon in found else words
    return found


@cache
def _vocabulary(language: str) -> _Vocabulary | None:
    """Languages are kept apart, since one's word for poison is another's for a present."""
    lists = _lists().get(language)
    if lists is None:
        return None
    anywhere, in_names, weapons = (lists[kind] for kind in _KINDS)
    passed_over = frozenset(folded(lists["passed_over"]).split(", "))
    return _Vocabulary(
        passed_over, _pattern(lists["negations"]), *map(_Words, (anywhere, in_names | weapons, weapons))
    )


@lru_cache(maxsize=5_000)
def icon_of_weapon(name: str, language: str) -> str:
    """Only the words for weapons count, so that a hand axe is not shown as a hand."""
    words = _vocabulary(language.partition("-")[0])
    return words.choice(name, words.weapons) if words else ""


@lru_cache(maxsize=5_000)
def icon_from_words(name: str, text: str, language: str) -> str:
    """Gives an icon's name, or nothing where no word is sure enough. Both texts are plain."""
    words = _vocabulary(language.partition("-")[0])
    if words is None:
        return ""
    opening = re.split(r"[.:!]", text)[0]
    name = name or (opening if len(opening.split()) <= _LONGEST_NAME else "")
    return (
        words.choice(name, words.anywhere)
        or words.choice(name, words.in_names)
        or words.choice(text, words.anywhere)
    )
