"""Dice against icepool and against brute force."""

import math
import operator
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st

from critpress.rules.bands import Band
from critpress.rules.bounds import ends
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import distribution, full_distribution
from critpress.rules.dice.terms import Formula, span
from critpress.rules.dice.throw import ScriptedFaces, throw
from critpress.rules.language.parser import parse_dice

DIGITS = icepool.d6 * 10 + icepool.d6
SPECIAL = [("d%", icepool.d100), ("d66", DIGITS), ("d(66)", icepool.d(66)), ("4dF", 4 @ (icepool.d(3) - 2))]
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 5)), draw(st.integers(2, 10))
    text, die = f"{count}d{sides}", icepool.d(sides)
    low = draw(st.integers(1, sides - 1))
    if reroll := draw(st.sampled_from(["", "ro", "rr"])):
        text += f"{reroll}<={low}"
        die = die.reroll(range(1, low + 1), depth=1 if reroll == "ro" else "inf")
    kept = draw(st.integers(1, count))
    endings = {
        "": count @ die,
        f"kh{kept}": die.highest(count, kept),
        f"kl{kept}": die.lowest(count, kept),
        f"dl{count - kept}": die.highest(count, kept),
        f"dh{count - kept}": die.lowest(count, kept),
    }
    high = draw(st.integers(low + 1, sides))
    counted = die.map(lambda face: int(face >= high))
    once = die.map(lambda face: face + die if face >= high else face)
    endings |= {
        f"cs>={high}": count @ counted,
        f"cs>{high - 1}": count @ counted,
        f"cs{high}": count @ die.map(lambda face: int(face == high)),
        f"cs<{high}df>={high}": count @ (1 - 2 * counted),
        f"cs>={high}f<{low}": count @ die.map(lambda face: (face >= high) - (face <= low)),
        f"min{high}": count @ die.map(lambda face: max(face, high)),
        f"min{low}max{high}kh{kept}": die.map(lambda face: min(max(face, low), high)).highest(count, kept),
        f"xo>={high}": count @ once,
        f"xocs>={high}": count @ die.map(lambda face: (face >= high) + (counted if face == sides else 0)),
    }
    if not reroll:
        endings[f">{high}"] = count @ counted
    ending = draw(st.sampled_from(list(endings)))
    return text + ending, endings[ending]


@st.composite
def formulas(draw):
    text, die = draw(pools() | st.sampled_from(SPECIAL))
    for _ in range(draw(st.integers(0, 2))):
        other, other_die = draw(pools() | st.integers(1, 9).map(lambda n: (str(n), icepool.Die([n]))))
        symbol = draw(st.sampled_from([*OPERATORS, "/", "min", "max", "{}", "ceil"]))
        if symbol in ("/", "ceil") and other_die.min_outcome() <= 0:
            continue
        if symbol == "{}":
            text, die = f"{{{text}, {other}}}kh1", icepool.highest(die, other_die)
        elif symbol == "ceil":
            if "/" not in text:
                text = f"ceil(({text}) / {other})"
                die = icepool.map(lambda top, bottom: math.ceil(Fraction(top, bottom)), die, other_die)
        elif symbol in ("min", "max"):
            text = f"{symbol}({text}, {other})"
            die = (icepool.lowest if symbol == "min" else icepool.highest)(die, other_die)
        else:
            text, die = f"({text}) {symbol} {other}", OPERATORS.get(symbol, operator.floordiv)(die, other_die)
    return text, die


def chances(dice):
    rolled = distribution(dice)
    return {value: rolled.share(value) for value in rolled.listed}


@fuzz(250, cost=10)
@given(formulas())
def test_against_icepool(case):
    text, die = case
    dice = parse_dice(text)
    assert chances(dice) == {value: die.probability(value) for value in die if die.quantity(value)}
    assert distribution(dice).mean == die.mean()
    assert span(dice) == (min(chances(dice)), max(chances(dice)))
    assert chances(parse_dice(str(dice))) == chances(dice)


def joined(symbol, left, right):
    return Formula(symbol, left[0], right[0]), OPERATORS[symbol](left[1], right[1])


LEAVES = st.integers(-3, 3).map(lambda n: (n, icepool.Die([n]))) | st.integers(2, 4).map(
    lambda sides: (parse_dice(f"d{sides}"), icepool.d(sides))
)
SYMBOLS = st.sampled_from(list(OPERATORS))


@fuzz(200, cost=10)
@given(st.recursive(LEAVES, lambda parts: st.builds(joined, SYMBOLS, parts, parts), max_leaves=8))
def test_regrouping_constants_keeps_the_odds(case):
    dice, die = case
    rolled = Allowance().distribution(dice)
    assert {value: rolled.share(value) for value in rolled.listed} == {
        value: die.probability(value) for value in die
    }


D4, D6 = icepool.d4.explode(depth=40), icepool.d6.explode(depth=40)
UP = icepool.d20.explode([19, 20], depth=25)
OPEN = icepool.d20.map(lambda face: face - UP if face <= 2 else face + UP if face >= 19 else face)


def chain(sides, explodes, worth):
    return icepool.Die(
        [worth(face) + icepool.Again if face in explodes else worth(face) for face in range(1, sides + 1)],
        again_depth=45,
    )


