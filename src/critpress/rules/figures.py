"""Numbers are printed so that no digit could be wrong, and rounding never hides a possibility."""

from __future__ import annotations

import math
import sys
from fractions import Fraction

from critpress.rules.bounds import Amount, Bounds, ends
from critpress.words import ENGLISH, number, percentage, say, speaking

# Exact odds against a big target run to more digits than Python converts by default.
sys.set_int_max_str_digits(0)

SMALL = Fraction(3, 100)
_LEAST_SHOWN = Fraction(1, 10_000)
_MOST_SHOWN = Fraction(999, 1000)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _scaled(value: Fraction, places: int) -> int:
    """Halves round away from zero."""
    top, bottom = value.as_integer_ratio()
    scaled: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -scaled if top < 0 else scaled


def rounded(value: Fraction, places: int) -> Fraction:
    return Fraction(_scaled(value, places), 10**places)


def _certain_places(low: Fraction, high: Fraction, most: int) -> int | None:
    return next((at for at in range(most, -1, -1) if _scaled(low, at) == _scaled(high, at)), None)


def _digits(value: Fraction, places: int) -> str:
    scaled = _scaled(value, places)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    return ("−" if scaled < 0 else "") + number(
        f"{digits[:-places]}.{digits[-places:]}" if places else digits
    )


def decimal(amount: Amount | int, places: int = 2) -> str:
    """Places that the bounds leave in doubt are dropped."""
    low, high = ends(amount)
    if (certain := _certain_places(low, high, places)) is not None:
        return _digits(low, certain)
    return say("{least} to {most}", least=_digits(low, places), most=_digits(high, places))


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
        return "<" + percentage(number("0.01"))
    if _MOST_SHOWN < low < 1:
        return ">" + percentage(number("99.9"))
    places = 1 if (least := low * 100) >= 1 else 2 if least * 10 >= 1 else 3
    if low == high:
        return percentage(short_decimal(least, places))
    certain = _certain_places(least, high * 100, places)
    if certain is None or rounded(least, certain) in (0, 100):
        # Too wide for one figure, so the ends are rounded outwards.
        least, most = Fraction(math.floor(low * 10_000), 100), Fraction(math.ceil(high * 10_000), 100)
        return percentage(say("{least} to {most}", least=short_decimal(least), most=short_decimal(most)))
    return percentage(short_decimal(Bounds(least, high * 100), places))


def one_in(chance: Amount) -> str:
    """The text reads like `1 in 151`. Past a million, it keeps only the leading digits."""
    low, high = ends(chance)
    if low <= 0:
        return ""
    if high < Fraction(1, 10**12):
        return say("under 1 in a trillion")
    least, most = 1 / high, 1 / low
    if least >= 10**9:
        return say("1 in {count} billion", count=short_decimal(Bounds(least / 10**9, most / 10**9), 1))
    if least >= 10**6:
        return say("1 in {count} million", count=short_decimal(Bounds(least / 10**6, most / 10**6), 1))
    if least >= 10 and rounded(least, 0) == rounded(most, 0):
        return say("1 in {count}", count=number(int(rounded(least, 0))))
    return say("1 in {count}", count=short_decimal(Bounds(least, most), 0 if least >= 10 else 1))


def rarity(chance: Amount) -> str:
    """Only a small chance gets its `one_in`."""
    return one_in(chance) if ends(chance)[1] < SMALL else ""


def chance_text(chance: Amount) -> str:
    rare = rarity(chance)
    return f"{percent(chance)} ({rare})" if rare else percent(chance)


def exact(amount: Amount) -> str:
    """A fraction is written as `7/20`, and bounds to as many decimal places as are certain."""
    if not isinstance(amount, Bounds):
        return str(amount)
    with speaking(ENGLISH):
        return decimal(amount, 18).replace("−", "-")
