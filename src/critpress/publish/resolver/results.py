"""The results that dice can give."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from critpress.rules.dice.arithmetic import WHOLE
from critpress.rules.dice.terms import Dice, Pool, span

_UNLIKELY = 1e-9
_MOST_EXPLOSIONS = 200
_MOST_PAIRS = 20_000
_MOST_RESULTS = 250_000


@lru_cache(maxsize=4096)
def results_of(dice: Dice | int) -> Sequence[int]:
    """In order. Exploding dice are followed until one more explosion is too unlikely to be seen."""
    if isinstance(dice, int):
        return (dice,)
    if isinstance(dice, Pool):
        return _of_pool(dice)
    return combined(dice.operator, results_of(dice.left), results_of(dice.right))


def combined(operator: str, left: Sequence[int], right: Sequence[int]) -> Sequence[int]:
    """Where the pairs are too many to try, every number between the extremes."""
    is_few = len(left) * len(right) <= _MOST_PAIRS
    pairs = product(left, right) if is_few else product((left[0], left[-1]), (right[0], right[-1]))
    found = sorted({WHOLE[operator](a, b) for a, b in pairs if b or operator != "/"} or {0})
    return found if is_few else range(found[0], found[-1] + 1)[:_MOST_RESULTS]


def _of_pool(pool: Pool) -> Sequence[int]:
    low, high = span(pool)
    if math.isinf(high):
        assert pool.explode
        share = len(pool.explode.within(pool.faces)) / len(pool.faces)
        explosions = min(math.ceil(math.log(_UNLIKELY, min(share, 0.99))), _MOST_EXPLOSIONS)
        high = (pool.keep + explosions) * pool.faces[-1]
    elif pool.keep == 1:
        return [face for face in pool.faces if pool.reroll_once or not (pool.reroll and face in pool.reroll)]
    return range(int(low), int(high) + 1)[:_MOST_RESULTS]
