"""Dice that have not been rolled yet are pools of like dice, or formulas over them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial, reduce
from itertools import product
from typing import Literal, TypeVar

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.tail import Tail

DIGIT_DICE = ("66", "666")
Operator = Literal["+", "-", "*", "/", "min", "max"]
Explosion = Literal["again", "once", "penetrating", "open"]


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
    """Each die is rerolled, then exploded; then the `keep` highest (or lowest) are added up.

    A throw adds its `worth`, so a pool that counts successes is a sum like any other.
    """

    count: int
    die: str
    keep: int
    keep_lowest: bool = False
    reroll: Band | None = None
    reroll_once: bool = False
    explode: Band | None = None
    explosion: Explosion = "again"
    clamp: Band | None = None
    success: Band | None = None
    failure: Band | None = None

    @property
    def faces(self) -> Sequence[int]:
        return faces_of(self.die)

    @property
    def is_plain(self) -> bool:
        return self.keep == self.count and not (self.reroll or self.explode or self.clamp or self.success)

    @property
    def explodes_on_top(self) -> bool:
        return self.explode == Band(self.faces[-1], self.faces[-1])

    @property
    def open_faces(self) -> int:
        """An open-ended die rolls on at this many faces from each end. Any other has 0."""
        return len(self.explode.within(self.faces)) if self.explode and self.explosion == "open" else 0

    def worth(self, face: int) -> int:
        if self.success:
            return (face in self.success) - bool(self.failure and face in self.failure)
        if self.clamp:
            return max(min(face, self.clamp.hi or face), self.clamp.lo or -1)
        # A penetrating die takes 1 from each further throw, which is 1 for each throw that leads to one.
        return face - bool(self.explosion == "penetrating" and self.explode and face in self.explode)

    def __str__(self) -> str:
        if self.success and not _has_notation(self.success):
            return f"count({replace(self, success=None)}, {self.success})"
        text = f"{'' if self.count == 1 and self.die in DIGIT_DICE else self.count}d{self.die}"
        if self.reroll:
            text += "ro" if self.reroll_once else "rr"
            text += "" if self.reroll == Band(-1, -1) else _test(self.reroll)  # a sign would subtract
        if self.open_faces:
            text += f"oe{self.open_faces}"
        elif self.explode:
            text += _EXPLOSIONS[self.explosion] if self.keep == self.count else "!!"
            text += "" if self.explodes_on_top else _test(self.explode)
        if self.clamp:
            text += f"min{self.clamp.lo}" * bool(self.clamp.lo) + f"max{self.clamp.hi}" * bool(self.clamp.hi)
        if self.keep < self.count:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        if self.success:
            needs_name = self.reroll or self.explode or self.success.lo == self.success.hi
            text += ("cs" if needs_name else "") + _test(self.success)
        return text + (f"f{_test(self.failure)}" if self.failure else "")


_EXPLOSIONS = {"again": "!", "once": "xo", "penetrating": "!p"}


def _has_notation(band: Band) -> bool:
    ends = {band.lo, band.hi} - {None}
    return len(ends) == 1 and -1 not in ends


def face_weights(pool: Pool) -> dict[int, int]:
    """Each face has this weight once any rerolls are over."""
    weights = dict.fromkeys(pool.faces, 1)
    if pool.reroll and pool.reroll_once:
        rerolled = len(pool.reroll.within(pool.faces))
        weights = {face: rerolled + (0 if face in pool.reroll else len(weights)) for face in weights}
    elif pool.reroll:
        weights = {face: 1 for face in weights if face not in pool.reroll}
    return weights


def throw_weights(pool: Pool) -> tuple[Counter[int], Counter[int]]:
    """The worth of one throw has these weights where it ends the die's roll, and where it explodes."""
    stops, again = Counter[int](), Counter[int]()
    for face, weight in face_weights(pool).items():
        (again if pool.explode and face in pool.explode else stops)[pool.worth(face)] += weight
    if pool.explosion != "once":
        del again[0]  # a throw that adds nothing and goes on is only a reroll
    return stops, again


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
_Other = TypeVar("_Other")


def _grouped(side: Dice | int, looser: str) -> str:
    return f"({side})" if isinstance(side, Formula) and side.operator in looser else str(side)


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
    total: Dice
    merges = isinstance(rolled, Pool) and rolled.keep == rolled.count and not rolled.open_faces
    if merges and isinstance(rolled, Pool) and rolled.count * times <= limits.DICE:
        total = replace(rolled, count=rolled.count * times, keep=rolled.count * times)
    else:
        total = rolled
        for _ in range(times - 1):
            total = Formula("+", total, rolled)
    return combine("+", total, flat * times)


def gathered(dice: _Other) -> _Other | Dice | int:
    """Like dice in a sum are put together, as a player would pick them up: `1d8+1d6+1d8` is `2d8+1d6`."""
    if not isinstance(dice, Formula):
        return dice
    rolled, flat = split_flat(dice)
    parts: list[Dice | int] = []
    for term in _summed(rolled):
        for at, part in enumerate(parts):
            if (
                isinstance(term, Pool)
                and isinstance(part, Pool)
                and (unit := _one(term))
                and _one(part) == unit
            ):
                parts[at] = repeated(unit, part.count + term.count)
                break
        else:
            parts.append(term)
    first = rolled
    while isinstance(first, Formula) and first.operator in "+-":
        first = first.left
    if first == 0:  # `5-1d4` reads better than `0-1d4+5`
        return dice
    return reduce(partial(combine, "+"), [*parts, flat])


def _summed(dice: Dice | int) -> list[Dice | int]:
    if isinstance(dice, Formula) and dice.operator == "+":
        return [*_summed(dice.left), *_summed(dice.right)]
    return [dice]


def _one(pool: Pool) -> Pool | None:
    """This is one die of a pool that is nothing more than so many of them."""
    unit = replace(pool, count=1, keep=1)
    return unit if repeated(unit, pool.count) == pool else None


@lru_cache(maxsize=4096)
def span(dice: Dice | int | Tail) -> tuple[float, float]:
    """The lowest and highest results are whole numbers, or infinite where dice explode."""
    if isinstance(dice, int):
        return dice, dice
    if isinstance(dice, Tail):
        return dice.low, dice.high
    if isinstance(dice, Pool):
        low, high = _span_of_one(dice)
        return dice.keep * low, dice.keep * high
    left, right = span(dice.left), span(dice.right)
    if dice.operator == "/" and right[0] <= 0 <= right[1]:
        raise Fault(f"'{dice}' can divide by zero; divide by something that is always above zero")
    corners = [_corner(dice.operator, a, b) for a in left for b in right]
    corners = [corner for corner in corners if corner == corner]  # infinity less infinity is no corner
    return min(corners), max(corners)


def _span_of_one(pool: Pool) -> tuple[float, float]:
    if pool.is_plain:
        return pool.faces[0], pool.faces[-1]
    stops, again = throw_weights(pool)
    if again and pool.explosion == "once":
        ends = [*stops, min(again) + min(stops | again), max(again) + max(stops | again)]
        return min(ends), max(ends)
    return -math.inf if pool.open_faces else min(stops), math.inf if again else max(stops)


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
