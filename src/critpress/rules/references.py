"""A checklist is a value with a structure, so that it can be printed as well as used."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from critpress.problems import Place
from critpress.rules.figures import signed
from critpress.rules.language.expression import Apply, Constant, Either, Expression
from critpress.rules.language.functions import OPERATORS
from critpress.rules.language.values import Value, Worded
from critpress.words import say


@dataclass(frozen=True, eq=False)
class ChecklistLine:
    """`weapon` and `target` each need any one of their tags; `test` holds all the conditions."""

    id: str
    text: str
    change: int
    test: Expression
    weapon: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    not_target: tuple[str, ...] = ()

    def touches(self, weapon_tags: frozenset[str]) -> bool:
        return not self.weapon or not weapon_tags.isdisjoint(self.weapon)


@dataclass(frozen=True, eq=False)
class Checklist:
    id: str
    title: str
    place: Place
    lines: tuple[ChecklistLine, ...]
    ours: bool = False

    def total(self) -> Expression:
        changes = [Either(line.test, Constant(line.change), Constant(0)) for line in self.lines]
        return Apply(add_changes, tuple(changes))

    def reasons(self) -> Expression:
        """The expression gives the lines that apply, in words."""
        texts = [
            Either(line.test, Constant(f"{line.text} {signed(line.change)}"), Constant(""))
            for line in self.lines
        ]
        return Apply(join_reasons, tuple(texts))


def add_changes(*changes: int) -> int:
    return sum(changes)


def join_reasons(*texts: str) -> str:
    return "; ".join(filter(None, texts)) or Worded(no_reason)


def no_reason() -> str:
    return say("no line applies")


def has_any(tags: Expression, wanted: Sequence[str]) -> Expression:
    return Apply(holds_any, (tags, Constant(tuple(map(str, wanted)))))


def holds_any(held: Value, wanted: Sequence[str]) -> bool:
    return any(OPERATORS["has"](held, tag) for tag in wanted)
