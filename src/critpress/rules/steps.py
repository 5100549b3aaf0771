"""Steps are the verbs of the rules language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from critpress.problems import Place
from critpress.rules.effects import Effect
from critpress.rules.language.expression import Expression
from critpress.rules.language.wording import Wording

HIT, CRIT = "hit", "crit"


@dataclass(frozen=True, eq=False)
class Roll:
    place: Place
    name: str
    dice: Expression
    label: str


@dataclass(frozen=True, eq=False)
class Set:
    place: Place
    name: str
    value: Expression
    label: str  # empty keeps the step out of traces


@dataclass(frozen=True, eq=False)
class Branch:
    place: Place
    test: Expression
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class When:
    """The first branch whose test holds is run, if there is one."""

    place: Place
    branches: tuple[Branch, ...]


@dataclass(frozen=True, eq=False)
class Damage:
    place: Place
    amount: Expression


@dataclass(frozen=True, eq=False)
class Say:
    place: Place
    text: Wording


@dataclass(frozen=True, eq=False)
class Mark:
    """A mark names what happened, such as a hit, so that its chance can be given."""

    place: Place
    name: str


@dataclass(frozen=True, eq=False)
class Cause:
    place: Place
    effect: Effect


@dataclass(frozen=True, eq=False)
class Choose:
    """The player decides here. Odds and scripted rolls take the answer from the input of this name."""

    place: Place
    name: str


@dataclass(frozen=True, eq=False)
class Do:
    """The rule runs on a copy of the variables, so nothing comes back but its damage."""

    place: Place
    rule: str
    is_next_attack: bool = False  # of the same turn, and not an extra one that the rules grant


@dataclass(frozen=True, eq=False)
class RollOn:
    place: Place
    table: str
    plus: Expression | None = None
    dice: Expression | None = None  # in place of the table's own
    column: str = ""


@dataclass(frozen=True, eq=False)
class UseRow:
    """The row applies with no roll."""

    place: Place
    table: str
    row: str


Step = Roll | Set | When | Damage | Say | Mark | Cause | Choose | Do | RollOn | UseRow


def expressions_of(step: Step) -> list[Expression]:
    """The step itself works these out, apart from any in its words."""
    if isinstance(step, When):
        return [branch.test for branch in step.branches]
    return [part for part in vars(step).values() if isinstance(part, Expression)]


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, When):
            for branch in step.branches:
                yield from flattened(branch.steps)
