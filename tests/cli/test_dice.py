import json
from fractions import Fraction

import pytest


def test_json(run):
    assert json.loads(run("dice", "1d2", "+", "1", "--json").stdout) == {
        "mean": "5/2",
        "distribution": {"2": "1/2", "3": "1/2"},
    }


def test_an_endless_tail_is_listed_with_its_remainder(run):
    got = json.loads(run("dice", "1d6!", "--json").stdout)
    assert (got["mean"], got["distribution"]["7"], "6" in got["distribution"]) == ("21/5", "1/36", False)
    assert 0 < Fraction(got["remainder"]) < Fraction(1, 10**12)
    assert sum(map(Fraction, got["distribution"].values())) + Fraction(got["remainder"]) == 1


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("4d6kh3", "12.24"),
        ("-1d4", "−2.5"),
        ("100d6", "350"),
        ("d1000", "500.5"),
        ("1d6!-1d6!", "0"),
        ("7", "7"),
    ],
)
def test_bars(run, dice, mean):
    heading, *lines = run("dice", dice).stdout.splitlines()
    assert heading.endswith(f": mean {mean}")
    assert 0 < len(lines) < 120
    assert not any(" 0%" in line for line in lines)


def test_faulty_dice_are_wrong_usage(run):
    result = run("dice", "2d6r1")
    assert result.exit_code == 2
    assert "write 'ro' to reroll once" in result.stderr
