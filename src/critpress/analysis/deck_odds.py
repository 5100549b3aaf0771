"""How many copies of each result make a deck that draws like the dice."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from fractions import Fraction

LARGEST_EXACT = 54


def deck_size(tables: Sequence[Sequence[Fraction]], chosen: int) -> int:
    """The smallest exact deck if it is small enough, or the chosen size, grown to hold every result."""
    exact = math.lcm(*(chance.denominator for chances in tables for chance in chances))
    return exact if exact <= LARGEST_EXACT else max(chosen, *map(len, tables))


def copies(chances: Sequence[Fraction], size: int) -> list[int]:
    """At least one of each, with the largest error as small as it can be.

    Each further card goes to the result that is furthest below its due.
    """
    counts = [1] * len(chances)
    owed = [(1 - chance * size, at) for at, chance in enumerate(chances)]
    heapq.heapify(owed)
    for _ in range(size - len(chances)):
        shortfall, at = owed[0]
        counts[at] += 1
        heapq.heapreplace(owed, (shortfall + 1, at))
    return counts
