"""Every word and number that critpress itself writes for a reader, in the project's language.

A phrase is a whole sentence or label, written out in English where `say` is called, with `{names}` for
its parts. Text before a bar, as in `button|Roll`, only tells translators which sense is meant.
Outside `speaking`, as for errors and the command line, the language is English.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from babel import Locale

PART = re.compile(r"\{(\w+)\}")
_PLURALS = ("zero", "one", "two", "few", "many", "other")
_ALLOWED_TAG = re.compile(r"&lt;(/?(?:b|i|em|strong|code))&gt;")


@dataclass(frozen=True)
class Language:
    code: str = "en"
    # By its English singular, each phrase's forms, in the order of Unicode's plural categories.
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def locale(self) -> Locale | None:
        """None for English, which then need not wait for Babel, and for a language that Babel lacks."""
        if self.code == "en":
            return None
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.code, sep="-")
        except (UnknownLocaleError, ValueError):
            return Language(self.code.rpartition("-")[0] or "en").locale

    @property
    def made_from(self) -> object:
        return self.code, self.phrases

    def plural_form(self, count: float) -> int:
        if self.locale is None:
            return count != 1
        rule = self.locale.plural_form
        return [name for name in _PLURALS if name in {*rule.tags, "other"}].index(rule(count))

    @cached_property
    def separators(self) -> dict[int, str]:
        symbols = self.locale.number_symbols["latn"] if self.locale else {"decimal": ".", "group": ","}
        return str.maketrans({".": symbols["decimal"], ",": symbols["group"]})


ENGLISH = Language()
_SPOKEN = ContextVar("language", default=ENGLISH)
spoken = _SPOKEN.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _SPOKEN.set(language)
    try:
        yield
    finally:
        _SPOKEN.reset(token)


def _translated(phrase: str, plural: str, parts: dict[str, object]) -> str:
    language, count = spoken(), parts.get("count")
    forms = language.phrases.get(phrase)
    if forms is None:
        language, forms = ENGLISH, (phrase.rpartition("|")[2], plural)
    if not plural:
        return forms[0]
    assert isinstance(count, int)
    parts["count"] = number(count)
    return forms[min(language.plural_form(count), len(forms) - 1)]


def say(phrase: str, plural: str = "", /, **parts: object) -> str:
    """With a `plural`, the part named `count` is the whole number that picks the form."""
    return PART.sub(lambda part: str(parts[part[1]]), _translated(phrase, plural, parts))


def say_html(phrase: str, plural: str = "", /, **parts: object) -> Markup:
    """As `say`, with the parts escaped. The phrase may hold b, i, em, strong and code tags, and no others."""
    text = _translated(phrase, plural, parts).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    tagged = _ALLOWED_TAG.sub(r"<\1>", text.replace('"', "&#34;"))
    return Markup(PART.sub(lambda part: escape(parts[part[1]]), tagged))


def number(digits: int | str) -> str:
    """A whole number, or digits as English writes them, with the language's own separators."""
    return (digits if isinstance(digits, str) else f"{digits:,}").translate(spoken().separators)


def percentage(figure: str) -> str:
    """Puts the sign on a figure that is already in the language's digits."""
    locale = spoken().locale
    pattern = locale.percent_formats[None] if locale else None
    return f"{pattern.prefix[0]}{figure}{pattern.suffix[0]}" if pattern else f"{figure}%"


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return say("{most} and {last}", most=", ".join(most), last=last) if most else last
