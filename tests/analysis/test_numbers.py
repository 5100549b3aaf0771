"""The printed figures, against working that uses none of the engine."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports import DUEL, report, sections, system, table, text_of

from critpress.analysis.lethality.chances import at_least_once
from critpress.analysis.lethality.comparison import Amounts
from critpress.analysis.lethality.findings import Figure
from critpress.rules.bounds import Bounds, ends
from critpress.site.report.numbers import bare_text, change_text, frequency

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


def attacks_needed(spread_at, hp):
    @cache
    def needed(left):
        if left <= 0:
            return 0
        spread = spread_at(left)
        return (1 + sum(p * needed(left - amount) for amount, p in spread.items() if amount)) / (
            1 - spread[0]
        )

    return needed(hp)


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
    needed = [rounded(attacks_needed(lambda _, by=by: dealt(3, 14, 8, by), 12), 1) for by in (2, 1)]
    assert (
        "Attacks that crit 5% Average damage 2.48 No crits: 2.25 "
        "Drops in one attack 1.9% 1 in 53 No crits: never "
        f"Attacks needed {needed[0]} No crits: {needed[1]}"
    ) in text_of(house.html)


def test_the_distribution_and_who_can_be_dropped(house):
    spread, reach = table(house, "How much damage"), table(house, "Who can fall to one attack")
    assert list(spread) == [str(amount) for amount in range(17)]
    assert spread["0"] == ["50%", "50%"]
    assert spread["3"] == ["5.6%", "6.3%"]  # 9/160 and 10/160
    assert spread["9"] == ["never", "never"]
    assert spread["16"] == reach["16"] == ["0.63% (1 in 160)", "never"]
    assert reach["8"] == ["8.8%", "6.3%"]  # (9 + 5)/160
    assert reach["17"] == ["never", "never"]


def test_every_cell_of_the_heat_map(house):
    assert table(house, "Average damage") == {
        f"+{bonus}": [
            " | ".join(rounded(mean(dealt(bonus, ac, 8, by)), 2) for by in (2, 1)) for ac in range(10, 21, 2)
        ]
        for bonus in range(0, 13, 2)
    }
    assert table(house, "What crits add")["+0"][-1] == "+100%"  # only a natural 20 hits


def test_both_directions(house):
    words = text_of(house.html)
    assert "Orc drops Hero from full health once in 40 attacks; without crits, never." in words
    assert "Hero drops Orc from full health once in 40 attacks; without crits, never." in words
    needed = " | ".join(rounded(attacks_needed(lambda _, by=by: dealt(2, 11, 8, by), 5), 1) for by in (2, 1))
    # Eleven hits that drop on a 5 or more, and a crit that drops on a 3 or more.
    assert table(house, "Every foe against Squire") == {"Orc": ["2.93 | 2.70", "31.3% | 30%", needed]}
    # The party deals 2.1 + 1 without crits, which add 0.175 + 0.125. It takes 1.8 + 2.7, and they add 0.45.
    assert (
        house.summary == "With crits, the party deals 9.7% more damage than without them, and takes 10% more."
    )


def test_the_chance_over_many_attacks(project):
    pages, _ = report(project({**system(), **DUEL, "content/settings.yaml": "lethality: {attacks: 7}"}))
    each = (Fraction(1, 40) + Fraction(50, 160)) / 2, Fraction(3, 10) / 2
    crits, plain = (rounded(100 * (1 - (1 - chance) ** 7), 1) for chance in each)
    assert f"in one attack is {crits}%; without crits, {plain}%." in text_of(pages[HOUSE].html)
    assert table(pages[HOUSE], "Who drops someone, over 7 attacks?") == {
        "Orc": ["16.9% | 15%", f"{crits}% | {plain}%"]
    }


def test_rules_that_read_hit_points_meet_each_target_afresh(project):
    pages, _ = report(project(system("{damage: damage * 3 if hp > 9 else damage}")))
    reach = table(pages[HOUSE], "Who can fall to one attack")
    assert (reach["9"][0], reach["10"][0]) == ("never", "3.1%")
    needed = attacks_needed(lambda left: dealt(3, 14, 8, 3 if left > 9 else 1), 12)
    assert f"Attacks needed {rounded(needed, 1)} " in text_of(pages[HOUSE].html)


def test_like_dice_and_traits(project):
    inputs = "{bonus: +3, ac: 14, hp: 12, damage: 1d8, weapon_tags: {tags: {keen: '', plain: ''}}}"
    files = system("{damage: highest(damage) + (2 if weapon_tags has keen else 0)}", inputs)
    weapons = "blade: {damage: 1d8}\nmaul: {damage: 1d6+1}\nknife: {damage: 1d4, tags: keen}"
    pages, problems = report(project({**files, "content/weapons.yaml": weapons}))
    assert not problems
    words = text_of(sections(pages[HOUSE])["weapons"])
    # 9/20 of 4.5, and 1/20 of the maximum.
    assert "both roll 4.5 on average, yet 1d8 beats 1d6+1, with 2.425 damage an attack to 2.375." in words
    assert "2.525 with keen, and 2.425 with no trait" in words
    assert list(table(pages[HOUSE], "What a trait is worth")) == ["Keen", "No trait"]
    assert table(pages[HOUSE], "Every weapon")["Knife"] == ["1.43 | 1.25", "never | never"]


@given(st.integers(0, 10**6), st.integers(1, 10**60), st.integers(1, 300))
def test_many_attacks_are_bounded_tightly(drops, others, tries):
    chance = Fraction(drops, drops + others)
    exact = 1 - (1 - chance) ** tries
    low, high = ends(at_least_once(chance, tries))
    assert low <= exact <= high
    assert (high - low) * 10**20 <= exact


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Fraction(0), "never"),
        (Fraction(1), "every time"),
        (Fraction(1, 50), "once in 50 attacks"),
        (Fraction(3, 160), "about once in 53 attacks"),
        (Fraction(3, 10**7), "about once in 3.3 million attacks"),
        (Fraction(2, 5), "in 40% of attacks"),
        (Fraction(1, 10**400), "less than once in a trillion attacks"),
        (Bounds(Fraction(0), Fraction(1, 10**20)), "next to never"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert frequency(Figure.of("chance", chance)) == words
    assert (Figure.of("chance", chance).size == 0) == (words == "never")


def test_rounding_never_hides_damage():
    assert bare_text(Figure.of("damage", Fraction(1, 1000))) == "<0.01"
    assert change_text(Amounts(Fraction(100_001), Fraction(100_000)).pair("damage").gain) == "<0.1%"
    assert Amounts(Fraction(1), Fraction(0)).pair("damage").gain is None
    assert bare_text(Figure.of("attacks", Fraction(36426, 10))) == "3,643"


@pytest.mark.parametrize(
    ("unit", "near", "side", "text"),
    [("damage", "2.125", -1, "2.12"), ("damage", "2.125", 1, "2.13"), ("chance", "1", -1, ">99.9%")],
)
def test_a_long_fraction_is_kept_short_and_prints_as_the_whole(unit, near, side, text):
    figure = Figure.of(unit, Fraction(near) + Fraction(side, 7**900))
    assert bare_text(figure) == text
    assert figure.amount.low.denominator < 10**25
