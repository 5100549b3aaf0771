"""The findings are plain numbers and ids, so that a whole study can be cached."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from critpress.problems import Place
from critpress.rules import Amount, Bounds, ends

Unit = Literal["chance", "damage", "fine damage", "attacks", "change"]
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
    name: str  # of the attacker, weapon, dice or tag
    mean: Pair
    drop: Pair
    attacks: Pair = Pair()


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
    spread: list[Stretch]
    reach: list[tuple[int, Pair]]  # the chance to drop a target with so much health
    heat: Heat | None
    marks: list[tuple[str, Pair]]  # the author's own, each with its chance from one attack


@dataclass(frozen=True)
class Target:
    name: str
    defense: int | None  # None unless it is the target's own
    health: int | None
    attacks: list[Outcome]  # named for the attacker, the most dangerous first


@dataclass(frozen=True)
class Threat:
    """Each of these attacks falls on a party member picked at random."""

    name: str
    each: Pair  # the chance that one attack drops its target
    ever: Pair  # the chance that any does, over the stated number


@dataclass(frozen=True)
class Fights:
    party: list[Target]
    foes: list[Target]
    dealt: Pair  # by the party: mean damage, averaged over every pairing
    taken: Pair
    overall: Pair
    threats: list[Threat]
    all_foes: Threat | None
    members: list[Threat]  # for each party member, with every attack aimed at them


@dataclass(frozen=True)
class Arms:
    """Each list has the highest mean damage first."""

    weapons: list[Outcome]
    like_dice: list[tuple[Figure, list[Outcome]]]  # a mean, and the different dice that have it
    traits: list[Outcome]  # those that change the sample attack
    no_trait: Outcome | None


@dataclass(frozen=True)
class Study:
    has_baseline: bool
    sample: Sample
    fights: Fights | None
    arms: Arms
    faults: list[tuple[Place, str]]
