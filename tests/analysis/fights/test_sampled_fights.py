"""Sampled fights, against reference results, exact figures, and fights played with real dice."""

import json
import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from loading import ROOT, SYSTEM, ruleset_in, scene_of, shipped

from critpress.analysis.fights.choosing import fair_foes
from critpress.analysis.fights.estimates import Estimate
from critpress.analysis.fights.forecast import forecasts
from critpress.analysis.lethality.study import party_forecasts
from critpress.analysis.versions import versions
from critpress.content.encounters import Encounter, Fighter
from critpress.content.project import load_project
from critpress.problems import Problems, Text
from critpress.rules import ends
from critpress.work import Work

REFERENCE = json.loads(Path(__file__).with_name("fights-reference.json").read_text())
# One honest estimate in twenty is outside its margin. So many are tested here that they get 3.5 deviations.
LEEWAY = 3.5 / 1.96


def side(*members):
    def bundle(member, of_target):
        return {Text(key): Text(value) for key, value in member.items() if (key in ("ac", "hp")) == of_target}

    return tuple((Fighter("Someone", bundle(each, False), bundle(each, True)), 1) for each in members)


def fought(ruleset, party, foes, fights=50_000, seed=0):
    version = versions([ruleset.edition(())])[0]
    (forecast,) = forecasts([version], Encounter(side(*party), side(*foes)), fights, seed)
    assert not forecast.fault
    return forecast


def assert_near(estimate, expected, doubt=0):
    assert abs(estimate.value - expected) <= LEEWAY * math.hypot(estimate.margin, doubt)


@pytest.mark.parametrize("case", REFERENCE, ids=range(len(REFERENCE)))
def test_the_reference(case):
    found = fought(shipped(case["system"]), case["party"], case["foes"], 100_000).crits
    assert found.win.margin < 0.0032
    assert_near(found.win, case["win"], 0.002 if "sampled" in case else 0)
    assert_near(found.rounds, case["rounds"], 0.015 if "sampled" in case else 0)


def test_the_table_of_sixes_tips_a_duel_of_equals():
    equal = {"bonus": 5, "ac": 15, "hp": 24, "damage_bonus": 3}
    forecast = fought(shipped("sixes"), [equal], [equal | {"monster_hd": 1}], 200_000)
    assert_near(forecast.crits.win, 0.536, 0.0005)
    assert_near(forecast.plain.win, 0.5)


@pytest.mark.parametrize("name", ["margin", "checklist"])
def test_with_no_effects_a_duel_takes_the_exact_number_of_attacks(name):
    """The hero has too many hit points to lose, so each round is one attack towards the foe's fall."""
    hero, foe = {"bonus": 6, "damage": "1d8+1", "ac": 30, "hp": 200}, {"damage": 1, "ac": 14, "hp": 23}
    exact = scene_of(shipped(name), bonus=6, damage="1d8+1", ac=14, hp=23).attacks_to_drop
    found = fought(shipped(name), [hero], [foe]).crits
    assert found.win.value == 1
    assert_near(found.rounds, float(ends(exact)[0]))


def test_margins_hold_the_true_figure_nineteen_times_in_twenty():
    case = REFERENCE[8]
    found = [fought(shipped("margin"), case["party"], case["foes"], 500, seed).crits for seed in range(100)]
    for name in ("win", "rounds"):
        misses = sum(
            abs(getattr(each, name).value - case[name]) > getattr(each, name).margin for each in found
        )
        assert 1 <= misses <= 12


