"""The shipped systems against an independent oracle, over the whole range of each input."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from fuzzing import LONG
from loading import ROOT, faults_in, figure, ruleset_in, scene_of, shipped
from rules import oracle

from critpress.rules.dice.throw import random_faces

EDITIONS = [
    *(
        ("margin", (*table, *choice))
        for table in ((), ("softer",), ("uncapped",))
        for choice in ((), ("either",), ("cleave",))
    ),
    ("margin", ("d6",)),
    *(("checklist", names) for names in ((), ("by-margin",), ("fumbles",), ("by-margin", "fumbles"))),
    ("sixes", ()),
]
WEAPON_TAGS = ["sword", "axe", "spear", "blunt", "arrow", "missile", "small", "two-handed", "brutal", "fast"]
TARGET_TAGS = ["armored", "shield", "soft", "bloodless", "ooze", "large"]
each_edition = pytest.mark.parametrize(("system", "variants"), EDITIONS, ids=str)


def random_inputs(draw, system, variants, most_hp):
    given = {
        "bonus": draw.randint(-5, 20),
        "ac": draw.randint(5, 30),
        "hp": round(most_hp ** draw.random()),
        "damage": f"{draw.randint(1, 3)}d{draw.choice([2, 3, 4, 6, 8, 10, 12])}{draw.randint(-4, 6):+}",
        "crit_on": draw.randint(15, 20),
        "weapon_tags": draw.sample(WEAPON_TAGS, draw.randint(0, 5)),
        "target_tags": draw.sample(TARGET_TAGS, draw.randint(0, 4)),
    }
    if system == "margin":
        given["choice"] = draw.choice(["table", "attack"])
    if system == "sixes":
        given |= {"damage_bonus": draw.randint(-5, 10), "monster_hd": draw.choice([0, 0, 0, 1, 3, 4, 12])}
    if "d6" in variants:
        given["need"] = draw.randint(2, 6)
    return given


def scene_for(system, variants, given):
    typed = {name: ",".join(value) if isinstance(value, list) else value for name, value in given.items()}
    return scene_of(shipped(system), variants, **typed)


def assert_same_odds(system, variants, given):
    scene = scene_for(system, variants, given)
    outcomes = scene.outcomes(scene.system.crit_table, "crit")
    assert {
        "hit": scene.chance("hit"),
        "crit": scene.chance("crit"),
        "outcomes": {row.id: chance for row, chance in outcomes.items() if chance},
        "mean_damage": scene.mean_damage,
        "drop": scene.drop,
    } == oracle.odds(system, given, variants), given
    assert not outcomes or sum(outcomes.values()) == 1


@pytest.mark.fuzz
@each_edition
def test_random_inputs(system, variants):
    draw = random.Random(None if LONG else f"{system}{variants}")
    for _ in range(max(LONG // 50, 60 if system == "sixes" else 20)):
        assert_same_odds(system, variants, random_inputs(draw, system, variants, 999 if LONG else 150))


@pytest.mark.parametrize(
    ("system", "variants"), [EDITIONS[0], EDITIONS[7], EDITIONS[11], EDITIONS[-1]], ids=str
)
def test_the_largest_target(system, variants):
    given = random_inputs(random.Random(1), system, variants, 1)
    assert_same_odds(system, variants, {**given, "hp": 999, "damage": "2d8+3"})


@each_edition
def test_attacks_to_drop(system, variants):
    draw = random.Random(f"{system}{variants}")
    given = {**random_inputs(draw, system, variants, 1), "hp": draw.randint(12, 25), "damage": "1d6+1"}
    assert scene_for(system, variants, given).attacks_to_drop == oracle.attacks_to_drop(
        system, given, variants
    )


@each_edition
def test_seeded_rolls_follow_the_odds(system, variants):
    given = {**random_inputs(random.Random(3), system, variants, 1), "bonus": 12, "ac": 12, "hp": 40}
    given |= {"crit_on": 15} | ({"monster_hd": 0, "damage_bonus": 3} if system == "sixes" else {})
    scene, faces, count = scene_for(system, variants, given), random_faces(7), 1500
    damages = Counter(scene.roll(faces).damage for _ in range(count))
    curve = scene.damage(80)
    # By the Dvoretzky–Kiefer–Wolfowitz inequality, true odds stray this far once in a million samples.
    allowed = math.sqrt(math.log(2e6) / (2 * count))
    for least in range(1, 80):
        seen = sum(times for damage, times in damages.items() if damage >= least) / count
        assert abs(seen - curve.at_least(least)) < allowed


@pytest.mark.parametrize(
    ("system", "variants", "text", "value"),
    [
        ("margin", (), "margin with natural=20, bonus=7, ac=15", 12),
        ("margin", (), "chance(normal) with bonus=-2, ac=10", Fraction(1, 20)),
        ("margin", (), "chance(normal) with bonus=0, ac=16", Fraction(1, 4)),
        ("checklist", (), "chance with natural=20, bonus=3, ac=13", 50),
        ("checklist", ("fumbles",), "chance(fumble)", Fraction(1, 20) * Fraction(25, 100)),
        ("sixes", (), "bonus with class=fighter, level=4, magic=1", 4),
        ("sixes", (), "bonus with class=mage, level=4, magic=1", 1),
        ("sixes", (), "damage_bonus with magic=1, potion=yes", 3),
        ("sixes", (), "chance(crit) with monster_hd=4, minor_hd=4", 0),
        ("doubled-dice", (), "chance(crit) with advantage=yes", 1 - Fraction(19, 20) ** 2),
        # Ten ordinary hits of 7.5, and one crit of 12, in twenty attacks.
        ("doubled-dice", (), "mean_damage", Fraction(87, 20)),
        ("threat-and-confirm", (), "mean_damage / (mean_damage with multiplier=1)", Fraction(11, 10)),
        ("threat-and-confirm", (), "chance(crit)", Fraction(2, 20) * Fraction(11, 20)),
        # 7 to 16 hit and 17 to 20 crit, for 8.5 and 17.
        ("beat-by-ten", (), "mean_damage", Fraction(85 + 68, 20)),
        ("beat-by-ten", (), "chance(crit) with bonus=0, ac=25", 0),
        ("crit-die", (), "chance(jarred) with luck=-3", Fraction(3, 12)),
        ("plain-d6", (), "chance(6)", Fraction(1, 6)),
    ],
)
def test_known_values(project, system, variants, text, value):
    ruleset = ruleset_in(project({"content/settings.yaml": f"use: {system}"}), system)
    assert figure(ruleset, text, variants) == value


def test_shipped_content_and_examples_have_no_faults(project):
    examples = ", ".join(path.stem for path in (ROOT / "examples").glob("*.yaml"))
    assert faults_in(ROOT) == []
    assert faults_in(project({"content/settings.yaml": f"use: {examples}"})) == []
