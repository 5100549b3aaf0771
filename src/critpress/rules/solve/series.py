"""Damage is a generating function: the coefficient of x^n is the chance of n damage.

Adding damage multiplies two of these, and a loop divides, so an endless chain of attacks stays a
small ratio of polynomials. Only `expand` does work that grows with the amount of damage asked about.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

Polynomial = dict[int, int]
Factor = tuple[tuple[int, int], ...]  # a polynomial's terms in order, starting with the constant


@dataclass(slots=True)
class Series:
    """The value is top / (scale * the product of `bottom`), correct for powers below `size`."""

    top: Polynomial
    scale: int
    size: int
    bottom: tuple[Factor, ...] = ()

    def __mul__(self, other: Series) -> Series:
        top = _product(self.top, other.top.items(), self.size)
        return _reduced(top, self.scale * other.scale, self.size, self.bottom + other.bottom)

    def __add__(self, other: Series) -> Series:
        left, right, bottom = self.top, other.top, self.bottom
        if bottom != other.bottom:
            mine, theirs = Counter(bottom), Counter(other.bottom)
            left = self._times(left, (theirs - mine).elements())
            right = self._times(right, (mine - theirs).elements())
            bottom = tuple((mine | theirs).elements())
        scale = math.lcm(self.scale, other.scale)
        left_share, right_share = scale // self.scale, scale // other.scale
        top = {power: weight * left_share for power, weight in left.items()}
        for power, weight in right.items():
            top[power] = top.get(power, 0) + weight * right_share
        return Series(top, scale, self.size, bottom)

    def repeated(self) -> Series | None:
        """The result is 1 / (1 - self), or None if self is certain to deal nothing."""
        whole = self._times({0: self.scale}, self.bottom)
        rest = dict(whole)
        for power, weight in self.top.items():
            rest[power] = rest.get(power, 0) - weight
        if rest[0] == 0:
            return None
        common = math.gcd(*rest.values())
        factor = tuple(sorted((power, weight // common) for power, weight in rest.items() if weight))
        return _reduced(whole, common, self.size, (factor,) if len(factor) > 1 else ())

    def expand(self, count: int) -> tuple[list[int], int]:
        """The first `count` coefficients are given as weights over one total."""
        weights, total = [self.top.get(power, 0) for power in range(count)], self.scale
        for factor in self.bottom:
            weights, growth = _divided(weights, factor)
            total *= growth
        return weights, total

    def _times(self, polynomial: Polynomial, factors: Iterable[Factor]) -> Polynomial:
        for factor in factors:
            polynomial = _product(polynomial, factor, self.size)
        return polynomial


def _product(left: Polynomial, right: Iterable[tuple[int, int]], size: int) -> Polynomial:
    result: Polynomial = {}
    for shift, factor in right:
        for power, weight in left.items():
            if (power := power + shift) < size:
                result[power] = result.get(power, 0) + weight * factor
    return result


def _reduced(top: Polynomial, scale: int, size: int, bottom: tuple[Factor, ...]) -> Series:
    common = math.gcd(scale, *top.values())
    if common > 1:
        top = {power: weight // common for power, weight in top.items()}
    return Series(top, scale // common, size, bottom if top else ())


def _divided(weights: list[int], factor: Factor) -> tuple[list[int], int]:
    """The long division keeps to whole numbers, scaling up only when a step would not come out even."""
    (_, lead), *terms = factor
    result: list[int] = []
    growth = 1
    for power, weight in enumerate(weights):
        remaining = weight * growth
        for shift, share in terms:
            if shift > power:
                break
            remaining -= share * result[power - shift]
        quotient, left_over = divmod(remaining, lead)
        if left_over:
            # Overshoot, so that earlier results are rescaled seldom.
            extra = (lead // math.gcd(left_over, lead)) ** 12
            result = [earlier * extra for earlier in result]
            growth *= extra
            quotient = remaining * extra // lead
        result.append(quotient)
    return result, growth
