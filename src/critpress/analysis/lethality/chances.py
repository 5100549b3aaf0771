"""Works out chances over many attacks."""

from __future__ import annotations

from fractions import Fraction

from critpress.rules import Amount, between, ends

_EXACT_BITS = 4_000
_SPARE_BITS = 128


def at_least_once(chance: Amount, tries: int) -> Amount:
    """The result is exact while the fractions stay a workable size, then bounded from both sides."""
    low, high = ends(chance)
    if max(low.denominator, high.denominator).bit_length() * tries <= _EXACT_BITS:
        return between(1 - (1 - low) ** tries, 1 - (1 - high) ** tries)
    return between(1 - _never(low, tries, upper=True), 1 - _never(high, tries, upper=False))


def _never(chance: Fraction, tries: int, upper: bool) -> Fraction:
    """This is (1 - chance) ** tries, with every product rounded towards the bound."""
    # A rarer chance gets more bits, so that it is never rounded away.
    scale = 1 << (_SPARE_BITS + chance.denominator.bit_length() - chance.numerator.bit_length())

    def rounded(top: int, bottom: int) -> int:
        return -(-top // bottom) if upper else top // bottom

    miss, result = rounded((chance.denominator - chance.numerator) * scale, chance.denominator), scale
    for bit in f"{tries:b}":
        result = rounded(result * result, scale)
        if bit == "1":
            result = rounded(result * miss, scale)
    return Fraction(result, scale)
