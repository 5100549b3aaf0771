"""Measures the sample turn: its damage, and how that moves with skill and defense."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from critpress import limits
from critpress.analysis.lethality.chances import at_least_once
from critpress.analysis.lethality.comparison import Amounts, Comparison
from critpress.analysis.lethality.findings import Heat, Pair, Sample, Stretch
from critpress.analysis.versions import Version
from critpress.content.edition import Bundle
from critpress.problems import Fault
from critpress.rules import CRIT, HIT, Amount, Band, Input, Scene, ends, parse_band

NAME = "the sample turn"
_ONE_IN = 10_000  # rarer amounts of damage are gathered into the last row
_MOST_ROWS = 40
_USUAL_SKILLS = Band(0, 12)
_HEAT_ROWS, _HEAT_COLUMNS = 7, 6


def measure_samples(versions: Sequence[Version], inputs: Bundle, turns: int) -> list[Sample]:
    return [_sample(Comparison(version), version.scene(inputs), turns) for version in versions]


def _sample(comparison: Comparison, scene: Scene, turns: int) -> Sample:
    """Rules that are not in play get only their mean damage and their chance of a drop."""
    outcome, roles, in_full = comparison.outcome(NAME, scene), comparison.roles, comparison.version.in_play
    ever = Amounts(*(chance and at_least_once(chance, turns) for chance in comparison.drop(scene, NAME)))
    crit, top = Amounts(), 0
    if in_full and outcome.mean.crits:
        if CRIT in comparison.system.marks:
            crit = comparison.both(scene, NAME, partial(Scene.chance, mark=CRIT))
        with comparison.noting_faults(NAME):
            top = max(_top(side) for side in comparison.both_scenes(scene) if side)
    step = next(step for step in (1, 2, 5, 10, 20, 50, top) if top <= step * _MOST_ROWS)
    return Sample(
        comparison.number(scene, roles.defense),
        comparison.number(scene, roles.health),
        crit.pair("chance").crits,
        outcome,
        ever.pair("chance"),
        _spread(comparison, scene, top, step) if top else [],
        _heat(comparison, scene) if in_full else None,
        _own_marks(comparison, scene) if in_full else [],
        comparison.version.baseline is not None,
        list(comparison.faults.items()),
    )


def _own_marks(comparison: Comparison, scene: Scene) -> list[tuple[str, Pair]]:
    names = [str(name) for name in comparison.system.marks if name not in (HIT, CRIT)]
    chances = [comparison.both(scene, NAME, partial(Scene.chance, mark=name)) for name in names]
    return [(name, chance.pair("chance")) for name, chance in zip(names, chances, strict=True)]


def _top(scene: Scene) -> int:
    """This is the most damage that is not too rare to draw."""
    count = 64
    while count < limits.HIT_POINTS and ends(scene.damage(count).at_least(count))[0] * _ONE_IN >= 1:
        count = min(count * 2, limits.HIT_POINTS)
    curve = scene.damage(count)
    left = curve.total - curve.doubt
    for amount, weight in enumerate(curve.weights[:count]):
        left -= weight
        if left * _ONE_IN < curve.total:
            return amount
    return count - 1


def _spread(comparison: Comparison, scene: Scene, top: int, step: int) -> list[Stretch]:
    def chance(low: int, high: int | None, side: Scene) -> Amount:
        curve = side.damage(top + step)
        return curve.at_least(low) if high is None else curve.within(low, high)

    runs = [(0, 0), *((low, low + step - 1) for low in range(1, top + 1, step))]
    *listed, rest = [
        Stretch(low, high, comparison.both(scene, NAME, partial(chance, low, high)).pair("chance"))
        for low, high in [*runs, (runs[-1][1] + 1, None)]
    ]
    return (
        [*listed, rest]
        if any(each and each.size for each in (rest.chance.crits, rest.chance.plain))
        else listed
    )


def _heat(comparison: Comparison, scene: Scene) -> Heat | None:
    roles, inputs = comparison.roles, comparison.system.inputs
    skill, defense = comparison.number(scene, roles.skill), comparison.number(scene, roles.defense)
    if skill is None or defense is None or not {roles.skill, roles.defense} <= set(scene.program.read_inputs):
        return None
    usual = Band(None, None)
    if roles.is_armor_class(roles.defense):
        with suppress(Fault):  # cards also take expressions here; the map then centres on the sample
            usual = parse_band(comparison.version.edition.armor_class.range.partition(" by ")[0])

    def mean(row: int, column: int) -> Pair:
        cell = scene.but({roles.skill: row, roles.defense: column})
        return comparison.mean(cell, "part of the heat map").pair("damage")

    skills = _axis(inputs[roles.skill], skill, _USUAL_SKILLS, _HEAT_ROWS)
    defenses = _axis(inputs[roles.defense], defense, usual, _HEAT_COLUMNS)
    return Heat(skills, defenses, [[mean(row, column) for column in defenses] for row in skills])


def _axis(given: Input, value: int, usual: Band, most: int) -> list[int]:
    """The steps span the usual numbers, or the sample's own where the game has another scale."""
    if usual.lo is not None and usual.hi is not None and usual.lo - 5 <= value <= usual.hi + 5:
        low, high = usual.lo, usual.hi
    else:
        low, high = value - (spread := max(most - 1, abs(value) // 2)), value + spread
    if given.range:
        low = low if given.range.lo is None else max(low, given.range.lo)
        high = high if given.range.hi is None else min(high, given.range.hi)
    return list(range(low, high + 1, max(1, -((low - high) // (most - 1))))) or [value]
