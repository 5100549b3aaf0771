"""Finds letters that would print as a blank because no font has them, or in the wrong order."""

from __future__ import annotations

import html
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from critpress.content.files import LOCAL
from critpress.paper.text.ruler import Ruler
from critpress.problems import Fault, Place
from critpress.views.direction import RIGHT_TO_LEFT
from critpress.views.pictures.drawings import lettering
from critpress.views.renderer import Renderer
from critpress.views.theme import TEXT, Theme

_TEXT_FILES = (".yaml", ".yml", ".md", ".markdown", ".svg")


def _is_invisible(character: str) -> bool:
    return (
        character == LOCAL
        or unicodedata.category(character) in ("Cf", "Zs")
        or "\ufe00" <= character <= "\ufe0f"
    )


def check_glyphs(renderer: Renderer, theme: Theme, markup: str) -> None:
    """Reports one error for each line of the content that holds such a letter."""
    drawings = (
        data
        for address, data in renderer.images.files.items()
        if address.endswith(".svg") and address in markup
    )
    characters = set(html.unescape(markup)).union(*map(lettering, drawings))
    turned = set(filter(RIGHT_TO_LEFT.match, characters))
    # No font would help, and a file in such a script has it on every line, so its first is enough.
    files: set[str] = set()
    for place, here in _places(renderer, turned):
        if place.file not in files:
            files.add(place.file)
            renderer.problems.error(
                place,
                f"{_named(here[:1])} runs from right to left, which critpress cannot yet set on paper; "
                "'critpress build --only site' makes the site, where it reads correctly",
            )
    ruler = Ruler(theme, TEXT)
    missing = {
        each for each in characters - turned if not (each.isascii() or _is_invisible(each) or ruler.has(each))
    }
    for place, here in _places(renderer, missing):
        renderer.problems.error(
            place,
            f"no font has {_named(here)}, so it cannot be printed; "
            "retype it, or name a font that has it under theme: more_fonts",
        )


def _places(renderer: Renderer, wanted: set[str]) -> Iterator[tuple[Place, list[str]]]:
    """Yields each line that holds any of those characters, and which."""
    found: set[str] = set()
    folder = renderer.project.folder
    for name in folder.names("content") if wanted else ():
        with suppress(Fault):
            lines = folder.text(name).split("\n") if name.lower().endswith(_TEXT_FILES) else []
            for number, line in enumerate(lines, 1):
                if here := [character for character in dict.fromkeys(line) if character in wanted]:
                    found.update(here)
                    yield Place(name, number, line.index(here[0]) + 1, line), here
    if wanted - found:  # written as an entity or an escape
        yield Place("content"), sorted(wanted - found)


def _named(characters: list[str]) -> str:
    return ", ".join(f"'{character}' (U+{ord(character):04X})" for character in characters[:5])
