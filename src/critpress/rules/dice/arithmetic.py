"""Arithmetic on rolled values keeps to whole numbers. Division rounds down."""

from __future__ import annotations

import operator
from collections.abc import Callable

from critpress.problems import Fault
from critpress.rules.dice import tail
from critpress.rules.dice.tail import Outcome


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Fault("this divides by zero; check the value after the /")
    return left // right


WHOLE: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "min": min,
    "max": max,
}


def apply(symbol: str, left: Outcome, right: Outcome) -> Outcome:
    if isinstance(left, int) and isinstance(right, int):
        return WHOLE[symbol](left, right)
    return tail.apply(symbol, left, right)
