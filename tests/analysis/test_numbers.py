"""The printed figures, against working that uses none of the engine."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports import DUEL, report, system, table, text_of

from critpress.analysis.lethality.chances import at_least_once
from critpress.analysis.lethality.comparison import Amounts
from critpress.analysis.lethality.findings import Figure
from critpress.rules.bounds import ends
from critpress.site.report.numbers import bare_text, change_text

HOUSE = "lethality/house.html"


def dealt(bonus, ac, sides, multiple):
    """Every way that the two dice can fall."""
    counts = Counter(
        face * multiple if natural == 20 else face if natural > 1 and natural + bonus >= ac else 0
        for natural, face in product(range(1, 21), range(1, sides + 1))
    )
    return {amount: Fraction(count, 20 * sides) for amount, count in counts.items()}


def mean(spread):
    return sum(amount * chance for amount, chance in spread.items())


def rounded(number, places):
    exact = Decimal(number.numerator) / number.denominator
    return str(exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP))


@pytest.fixture
def house(project):
    pages, problems = report(
        project({**system(), **DUEL, "content/settings.yaml": "lethality: {attacks: 30}"})
    )
    assert not problems
    return pages[HOUSE]


def test_the_sample_attack(house):
    # Nine ordinary hits of 4.5 and one crit of 9, in twenty. A crit of 6, 7 or 8 reaches 12.
    assert (
        "Chance to crit 5% Average damage 2.48 No crits: 2.25 Drops in one turn 1.9% 1 in 53 No crits: never "
        f"At least once in 30 turns {rounded(100 * (1 - Fraction(157, 160) ** 30), 1)}% No crits: never"
    ) in text_of(house.html)


def test_the_distribution(house):
    spread = table(house, "How much damage")
    assert list(spread) == [str(amount) for amount in range(17)]
    assert spread["0"] == ["50%", "50%"]
    assert spread["3"] == ["5.6%", "6.3%"]  # 9/160 and 10/160
    assert spread["9"] == ["never", "never"]
    assert spread["16"] == ["0.63% (1 in 160)", "never"]


def test_every_cell_of_the_heat_map(house):
    assert table(house, "Average damage") == {
        f"+{bonus}": [
            " | ".join(rounded(mean(dealt(bonus, ac, 8, by)), 2) for by in (2, 1)) for ac in range(10, 21, 2)
        ]
        for bonus in range(0, 13, 2)
    }
    assert table(house, "What crits add")["+0"][-1] == "+100%"  # only a natural 20 hits


def test_like_dice_and_traits(project):
    inputs = "{bonus: +3, ac: 14, hp: 12, damage: 1d8, weapon_tags: {tags: {keen: '', plain: ''}}}"
    files = system("{damage: highest(damage) + (2 if weapon_tags has keen else 0)}", inputs)
    weapons = "blade: {damage: 1d8}\nmaul: {damage: 1d6+1}\nknife: {damage: 1d4, tags: keen}"
    pages, problems = report(project({**files, "content/weapons.yaml": weapons}))
    assert not problems

    def means(label):
        return [(name, cells[0].split()[0]) for name, cells in table(pages[HOUSE], label).items()]

    # 9/20 of 4.5, and 1/20 of the maximum.
    assert means("Same average, different dice") == [("1d8", "2.425"), ("1d6+1", "2.375")]
    assert means("What a trait is worth") == [("Keen", "2.525"), ("No trait", "2.425")]
    assert table(pages[HOUSE], "Every weapon")["Knife"] == ["1.43 | 1.25", "never | never"]


@given(st.integers(0, 10**6), st.integers(1, 10**60), st.integers(1, 300))
def test_many_attacks_are_bounded_tightly(drops, others, tries):
    chance = Fraction(drops, drops + others)
    exact = 1 - (1 - chance) ** tries
    low, high = ends(at_least_once(chance, tries))
    assert low <= exact <= high
    assert (high - low) * 10**20 <= exact


def test_rounding_never_hides_damage():
    assert bare_text(Figure.of("damage", Fraction(1, 1000))) == "<0.01"
    assert change_text(Amounts(Fraction(100_001), Fraction(100_000)).pair("damage").gain) == "<0.1%"
    assert Amounts(Fraction(1), Fraction(0)).pair("damage").gain is None


@pytest.mark.parametrize(
    ("unit", "near", "side", "text"),
    [("damage", "2.125", -1, "2.12"), ("damage", "2.125", 1, "2.13"), ("chance", "1", -1, ">99.9%")],
)
def test_a_long_fraction_is_kept_short_and_prints_as_the_whole(unit, near, side, text):
    figure = Figure.of(unit, Fraction(near) + Fraction(side, 7**900))
    assert bare_text(figure) == text
    assert figure.amount.low.denominator < 10**25
