"""An expression stands for one of these kinds of value, and each has its way of being written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from critpress.rules import figures
from critpress.rules.bounds import Amount, Bounds
from critpress.rules.dice.tail import Undecided
from critpress.rules.dice.terms import Formula, Pool, pretty

# A whole number, yes or no, a word, a set of tags or unrolled dice; in a figure, also an Amount or a Chance.
Value = Any
Variables = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance is an amount that prints as a percentage."""

    amount: Amount


def show(value: Value) -> str:
    match value:
        case str():
            return value
        case bool():
            return "yes" if value else "no"
        case int() | Pool() | Formula():
            return pretty(value)
        case Chance():
            return figures.chance_text(value.amount)
        case Fraction() | Bounds():
            return figures.short_decimal(value)
        case frozenset():
            return ", ".join(sorted(value)) or "none"
    raise Undecided


def describe(value: Value) -> str:
    """Error messages name a value in this way."""
    if isinstance(value, Pool | Formula):
        return f"the dice {value}"
    if isinstance(value, str | frozenset):
        return f"the {'word' if isinstance(value, str) else 'tags'} '{show(value)}'"
    return show(value)
