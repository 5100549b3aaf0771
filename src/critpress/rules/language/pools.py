"""These functions of the language act on the single dice of a pool."""

from __future__ import annotations

from dataclasses import replace

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.hands import Hand
from critpress.rules.dice.notation import checked
from critpress.rules.dice.terms import Dice, Formula, Pool, combine
from critpress.rules.language.values import Value, describe, whole


def faces_between(low: Value, high: Value) -> Band:
    return Band(whole(low), whole(high))


def count(dice: Value, low: Value, high: Value) -> Value:
    """A roll gives a number. Dice that are not yet rolled give dice that count."""
    band = faces_between(low, high)
    if isinstance(dice, Hand):
        return dice.count(band)
    if isinstance(dice, Formula) and dice.operator == "+" and not isinstance(dice.right, int):
        return combine("+", count(dice.left, low, high), count(dice.right, low, high))
    if not isinstance(dice, Pool) or dice.success:
        return _no_dice("count", dice)
    inside = band.within(dice.faces)
    faces = dice.faces[inside.start : inside.stop]
    if not faces:
        return 0
    if len(faces) > 1 and faces[-1] == dice.faces[-1]:
        band = Band(faces[0], None)
    else:
        band = Band(None if len(faces) > 1 and faces[0] == dice.faces[0] else faces[0], faces[-1])
    return checked(replace(dice, success=band), f"count({dice}, {band})")


def reroll(roll: Value, low: Value, high: Value) -> Value:
    band = faces_between(low, high)
    return roll.without(band) if isinstance(roll, Hand) else _no_dice("reroll", roll)


def _no_dice(function: str, value: Value) -> int:
    """A pool of no dice is the number 0."""
    if value == 0:
        return 0
    raise Fault(f"{function}(…) cannot take {describe(value)}; name a roll first, as in 'roll: pool = 6d6'")


def sized(most: Pool, size: Value, drops: bool) -> Dice | int:
    """`most` is the pool with as many dice as can be rolled. It drops as many as it did, or keeps as many."""
    if (number := whole(size)) > most.count:
        raise Fault(f"{number} dice cannot be rolled at once; the limit is {limits.DICE}")
    keep = number - (most.count - most.keep) if drops else min(most.keep, number)
    if keep < 1:
        return 0
    return replace(most, count=number, keep=keep, keep_lowest=most.keep_lowest and keep < number)


def explode(dice: Dice | int) -> Dice | int:
    if isinstance(dice, Formula):
        return Formula(dice.operator, explode(dice.left), explode(dice.right))
    if isinstance(dice, int) or dice.explode:
        return dice
    exploding = replace(dice, explode=Band(dice.faces[-1], dice.faces[-1]))
    return checked(exploding, str(exploding))
