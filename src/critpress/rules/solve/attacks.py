"""This module finds the mean number of attacks that it takes to drop a target."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from critpress.rules.bounds import Amount, between
from critpress.rules.solve.damage import Curve
from critpress.rules.solve.series import Series

_EXACT_BITS = 30_000
_ROUNDED = 2**128


def from_series(attack: Series, hp: int) -> Fraction | None:
    """When every attack is alike, the mean is the expected visits to all totals of damage short of `hp`."""
    visits = attack.repeated()
    if visits is None:
        return None
    weights, total = visits.expand(hp)
    return Fraction(sum(weights), total)


def from_curves(curves: Sequence[Curve]) -> Amount | None:
    """The rules read hit points, so `curves[n]` is an attack on a target with n + 1 left."""
    stuck: list[bool] = []  # whether a target with this much left might never drop
    for curve in curves:
        leads_there = any(stuck) and any(map(all, zip(curve.weights[1:], reversed(stuck), strict=False)))
        stuck.append(curve.weights[0] + curve.doubt >= curve.total or leads_there)
    if stuck[-1]:
        return None
    # Those are never reached, so any curve may stand in for theirs.
    curves = [Curve([0], 1) if never else curve for curve, never in zip(curves, stuck, strict=True)]
    return between(_bound(curves, upper=False), _bound(curves, upper=True))


def _bound(curves: Sequence[Curve], upper: bool) -> Fraction:
    """The sum is exact while the fractions stay a workable size, then rounded towards the bound."""
    needed: list[int] = []
    scale, rounding = 1, False
    for curve in curves:
        moving = curve.total - curve.weights[0] - (curve.doubt if upper else 0)
        later = zip(curve.weights[1:], reversed(needed), strict=False)
        attacks = curve.total * scale + sum(weight * rest for weight, rest in later if weight)
        if rounding:
            needed.append(attacks // moving + upper)
            continue
        needed = [*(rest * moving for rest in needed), attacks]
        scale *= moving
        if scale.bit_length() > _EXACT_BITS:
            needed = [rest * _ROUNDED // scale + upper for rest in needed]
            scale, rounding = _ROUNDED, True
    return Fraction(needed[-1], scale)
