from fractions import Fraction

import pytest
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st

from critpress.rules.bounds import Bounds, between
from critpress.rules.figures import chance_text, decimal, percent

SMALL = st.builds(
    lambda top, places: Fraction(top, 1000 * 10**places), st.integers(0, 1000), st.integers(0, 9)
)
CHANCES = SMALL | SMALL.map(lambda chance: 1 - chance) | st.fractions(0, 1)


def is_true_of(text, value):
    if text[0] in "<>":
        return value < Fraction(text[1:]) if text[0] == "<" else value > Fraction(text[1:])
    if " to " in text:
        low, high = map(Fraction, text.split(" to "))
        return low <= value <= high
    return abs(Fraction(text) - value) <= Fraction(1, 2 * 10 ** len(text.partition(".")[2]))


@fuzz(500)
@given(CHANCES, SMALL | st.just(0))
def test_a_percentage_is_true_of_every_value_in_its_bounds(low, width):
    high = min(low + width, Fraction(1))
    text = percent(between(low, high)).removesuffix("%")
    assert is_true_of(text, low * 100)
    assert is_true_of(text, high * 100)
    if text.replace(".", "").isdigit():
        assert (Fraction(text) == 0) == (high == 0)
        assert (Fraction(text) == 100) == (low == 1)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(7, 20), "35%"),
        (Fraction(1, 3), "33.3%"),
        (Fraction(3501, 10_000), "35.0%"),
        (Fraction(53, 8000), "0.66% (1 in 151)"),
        (Fraction(1, 160_000), "<0.01% (1 in 160,000)"),
        (Fraction(1, 3_200_000), "<0.01% (1 in 3.2 million)"),
        (Fraction(1, 10**40), "<0.01% (under 1 in a trillion)"),
        (Fraction(9999, 10_000), ">99.9%"),
        (Bounds(Fraction(0), Fraction(1, 2)), "0 to 50%"),
    ],
)
def test_chances_in_words(chance, text):
    assert chance_text(chance) == text


def test_a_digit_in_doubt_is_left_off():
    assert decimal(Bounds(Fraction("4.3249"), Fraction("4.3251"))) == "4.3"
    assert decimal(Fraction("-4.325")) == "−4.33"
