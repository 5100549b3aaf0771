"""Finds letters that no font has, before they can print as a blank or in some font of the machine's."""

from __future__ import annotations

import html
import unicodedata
from contextlib import suppress

from critpress.content.prose import LOCAL
from critpress.problems import Fault, Place
from critpress.publish.paper.text.ruler import Ruler
from critpress.publish.publisher import Publisher
from critpress.publish.theme import TEXT


def _is_invisible(character: str) -> bool:
    return (
        character in (LOCAL, "\n", "\t")
        or unicodedata.category(character) in ("Cf", "Zs")
        or "\ufe00" <= character <= "\ufe0f"
    )


def check_glyphs(publisher: Publisher, markup: str) -> None:
    """One error for each line of the content that holds such a letter."""
    characters = {character for character in set(html.unescape(markup)) if not " " <= character <= "~"}
    ruler = Ruler(publisher.theme, TEXT)
    missing = {
        character for character in characters if not (_is_invisible(character) or ruler.has(character))
    }
    found: set[str] = set()
    folder = publisher.project.folder
    for name in folder.names("content") if missing else ():
        with suppress(Fault):
            lines = (
                folder.text(name).split("\n")
                if name.lower().endswith((".yaml", ".yml", ".md", ".markdown"))
                else []
            )
            for number, line in enumerate(lines, 1):
                if here := [character for character in dict.fromkeys(line) if character in missing]:
                    found.update(here)
                    publisher.problems.error(
                        Place(name, number, line.index(here[0]) + 1, line), _message(here)
                    )
    if missing - found:  # written as an entity or an escape
        publisher.problems.error(Place("content"), _message(sorted(missing - found)))


def _message(characters: list[str]) -> str:
    named = ", ".join(f"'{character}' (U+{ord(character):04X})" for character in characters[:5])
    return (
        f"no font has {named}, so it cannot be printed; "
        "retype it, or name a font that has it under theme: more_fonts"
    )
