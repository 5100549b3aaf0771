"""What is marked as the GM's alone. `players` makes the project without it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from critpress.content.files import slug
from critpress.content.yaml_reader import Mapping, mapping_at
from critpress.problems import Place, Problems, Text, nearest, place_of
from critpress.rules import SWITCH_WORDS

SECRET = "secret"
# Note-taking apps have other words for it, and a GM who uses one means the same.
_HIDING = (SECRET, "draft", "private", "hidden", "unlisted", "gm", "gm-only", "dm", "dm-only")
_SHOWING = ("publish", "published", "public", "share", "dg-publish")
_HIDE, _SHOW = "|".join(_HIDING), "|".join(_SHOWING)
_STRAY_MARK = re.compile(
    rf"^[ \t>]*(({_HIDE}) *(::?|=) *(yes|true)|({_SHOW}) *(::?|=) *(no|false)|\[!({_HIDE})\].*) *$",
    re.IGNORECASE | re.MULTILINE,
)


def is_secret_file(name: str) -> bool:
    return any(part.startswith("_") for part in PurePosixPath(name).parts)


def value_of(entry: Any, name: str) -> Any:
    """A key's value in YAML that is not yet checked, whatever the key's letter case."""
    items = entry.items() if isinstance(entry, dict) else ()
    return next((value for key, value in items if key.strip().casefold() == name), None)


def _mark(entry: Any, key: str = SECRET) -> bool | None:
    """None if it says nothing. Any word but a plain no counts as yes, which is the safe reading."""
    word = value_of(entry, key)
    return SWITCH_WORDS.get(word.casefold(), True) if isinstance(word, str) else None


def is_marked(entry: Any) -> bool:
    return bool(_mark(entry))


def is_secret_page(matter: Mapping, problems: Problems) -> bool:
    """Other keys of front matter are passed over, so a slip in one of these would publish the page."""
    hidden = False
    for key, value in matter.items():
        name, words = slug(key), {slug(str(each)) for each in (value if isinstance(value, list) else [value])}
        meant = nearest(name, _HIDING + _SHOWING, cutoff=0.8)
        if name in ("status", "visibility", "tags"):
            hidden |= not words.isdisjoint(_HIDING)
        elif meant == name:
            hidden |= _mark(matter, key.casefold()) is (name in _HIDING)
        elif meant and SWITCH_WORDS.get(str(value).casefold()) is (meant in _HIDING):
            problems.error(
                key.place, f"'{key}' would not keep this page from players; did you mean '{meant}'?"
            )
    return hidden


def refuse_stray_marks(texts: Iterable[Text], problems: Problems) -> None:
    """A mark that stands in the text would be published, along with what it was meant to hide."""
    for text in texts:
        if mark := _STRAY_MARK.search(text):
            place = Place(text.place.file, text.place.line + text.count("\n", 0, mark.start()), 1, mark[0])
            problems.error(
                place,
                "here this hides nothing, and would be published; write 'secret: yes' among the keys "
                "(on a page, between two --- lines at the very top), or put a passage between <!-- and -->",
            )


def refuse_secret_parts(system: Any, problems: Problems) -> None:
    """A system is published whole, so a part of a public one cannot be kept back."""

    def below(entry: Any, key: str) -> list[Any]:
        found = value_of(entry, key)
        return list(found.values()) if isinstance(found, dict) else []

    changes = [value_of(variant, "changes") for variant in below(system, "variants")]
    tables = [table for layer in (system, *changes) for table in below(layer, "tables")]
    for part in filter(is_marked, [*changes, *tables]):
        problems.error(
            place_of(value_of(part, SECRET)),
            "a part of a system cannot be secret alone; put 'secret: yes' at the top of this file, "
            "or move a secret table to a file of its own in content/tables",
        )


def with_marks(entries: Any, file: str, by_default: bool, shorthand: str, problems: Problems) -> Any:
    """A catalogue with each secret entry marked as one. `secret` at its top speaks for all of them."""
    if not isinstance(entries, Mapping):
        return entries
    marked = mapping_at(entries.place, {})
    for key, entry in entries.items():
        if slug(key) in _HIDING and isinstance(entry, str) and entry.casefold() in SWITCH_WORDS:
            if marked:
                fix = "indent it like the other keys of its entry, or to speak for all, move it to the top"
                problems.error(key.place, f"this stands between two entries; {fix}")
            by_default = SWITCH_WORDS[entry.casefold()]
        else:
            marked[key] = entry
    for key, entry in marked.items():
        if (
            isinstance(entry, str | list)
            and entry != "remove"
            and key != "replace"
            and (shorthand or not entry)
        ):
            entry = mapping_at(place_of(key), {Text(shorthand): entry} if entry else {})
        if isinstance(entry, Mapping) and (
            is_secret_file(f"{file}/{key}") or (by_default and _mark(entry) is None)
        ):
            others = {name: value for name, value in entry.items() if name.casefold() != SECRET}
            marked[key] = mapping_at(entry.place, {**others, Text(SECRET): Text("yes")})
    return marked


def unmarked(value: Any) -> Any:
    """A copy without anything that is marked, at any depth."""
    if isinstance(value, dict):
        kept = {key: unmarked(item) for key, item in value.items() if not is_marked(item)}
        return mapping_at(place_of(value), kept)
    return [unmarked(item) for item in value if not is_marked(item)] if isinstance(value, list) else value
