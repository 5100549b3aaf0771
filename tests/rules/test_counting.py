"""Rolls whose faces are counted and pushed, against brute force and the binomial."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from loading import SYSTEM, ruleset_in, scene_of

from critpress.problems import Fault
from critpress.rules.dice.throw import ScriptedFaces

PUSHED = """
inputs: {size: {default: 3, range: 0 to 6}, target: {default: 5, range: 4 to 6}}
rules:
  attack:
    - roll: pool = (size)d6
    - when:
        count(pool, target or more) < 2:
          - roll: pool = reroll(pool, 2 to target - 1)
    - when:
        count(pool, 1) > 0: {mark: bane}
    - damage: count(pool, target or more)
"""


def scene_in(tmp_path, text):
    (tmp_path / SYSTEM).parent.mkdir(parents=True)
    (tmp_path / SYSTEM).write_text(text)
    return scene_of(ruleset_in(tmp_path))


def pushed_by_brute_force(size, target):
    for first in product(range(1, 7), repeat=size):
        pushes = sum(face >= target for face in first) < 2
        kept = [face for face in first if not (pushes and 1 < face < target)]
        for again in product(range(1, 7), repeat=size - len(kept)):
            yield [*kept, *again], Fraction(1, 6 ** (size + len(again)))


@pytest.mark.parametrize(("size", "target"), [(0, 6), (1, 6), (3, 6), (3, 4)])
def test_two_counts_and_a_push(tmp_path, size, target):
    scene = scene_in(tmp_path, PUSHED).but({"size": size, "target": target})
    damage, bane = Counter(), 0
    for faces, chance in pushed_by_brute_force(size, target):
        damage[sum(face >= target for face in faces)] += chance
        bane += chance * (1 in faces)
    assert scene.chance("bane") == bane
    assert [scene.damage(5).within(at, at) for at in range(5)] == [damage[at] for at in range(5)]


def test_a_trace_shows_the_faces(tmp_path):
    trace = scene_in(tmp_path, PUSHED).but({"size": 4}).roll(ScriptedFaces([6, 3, 1, 2, 5, 4]))
    assert [line.detail for line in trace.lines[:2]] == [
        "4d6 rolls 6, 3, 1, 2",
        "2d6 rolls 5, 4, with 1, 6 kept",
    ]
    assert (trace.damage, trace.marks) == (2, ["bane"])


def test_sixty_dice_with_a_push(tmp_path):
    text = """
rules:
  attack:
    - roll: pool = 60d6
    - when: {"count(pool, 1) > 10": {mark: bane}}
    - roll: pool = reroll(pool, 2-5)
    - set: sixes = count(pool, 6)
    - when: {sixes is 20: {mark: hit}}
"""
    scene, six = scene_in(tmp_path, text), Fraction(1, 6) + Fraction(4, 36)
    assert scene.chance("hit") == math.comb(60, 20) * six**20 * (1 - six) ** 40
    assert scene.chance("bane") == Fraction(
        sum(math.comb(60, at) * 5 ** (60 - at) for at in range(11, 61)), 6**60
    )


def test_sixty_dice_pushed_twice_with_two_counts(tmp_path):
    text = """
rules:
  attack:
    - roll: pool = 60d6
    - roll: pool = reroll(pool, 2-5)
    - roll: pool = reroll(pool, 2-5)
    - when: {"count(pool, 6) is 20 and count(pool, 1) is 25": {mark: hit}}
    - damage: count(pool, 6)
"""
    scene, neither = scene_in(tmp_path, text), Fraction(4, 6) ** 3
    either, orders = (1 - neither) / 2, math.comb(60, 20) * math.comb(40, 25)
    assert scene.chance("hit") == orders * either**45 * neither**15
    assert scene.mean_damage == 60 * either
    assert len(scene.survey.assigned["pool"]) == math.comb(62, 2)


def test_a_large_push_in_a_loop(tmp_path):
    text = """
rules:
  attack: [{roll: pool = 17d6}, {do: push}]
  push:
    - roll: pool = reroll(pool, 2-5)
    - when: {"count(pool, 2-5) > 0": {do: push}, otherwise: {damage: "count(pool, 6)"}}
"""
    assert scene_in(tmp_path, text).mean_damage == Fraction(17, 2)


@pytest.mark.parametrize(
    ("steps", "mean"),
    [
        (["damage: pair / 2 if count(pair, 6) is 1 else 0"], Fraction(2 * (3 + 4 + 4 + 5 + 5), 36)),
        (["roll: other = reroll(pair, 1)", "damage: other"], 2 * Fraction(20 * 2 + 7, 12)),
        (
            ["set: later = reroll(pair, 1)", "roll: other = later", "damage: count(other, 3)"],
            Fraction(14, 36),
        ),
        (["roll: face = d6", "damage: count(pair, face) * face"], Fraction(7, 6)),
        (["set: copy = pair", "damage: count(copy, 2) + count(pair, 6)"], Fraction(2, 3)),
    ],
)
def test_faces_are_told_apart_wherever_that_matters(tmp_path, steps, mean):
    text = "rules:\n  attack:\n" + "".join(f"    - {step}\n" for step in ["roll: pair = 2d6", *steps])
    assert scene_in(tmp_path, text).mean_damage == mean


def test_faces_of_mixed_dice_are_refused(tmp_path):
    text = "rules:\n  attack:\n    - roll: pool = 2d6 + 1d8\n    - damage: count(pool, 6)\n"
    with pytest.raises(Fault, match="roll dice of one kind"):
        scene_in(tmp_path, text).chance("hit")


def test_an_open_ended_die_in_rules(tmp_path):
    text = """
rules:
  attack:
    - roll: natural = d100oe
    - when: {natural > 150: {mark: crit}, natural < -50: {mark: fumble}}
    - damage: min(natural, 1)
"""
    scene = scene_in(tmp_path, text)
    assert scene.chance("crit") == Fraction(46 + 47 + 48 + 49 + 50, 100**2)
    assert scene.chance("fumble") == Fraction(49 + 48 + 47 + 46 + 45, 100**2)
    assert scene.mean_damage == 1 - Fraction(100 + 99 + 98 + 97 + 96, 100**2)
