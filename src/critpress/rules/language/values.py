"""An expression stands for one of these kinds of value, and each has its way of being written."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from critpress.problems import Fault
from critpress.rules import figures
from critpress.rules.bounds import Amount, Bounds
from critpress.rules.dice.hands import Hand, Handful
from critpress.rules.dice.speech import pretty
from critpress.rules.dice.tail import Tail, Undecided
from critpress.rules.dice.terms import Dice, Formula, Pool
from critpress.words import ENGLISH, say, speaking

# A whole number, yes or no, a word, a set of tags, unrolled dice or a rolled hand; in a figure, also
# an Amount or a Chance.
Value = Any
Variables = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance is an amount that prints as a percentage."""

    amount: Amount


class Worded(str):
    """Rules compare this text in English, so that no odds turn on the language. `show` words it afresh."""

    call: tuple[Any, ...]

    @speaking(ENGLISH)
    def __new__(cls, write: Callable[..., str], *arguments: Value) -> Worded:
        text = super().__new__(cls, write(*arguments))
        text.call = write, *arguments
        return text

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.call


def never() -> str:
    return say("never")


def show(value: Value) -> str:
    match value:
        case Worded(call=(write, *arguments)):
            return str(write(*arguments))
        case str():
            return value
        case bool():
            return say("yes") if value else say("no")
        case int() | Pool() | Formula():
            return pretty(value)
        case Hand():
            return pretty(value.total)
        case Handful():
            return pretty(value.dice)
        case Chance():
            return figures.chance_text(value.amount)
        case Fraction() | Bounds():
            return figures.short_decimal(value)
        case frozenset():
            return ", ".join(sorted(value)) or say("none")
    raise Undecided


@speaking(ENGLISH)
def describe(value: Value) -> str:
    """Error messages name a value in this way."""
    if isinstance(value, Pool | Formula):
        return f"the dice {value}"
    if isinstance(value, Handful):
        return "dice that are to be rolled again"
    if isinstance(value, str | frozenset):
        return f"the {'word' if isinstance(value, str) else 'tags'} '{show(value)}'"
    return show(value)


def whole(value: Value) -> int:
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Hand):
        return value.total
    if isinstance(value, Tail):
        raise Undecided
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return value.numerator
        raise Fault(f"a whole number is needed here, not {value}; for half as much again, write 'x * 3 / 2'")
    fix = (
        "roll them first, in a step such as 'roll: x = 1d6'"
        if isinstance(value, Pool | Formula | Handful)
        else "check the names"
    )
    raise Fault(f"a whole number is needed here, not {describe(value)}; {fix}")


def rollable(value: Value) -> Dice | int:
    return value if isinstance(value, Pool | Formula) else whole(value)


def truth(value: Value) -> bool:
    if isinstance(value, bool):
        return value
    fix = "roll them in a step, then compare" if isinstance(value, Pool | Formula) else "compare it"
    raise Fault(f"a yes-or-no test is needed here, not {describe(value)}; {fix}, as in 'margin >= 0'")
