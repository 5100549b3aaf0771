"""Values, expressions and sentences are written as the JSON that the page evaluates."""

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
from critpress.rules import Chance, Value, Wording, runs
from critpress.rules.building import (
    FUNCTIONS,
    OPERATORS,
    Apply,
    Constant,
    Either,
    Expression,
    Formula,
    Function,
    Lookup,
    Name,
    Placeholder,
    Pool,
    Set,
    add_changes,
    counted_names,
    holds_any,
    join_reasons,
    literal,
    sized,
    words_of,
)

Json = Any
# What each function is called in the page's `functions.js`.
FUNCTION_NAMES: dict[Function, str] = {
    **{function: name for name, function in OPERATORS.items()},
    **{function: name for name, (function, _) in FUNCTIONS.items()},
    **{add_changes: "add changes", join_reasons: "join reasons", holds_any: "has any", sized: "sized"},
}
# A slot is letters, so that Markdown treats it as it would the number that goes there.
_SLOT = "critpressslot{}x"
_SLOT_OR_TAG = re.compile(r"critpressslot(\d+)x|<[^>]*>")
_MOST_WORDINGS = 64


class ExpressionWriter:
    """It keeps the definition of each name that it meets, so the page gets only what the rules read."""

    def __init__(self, edition: Edition, resolve_links: Callable[[str], str]) -> None:
        self.system, self.house, self.resolve_links = edition.system, edition.values(), resolve_links
        self.definitions: dict[str, Json] = {}
        if counted := counted_names(self.system):
            self.definitions["@counted rolls"] = ["value", sorted(counted)]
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
            in_force = Constant(self.house[name]) if name in self.house else default
            self.definitions[name] = self.expression(in_force)
        return ["name", name]

    def _lookup(self, lookup: Lookup) -> Json:
        """A lookup is stored once, as a definition whose name no author can write."""
        if (name := f"@{lookup.id}") not in self.definitions:
            cells = [list(map(self.value, row)) for row in lookup.cells]
            sides = [{"labels": keys.labels, "bands": list(map(asdict, keys.bands))} for keys in lookup.sides]
            self.definitions[name] = ["value", {"id": lookup.id, "sides": sides, "cells": cells}]
        return ["name", name]

    def sentence(self, texts: Sequence[Wording], join: Callable[[tuple[Wording, ...]], str]) -> Json:
        """The page has no Markdown, so the sentence is rendered for each word that a slot may pick."""
        slots = [part.expression for text in texts for part in text.parts if isinstance(part, Placeholder)]
        words: list[list[str]] = []
        for found in map(self._words, slots):
            words.append(found if prod(len(each) + 1 for each in [*words, found]) <= _MOST_WORDINGS else [])
        wordings = []
        for picked in map(iter, product(*([_SLOT.format(at), *each] for at, each in enumerate(words)))):
            filled = ([at if isinstance(at, str) else next(picked) for at in text.parts] for text in texts)
            markup = prose.inline(join(tuple(literal("".join(parts)) for parts in filled)))
            wordings.append(self.resolve_links(_SLOT_OR_TAG.sub(_slot_element, markup)))
        return [wordings, *zip(map(self.expression, slots), words, strict=True)]

    def _words(self, expression: Expression) -> list[str]:
        """The expression is known to give these words. Any other value still fills the slot."""
        system, sources, seen = self.system, [expression], set()
        for source in sources:
            if isinstance(source, Either):
                sources += [source.then, source.otherwise]
            elif isinstance(source, Apply):
                sources += map(Constant, words_of(source, {}))
            elif isinstance(source, Name) and (name := source.name) not in seen:
                seen.add(name)
                sources += [at.value for at in system.steps if isinstance(at, Set) and at.name == name]
                sources += [system.definitions[name].expression] if name in system.definitions else []
                if name in system.inputs and system.inputs[name].kind == "option":
                    sources += map(Constant, system.inputs[name].words)
        words = (at.value for at in sources if isinstance(at, Constant) and isinstance(at.value, str))
        return list(dict.fromkeys(words))


def _slot_element(match: re.Match[str]) -> str:
    """Inside a tag, as in a link's address, the slot keeps its letters and is filled with plain text."""
    return match[0] if match[1] is None else f'<span data-slot="{match[1]}"></span>'