TRICKS = """
inputs:
  bonus: {default: 0, range: 0 to 9}
  ac: 4
  hp: 9
  warded: {default: no, defense: {ac: +1}, attack: {bonus: +1}}
rules:
  attack:
    - roll: n = d6
    - when:
        n is 6: [{mark: crit}, {damage: 3 if hp > 6 else 1}, {roll_on: tricks}]
        n + bonus >= ac: {damage: 1d3}
tables:
  tricks:
    roll: d8
    rows:
      1: {text: a, effect: {stunned: yes, rounds: 2, starts: now}}
      2: {text: b, effect: {acts: last, rounds: all, bleed: 1}}
      3: {text: c, effect: {attack: {bonus: -2}, bleed: 1, rounds: 3}}
      4: {text: d, effect: {who: attacker, defense: {ac: +3}, against: target, rounds: all, starts: now}}
      5: {text: e, effect: {down: yes}, steps: {mark: slain}}
      6: {text: f, effect: {who: attacker, bleed: 1}, steps: {do: attack}}
      7: {text: g, effect: {defense: {ac: -2}, rounds: 2}}
      8:
        text: h
        effect: {who: attacker, acts: first, rounds: 2}
        steps: [{roll_on: tricks}, {roll_on: tricks}]
"""
PARTY = [{"bonus": 1, "ac": 5, "hp": 10, "warded": "yes"}, {"bonus": 0, "ac": 4, "hp": 8}]
FOES = [{"bonus": 1, "ac": 4, "hp": 12}, {"bonus": 0, "ac": 5, "hp": 7}, {"bonus": 0, "ac": 3, "hp": 3}]


def played(dice):
    """One fight under TRICKS, with none of the engine."""
    everyone, sides = PARTY + FOES, [[0, 1], [2, 3, 4]]
    hp, bleeding, aim = [each["hp"] for each in everyone], Counter(), {}
    spells, slayers, cuts, now = set(), set(), Counter(), 0

    def has(who, what):
        return (who, what, now) in spells

    def cast(who, what, first, last):
        spells.update((who, what, at) for at in range(now + first, now + last + 1))

    def tricks(me, foe, rows):
        rows.append(row := dice.randint(1, 8))
        if row == 6:
            return attack(me, foe, rows)
        return tricks(me, foe, rows) + tricks(me, foe, rows) if row == 8 else 0

    def attack(me, foe, rows):
        bonus = max(0, everyone[me]["bonus"] + (me == 0) - 2 * has(me, "weak"))
        ac = everyone[foe]["ac"] + (foe == 0) + 3 * has(foe, f"guards {me}") - 2 * has(foe, "open")
        if (natural := dice.randint(1, 6)) == 6:
            return (3 if hp[foe] > 6 else 1) + tricks(me, foe, rows)
        return dice.randint(1, 3) if natural + bonus >= ac else 0

    while all(any(hp[who] > 0 for who in each) for each in sides):
        now += 1
        hp = [left - bleeding[who] - cuts[who, now] for who, left in enumerate(hp)]
        order = sides[0] + sides[1] if dice.random() < 0.5 else sides[1] + sides[0]
        for me in sorted(order, key=lambda who: 0 if has(who, "first") else 2 if has(who, "last") else 1):
            standing = [who for who in sides[me < 2] if hp[who] > 0]
            if hp[me] <= 0 or has(me, "stunned") or not standing:
                continue
            foe = aim[me] = aim[me] if aim.get(me) in standing else dice.choice(standing)
            rows = []
            dealt = attack(me, foe, rows)
            hp[foe] = 0 if 5 in rows else hp[foe] - dealt
            slayers |= {me >= 2} if 5 in rows else set()
            bleeding.update({foe: rows.count(2), me: rows.count(6)})
            cuts.update({(foe, now + later): rows.count(3) for later in (1, 2, 3)})
            timed = {1: (foe, "stunned", 0, 2), 2: (foe, "last", 1, 50), 3: (foe, "weak", 1, 3)}
            timed |= {4: (me, f"guards {foe}", 0, 50), 7: (foe, "open", 1, 2), 8: (me, "first", 1, 2)}
            for row in timed.keys() & rows:
                cast(*timed[row])
    down = [left <= 0 for left in hp[:2]]
    return not all(down), any(down), *down, False in slayers, True in slayers, now


def test_every_kind_of_effect_against_real_dice(project):
    dice, count = random.Random(1), 12_000
    columns = zip(*(played(dice) for _ in range(count)), strict=True)
    found = fought(ruleset_in(project({SYSTEM: TRICKS})), PARTY, FOES, 25_000).crits
    slain = found.marks["slain"]
    ours = found.win, found.anyone_down, *found.down, slain.by_party, slain.by_foes, found.rounds
    for estimate, column in zip(ours, columns, strict=True):
        mean = sum(column) / count
        assert_near(estimate, mean, 1.96 * math.sqrt(sum((each - mean) ** 2 for each in column)) / count)


