"""These are the language's operators and functions. Arithmetic on dice gives larger dice, unrolled."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from critpress import limits
from critpress.problems import Fault
from critpress.rules import figures
from critpress.rules.bounds import Bounds, between, ends
from critpress.rules.dice import arithmetic, tail, terms
from critpress.rules.dice.distribution import full_distribution
from critpress.rules.dice.hands import Hand
from critpress.rules.dice.tail import Tail
from critpress.rules.dice.terms import Formula, Operator, Pool
from critpress.rules.language import pools
from critpress.rules.language.values import Chance, Value, Worded, describe, never, show
from critpress.rules.language.values import rollable as rollable
from critpress.rules.language.values import truth as truth
from critpress.rules.language.values import whole as whole
from critpress.words import say

Function = Callable[..., Value]
_DICE = (Pool, Formula)
_WORDS = (str, frozenset)
_MOST_BITS = 200_000
_AMOUNTS = (int, Fraction, Bounds, Chance)


def _totalled(value: Value) -> Value:
    return value.total if isinstance(value, Hand) else value


def _ends(value: Value) -> tuple[Fraction, Fraction]:
    if isinstance(value, _AMOUNTS):
        return ends(value.amount if isinstance(value, Chance) else value)
    return ends(whole(value))


def _arithmetic(symbol: Operator) -> Function:
    on_whole = arithmetic.WHOLE[symbol]

    def apply(left: Value, right: Value) -> Value:
        if isinstance(left, int) and isinstance(right, int):
            result = on_whole(left, right) + 0
            if -limits.NUMBER <= result <= limits.NUMBER:
                return result
            raise Fault(
                f"this number grows past the limit of {limits.NUMBER:,}; check for a loop that feeds it"
            )
        if isinstance(left, Hand) or isinstance(right, Hand):
            return apply(_totalled(left), _totalled(right))
        if isinstance(left, _DICE) or isinstance(right, _DICE):
            if isinstance(left, Tail) or isinstance(right, Tail):
                return Formula(symbol, left, right)
            combined = terms.combine(symbol, rollable(left), rollable(right))
            if any(limits.NUMBER < abs(end) < math.inf for end in terms.span(combined)):
                raise Fault(f"these dice can roll past the limit of {limits.NUMBER:,}; use smaller numbers")
            return combined
        if isinstance(left, int | Tail) and isinstance(right, int | Tail):
            return tail.apply(symbol, left, right)
        return _on_amounts(symbol, left, right)

    return apply


def _on_amounts(symbol: Operator, left: Value, right: Value) -> Value:
    a, b = _ends(left), _ends(right)
    if symbol == "/" and b[0] <= 0 <= b[1]:
        raise Fault("this divides by zero; check the value after the /")
    exact: Function = operator.truediv if symbol == "/" else arithmetic.WHOLE[symbol]
    corners = [exact(x, y) for x in a for y in b]
    if any(max(abs(end.numerator), end.denominator).bit_length() > _MOST_BITS for end in corners):
        raise Fault("this number has too many digits to work with; check for a loop that feeds it")
    amount = between(min(corners), max(corners))
    kinds = {type(left), type(right)}
    # A chance times an amount of damage is damage, however small.
    keeps_kind = symbol != "/" and (symbol != "*" or kinds <= {Chance, int})
    is_chance = keeps_kind and Chance in kinds and 0 <= min(corners) <= max(corners) <= 1
    return Chance(amount) if is_chance else amount


def _comparison(test: Callable[[Value, Value], bool]) -> Function:
    def compare(left: Value, right: Value) -> bool:
        if isinstance(left, int) and isinstance(right, int):
            return test(left, right)
        if isinstance(left, Hand) or isinstance(right, Hand):
            return compare(_totalled(left), _totalled(right))
        if isinstance(left, int | Tail) and isinstance(right, int | Tail):
            return test(tail.order(left, right), 0)
        if test in (operator.eq, operator.ne) and isinstance(left, _WORDS) and isinstance(right, _WORDS):
            if isinstance(left, str) != isinstance(right, str):
                raise Fault("a list of tags is never equal to one word; write 'has' in place of 'is'")
            return test(left, right)
        (a_low, a_high), (b_low, b_high) = _ends(left), _ends(right)
        if a_low == a_high == b_low == b_high or a_low > b_high or b_low > a_high:
            return test(a_low, b_low)
        raise Fault("these two values are too close to tell apart; compare with a little room to spare")

    return compare


def _has(tags: Value, tag: Value) -> bool:
    if not isinstance(tags, frozenset):
        raise Fault(f"'has' needs a list of tags on its left, not {describe(tags)}")
    return tag in tags


def _extreme(index: int, name: str) -> Function:
    def extreme(dice: Value) -> int:
        end = terms.span(rollable(dice))[index]
        if math.isinf(end):
            raise Fault(f"{dice} explodes, so it has no {name} roll; use dice that do not explode here")
        return int(end)

    return extreme


def _doubles(roll: Value) -> bool:
    """The roll is on percentile dice, where 100 shows as 00."""
    return whole(roll) // 10 % 10 == whole(roll) % 10


def _reversed(roll: Value) -> int:
    """The tens and units of percentile dice change places, and 00 is 100."""
    if not 1 <= (number := whole(roll)) <= 100:
        raise Fault(f"reverse(…) takes a d100 roll, from 1 to 100, not {number}; give it the bare roll")
    return number % 10 * 10 + number // 10 % 10 or 100


def _floor(top: Value, bottom: Value = 1) -> Value:
    """The parser hands over the two sides of a division, as `/` alone would already have rounded."""
    quotient = OPERATORS["/"](top, bottom)
    if not isinstance(quotient, Fraction | Bounds | Chance):
        return quotient
    low, high = map(math.floor, _ends(quotient))
    if low != high:
        raise Fault("this is too close to a whole number to round; use it without rounding")
    return low


def _ceil(top: Value, bottom: Value = 1) -> Value:
    minus = OPERATORS["-"]
    if isinstance(top, _DICE) and isinstance(bottom, int) and bottom > 0:
        return _floor(OPERATORS["+"](top, bottom - 1), bottom)
    return minus(0, _floor(minus(0, top), bottom))


def _one_in(chance: Bounds) -> str:
    return figures.one_in(chance) or never()


def die_text(dice: Value) -> str:
    """`1d8` is written `d8`."""
    text = show(rollable(dice))
    return text[1:] if text.startswith("1" + say("dice|d")) else text


_min, _max = _arithmetic("min"), _arithmetic("max")

OPERATORS: dict[str, Function] = {
    "+": _arithmetic("+"),
    "-": _arithmetic("-"),
    "*": _arithmetic("*"),
    "/": _arithmetic("/"),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "is": _comparison(operator.eq),
    "is not": _comparison(operator.ne),
    "has": _has,
    "not": lambda value: not truth(value),
}

# Each function, with how many values it takes (None for two or more).
FUNCTIONS: dict[str, tuple[Function, int | None]] = {
    "min": (lambda *values: reduce(_min, values), None),
    "max": (lambda *values: reduce(_max, values), None),
    "lowest": (_extreme(0, "lowest"), 1),
    "highest": (_extreme(1, "highest"), 1),
    "average": (lambda dice: full_distribution(rollable(dice)).mean, 1),
    "dice_of": (lambda dice: terms.split_flat(rollable(dice))[0], 1),
    "flat_of": (lambda dice: terms.split_flat(rollable(dice))[1], 1),
    "repeat": (lambda dice, times: terms.repeated(rollable(dice), whole(times)), 2),
    "explode": (lambda dice: pools.explode(rollable(dice)), 1),
    "count": (pools.count, 2),
    "reroll": (pools.reroll, 2),
    "floor": (_floor, 1),
    "ceil": (_ceil, 1),
    "doubles": (_doubles, 1),
    "tens": (lambda roll: whole(roll) // 10, 1),
    "units": (lambda roll: whole(roll) % 10, 1),
    "reverse": (_reversed, 1),
    "signed": (lambda number: figures.signed(whole(number)), 1),
    "die": (lambda dice: Worded(die_text, dice), 1),
    "percent": (lambda chance: Worded(figures.percent, Bounds(*_ends(chance))), 1),
    "one_in": (lambda chance: Worded(_one_in, Bounds(*_ends(chance))), 1),
}
