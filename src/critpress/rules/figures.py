"""Numbers are printed so that no digit could be wrong, and rounding never hides a possibility."""

from __future__ import annotations

import math
import sys
from fractions import Fraction

from critpress.rules.bounds import Amount, Bounds, ends

# Exact odds against a big target run to more digits than Python converts by default.
sys.set_int_max_str_digits(0)

SMALL = Fraction(3, 100)
_LEAST_SHOWN = Fraction(1, 10_000)
_MOST_SHOWN = Fraction(999, 1000)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _rounded(number: Fraction, places: int) -> str:
    scaled = (2 * abs(number.numerator) * 10**places + number.denominator) // (2 * number.denominator)
    digits = str(scaled).rjust(places + 1, "0")
    sign = "−" if number < 0 and scaled else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def decimal(amount: Amount | int, places: int = 2) -> str:
    """Halves round up, and places that the bounds leave in doubt are dropped."""
    low, high = ends(amount)
    for shown in range(places, -1, -1):
        if (text := _rounded(low, shown)) == _rounded(high, shown):
            return text
    return f"{_rounded(low, places)} to {_rounded(high, places)}"


def short_decimal(amount: Amount | int, places: int = 2) -> str:
    """This is `decimal`, without trailing zeros where the value is exactly that."""
    low, high = ends(amount)
    if low == high:
        places = next((fewer for fewer in range(places) if 10**fewer % low.denominator == 0), places)
    return decimal(amount, places)


def percent(chance: Amount) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    low, high = ends(chance)
    if 0 < high < _LEAST_SHOWN:
        return "<0.01%"
    if _MOST_SHOWN < low < 1:
        return ">99.9%"
    places = 1 if low * 100 >= 1 else 2 if low * 1000 >= 1 else 3
    text = short_decimal(Bounds(low * 100, high * 100), places)
    if low < high and (" to " in text or Fraction(text.replace("−", "-")) in (0, 100)):
        # Too wide for one figure, so the ends are rounded outwards.
        least, most = Fraction(math.floor(low * 10_000), 100), Fraction(math.ceil(high * 10_000), 100)
        text = f"{short_decimal(least)} to {short_decimal(most)}"
    return text + "%"


def one_in(chance: Amount) -> str:
    """The text reads like `1 in 151`. Past a million, it keeps only the leading digits."""
    low, high = ends(chance)
    if low <= 0:
        return ""
    if high < Fraction(1, 10**12):
        return "under 1 in a trillion"
    for size, name in ((10**9, " billion"), (10**6, " million")):
        if high * size <= 1:
            return f"1 in {short_decimal(Bounds(1 / high / size, 1 / low / size), 1)}{name}"
    count = short_decimal(Bounds(1 / high, 1 / low), 0 if high * 10 <= 1 else 1)
    return f"1 in {int(count):,}" if count.isdigit() else f"1 in {count}"


def rarity(chance: Amount) -> str:
    """Only a small chance gets its `one_in`."""
    return one_in(chance) if ends(chance)[1] < SMALL else ""


def chance_text(chance: Amount) -> str:
    rare = rarity(chance)
    return f"{percent(chance)} ({rare})" if rare else percent(chance)


def exact(amount: Amount) -> str:
    """A fraction is written as `7/20`, and bounds to as many decimal places as are certain."""
    return decimal(amount, 18).replace("−", "-") if isinstance(amount, Bounds) else str(amount)
