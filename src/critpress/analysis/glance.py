"""What an attacker needs at a glance: the rolls that crit, the chances, and the damage."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from critpress.content.blocks import Axis
from critpress.content.edition import Edition
from critpress.problems import Fault
from critpress.rules import CRIT, HIT, Amount, Band, Scene, Value, Way, ends, parse_band, runs, ways_of
from critpress.rules.building import (
    Cause,
    Choose,
    Damage,
    Roll,
    RollOn,
    Say,
    Set,
    Step,
    When,
    expressions_of,
    names_in,
    whole,
)

_HEAVY = 2_000  # steps in one attack, past which fewer cases are worked out
_MOST_BANDS, _RARE = 10, 5
_FAR = 20  # how far from its usual value an input with no range is tried


@dataclass(frozen=True)
class Odds:
    """With `rolls`, the opening roll alone decides, and the chance is that of one such roll."""

    chance: Amount
    rolls: tuple[Band, ...] = ()


@dataclass(frozen=True)
class Glance:
    dice: Value  # of the opening roll
    crit_rolls: Odds | None  # the rolls that always crit, whoever the target is
    only_those: bool
    crit_chance: Amount | None  # unless `crit_rolls` says it all
    hits: Odds | None  # unless it is better listed by skill or defense
    hit: frozenset[Way]
    crit: frozenset[Way]
    rests_on: list[str]  # the inputs, of those not known, that these figures are for


def chance_of(scene: Scene, mark: str) -> Amount | None:
    try:
        return scene.chance(mark) if mark in scene.system.marks else None
    except Fault:  # the check reports rules that have no odds
        return None


def odds_of_mark(scene: Scene, mark: str) -> Odds | None:
    ways = ways_of(scene)
    if odds := _on_faces(scene, ways.deciding(mark)):
        return odds
    chance = chance_of(scene, mark)
    return None if chance is None else Odds(chance)


def _on_faces(scene: Scene, faces: Sequence[int]) -> Odds | None:
    ways = ways_of(scene)
    bands = runs(faces, list(ways.faces))
    return Odds(ways.chance(faces), tuple(bands)) if 0 < len(bands) <= _MOST_BANDS else None


def bearing(scene: Scene, with_damage: bool) -> set[str]:
    """Only these names can bear on a chance, or on damage too. Steps that lead to neither are ignored."""
    system = scene.system
    idle = (Say, Cause) if with_damage else (Say, Cause, Damage)

    def is_idle(step: Step) -> bool:
        if isinstance(step, When):
            return all(is_idle(each) for branch in step.branches for each in branch.steps)
        if isinstance(step, RollOn):
            parts = (part for row in system.table_of(step).rows for part in (row, row.more) if part)
            return all(isinstance(each, idle) for part in parts for each in part.steps)
        return isinstance(step, idle)

    steps = [step for step in system.steps if not (isinstance(step, Roll | Set) or is_idle(step))]
    tables = [system.table_of(step) for step in steps if isinstance(step, RollOn)]
    read = [
        *(part for step in steps for part in expressions_of(step)),
        *(part for table in tables for part in (table.dice, *(row.test for row in table.rows))),
    ]
    return system.influences(names_in(*read))


def assumptions(scene: Scene, unknown: Collection[str], with_damage: bool) -> list[str]:
    """A figure rests on those inputs that bear on it and are unknown, or chosen in play."""
    chosen = {step.name for step in scene.system.steps if isinstance(step, Choose)}
    stated = {*unknown, *chosen} & bearing(scene, with_damage)
    return [name for name in scene.direct_inputs() if name in stated]


def is_heavy(scene: Scene) -> bool:
    return ways_of(scene).cost > _HEAVY


def _limits(scene: Scene, name: str) -> tuple[int, int] | None:
    """Only a number that the rules read has any."""
    given = scene.system.inputs.get(name)
    if not given or given.kind != "number" or name not in scene.program.read_inputs:
        return None
    usual, band = scene.starting[name], given.range or Band(None, None)
    if type(usual) is not int:
        return None
    return usual - _FAR if band.lo is None else band.lo, usual + _FAR if band.hi is None else band.hi


def usual_axis(edition: Edition, scene: Scene, name: str, most: int) -> Axis | None:
    """The axis has at most that many evenly spaced values, of those likeliest to be met in play."""
    if not (limits := _limits(scene, name)):
        return None
    (low, high), given, usual = limits, scene.system.inputs[name], scene.starting[name]
    if scene.system.roles.is_armor_class(name):
        band = parse_band(edition.armor_class.range, zeros_are_top=False)
        if band.lo is not None and band.hi is not None and band.meets(low, high):
            low, high = max(low, band.lo), min(high, band.hi)
    elif not given.range:
        low, high = max(usual - 5, min(usual, 0)), usual + 5
    elif low < 0 < high // 2 >= -low:
        low = 0
    for step in (each * 10**power for power in range(12) for each in (1, 2, 5)):
        if len(values := range(low + -low % step, high + 1, step)) <= most:
            break
    return Axis.of(name, given.place, values)


def glance(scene: Scene, unknown: Collection[str]) -> Glance:
    """Skill and defense, where not known, are tried across their range. Other inputs are as they stand."""
    system, ways = scene.system, ways_of(scene)
    varied = {
        name: [scene.but({name: value}) for value in (limits[0], sum(limits) // 2, limits[1])]
        for name in (system.roles.skill, system.roles.defense)
        if name in unknown and (limits := _limits(scene, name))
    }
    others = [other for scenes in varied.values() for other in scenes]
    if len(varied) == 2:  # the worst attacker meets the best defense, and the best the worst
        skills, defenses = varied.values()
        defense = system.roles.defense
        others += [skills[at].but({defense: defenses[2 - at].given[defense]}) for at in (0, 2)]
    cases = [ways, *map(ways_of, others)]
    sure = [
        face
        for face in ways.sure(CRIT)
        if all(each.dice == ways.dice and face in each.sure(CRIT) for each in cases)
    ]
    rolls = _on_faces(scene, sure)
    only_those = bool(rolls) and all(each.deciding(CRIT) == sure for each in cases)
    chance = chance_of(scene, CRIT)
    if rolls and chance is not None and not only_those and ends(rolls.chance)[0] * _RARE < ends(chance)[0]:
        rolls = None  # so few of the crits come this way that naming it would mislead
    if rolls and only_those and rolls.chance == chance:
        chance = None

    hits = odds_of_mark(scene, HIT) if HIT in system.marks else None
    if hits and (
        (system.roles.skill in varied and chance is None)
        or any(odds_of_mark(each, HIT) != hits for each in varied.get(system.roles.defense, ()))
    ):
        hits = None

    def figures(case: Scene) -> list[object]:
        chances = None if chance is None else chance_of(case, CRIT), hits and chance_of(case, HIT)
        return [chances, _hits(case) or hit, _crits(case) or crit]

    hit, crit = (
        next(filter(None, map(kind, [scene, *others])), frozenset[Way]()) for kind in (_hits, _crits)
    )
    steady = [
        name for name, scenes in varied.items() if all(figures(each) == figures(scene) for each in scenes)
    ]
    rests_on = assumptions(scene, set(unknown) - set(steady), with_damage=True)
    return Glance(ways.dice, rolls, only_those, chance, hits, hit, crit, rests_on)


def attacks_a_turn(scene: Scene) -> int:
    turn = scene.system.turn
    return max(whole(turn.attacks.evaluate(scene.starting)), 1) if turn else 1


def after_a_hit(scene: Scene) -> Scene | None:
    """This is the scene once what counts once a turn is spent, if the attacker has any and attacks again."""
    turn, inputs = scene.system.turn, scene.system.inputs
    if turn is None or attacks_a_turn(scene) == 1:
        return None
    spent = {
        name: False if inputs[name].kind == "switch" else 0 for name in turn.once if scene.starting[name]
    }
    return scene.but(spent) if spent else None


def _hits(scene: Scene) -> frozenset[Way]:
    marked = HIT in scene.system.marks
    return frozenset(
        way._replace(marks=frozenset())
        for way in ways_of(scene).every
        if CRIT not in way.marks and (HIT in way.marks if marked else way.damage)
    )


def _crits(scene: Scene) -> frozenset[Way]:
    return frozenset(way._replace(marks=frozenset()) for way in ways_of(scene).every if CRIT in way.marks)
