import pytest

from critpress.rules.dice.speech import pretty
from critpress.rules.language.parser import parse_dice


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("(2d6 - 1) * 2 + d66", "(2d6−1)×2+d66"),
        ("max(1, 1d4 - 2) + 1", "1d4−1 (min 2)"),
        ("min(1d6!, 20)", "1d6 (exploding) (max 20)"),
        ("2d6ro<=2", "2d6, reroll 1s and 2s once"),
        ("2d6ro<=2 + 3", "2d6+3, reroll 1s and 2s once"),
        ("2d6ro<=2 + 1d4", "2d6 (reroll 1s and 2s once) + 1d4"),
        ("1d8rr<=3", "1d8, always reroll 3 or less"),
        ("5d10>=7", "5d10, counting 7 or more"),
        ("5d10>=7 + 1", "5d10 (counting 7 or more) + 1"),
        ("5d10!cs>=8f1", "5d10, exploding, counting 8 or more, 1s counting against"),
        ("count(6d6, 2 to 5)", "6d6, counting 2 to 5"),
        ("1d6!", "1d6, exploding"),
        ("1d8!+2d6!+1", "1d8+2d6+1, all exploding"),
        ("1d8!+1d6", "1d8 (exploding) + 1d6"),
        ("1d8!+1d6!p", "1d8 (exploding) + 1d6 (penetrating)"),
        ("1d6xo>=5", "1d6, exploding once on 5s and 6s"),
        ("1d6!p", "1d6, penetrating"),
        ("d100oe", "1d100, open-ended up on 96 or more and down on 5 or less"),
        ("2d6min3", "2d6, each die at least 3"),
        ("2d20kh1", "the better of 2d20"),
        ("2d20kl1 + 5", "(the lower of 2d20) + 5"),
        ("3d6kh1", "the best of 3d6"),
        ("4d6dh1", "the lowest 3 of 4d6"),
        ("{1d8!, 1d6!}kh1", "the better of 1d8 (exploding) and 1d6 (exploding)"),
    ],
)
def test_dice_as_people_say_them(typed, said):
    assert pretty(parse_dice(typed)) == said
