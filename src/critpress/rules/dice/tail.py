"""The endless tail of an exploding die is one value that arithmetic can carry.

A tail stands for every result past those listed. It knows its range and its mean, which is
enough to settle most comparisons and to keep mean damage exact.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from critpress.problems import Fault


class Undecided(Fault):
    """The answer differs within a tail. Listing more of the die may settle it."""

    def __init__(self) -> None:
        super().__init__(
            "this has no exact odds, because it depends on how far an exploding die goes; "
            "put a ceiling on the die, as in min(1d6!, 60)"
        )


@dataclass(frozen=True, slots=True)
class Tail:
    low: float
    high: float
    least_mean: Fraction
    most_mean: Fraction
    named: bool = False  # held in a variable, so two uses of it are not independent


Outcome = int | Tail


def widen(value: Outcome) -> Tail:
    return value if isinstance(value, Tail) else Tail(value, value, Fraction(value), Fraction(value))


def as_named(value: Outcome) -> Outcome:
    return replace(value, named=True) if isinstance(value, Tail) else value


def apply(operator: str, left: Outcome, right: Outcome) -> Outcome:
    a, b = widen(left), widen(right)
    named = a.named or b.named
    if operator == "-":
        return apply("+", a, Tail(-b.high, -b.low, -b.most_mean, -b.least_mean, named))
    if operator == "+":
        return Tail(
            a.low + b.low, a.high + b.high, a.least_mean + b.least_mean, a.most_mean + b.most_mean, named
        )
    if operator == "*" and 0 in (left, right):
        return 0
    if operator == "*" and not (a.named and b.named):
        corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
        means = [x * y for x in (a.least_mean, a.most_mean) for y in (b.least_mean, b.most_mean)]
        return Tail(min(corners), max(corners), min(means), max(means), named)
    if operator == "/" and isinstance(right, int) and right > 0:
        low, high = (end if math.isinf(end) else end // right for end in (a.low, a.high))
        return Tail(low, high, (a.least_mean - right + 1) / right, a.most_mean / right, named)
    if operator in ("min", "max"):
        if a.low >= b.high or b.low >= a.high:
            return left if (a.low >= b.high) == (operator == "max") else right
        floor = min(a.low, b.low)
        if not math.isinf(floor) and operator == "min":
            return Tail(floor, min(a.high, b.high), Fraction(floor), min(a.most_mean, b.most_mean), named)
        if not math.isinf(floor):
            most = a.most_mean + b.most_mean - int(floor)
            return Tail(max(a.low, b.low), max(a.high, b.high), max(a.least_mean, b.least_mean), most, named)
    raise Undecided


def order(left: Outcome, right: Outcome) -> int:
    """The result is 1 if `left` is surely the greater, and -1 if it is surely the lesser."""
    a, b = widen(left), widen(right)
    if a.low > b.high or b.low > a.high:
        return 1 if a.low > b.high else -1
    raise Undecided
