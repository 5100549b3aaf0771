"""The project's language: a built-in catalogue, with `content/phrases.yaml` laid over it."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from critpress.content.files import SHIPPED
from critpress.problems import Fault, Problems, Text, nearest, place_of
from critpress.words import PART, Language

FOLDER = "locales"
_STUDIO = "templates/studio/"


class Phrase(NamedTuple):
    english: tuple[str, ...]  # the singular, and any plural
    translated: tuple[str, ...]
    files: tuple[str, ...]  # that say it

    @property
    def in_scripts(self) -> bool:
        """Those of the site."""
        return any(file.endswith(".js") and not file.startswith(_STUDIO) for file in self.files)

    @property
    def in_studio(self) -> bool:
        return any(file.startswith(_STUDIO) for file in self.files)

    @property
    def is_published(self) -> bool:
        return not all(file.startswith(_STUDIO) for file in self.files)


@cache
def catalogue(name: str = "critpress.pot") -> dict[str, Phrase]:
    """By each phrase's singular. The template, which is the default, has them all and translates none."""
    from babel.messages.pofile import read_po

    def forms(text: Any) -> tuple[str, ...]:
        return tuple(filter(None, [text] if isinstance(text, str) else text))

    with SHIPPED.path(f"{FOLDER}/{name}").open("rb") as file:
        messages = [each for each in read_po(file) if each.id and not each.fuzzy]
    return {
        forms(each.id)[0]: Phrase(
            forms(each.id), forms(each.string), tuple(file for file, _ in each.locations)
        )
        for each in messages
    }


def built_in_languages() -> list[str]:
    names = (name.removeprefix(f"{FOLDER}/") for name in SHIPPED.names(FOLDER))
    return ["en", *(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def read_language(code: Text, own: Any, problems: Problems) -> Language:
    base = code.partition("-")[0].lower()
    built_in = catalogue(f"{base}.po") if SHIPPED.path(f"{FOLDER}/{base}.po").is_file() else {}
    phrases = {english: each.translated for english, each in built_in.items() if each.translated}
    if not (built_in or base == "en" or own is not None):
        problems.warn(
            code.place,
            f"critpress has no words in '{code}', so its own headings stay English; "
            "'critpress phrases' starts a file in which to translate them",
        )
    if own is not None and not isinstance(own, dict):
        problems.error(
            place_of(own), "each line here is one of critpress's phrases, a colon and your wording"
        )
    for english, wording in own.items() if isinstance(own, dict) else ():
        with problems.at(english.place):
            if forms := _forms(english, wording):
                phrases[str(english)] = forms
    return Language(str(code), phrases)


def _forms(english: Text, wording: Any) -> tuple[str, ...]:
    if (phrase := catalogue().get(english)) is None:
        likely = nearest(english, catalogue())
        raise Fault(
            f"critpress never says '{english}'; "
            + (f"did you mean '{likely}'?" if likely else "'critpress phrases' lists what it says")
        )
    forms = wording if isinstance(wording, list) and len(phrase.english) > 1 else [wording]
    if not all(isinstance(form, str) for form in forms):
        raise Fault("the wording must be text; put it in quotes", place_of(wording))
    # A count may be left out where a word says it, as in "one card".
    known = set(PART.findall("".join(phrase.english)))
    needed = known - {"count"} if len(forms) > 1 else known
    for form in filter(None, forms):
        used = set(PART.findall(form))
        for name in sorted(used - known):
            parts = ", ".join(f"{{{each}}}" for each in sorted(known)) or "none"
            raise Fault(f"this phrase has no part {{{name}}}; it has {parts}", place_of(form))
        for name in sorted(needed - used):
            raise Fault(f"this wording would lose what stands for {{{name}}}; put that in", place_of(form))
    return tuple(map(str, forms)) if all(forms) else ()
