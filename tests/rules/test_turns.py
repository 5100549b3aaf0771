"""Turns of several attacks, against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from loading import SYSTEM, faults_in, ruleset_in, scene_of, summary
from resolver.written import FLURRY

from critpress.rules import Scene, ScriptedFaces, without_crits


def brute_force(attacks, crits=True, number=0, sneaks=True):
    if number == attacks:
        return Counter({0: Fraction(1)})
    found = Counter()
    for natural in range(1, 7):
        hits, times = natural == 6 or natural - number >= 3, 2 if natural == 6 and crits else 1
        dice = ([(1, 2)] + [(1, 2, 3, 4)] * sneaks) * times
        amounts = [sum(faces) + times for faces in product(*dice)] if hits else [0]
        later = brute_force(attacks, crits, number + 1, sneaks and not hits)
        for (amount, ways), (rest, chance) in product(Counter(amounts).items(), later.items()):
            found[amount + rest] += chance * ways / 6 / len(amounts)
    return found


def assert_same(scene, expected):
    assert scene.mean_damage == sum(amount * chance for amount, chance in expected.items())
    for least in range(1, max(expected) + 2):
        assert scene.damage(least).at_least(least) == sum(expected[at] for at in expected if at >= least)


@pytest.mark.parametrize("attacks", [1, 2, 3])
def test_damage_is_for_the_turn_and_marks_for_its_first_attack(project, attacks):
    scene = scene_of(ruleset_in(project({SYSTEM: FLURRY})), attacks=attacks)
    assert_same(scene, brute_force(attacks))
    assert (scene.chance("hit"), scene.chance("crit")) == (Fraction(4, 6), Fraction(1, 6))
    assert_same(Scene(without_crits(scene.system), scene.given), brute_force(attacks, crits=False))


def test_an_extra_attack_is_not_one_of_the_turns_and_has_no_second_bonus(project):
    text = """
    inputs: {sneak: 100}
    turn: {attacks: 2, once: sneak}
    rules:
      attack:
        - roll: natural = d4
        - when:
            natural is 4: [{mark: hit}, {do: attack}, {damage: 1 + sneak}]
            natural is 3: {do: strike}
      strike: [{mark: hit}, {damage: 1 + sneak}]
    """
    scene = scene_of(ruleset_in(project({SYSTEM: text})))
    # An attack lands m = 1/2 + m/4 blows, and three turns in four have a hit.
    assert scene.mean_damage == 2 * Fraction(2, 3) + 75
    trace = scene.roll(ScriptedFaces([4, 3, 3]))
    assert (trace.damage, trace.faces) == (103, [4, 3, 3])
    assert [line.label for line in trace.lines if line.kind == "attack"] == ["Next attack"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("once: sneak", "once: snaek", "did you mean 'sneak'"),
        ("attacks: attacks, ", "", "add a line such as 'attacks: 2'"),
        ("attacks: attacks,", "attacks: 0,", "at least one attack"),
        ("range: 1 to 3", "range: 0 to 3", "give attacks a range such as '1 to 4'"),
        ("default: 1,", "default: highest(sneak),", "move might to 'values'"),
        ("mark: hit", "mark: struck", "add 'mark: hit'"),
        ("  attack:\n", "  attack: {do: swing}\n  swing:\n", "into the rule 'attack'"),
    ],
)
def test_slips(project, old, new, fault):
    [found] = summary(faults_in(project({SYSTEM: FLURRY.replace(old, new)})))
    assert fault in found
