"""A number with no finite form is known only to lie between two fractions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Bounds:
    low: Fraction
    high: Fraction


Amount = Fraction | Bounds


def between(low: Fraction, high: Fraction) -> Amount:
    return low if low == high else Bounds(low, high)


def ends(amount: Amount | int) -> tuple[Fraction, Fraction]:
    if isinstance(amount, Bounds):
        return amount.low, amount.high
    exact = amount if isinstance(amount, Fraction) else Fraction(amount)
    return exact, exact
