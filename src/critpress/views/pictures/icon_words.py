"""An icon is chosen from a result's words, by the list in templates/icons/words.yaml."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import yaml

from critpress.content.files import SHIPPED

_WORD = re.compile(r"\w+(?:'t\b)?")
_CLAUSE_END = re.compile(r"[.,;:!?()—]|\s[-–]\s|\bbut\b")
_LONGEST_NAME = 4  # words in an opening phrase that stands for a name


@dataclass(frozen=True)
class _Vocabulary:
    passed_over: frozenset[str]
    negation: re.Pattern[str]
    anywhere: dict[str, re.Pattern[str]]  # by icon
    in_names: dict[str, re.Pattern[str]]

    def choice(self, text: str, patterns: dict[str, re.Pattern[str]]) -> str:
        """The first clause that has any of the words decides, by its longest phrase and then its first."""
        for clause in _CLAUSE_END.split(folded(text)):
            words = " ".join(word for word in _WORD.findall(clause) if word not in self.passed_over)
            found = [
                (-match[0].count(" "), match.start(), icon)
                for icon, pattern in patterns.items()
                if (match := pattern.search(words)) and not self.negation.search(words.replace(match[0], " "))
            ]
            if found:
                return min(found)[2]
        return ""


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _pattern(listed: str) -> re.Pattern[str]:
    phrases = sorted(folded(listed).split(", "), key=lambda phrase: -phrase.count(" "))
    either = "|".join(" ".join(f"(?:{word})" for word in phrase.split()) for phrase in phrases)
    return re.compile(r"\b(?:{})\b".format(either.replace("/", "|").replace("*", r"\w*")))


@cache
def _lists() -> dict[str, Any]:
    return dict(yaml.safe_load(SHIPPED.path("templates/icons/words.yaml").read_bytes()))


def words_by_icon(language: str) -> dict[str, str]:
    """Gives each listed icon's words, as they are written there."""
    lists, found = _lists().get(language.partition("-")[0], {}), dict[str, str]()
    for icon, words in (each for key in ("anywhere", "in_names") for each in lists.get(key, {}).items()):
        found[icon] = f"{found[icon]}, {words}" if icon in found else words
    return found


@cache
def _vocabulary(language: str) -> _Vocabulary | None:
    """Languages are kept apart, since one's word for poison is another's for a present."""
    lists = _lists().get(language)
    if lists is None:
        return None
    anywhere, in_names = (
        {icon: _pattern(words) for icon, words in lists[key].items()} for key in ("anywhere", "in_names")
    )
    passed_over = frozenset(folded(lists["passed_over"]).split(", "))
    return _Vocabulary(passed_over, _pattern(lists["negations"]), anywhere, in_names)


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
