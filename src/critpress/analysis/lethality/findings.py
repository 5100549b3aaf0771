"""The findings are plain numbers and ids, so that a whole study can be cached."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from critpress.problems import Place
from critpress.rules import Amount, Bounds, ends

Unit = Literal["chance", "damage", "fine damage", "change"]
_DIGITS = 20


@dataclass(frozen=True)
class Figure:
    unit: Unit
    size: float  # for drawing and ranking; it is 0 only if the amount is, and negative for a fall
    amount: Bounds = field(compare=False)  # for printing

    @classmethod
    def of(cls, unit: Unit, amount: Amount, sign: int = 1) -> Figure:
        low, high = ends(amount)
        size = max(float(min(high, Fraction(10**300))), sys.float_info.min) if high else 0.0
        return cls(unit, sign * size, Bounds(_shortened(low), _shortened(high)))


def _shortened(exact: Fraction) -> Fraction:
    """A last digit of 5 stands for all that are cut, so the result rounds as the exact number would."""
    if exact.denominator < 10**_DIGITS:
        return exact
    scale = 10 ** (_DIGITS + max(0, exact.denominator.bit_length() - exact.numerator.bit_length()) // 3)
    return Fraction(2 * math.floor(exact * scale) + 1, 2 * scale)


@dataclass(frozen=True)
class Pair:
    """A pair holds one figure with crits and without. None could not be worked out."""

    crits: Figure | None = None
    plain: Figure | None = None
    gain: Figure | None = None  # by what share crits change it

    @property
    def size(self) -> float:
        """A figure that is missing ranks last."""
        return self.crits.size if self.crits else -1.0


@dataclass(frozen=True)
class Outcome:
    name: str  # of the rules, weapon, dice or tag
    mean: Pair
    drop: Pair


@dataclass(frozen=True)
class Stretch:
    """A stretch is a run of amounts of damage. `high` is None for all that is left."""

    low: int
    high: int | None
    chance: Pair


@dataclass(frozen=True)
class Heat:
    skills: list[int]
    defenses: list[int]
    means: list[list[Pair]]  # a row for each skill


@dataclass(frozen=True)
class Sample:
    defense: int | None
    health: int | None
    crit: Figure | None
    outcome: Outcome
    ever: Pair  # the chance of a drop in any of the stated number of turns
    spread: list[Stretch]
    heat: Heat | None
    marks: list[tuple[str, Pair]]  # the author's own, each with its chance from one attack
    has_baseline: bool
    faults: list[tuple[Place, str]]


@dataclass(frozen=True)
class Arms:
    """Each list has the highest mean damage first."""

    weapons: list[Outcome]
    like_dice: list[Outcome]  # in runs of different dice that have the same mean
    traits: list[Outcome]  # those that change the sample attack
    no_trait: Outcome | None
    faults: list[tuple[Place, str]]
