"""An expression stands for one of these kinds of value, and each has its way of being written."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from critpress.rules import figures
from critpress.rules.bounds import Amount, Bounds
from critpress.rules.dice.tail import Undecided
from critpress.rules.dice.terms import Formula, Pool, pretty
from critpress.words import ENGLISH, say, speaking

# A whole number, yes or no, a word, a set of tags or unrolled dice; in a figure, also an Amount or a Chance.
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
    if isinstance(value, str | frozenset):
        return f"the {'word' if isinstance(value, str) else 'tags'} '{show(value)}'"
    return show(value)