def penetrating(sides, explodes):
    further = chain(sides, explodes, lambda face: face - 1)
    return icepool.d(sides).map(lambda face: face + further if face in explodes else face)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1d6!", D6),
        ("3d4!+2", 3 @ D4 + 2),
        ("1d6!>5", icepool.d6.explode([5, 6], depth=60)),
        ("1d6x>5", D6),
        ("1d4!1", icepool.d4.explode([1], depth=60)),
        ("1d4ro1!", icepool.d4.reroll([1], depth=1).explode(depth=50)),
        ("3d4!!kh2", D4.highest(3, 2)),
        ("3d4!!kl1", D4.lowest(3, 1)),
        ("max(1d4!, 1d6!)", icepool.highest(D4, D6)),
        ("min(1d6!, 14)", icepool.lowest(D6, 14)),
        ("1d4! * 1d3", D4 * icepool.d(3)),
        ("1d6! / 2", D6 // 2),
        ("20 - 1d4!", 20 - D4),
        ("1d4! - 1d6!", D4 - D6),
        ("2d6!p", 2 @ penetrating(6, [6])),
        ("1d6!p<2", penetrating(6, [1, 2])),
        ("1d6!min3", chain(6, [6], lambda face: max(face, 3))),
        ("5d10>=8f1!", 5 @ chain(10, [10], lambda face: (face >= 8) - (face == 1))),
        ("3d6x1cs>4", 3 @ chain(6, [1], lambda face: int(face > 4))),
        ("count(3d6!, 5 or more)", 3 @ chain(6, [6], lambda face: int(face > 4))),
        ("d20oe2", OPEN),
        ("3 - d20oe2 + d4", 3 - OPEN + icepool.d4),
        ("max(0, d20oe2)", icepool.highest(OPEN, 0)),
        ("explode(max(d4, d6) + 1)", icepool.highest(D4, D6) + 1),
    ],
)
def test_exploding_dice_against_a_deep_cut(text, die):
    dice = parse_dice(text)
    rolled, cut = full_distribution(dice), Fraction(1, 10**20)
    assert parse_dice(str(dice)) == dice
    assert sum(rolled.weights.values()) == rolled.total
    assert rolled.remainder < Fraction(1, 10**12)
    for value in range(-30, 30):
        share = rolled.share(value) if value in rolled.listed else 0
        in_tail = any(tail.low <= value <= tail.high for tail in rolled.tails)
        assert abs(share - die.probability(value)) < cut + in_tail * rolled.remainder
    low, high = ends(rolled.mean)
    assert low - cut < die.mean() < high + cut
    assert high - low < Fraction(1, 10**10)


def test_many_exploding_dice_are_listed_past_their_bulk():
    """Each d2! is 1 and twice its explosions, whose count over the pool is negative binomial."""
    rolled = full_distribution(parse_dice("100d2!"))
    assert (rolled.mean, rolled.share(300)) == (300, Fraction(math.comb(199, 100), 2**200))
    assert rolled.remainder < Fraction(1, 10**12)


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("4d4kh3", [4] * 4),
        ("3d6dh1-1d4", [6, 6, 6, 4]),
        ("max(1, 1d4-2)*1d3", [4, 3]),
        ("2d6/1d3", [6, 6, 3]),
        ("3d6>=5f1", [6] * 3),
        ("count(3d6, 2 to 4)", [6] * 3),
        ("3d6min2max5kl2", [6] * 3),
        ("{1d6,1d8}kl1", [6, 8]),
        ("(1 + 2)d4dl1", [4] * 3),
        ("2d4xo", [4] * 4),
        ("2d4xo3cs>=3f1", [4] * 4),
    ],
)
def test_every_throw_adds_up_to_the_distribution(text, sides):
    dice = parse_dice(text)
    scripts = list(product(*(range(1, each + 1) for each in sides)))
    counts = Counter(throw(dice, ScriptedFaces(script), []) for script in scripts)
    assert chances(dice) == {value: Fraction(count, len(scripts)) for value, count in counts.items()}


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("1d6!p", [6, 6, 2], 12),
        ("1d6xo", [6, 6], 12),
        ("2d10!cs>=8", [10, 8, 3], 2),
        ("d100oe", [96, 3], 99),
        ("d100oe", [5, 97, 4], -96),
        ("d100oe", [6], 6),
        ("1d6!", [6, 6, 2], 14),
        ("1d6ro1", [1, 1], 1),
        ("1d6rr1", [1, 1, 4], 4),
        ("2d6!!kh1", [6, 1, 5], 7),
    ],
)
def test_throws_that_take_more_dice(text, faces, result):
    shown = []
    assert (throw(parse_dice(text), ScriptedFaces(faces), shown), shown) == (result, faces)


def test_sixty_dice_that_count():
    die = icepool.d10.map(lambda face: (face >= 7) - (face == 1))
    assert chances(parse_dice("60d10>=7f1")) == {at: (60 @ die).probability(at) for at in range(-60, 61)}


def test_both_ends_of_an_open_ended_die_can_be_compared():
    """Below 1 takes a first throw of f, from 1 to 5, and then at least f."""
    rolled = distribution(parse_dice("d100oe"))
    assert rolled.chance(Band(None, 0)) == Fraction(100 + 99 + 98 + 97 + 96, 100**2)
    assert rolled.chance(Band(96, None)) == Fraction(5, 100)
