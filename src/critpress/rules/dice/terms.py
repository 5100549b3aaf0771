"""Dice that have not been rolled yet are pools of like dice, or formulas over them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.tail import Tail
from critpress.words import say

DIGIT_DICE = ("66", "666")
Operator = Literal["+", "-", "*", "/", "min", "max"]


@cache
def faces_of(die: str) -> Sequence[int]:
    """`die` is what follows the d: a number, `F`, `66` (tens and units) or `(66)` (66 sides)."""
    if die == "F":
        return range(-1, 2)
    if die in DIGIT_DICE:
        return [int("".join(digits)) for digits in product("123456", repeat=len(die))]
    return range(1, int(die.strip("()")) + 1)


@dataclass(frozen=True, slots=True)
class Pool:
    """Each die is rerolled, then exploded; then the `keep` highest (or lowest) are added up."""

    count: int
    die: str
    keep: int
    keep_lowest: bool = False
    reroll: Band | None = None
    reroll_once: bool = False
    explode: Band | None = None

    @property
    def faces(self) -> Sequence[int]:
        return faces_of(self.die)

    def __str__(self) -> str:
        text = f"{'' if self.count == 1 and self.die in DIGIT_DICE else self.count}d{self.die}"
        if self.reroll:
            text += "ro" if self.reroll_once else "rr"
            text += "" if self.reroll == Band(-1, -1) else _test(self.reroll)  # a sign would subtract
        if self.explode:
            text += "!!" if self.keep < self.count else "!"
            text += "" if self.explode == Band(self.faces[-1], self.faces[-1]) else _test(self.explode)
        if self.keep < self.count:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return text


def _test(band: Band) -> str:
    if band.lo == band.hi:
        return str(band.lo)
    return f"<={band.hi}" if band.lo is None else f">={band.lo}"


@dataclass(frozen=True, slots=True)
class Formula:
    operator: Operator
    left: Dice | int
    right: Dice | int
    size: int = field(init=False, compare=False, repr=False)
    _hash: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        size = 1 + sum(side.size for side in (self.left, self.right) if isinstance(side, Formula))
        if size > limits.EXPRESSION_DEPTH:
            raise Fault(f"these dice have more than {limits.EXPRESSION_DEPTH} parts, which is the limit")
        object.__setattr__(self, "size", size)
        # Formulas key the solver's caches, so the hash is worked out once.
        object.__setattr__(self, "_hash", hash((self.operator, self.left, self.right)))

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        if self.operator in ("min", "max"):
            return f"{self.operator}({self.left}, {self.right})"
        if self.operator in "+-":
            return f"{self.left}{self.operator}{_grouped(self.right, '+-' if self.operator == '-' else '')}"
        return f"{_grouped(self.left, '+-')}{self.operator}{_grouped(self.right, '+-*/')}"


Dice = Pool | Formula


def _grouped(side: Dice | int, looser: str) -> str:
    return f"({side})" if isinstance(side, Formula) and side.operator in looser else str(side)


def pretty(dice: Dice | int) -> str:
    """Printed dice have real signs, and a floor in words."""
    match dice:
        case Formula("max", int(least), other) | Formula("max", other, int(least)):
            return say("{dice} (min {least})", dice=pretty(other), least=pretty(least))
        case Formula("+", Formula("max", int(least), other), int(flat)):
            return pretty(Formula("max", least + flat, combine("+", other, flat)))
    return str(dice).replace("-", "−").replace("*", "×").replace("d", say("dice|d"))


def combine(operator: Operator, left: Dice | int, right: Dice | int) -> Dice | int:
    """The formula takes its plainest form, so that `1d8+1+2` prints as `1d8+3`."""
    if operator in ("min", "max"):
        (left_low, left_high), (right_low, right_high) = span(left), span(right)
        higher, lower = (left, right) if left_low >= right_high else (right, left)
        # Only a plain number may be dropped: dice are still thrown when they cannot matter.
        kept, dropped = (higher, lower) if operator == "max" else (lower, higher)
        if (left_low >= right_high or right_low >= left_high) and isinstance(dropped, int):
            return kept
    elif operator in "+-" and isinstance(right, int):
        rolled, flat = split_flat(left)
        flat += right if operator == "+" else -right
        if isinstance(rolled, int):
            return rolled + flat
        return Formula("+" if flat > 0 else "-", rolled, abs(flat)) if flat else rolled
    elif operator in "*/" and right == 1:
        return left
    return Formula(operator, left, right)


def split_flat(dice: Dice | int) -> tuple[Dice | int, int]:
    """`1d8+3` splits into the dice `1d8` and the flat modifier 3."""
    if isinstance(dice, int):
        return 0, dice
    if not isinstance(dice, Formula) or dice.operator not in "+-":
        return dice, 0
    (left, left_flat), (right, right_flat) = split_flat(dice.left), split_flat(dice.right)
    flat = left_flat + right_flat if dice.operator == "+" else left_flat - right_flat
    if right == 0:
        return left, flat
    return (right if left == 0 and dice.operator == "+" else Formula(dice.operator, left, right)), flat


def repeated(dice: Dice | int, times: int) -> Dice | int:
    """The result is the sum of that many separate rolls."""
    rolled, flat = split_flat(dice)
    if times < 1 or isinstance(rolled, int):
        return flat * max(times, 0)
    if isinstance(rolled, Pool) and rolled.keep == rolled.count and rolled.count * times <= limits.DICE:
        count = rolled.count * times
        total: Dice = Pool(count, rolled.die, count, False, rolled.reroll, rolled.reroll_once, rolled.explode)
    else:
        total = rolled
        for _ in range(times - 1):
            total = Formula("+", total, rolled)
    return combine("+", total, flat * times)


@lru_cache(maxsize=4096)
def span(dice: Dice | int | Tail) -> tuple[float, float]:
    """The lowest and highest results are whole numbers, or infinite where dice explode."""
    if isinstance(dice, int):
        return dice, dice
    if isinstance(dice, Tail):
        return dice.low, dice.high
    if isinstance(dice, Pool):
        faces = dice.faces
        if dice.reroll and not dice.reroll_once:
            faces = [face for face in faces if face not in dice.reroll]
        if not dice.explode or not any(face in dice.explode for face in faces):
            return dice.keep * faces[0], dice.keep * faces[-1]
        return dice.keep * min(face for face in faces if face not in dice.explode), math.inf
    left, right = span(dice.left), span(dice.right)
    if dice.operator == "/" and right[0] <= 0 <= right[1]:
        raise Fault(f"'{dice}' can divide by zero; divide by something that is always above zero")
    corners = [_corner(dice.operator, a, b) for a in left for b in right]
    corners = [corner for corner in corners if corner == corner]  # infinity less infinity is no corner
    return min(corners), max(corners)


def _corner(operator: Operator, a: float, b: float) -> float:
    match operator:
        case "+":
            return a + b
        case "-":
            return a - b
        case "*":
            return a * b if a and b else 0
        case "/":
            return a / b if a in (math.inf, -math.inf) else a // b
        case "min":
            return min(a, b)
    return max(a, b)
