"""Loops, exploding dice and rerolls, each against a solution worked out another way."""

import math
import textwrap
from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st
from loading import SYSTEM, TABLE, figure, ruleset_in, scene_of

from critpress.problems import Fault
from critpress.rules.bounds import ends

TINY = Fraction(1, 10**11)


@pytest.fixture
def system(project):
    def make(steps, rows="", roll="d6"):
        text = f"inputs:\n  hp: 10\n  plus: 0\nrules:\n  attack: {steps}\n"
        if rows:
            text += f"tables:\n  t:\n    roll: {roll}\n    rows:\n" + textwrap.indent(rows, " " * 6)
        return ruleset_in(project({SYSTEM: text}))

    return make


def assert_near(amount, value):
    low, high = ends(amount)
    assert value - TINY < low <= high < value + TINY


def exploding(sides, depth=40):
    return {
        sides * bursts + face: Fraction(1, sides ** (bursts + 1))
        for bursts in range(depth)
        for face in range(1, sides)
    }


@pytest.mark.parametrize(
    ("steps", "deals"),
    [
        ("{damage: 1d6! + 2}", lambda x, y: x + 2),
        ("{damage: 'max(1, 1d6! - 3) * 2'}", lambda x, y: max(1, x - 3) * 2),
        ("[{roll: x = 1d6!}, {damage: x + x}]", lambda x, y: 2 * x),
        ("[{roll: x = 1d6!}, {damage: x + 1d4 + 1}]", lambda x, y: x + y + 1),
        ("[{roll: x = 1d6!}, {damage: (x + 1d4) * 2}]", lambda x, y: (x + y) * 2),
        ("[{roll: x = 1d6!}, {damage: x / 2}]", lambda x, y: x // 2),
        (
            "[{roll: x = 1d6!}, {when: {x > 150: {damage: 1}, x > 8: {damage: x}}}]",
            lambda x, y: 1 if x > 150 else x * (x > 8),
        ),
        ("{damage: 10 - 1d6!}", lambda x, y: max(0, 10 - x)),
    ],
)
def test_exploding_dice_inside_rules(system, steps, deals):
    damages = Counter()
    for x, chance in exploding(6).items():
        for y in range(1, 5):
            damages[deals(x, y)] += chance / 4
    scene = scene_of(system(steps))
    assert_near(scene.mean_damage, sum(damage * chance for damage, chance in damages.items()))
    assert_near(scene.drop, sum(chance for damage, chance in damages.items() if damage >= 10))


@pytest.mark.parametrize("damage", ["x * x", "(x + 1d4) * x"])
def test_an_exploding_roll_times_itself_is_refused_not_guessed(system, damage):
    with pytest.raises(Fault, match="no exact odds"):
        figure(system(f"[{{roll: x = 1d6!}}, {{damage: {damage}}}]"), "mean_damage")


def test_an_exploding_roll_on_a_table(project):
    ruleset = ruleset_in(project({TABLE: "roll: 1d6!\nrows:\n  1-5: a\n  7-299: b\n  300+: c\n"}), "t")
    assert [figure(ruleset, f"chance('{row}')") for row in ("1-5", "300+")] == [
        Fraction(5, 6),
        Fraction(1, 6**50),
    ]


def test_an_exploding_roll_in_a_lookup(project):
    text = (
        "lookups:\n  size: {rows: {1-6: 0, 7+: 6}}\nrules:\n  attack: [{roll: x = 1d6!}, {damage: size(x)}]"
    )
    assert figure(ruleset_in(project({SYSTEM: text})), "mean_damage") == 1


TWICE = "1-4: {damage: 1}\n5: {damage: 1, steps: {mark: maimed}}\n6: {steps: [{roll_on: t}, {roll_on: t}]}\n"


@pytest.mark.parametrize("hp", [1, 2, 7, 999])
def test_roll_twice_more_against_the_catalan_numbers(system, hp):
    """The rolls form a binary tree, and each leaf deals 1."""
    scene = scene_of(system("[{mark: hit}, {roll_on: t}]", TWICE), hp=hp)
    short = sum(
        math.comb(2 * forks, forks) // (forks + 1) * Fraction(5 ** (forks + 1), 6 ** (2 * forks + 1))
        for forks in range(hp - 1)
    )
    low, high = ends(scene.drop)
    assert low <= 1 - short <= high < low + TINY
    assert (scene.mean_damage, scene.chance("hit")) == (Fraction(5, 4), 1)
    assert set(scene.outcomes(scene.system.crit_table).values()) == {Fraction(4, 6), Fraction(1, 6)}


def test_a_mark_inside_a_branching_loop_is_bounded(system):
    """No maiming has the chance q = 4/6 + q²/6, so q = 3 − √5."""
    with localcontext(prec=60):
        expected = Fraction(Decimal(5).sqrt() - 2)
    low, high = ends(figure(system("{roll_on: t}", TWICE), "chance(maimed)"))
    assert low <= expected <= high < low + TINY


def test_attacks_to_drop_with_a_branching_loop(system):
    # One attack is enough unless it deals exactly 1.
    assert_near(scene_of(system("{roll_on: t}", TWICE), hp=2).attacks_to_drop, 1 + Fraction(5, 6))


def test_a_mark_that_waits_for_a_loop_is_exact(system):
    rows = "1-5: a\n6: {steps: [{roll_on: t}, {mark: late}]}"
    assert figure(system("{roll_on: t}", rows), "chance(late)") == Fraction(1, 6)


def test_a_loop_that_on_average_never_ends_is_refused(system):
    with pytest.raises(Fault, match="this loop has no end"):
        figure(
            system("{roll_on: t}", "1-3: {damage: 1}\n4-6: {steps: [{roll_on: t}, {roll_on: t}]}"),
            "mean_damage",
        )


@pytest.mark.parametrize(
    "rows",
    [
        "natural 6: {again: +10}\n1+: {damage: total}",
        "natural 6: {again: +10}\nif total > 50: {damage: 9}\n1+: {damage: 1}",
        "natural 6: {again: +10}\nnatural 1: Slip.\n2+: {damage: 1, more: {every: 5, damage: 1}}",
    ],
)
def test_a_growing_modifier_that_still_matters_is_never_cut_short(system, rows):
    with pytest.raises(Fault, match="limit"):
        figure(system("{roll_on: t}", rows), "mean_damage")


@pytest.mark.parametrize(
    ("again", "every", "plus"), [(10, 10, 0), (7, 3, 2), (3, 8, 40), (-4, 5, 30), (0, 2, 9)]
)
def test_rerolls_with_more_against_a_deep_sum(system, again, every, plus):
    rows = f"natural 6: {{again: {again}}}\n4 or less: {{damage: 1}}\n"
    rows += f"5+: {{damage: 2, more: {{every: {every}, damage: 3}}}}"
    damages = Counter()
    for rerolls in range(40):
        for face in range(1, 6):
            total = face + plus + again * rerolls
            damages[1 if total < 5 else 2 + (total - 5) // every * 3] += Fraction(1, 6 ** (rerolls + 1))
    scene = scene_of(system("{roll_on: t, plus: plus}", rows), plus=plus, hp=20)
    assert_near(scene.mean_damage, sum(damage * chance for damage, chance in damages.items()))
    assert_near(scene.drop, sum(chance for damage, chance in damages.items() if damage >= 20))


def test_otherwise_takes_only_what_no_band_covers(system):
    assert figure(system("{roll_on: t}", "otherwise: a\n1-2: b"), "chance(otherwise)") == Fraction(4, 6)


def test_rows_that_are_meant_to_overlap_all_apply(system):
    assert (
        figure(system("{roll_on: t}", "1-6: {damage: 1}\n6: {damage: 6, overlaps: yes}"), "mean_damage") == 2
    )


@pytest.mark.parametrize(("hp", "attacks"), [(10, 2), (11, None), (1, None)])
def test_a_target_can_get_stuck_where_the_rules_read_its_hit_points(system, hp, attacks):
    assert scene_of(system("{when: {hp >= 5: {damage: 5}}}"), hp=hp).attacks_to_drop == attacks


def test_long_fractions_give_way_to_tight_bounds(system):
    ruleset = system("[{roll: x = d1000}, {when: {x <= 3 * hp / 4 + 200: {damage: 1}}}]")
    expected = sum(Fraction(1000, 3 * left // 4 + 200) for left in range(1, 61))
    assert_near(scene_of(ruleset, hp=60).attacks_to_drop, expected)


@fuzz(30, cost=20)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from([None, None, "t", "u"])), min_size=6, max_size=6)
)
def test_tables_that_lead_to_each_other_against_iteration(tmp_path_factory, rows):
    """Each table has three random rows, and a fourth that ends the roll."""
    tables = {"t": [*rows[:3], (1, None)], "u": [*rows[3:], (0, None)]}
    text = "inputs: {hp: 6}\ntables:\n"
    for name, own in tables.items():
        text += f"  {name}:\n    roll: d4\n    rows:\n"
        for face, (damage, then) in enumerate(own, 1):
            text += f"      {face}: {{damage: {damage}, steps: [{f'{{roll_on: {then}}}' if then else ''}]}}\n"
    root = tmp_path_factory.mktemp("tables")
    (root / SYSTEM).parent.mkdir(parents=True)
    (root / SYSTEM).write_text(text)
    going, ended = Counter({("t", 0): 1.0}), Counter()
    for _ in range(110):
        going, before = Counter(), going
        for (name, dealt), chance in before.items():
            for damage, then in tables[name]:
                (going if then else ended)[then, dealt + damage] += chance / 4
    scene = scene_of(ruleset_in(root))
    assert float(scene.mean_damage) == pytest.approx(sum(dealt * p for (_, dealt), p in ended.items()))
    assert float(scene.drop) == pytest.approx(sum(p for (_, dealt), p in ended.items() if dealt >= 6))


WILD = """[{roll: a = d8!}, {roll: b = d6!}, {set: 'best = max(a, b) + plus'}, {when: {
    best >= 10: [{mark: hit}, {mark: crit}, {roll: hurt = d8! + d6! + d6!}, {damage: (hurt - 7) / 4}],
    best >= 6: [{mark: hit}, {roll: hurt = d8! + d6!}, {damage: (hurt - 7) / 4}]}}]"""


def thrown(combine, left, right):
    found = Counter()
    for x, chance in left.items():
        for y, other in right.items():
            found[combine(x, y)] += float(chance) * float(other)
    return found


def assert_deals(scene, damages, hp):
    drop = sum(chance for damage, chance in damages.items() if damage >= hp)
    assert_near(scene.mean_damage, sum(damage * chance for damage, chance in damages.items()))
    assert_near(scene.drop, drop)


@pytest.mark.parametrize("plus", [0, -4, -70])
def test_two_exploding_dice_against_a_deep_sum(system, plus):
    best = thrown(max, exploding(8), exploding(6))
    hit, crit = (sum(chance for roll, chance in best.items() if roll + plus >= need) for need in (6, 10))
    plain = thrown(int.__add__, exploding(8), exploding(6))
    damages = Counter()
    for share, hurts in ((hit - crit, plain), (crit, thrown(int.__add__, plain, exploding(6)))):
        for hurt, chance in hurts.items():
            damages[max(0, (hurt - 7) // 4)] += share * chance
    scene = scene_of(system(WILD), plus=plus, hp=4)
    assert_deals(scene, damages, 4)
    assert float(scene.chance("crit")) == pytest.approx(crit)


def test_three_exploding_dice_that_are_only_compared(system):
    """A d6! is under 8 with the chance 5/6 + 1/36."""
    steps = "[{roll: a = d6!}, {roll: b = d6!}, {roll: c = d6!}, {when: {'max(a, b, c) >= 8': {mark: hit}}}]"
    assert scene_of(system(steps)).chance("hit") == 1 - Fraction(31, 36) ** 3


def test_two_exploding_dice_that_both_feed_the_damage(system):
    scene = scene_of(system("[{roll: a = d8!}, {roll: b = d6!}, {damage: 'max(a, b) / 4'}]"), hp=40)
    assert_deals(scene, thrown(lambda a, b: max(a, b) // 4, exploding(8), exploding(6)), 40)


@pytest.mark.parametrize(
    ("down", "up", "more", "plus"),
    [(-1, 2, 0, 0), (-2, 2, 0, 1), (-3, 1, 2, 5), (-1, 2, 2, 300), (-1, 2, 0, -400)],
)
def test_rerolls_that_go_both_ways_against_a_deep_sum(system, down, up, more, plus):
    rows = f"natural 1: {{again: {down}}}\nnatural 6: {{again: {up}}}\n3 or less: {{id: lo, damage: 1}}\n"
    rows += f"4+: {{damage: 2{f', more: {{every: 3, damage: {more}}}' if more else ''}}}"
    damages = Counter()
    for rerolls in range(60):
        for ups in range(rerolls + 1):
            for face in range(2, 6):
                total = face + plus + ups * up + (rerolls - ups) * down
                chance = Fraction(math.comb(rerolls, ups), 6 ** (rerolls + 1))
                damages[1 if total < 4 else 2 + (total - 4) // 3 * more] += chance
    ruleset = system("[{roll: x = d4}, {when: {x > 1: {mark: hit}}}, {roll_on: t, plus: plus}]", rows)
    scene = scene_of(ruleset, plus=plus, hp=2)
    assert_deals(scene, damages, 2)
    low, high = ends(figure(ruleset, f"chance(lo) with plus={plus}"))
    assert low - TINY**2 <= damages[1] <= high and 0 < high - low < TINY
    assert scene.chance("hit") == Fraction(3, 4)


@pytest.mark.parametrize(
    ("steps", "rows", "cause"),
    [
        ("[{roll: a = d500}, {roll: b = d500}, {when: {a > b: {mark: hit}}}]", "", "rolls for 'a' and 'b'"),
        (
            "[{set: plus = plus + 1}, {roll: a = d2}, {when: {a > 1: {do: attack}}}]",
            "",
            "loop changes 'plus'",
        ),
        ("{roll_on: t}", "natural 6: {again: +1}\n1+: {damage: total}", "'again' changes the modifier"),
    ],
)
def test_a_limit_names_its_cause(system, steps, rows, cause):
    with pytest.raises(Fault, match=cause):
        figure(system(steps, rows), "mean_damage")
