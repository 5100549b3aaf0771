"""Exact amounts as the figures that the report prints."""

from __future__ import annotations

import sys
from fractions import Fraction
from functools import lru_cache

from critpress.analysis.lethality.findings import Figure
from critpress.rules import figures
from critpress.rules.bounds import Amount, between, ends

NEVER = "never"
_BEYOND_ANY = Fraction(10**300)


def _size(amount: Amount) -> float:
    high = ends(amount)[1]
    return max(float(min(high, _BEYOND_ANY)), sys.float_info.min) if high else 0.0


# Variants share most of their figures, and all of those without crits.
@lru_cache(maxsize=4096)
def chance(amount: Amount) -> Figure:
    if ends(amount)[1] == 0:
        return Figure(NEVER, 0.0, often=NEVER)
    return Figure(figures.percent(amount), _size(amount), figures.rarity(amount), _often(amount))


def _often(amount: Amount) -> str:
    low, high = ends(amount)
    if low == 1:
        return "every time"
    if low == 0:
        return "next to never"
    if high * 10 > 1:
        return f"in {figures.percent(amount)} of attacks"
    words = figures.one_in(amount)
    if words.startswith("under"):
        return words.replace("under 1", "less than once") + " attacks"
    return ("" if low == high and low.numerator == 1 else "about ") + f"once{words[1:]} attacks"


@lru_cache(maxsize=4096)
def mean(amount: Amount, places: int = 2) -> Figure:
    text = figures.decimal(amount, places)
    if ends(amount)[1] and not text.strip("0."):
        text = f"<{10**-places:.{places}f}"
    return Figure(text, _size(amount))


def attacks(amount: Amount | None) -> Figure:
    """None is a target that can never be dropped."""
    if amount is None:
        return Figure(NEVER, 0.0)
    text = figures.decimal(amount, 1 if ends(amount)[0] < 100 else 0)
    return Figure(f"{int(text):,}" if text.isdigit() else text, _size(amount))


def gain(amount: Amount, over: Amount) -> Figure | None:
    """The share by which `amount` differs from `over`. None if that is nothing to start from."""
    (low, high), (over_low, over_high) = ends(amount), ends(over)
    if over_low <= 0:
        return None
    least, most = low / over_high - 1, high / over_low - 1
    if least <= 0 <= most:
        return Figure("0%", 0.0)
    sign = 1 if least > 0 else -1
    least, most = sorted((abs(least) * 100, abs(most) * 100))
    share = between(least, most)
    text = "<0.1" if least * 10 < 1 else figures.short_decimal(share, 0 if least >= 10 else 1)
    return Figure(f"{text}%", sign * _size(share) / 100)
