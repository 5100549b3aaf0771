"""Values, expressions and sentences as the JSON that the page evaluates."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from critpress.content import prose
from critpress.content.edition import Edition
from critpress.rules.bands import runs
from critpress.rules.dice.terms import Formula, Pool
from critpress.rules.language.expression import Apply, Constant, Either, Expression, Name
from critpress.rules.language.functions import FUNCTIONS, OPERATORS, Function
from critpress.rules.language.values import Chance, Value
from critpress.rules.language.wording import Placeholder, Wording
from critpress.rules.references import Lookup, add_changes, holds_any, join_reasons
from critpress.rules.steps import Set

Json = Any
# What each function is called in the page's `functions.js`.
FUNCTION_NAMES: dict[Function, str] = {
    **{function: name for name, function in OPERATORS.items()},
    **{function: name for name, (function, _) in FUNCTIONS.items()},
    **{add_changes: "add changes", join_reasons: "join reasons", holds_any: "has any"},
}
# A slot is letters, so that Markdown treats it as it would the number that goes there.
_SLOT = "critpressslot{}x"
_SLOT_OR_TAG = re.compile(r"critpressslot(\d+)x|<[^>]*>")
_MOST_WORDINGS = 64


class ExpressionWriter:
    """Keeps the definition of each name that it meets, so the page gets only what the rules read."""

    def __init__(self, edition: Edition, resolve_links: Callable[[str], str]) -> None:
        self.system, self.house, self.resolve_links = edition.system, edition.values(), resolve_links
        self.definitions: dict[str, Json] = {}
        self.tags_read: set[tuple[str, str]] = set()

    def inline(self, text: str) -> str:
        return self.resolve_links(prose.inline(text))

    def value(self, value: Value) -> Json:
        match value:
            case str():
                before, after = " " * value[:1].isspace(), " " * value[-1:].isspace()
                return {"word": value, "html": before + self.inline(value) + after}
            case frozenset() | tuple():
                return sorted(value)
            case Pool():
                return asdict(value) | {"faces": list(map(asdict, runs(value.faces)))}
            case Formula(operator, left, right):
                return {"operator": operator, "left": self.value(left), "right": self.value(right)}
            case Chance(amount):
                return self.value(amount) | {"isChance": True}
            case Fraction():
                return {"top": str(value.numerator), "bottom": str(value.denominator)}
        return value

    def expression(self, expression: Expression) -> Json:
        match expression:
            case Constant(value):
                return ["value", self.value(value)]
            case Name(name):
                return self._name(name, self.system.inputs[name].words if name in self.system.inputs else ())
            case Either(test, then, otherwise):
                return ["if", *map(self.expression, (test, then, otherwise))]
            case Apply(Lookup() as lookup, arguments):
                return ["look up", self._lookup(lookup), *map(self.expression, arguments)]
            case Apply(function, (Name(name), Constant(tags))) if function in (OPERATORS["has"], holds_any):
                held = self._name(name, tags if function is holds_any else [tags])
                return [FUNCTION_NAMES[function], held, ["value", self.value(tags)]]
        return [FUNCTION_NAMES[expression.function], *map(self.expression, expression.arguments)]

    def _name(self, name: str, tags: Iterable[str]) -> Json:
        self.tags_read.update((name, tag) for tag in tags)
        if name in self.system.definitions and name not in self.definitions:
            default = self.system.definitions[name].expression
            self.definitions[name] = self.expression(
                Constant(self.house[name]) if name in self.house else default
            )
        return ["name", name]

    def _lookup(self, lookup: Lookup) -> Json:
        """A lookup is stored once, as a definition whose name no author can write."""
        if (name := f"@{lookup.id}") not in self.definitions:
            rows = [[asdict(band), list(map(self.value, cells))] for band, cells in lookup.rows]
            self.definitions[name] = ["value", {"id": lookup.id, "columns": lookup.columns, "rows": rows}]
        return ["name", name]

    def sentence(self, texts: Sequence[Wording], join: Callable[[list[str]], str] = "".join) -> Json:
        """The page has no Markdown, so the sentence is rendered for each word that a slot may pick."""
        slots = [part for text in texts for part in text.parts if isinstance(part, Placeholder)]
        words: list[list[str]] = []
        for slot in slots:
            found = self._words(slot.expression, set())
            words.append(found if prod(len(each) + 1 for each in [*words, found]) <= _MOST_WORDINGS else [])

        def render(picked: tuple[str, ...]) -> str:
            rest = iter(picked)
            filled = [
                "".join(at if isinstance(at, str) else next(rest) for at in text.parts) for text in texts
            ]
            return self.resolve_links(_SLOT_OR_TAG.sub(_slot_element, prose.inline(join(filled))))

        wordings = product(*([_SLOT.format(at), *each] for at, each in enumerate(words)))
        packed = [[self.expression(slot.expression), each] for slot, each in zip(slots, words, strict=True)]
        return [list(map(render, wordings)), *packed]

    def _words(self, expression: Expression, seen: set[str]) -> list[str]:
        """The words that the expression is known to give. Any other value still fills the slot."""
        sources: list[Expression] = []
        match expression:
            case Constant(str(word)):
                return [word]
            case Either(_, then, otherwise):
                sources = [then, otherwise]
            case Name(name) if name not in seen:
                seen.add(name)
                sources = [at.value for at in self.system.steps if isinstance(at, Set) and at.name == name]
                if name in self.system.definitions:
                    sources.append(self.system.definitions[name].expression)
                if name in self.system.inputs and self.system.inputs[name].kind == "option":
                    sources += map(Constant, self.system.inputs[name].words)
        return list(dict.fromkeys(word for source in sources for word in self._words(source, seen)))


def _slot_element(match: re.Match[str]) -> str:
    """Inside a tag, as in a link's address, the slot keeps its letters and is filled with plain text."""
    return match[0] if match[1] is None else f'<span data-slot="{match[1]}"></span>'
