"""A result that downs the target is a drop, as counted here from every way that the dice can fall."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from loading import SYSTEM, ruleset_in, scene_of

from critpress.rules import ends

RULES = """
inputs: {hp: 6}
rules:
  attack:
    - roll: natural = d4
    - when:
        natural is 4: [{damage: 1d3}, {roll_on: blows}]
        natural is 3: {damage: 2}
tables:
  blows:
    roll: d4
    rows:
      1: {text: a, effect: {who: attacker, down: yes}}
      2: {text: b, steps: {do: attack}}
      3: {text: c, steps: {when: {TEST: {effect: {down: yes}}}}}
      4: {text: d, damage: 1, effect: [{stunned: yes}, {down: yes}]}
"""


def left_after(left, third_downs):
    """Each way for one attack to go has its chance, and the health that it leaves."""
    for natural, damage, row in product(range(1, 5), range(1, 4), range(1, 5)):
        after = left - {4: damage, 3: 2}.get(natural, 0)
        if after <= 0 or (natural == 4 and (row == 4 or (row == 3 and third_downs))):
            yield Fraction(1, 48), 0
        elif natural == 4 and row == 2:
            yield from ((chance / 48, rest) for chance, rest in left_after(after, third_downs))
        else:
            yield Fraction(1, 48), after


@pytest.mark.parametrize(("test", "downs"), [("natural is 4", range(9)), ("hp < 4", range(4))])
def test_down_counts_as_a_drop_but_not_as_damage(project, test, downs):
    @cache
    def ways(hp):
        return list(left_after(hp, hp in downs))

    @cache
    def attacks(hp):
        stays = sum(chance for chance, left in ways(hp) if left == hp)
        return (1 + sum(chance * attacks(left) for chance, left in ways(hp) if 0 < left < hp)) / (1 - stays)

    ruleset = ruleset_in(project({SYSTEM: RULES.replace("TEST", test)}))
    for hp in range(1, 7):
        scene = scene_of(ruleset, hp=hp)
        assert scene.drop == sum(chance for chance, left in ways(hp) if not left)
        assert scene.attacks_to_drop == attacks(hp)
    # An attack deals 2/4 + (2 + 1/4)/4 of its own, and one in 16 brings another.
    assert scene.mean_damage == Fraction(17, 16) / Fraction(15, 16)


def test_down_counts_in_a_loop_that_branches(project):
    text = """
        inputs: {hp: 2000}
        rules: {attack: [{damage: 1}, {roll_on: blows}]}
        tables:
          blows:
            roll: d4
            rows:
              1-2: Nothing.
              3: {text: a, effect: {down: yes}}
              4: {text: b, steps: [{roll_on: blows}, {roll_on: blows}]}
    """
    low, high = ends(scene_of(ruleset_in(project({SYSTEM: text}))).drop)
    # The chance s of no drop is 1/2 + s²/4.
    assert float(low) == pytest.approx(2**0.5 - 1) == float(high)
