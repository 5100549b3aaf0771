import re

import pytest

from critpress.problems import Fault
from critpress.rules.language.parser import parse_dice


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("D20", "1d20"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("2d20k", "2d20kh1"),
        ("4d6d1", "4d6kh3"),
        ("2d20dh", "2d20kl1"),
        ("2d6ro<2", "2d6ro<=2"),
        ("2d6rr<2", "2d6rr<=1"),
        ("1d6!>5", "1d6!>=5"),
        ("1d6x>4", "1d6!>=5"),
        ("1d6x", "1d6!"),
        ("2d6x10", "2d6*10"),
        ("2d6 × 10", "2d6*10"),
        ("1d8 + 1 − 3", "1d8-2"),
        ("4dFro", "4dFro"),
    ],
)
def test_spellings(typed, meant):
    assert str(parse_dice(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2d6r1", "'ro' to reroll once"),
        ("2d6x2", "could multiply or explode"),
        ("1d1!", "never stops rolling"),
        ("1d6rr<=6", "never stops rolling"),
        ("1d6!7", "no face of the die"),
        ("2d6kh3", "would keep 3 of 2"),
        ("4d6!kh3", "write 4d6!!kh3"),
        ("0d6", "0 dice cannot be rolled"),
        ("1d0", "cannot have 0 sides"),
        ("1d6/0", "divide by zero"),
        ("1d6 2", "did not expect '2'"),
        ("1d6+", "found nothing more"),
        ("1d6*1.5", "write 'x * 3 / 2'"),
    ],
)
def test_refusals_say_what_to_write(typed, message):
    with pytest.raises(Fault, match=re.escape(message)):
        parse_dice(typed)
