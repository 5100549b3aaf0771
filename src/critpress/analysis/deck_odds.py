"""How many copies of each result make a deck that draws like the dice."""

from __future__ import annotations

import heapq
import math
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from critpress import limits
from critpress.problems import Fault

LARGEST_EXACT = 54
_Drawn = TypeVar("_Drawn")


class TooManyCards(Fault):
    pass


def deal(tables: Sequence[Mapping[_Drawn, Fraction]], chosen: int) -> list[dict[_Drawn, int]]:
    """The deck is the smallest exact one if that is small, or else the chosen size, grown to hold all."""
    exact = math.lcm(*(chance.denominator for chances in tables for chance in chances.values()))
    size = exact if exact <= LARGEST_EXACT else max(chosen, *map(len, tables))
    refuse_too_many(size)
    return [dict(zip(chances, copies(chances.values(), size), strict=True)) for chances in tables]


def refuse_too_many(size: int) -> None:
    if size > limits.CARDS:
        raise TooManyCards(
            f"this deck would have {size:,} cards, past the limit of {limits.CARDS:,}; merge some rows"
        )


def copies(chances: Collection[Fraction], size: int) -> list[int]:
    """Each result gets at least one, and the largest error is as small as it can be.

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


class DeckShare(NamedTuple):
    """A roll or row is drawn this often from the deck, and rolled this often on the dice."""

    label: str
    drawn: Fraction
    rolled: Fraction


def largest_error(shares: Collection[DeckShare]) -> tuple[DeckShare, Fraction]:
    """The error is in percentage points, rounded up to hundredths so that it is never understated."""
    worst = max(shares, key=lambda share: abs(share.drawn - share.rolled))
    return worst, Fraction(math.ceil(abs(worst.drawn - worst.rolled) * 10_000), 100)
