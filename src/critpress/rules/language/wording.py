"""A wording is an author's sentence, with `{placeholders}` for the engine's numbers."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from critpress.problems import NOWHERE, Place, located, place_of
from critpress.rules.language.expression import Expression, names_in
from critpress.rules.language.values import Variables, show

# Doubled or escaped braces are ordinary text.
PLACEHOLDER = re.compile(r"(?<![{\\])\{([^{}]+)\}(?!\})")


@dataclass(frozen=True, slots=True)
class Placeholder:
    expression: Expression
    in_words: str  # printed where the value is not settled, as on a card for any wielder
    place: Place


@dataclass(frozen=True, slots=True)
class Wording:
    parts: tuple[str | Placeholder, ...] = ()
    place: Place = NOWHERE

    def __bool__(self) -> bool:
        return bool(self.parts)

    @property
    def expressions(self) -> list[Expression]:
        return [part.expression for part in self.parts if isinstance(part, Placeholder)]

    @property
    def names(self) -> frozenset[str]:
        return names_in(*self.expressions)

    def fill(self, variables: Variables, settled: Collection[str] | None = None) -> str:
        """The result is Markdown. With `settled`, a placeholder that reads any other name stays in words."""
        pieces = []
        for part in self.parts:
            if isinstance(part, str):
                pieces.append(part)
            elif settled is not None and any(name not in settled for name in names_in(part.expression)):
                pieces.append(part.in_words)
            else:
                with located(part.place):
                    pieces.append(show(part.expression.evaluate(variables)))
        return "".join(pieces)


def literal(text: str) -> Wording:
    return Wording((text,) if text else (), place_of(text))


def parse_wording(text: str, read: Callable[[str], Expression]) -> Wording:
    """`{bonus}` holds an expression, and `{bonus | your bonus}` also its stand-in words."""
    parts: list[str | Placeholder] = []
    end = 0
    for match in PLACEHOLDER.finditer(text):
        source, _, in_words = match[1].partition("|")
        place = place_of(text).shifted(match.start(1))
        with located(place):
            placeholder = Placeholder(read(source), (in_words or source.replace("_", " ")).strip(), place)
        parts += [text[end : match.start()], placeholder]
        end = match.end()
    return Wording(tuple(part for part in (*parts, text[end:]) if part), place_of(text))
