import re
from fractions import Fraction

import pytest

from critpress.problems import Fault
from critpress.rules.language.parser import Scope, parse
from critpress.rules.language.values import show
from critpress.rules.language.wording import parse_wording

VALUES = {"margin": 7, "tags": frozenset(["two-handed"]), "choice": "table", "mean": Fraction(9, 2)}
SCOPE = Scope(VALUES, {"tags": ["two-handed", "axe"], "choice": ["table", "attack"]})


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1 + 2 * 3 - 08", "−1"),
        ("margin / 2", "3"),
        ("-margin / 2", "−4"),
        ("5% is 1/20", "yes"),
        ("4% >= 1/20", "no"),
        ("mean * 10%", "0.45"),
        ("50% * 10%", "5%"),
        ("not margin > 7 and margin ≥ 7", "yes"),
        ("margin is 7 or 1 / (margin - 7) > 0", "yes"),
        ("tags has two-handed and not tags has axe", "yes"),
        ("1 if choice is not table else 2 if margin != 7 else 3", "3"),
        ("highest(2d6+1) - lowest(2d6+1)", "10"),
        ("dice_of(2d6+3) + flat_of(1d4-1)", "2d6−1"),
        ("repeat(1d8+3, 2)", "2d8+6"),
        ("1d4 + average(2d6)", "1d4+7"),
        ("max(1, 1d4-2)", "1d4−2 (min 1)"),
        ("doubles(100) and doubles(11) and not doubles(10) and not doubles(1)", "yes"),
        ("signed(margin)", "+7"),
    ],
)
def test_values(text, shown):
    assert show(parse(text, SCOPE).evaluate(VALUES)) == shown


@pytest.mark.parametrize(
    ("text", "message", "offset"),
    [
        ("1 + margn", "did you mean 'margin'?", 4),
        ("hihgest(1d6)", "did you mean 'highest'?", 0),
        ("tags has ax", "did you mean 'axe'?", 9),
        ("tags is axe", "write 'has' in place of 'is'", 0),
        ("(1 + 2", "')' is missing at the end", 6),
        ("1 if margin else 2", "a yes-or-no test is needed", 0),
        ("1d6 + margin > 3", "roll them first", 0),
        ("highest(1d6!)", "has no highest roll", 0),
        ("__import__('os')", "unknown function", 0),
    ],
)
def test_faults(text, message, offset):
    with pytest.raises(Fault, match=re.escape(message)) as caught:
        parse(text, SCOPE).evaluate(VALUES)
    assert caught.value.offset == offset


def test_placeholders_and_their_stand_ins():
    wording = parse_wording(
        "Add {margin * 2 | twice your margin} to {{name}}.", lambda text: parse(text, SCOPE)
    )
    assert wording.fill(VALUES) == "Add 14 to {{name}}."
    assert wording.fill(VALUES, settled=()) == "Add twice your margin to {{name}}."
