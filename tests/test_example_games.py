"""Each example game's odds match a count that uses none of the engine, and the recipes quote the games."""

import json
import re
import textwrap
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from loading import ROOT

from critpress.build.pipeline import build

GAMES = ROOT / "examples"


@pytest.fixture
def odds(run):
    def ask(game, system, **inputs):
        settings = [f"--set={name}={value}" for name, value in inputs.items()]
        result = run("odds", system, "--json", "--project", GAMES / game, *settings)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return ask


def die(sides):
    return {face: Fraction(1, sides) for face in range(1, sides + 1)}


def joined(how, *rolls):
    found = Counter()
    for throw in product(*(roll.items() for roll in rolls)):
        chance = 1
        for _, each in throw:
            chance *= each
        found[how(*(face for face, _ in throw))] += chance
    return found


def added(*rolls):
    total = {0: 1}
    for roll in rolls:
        total = joined(int.__add__, total, roll)
    return total


def mixed(parts):
    found = Counter()
    for share, roll in parts:
        for value, chance in roll.items():
            found[value] += share * chance
    return found


def chance(roll, test):
    return sum(each for value, each in roll.items() if test(value))


def mean(roll):
    return sum(value * each for value, each in roll.items())


def rows(roll, *tops):
    return [
        chance(roll, range(low + 1, top + 1).__contains__) for low, top in zip((0, *tops), tops, strict=False)
    ]


def assert_exact(found, outcomes=(), **expected):
    assert {name: Fraction(found[name]) for name in expected} == expected
    assert list(map(Fraction, found["outcomes"].values())) == list(outcomes)


@cache
def ones_and_sixes(count):
    throws = Counter((faces.count(1), faces.count(6)) for faces in product(range(1, 7), repeat=count))
    return {counts: Fraction(ways, 6**count) for counts, ways in throws.items()}


@pytest.mark.parametrize("nerve", ["holds", "pushes"])
@pytest.mark.parametrize(
    ("skill", "gear", "damage", "armor", "vigor"), [(4, 1, 2, 2, 3), (1, 0, 3, 0, 3), (3, 3, 1, 4, 2)]
)
def test_dice_pool(odds, skill, gear, damage, armor, vigor, nerve):
    sixes, strained = Counter(), 0
    for (ones, first), share in ones_and_sixes(skill + gear).items():
        pushed = nerve == "pushes" and not first
        for (more_ones, more), each in ones_and_sixes(skill + gear - ones if pushed else 0).items():
            sixes[first + more] += share * each
            strained += share * each * (pushed and ones + more_ones > 0)
    dealt = joined(lambda n, saves: n and max(0, damage + n - 1 - saves[1]), sixes, ones_and_sixes(armor))
    crit = chance(dealt, lambda amount: amount >= vigor)
    assert_exact(
        odds(
            "dice-pool", "pool", skill=skill, gear=gear, damage=damage, armor=armor, vigor=vigor, nerve=nerve
        ),
        rows(joined(lambda tens, units: 10 * tens + units, die(6), die(6)), 16, 26, 36, 46, 56, 65, 66),
        hit=1 - sixes[0],
        crit=crit,
        strained=strained,
        maimed=crit * 5 / 36,
        killed=crit / 36,
        mean_damage=mean(dealt),
        drop=crit,
    )


REROLLED_D6 = joined(lambda first, second: second if first <= 2 else first, die(6), die(6))
INJURY = mixed(
    [(Fraction(13, 20), {0: 1}), (Fraction(4, 20), die(6)), (Fraction(3, 20), added(die(6), die(6)))]
)


@pytest.mark.parametrize("system", ["double", "injuries"])
@pytest.mark.parametrize(
    ("inputs", "weapon", "ambush"),
    [
        ("attacks=2 crit_on=19 advantage=no ac=15 damage=2d6ro<=2 ambush=0", [REROLLED_D6] * 2, []),
        ("attacks=1 crit_on=20 advantage=yes ac=22 damage=1d8 ambush=3d6", [die(8)], [die(6)] * 3),
        ("attacks=3 crit_on=20 advantage=no ac=8 damage=1d6 ambush=1d8", [die(6)], [die(8)]),
    ],
)
def test_two_attacks(odds, system, inputs, weapon, ambush):
    given = dict(each.split("=", 1) for each in inputs.split())
    natural = joined(max, die(20), die(20)) if given["advantage"] == "yes" else die(20)
    crit = chance(natural, lambda face: face >= int(given["crit_on"]))
    hit = chance(
        natural, lambda face: face >= int(given["crit_on"]) or (face > 1 and face + 7 >= int(given["ac"]))
    )

    def turn(attacks, bonus_dice):
        if not attacks:
            return {0: 1}
        blow = added(*weapon, *bonus_dice, {4: 1}, turn(attacks - 1, []))
        extra = added(*weapon, *bonus_dice) if system == "double" else INJURY
        return mixed(
            [(1 - hit, turn(attacks - 1, bonus_dice)), (hit - crit, blow), (crit, added(blow, extra))]
        )

    dealt = turn(int(given["attacks"]), ambush)
    injuries = {"outcomes": rows(die(20), 6, 10, 14, 17, 19, 20), "maimed": crit * 3 / 20}
    assert_exact(
        odds("two-attacks", system, bonus=7, modifier=4, hp=22, **given),
        hit=hit,
        crit=crit,
        mean_damage=mean(dealt),
        drop=chance(dealt, lambda amount: amount >= 22),
        **(injuries if system == "injuries" else {}),
    )


