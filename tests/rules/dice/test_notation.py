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
        ("5d10>7", "5d10>=7"),
        ("5d10cs>7df<3", "5d10>=8f<=2"),
        ("6d6=6", "6d6cs6"),
        ("5d10>8!", "5d10!cs>=8"),
        ("5d10x10cs>=8", "5d10!cs>=8"),
        ("count(6d6, 2-5)", "count(6d6, 2-5)"),
        ("count(6d6 + 2d8, 3 + 3 or more)", "6d6cs6+2d8>=6"),
        ("count(6d6, 7+)", "0"),
        ("(2 + 1)d6kh1", "3d6kh1"),
        ("(1)d6kl2", "1d6"),
        ("(4)d6d1", "4d6kh3"),
        ("(0)d6>=5", "0"),
        ("d%oe", "1d100oe5"),
        ("{1d6,1d8}kh1", "max(1d6, 1d8)"),
        ("{1d6, 1d8}dh", "min(1d6, 1d8)"),
        ("{1d6, 1d8} + 1", "1d6+1d8+1"),
        ("floor(1d6 / 2)", "1d6/2"),
        ("ceil(1d6 / 2)", "(1d6+1)/2"),
        ("ceil(7 / 2) * 10 + floor(-7 / 2)", "36"),
        ("floor(average(1d6))", "3"),
        ("explode(2d6kh1 + 1)", "2d6!!kh1+1"),
        ("tens(47) * 100 + units(47)", "407"),
        ("tens(100) * 100 + units(100)", "1000"),
        ("reverse(47)", "74"),
        ("reverse(10)", "1"),
        ("reverse(1)", "10"),
        ("reverse(100)", "100"),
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
        ("2d6>=7", "to test the total"),
        ("5d10f1", "counts no successes"),
        ("5d10>=7f8", "give it one meaning"),
        ("5d10!!cs>=7", "write 5d10!cs>=7"),
        ("4d6kh3>=5", "kept or limited"),
        ("2d100oe", "takes no count"),
        ("2d6min7", "leaves no face"),
        ("(201)d6", "201 dice cannot be rolled"),
        ("{d4,d6,d8}kh2", "only keep one"),
        ("{4d6}kh1", "only keep one"),
        ("{d6,d8}>5", "only keep one"),
        ("floor(1d6/2 + 1d6/2)", "rounds one division"),
        ("6d6cf1", "counting failures"),
        ("3d6ms>10", "a margin of success"),
        ("6d6even", "even or odd"),
        ("4d6kh3sd", "sorting"),
        ("4d6mt", "matching dice"),
        ("6d6cs", "a count with no number"),
        ("1d6[fire]", "a label"),
        ("count(6d6 + 1, 6)", "cannot take the dice 6d6+1"),
        ("count(6d6, 1 or 6)", "must be one range"),
        ("reroll(6d6, 1)", "roll: pool = 6d6"),
        ("reverse(0)", "from 1 to 100"),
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
