"""The exact odds of a table's roll."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from critpress import limits
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Fault, located
from critpress.rules import Band, distribution, full_distribution, parse_dice, span


@dataclass(frozen=True)
class DieOdds:
    """`rolls` are in order, and stop short where dice explode. `total` counts the equally likely throws."""

    spelled: str
    rolls: Sequence[int]
    total: int
    chance: Callable[[Band], Fraction]
    endless: bool = False


@lru_cache(maxsize=256)
def odds_of(roll: str, reach: int = 0) -> DieOdds:
    # Weights can add up to more sides than the engine lists, and one even die needs no list.
    if (even := re.fullmatch(r"1?d\(?([0-9]{6,10})\)?", roll)) and limits.SIDES < int(
        even[1]
    ) <= limits.NUMBER:
        faces = range(1, int(even[1]) + 1)
        return DieOdds(
            f"1d{len(faces)}", faces, len(faces), lambda band: Fraction(len(band.within(faces)), len(faces))
        )
    dice = parse_dice(roll)
    found = full_distribution(dice)
    if found.tail and found.tail.low <= reach:
        found = distribution(dice, 2 * reach)
    return DieOdds(str(dice), list(found.listed), found.total, found.chance, found.tail is not None)


def table_odds(table: LooseTable) -> DieOdds:
    """Exploding dice are listed past the last number that a row mentions."""
    with located(table.place):
        odds = odds_of(table.roll)
        return odds_of(table.roll, written_ends(table.bands)[1]) if odds.endless else odds


def totals_with(rolls: Sequence[int], modifier: Band) -> range:
    return range(rolls[0] + (modifier.lo or 0), rolls[-1] + (modifier.hi or 0) + 1)


def is_one_for_each_face(roll: str, count: int) -> bool:
    return roll.casefold().removeprefix("1") == f"d{count}" or (roll.casefold(), count) == ("d%", 100)


def ends_of(roll: str) -> tuple[float, float]:
    """The lowest and highest totals. Dice that are unknown start at 1 and have no top."""
    try:
        return span(parse_dice(roll))
    except Fault:
        return 1, math.inf