@pytest.mark.parametrize(
    ("game", "table", "ways"),
    [
        ("two-attacks", "flourishes", [4, 3, 3, 3, 3, 1]),
        ("two-attacks", "fumbles", [2, 2, 1, 1, 1, 1]),
        ("german", "patzer", [1, 9, 16, 9, 1]),
    ],
)
def test_plain_tables(odds, game, table, ways):
    assert_exact(odds(game, table), [Fraction(each, sum(ways)) for each in ways])


@pytest.mark.parametrize(("skill", "armor", "count", "flat"), [(12, 2, 1, 3), (15, 6, 2, 0), (6, 0, 1, 4)])
def test_german(odds, skill, armor, count, flat):
    wounds = rows(added(die(6), die(6)), 4, 6, 8, 10, 11, 12)
    wound = mixed(
        zip(wounds, [{1: 1}, {0: 1}, die(6), {0: 1}, added(*[die(6)] * 2), added(*[die(6)] * 3)], strict=True)
    )
    blow = joined(lambda total: max(0, total + flat - armor), added(*[die(6)] * count))
    kinds = joined(
        lambda first, second: (first <= skill) + (first == 1 and second <= skill), die(20), die(20)
    )
    dealt = mixed([(kinds[0], {0: 1}), (kinds[1], blow), (kinds[2], added(blow, wound))])
    assert_exact(
        odds("german", "klingentanz", kampfwert=skill, panzer=armor, schaden=f"{count}W6+{flat}", leben=12),
        wounds,
        hit=1 - kinds[0],
        crit=kinds[2],
        mean_damage=mean(dealt),
        drop=chance(dealt, lambda amount: amount >= 12),
    )


def exploding(sides):
    """What is left out, after 20 explosions, is under one chance in a trillion."""
    return {sides * tops + face: sides ** -(tops + 1) for tops in range(20) for face in range(1, sides)}


@pytest.mark.parametrize(
    ("trait", "edge", "force", "guard", "grit"),
    [(8, 0, (6, 6), 5, 6), (10, 1, (8, 6), 7, 8), (4, 4, (6, 4), 3, 4)],
)
def test_wild_die(odds, trait, edge, force, guard, grit):
    best = joined(lambda *both: -99 if both == (1, 1) else max(both) + edge, exploding(trait), exploding(6))
    hit, crit = (chance(best, need.__le__) for need in (guard, guard + 4))
    blow = added(*map(exploding, force))
    blows = mixed([(1 - hit, {0: 1}), (hit - crit, blow), (crit, added(blow, exploding(6)))])
    wounds = joined(lambda total: max(0, total - grit) // 4, blows)
    dice = "+".join(f"1d{sides}" for sides in force)
    found = odds(
        "wild-die", "wild", trait=f"d{trait}", edge=edge, force=dice, guard=guard, grit=grit, wounds=2
    )
    expected = {"hit": hit, "crit": crit, "fumble": best[-99], "shaken": chance(blows, grit.__le__)}
    expected |= {"mean_damage": mean(wounds), "drop": chance(wounds, lambda count: count >= 2)}
    # A crit of just one wound drops the target too, if 2d6 then shows 12.
    expected["drop"] += crit * chance(added(blow, exploding(6)), lambda total: 4 <= total - grit < 8) / 36
    assert {name: float(Fraction(found[name])) for name in expected} == pytest.approx(expected, abs=1e-7)
    # The rows are given a crit, and only a crit that wounds reaches the table.
    reached = chance(added(blow, exploding(6)), (grit + 4).__le__)
    places = [reached * each for each in rows(added(die(6), die(6)), 2, 4, 6, 8, 10, 11, 12)]
    assert [float(Fraction(each)) for each in found["outcomes"].values()] == pytest.approx(places, abs=1e-7)


@pytest.mark.parametrize("game", ["dice-pool", "two-attacks", "german", "wild-die"])
@pytest.mark.slow
def test_a_game_builds_with_no_layout_and_no_warning(game, tmp_path):
    assert not any("layout:" in file.read_text("utf-8") for file in (GAMES / game).rglob("*.yaml"))
    built = build(GAMES / game, tmp_path / "built")
    assert built.site_pages and built.warnings == []


def test_each_recipe_quotes_its_file():
    pages = (ROOT / "docs/recipes.md").read_text("utf-8")
    excerpts = re.findall(r"(?ms)^```yaml\n# (examples/\S+)\n(.*?)^```", pages)
    assert excerpts and len(excerpts) == pages.count("```yaml")
    for path, excerpt in excerpts:
        text = "\n" + (ROOT / path).read_text("utf-8")
        assert any("\n" + textwrap.indent(excerpt, " " * depth) in text for depth in range(20)), excerpt
