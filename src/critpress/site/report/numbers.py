"""Writes the report's figures in the reader's language."""

from __future__ import annotations

from fractions import Fraction

from critpress.analysis.lethality.findings import Figure
from critpress.rules import Bounds, figures
from critpress.words import number, percentage, say

UNKNOWN = "–"


def bare_text(figure: Figure) -> str:
    amount = figure.amount
    if figure.unit == "chance" and not figure.size:
        return say("how often|never")
    if figure.unit == "chance":
        return figures.percent(amount)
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


def change_text(gain: Figure | None) -> str:
    if gain is None:
        return UNKNOWN
    low, high = gain.amount.low * 100, gain.amount.high * 100
    if gain.size and low * 10 < 1:
        return "<" + percentage(number("0.1"))
    sign = "" if not gain.size else "+" if gain.size > 0 else "−"
    return sign + percentage(figures.short_decimal(Bounds(low, high), 0 if low >= 10 else 1))