@pytest.mark.parametrize(
    ("effect", "rounds"),
    [
        # The hero's hit deals `bonus`, less the foe's `ac`, to 12 hit points. Each attack has the effect.
        ("{who: attacker, attack: {bonus: +2}}", 4),  # 2, 4, 4, 4: it does not add up
        ("{defense: {ac: -4}, against: attacker}", 3),  # 2, 6, 6
        ("{bleed: 1}", 4),  # 2, then 1 + 2, 2 + 2, and 3 at the start of the fourth
        ("{bleed: 1, rounds: 1}", 5),  # 2, then 1 + 2 three times over, and 1
        ("{bleed: 1, rounds: 2}", 4),  # 2, 1 + 2, 2 + 2, 2 + 2
        ("{down: yes}", 1),
    ],
)
def test_a_fight_with_no_dice_goes_as_worked_by_hand(project, effect, rounds):
    text = f"""
        inputs: {{bonus: 0, ac: 0, hp: 12}}
        rules: {{attack: {{when: {{bonus > 0: [{{damage: bonus - ac}}, {{effect: {effect}}}]}}}}}}
    """
    found = fought(ruleset_in(project({SYSTEM: text})), [{"bonus": 2}], [{}], 100).crits
    assert (found.win.value, found.rounds) == (1, Estimate(rounds, 0))


def test_a_potion_of_heroism_is_worth_its_armor_too():
    hero, foe = {"bonus": 4, "damage_bonus": 1, "hp": 12}, {"bonus": 3, "ac": 14, "hp": 12}
    drunk = fought(shipped("sixes"), [hero | {"ac": 13, "potion": "yes"}], [foe], 2_000)
    assert drunk == fought(shipped("sixes"), [hero | {"ac": 15}], [foe], 2_000)
    assert drunk != fought(shipped("sixes"), [hero | {"ac": 13}], [foe], 2_000)


def test_the_outcomes_of_one_attack_have_its_exact_damage():
    scene = scene_of(shipped("sixes"), bonus=5, ac=15, damage_bonus=3)
    curve = scene.damage(30)

    @cache
    def chance(amount, start=None):
        """A free attack comes after a blow of at least 1, so this ends."""
        return sum(
            each.chance * (chance(amount - each.damage, *each.then) if each.then else each.damage == amount)
            for each in scene.joint_outcomes(30, start)
            if each.damage <= amount
        )

    for amount in range(30):
        assert chance(amount) == pytest.approx(float(Fraction(curve.weights[amount], curve.total)), abs=1e-14)


def test_figures_do_not_depend_on_what_was_solved_before(project):
    root, small = project({SYSTEM: TRICKS}), [{"hp": 3}]
    used = ruleset_in(root)
    fought(used, [{"hp": 4, "bonus": 1}], small, 200)
    assert fought(used, small, small, 200) == fought(ruleset_in(root), small, small, 200)


def test_a_campaign_keeps_the_margin_of_its_further_end():
    found = Estimate(0.5, 0.1).at_least_once(2)
    assert (found.value, found.margin) == pytest.approx((0.75, 0.11))
    assert Estimate.of_chance(0, 1_000).margin > 3 / 1_000  # the rule of three


@pytest.mark.parametrize(
    "root",
    [ROOT, *sorted(ROOT.glob("examples/*/content/systems/../.."))],
    ids=lambda root: root.resolve().name,
)
def test_every_example_game_has_a_fight_that_the_party_usually_wins(root):
    project = load_project(root.resolve(), Problems())
    for ruleset in project.systems:
        _, ((_, forecast), *_) = party_forecasts(project, ruleset, Work())
        assert (
            forecast.plain and forecast.crits.win.value > 0.8 and 0 < forecast.crits.anyone_down.value < 0.6
        )


def test_a_foe_of_the_partys_own_strength_comes_in_half_the_number():
    equal = {"bonus": 3, "ac": 14, "hp": 12}
    version = versions([shipped("margin").edition()])[0]
    assert fair_foes(version, side(*[equal] * 4), side(equal)) == [(0, 2)]
