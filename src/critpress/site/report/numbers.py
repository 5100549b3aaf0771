"""Writes the report's figures in the reader's language."""

from __future__ import annotations

from fractions import Fraction

from critpress.analysis.lethality.findings import Figure
from critpress.rules import Bounds, figures
from critpress.site.report.turns import in_turns
from critpress.words import number, percentage, say

UNKNOWN = "–"


def _whole(amount: Bounds) -> int | None:
    """The result is None unless both ends round to the same whole number."""
    low, high = ((2 * end + 1) // 2 for end in (amount.low, amount.high))
    return low if low == high else None


def bare_text(figure: Figure) -> str:
    amount = figure.amount
    if figure.unit in ("chance", "attacks") and not figure.size:
        return say("how often|never")
    if figure.unit == "chance":
        return figures.percent(amount)
    if figure.unit == "attacks":
        whole = _whole(amount) if amount.low >= 100 else None
        return number(whole) if whole else figures.decimal(amount, 1 if amount.low < 100 else 0)
    places = 3 if figure.unit == "fine damage" else 2  # one trait moves the mean by hundredths
    if figure.size and amount.high * 2 * 10**places < 1:
        return "<" + figures.decimal(Fraction(1, 10**places), places)
    return figures.decimal(amount, places)


def rarity(figure: Figure) -> str:
    return figures.rarity(figure.amount) if figure.unit == "chance" and figure.size else ""


def full_text(figure: Figure | None) -> str:
    """A small chance comes with its `1 in N`."""
    if figure is None:
        return UNKNOWN
    return f"{bare_text(figure)} ({rare})" if (rare := rarity(figure)) else bare_text(figure)


def change_text(gain: Figure | None, in_words: bool = False) -> str:
    """In words, it has no sign, since the sentence says which way it goes."""
    if gain is None:
        return UNKNOWN
    low, high = gain.amount.low * 100, gain.amount.high * 100
    if gain.size and low * 10 < 1:
        least = percentage(number("0.1"))
        return say("under {percentage}", percentage=least) if in_words else f"<{least}"
    sign = "" if in_words or not gain.size else "+" if gain.size > 0 else "−"
    return sign + percentage(figures.short_decimal(Bounds(low, high), 0 if low >= 10 else 1))


def is_common(chance: Figure) -> bool:
    """A common chance is worded as a percentage, and any other by counting attacks."""
    return 0 < chance.amount.low < 1 and chance.amount.high * 10 > 1


def frequency(chance: Figure) -> str:
    low, high = chance.amount.low, chance.amount.high
    if low == 0:
        return say("how often|next to never") if high else say("how often|never")
    if low == 1:
        return say("how often|every time")
    if in_turns():
        if rare := rarity(chance):
            return say("how often|in {one_in} turns", one_in=rare)
        return say("how often|in {percentage} of turns", percentage=bare_text(chance))
    if high * 10**12 < 1:
        return say("how often|less than once in a trillion attacks")
    if high * 10**6 <= 1:
        scale = 10**9 if high * 10**9 <= 1 else 10**6
        many = figures.short_decimal(Bounds(1 / high / scale, 1 / low / scale), 1)
        if scale == 10**9:
            return say("how often|about once in {number} billion attacks", number=many)
        return say("how often|about once in {number} million attacks", number=many)
    if is_common(chance) or not (count := _whole(Bounds(1 / high, 1 / low))):
        return say("how often|in {percentage} of attacks", percentage=bare_text(chance))
    if low == high and low.numerator == 1:
        return say("how often|once in {count} attack", "once in {count} attacks", count=count)
    return say("how often|about once in {count} attack", "about once in {count} attacks", count=count)
