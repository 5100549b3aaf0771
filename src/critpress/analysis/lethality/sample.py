"""Measures the sample attack: its damage, whom it can drop, and how that moves with bonus and AC."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from critpress import limits
from critpress.analysis.lethality import rounding
from critpress.analysis.lethality.findings import Heat, Pair, Sample, Stretch
from critpress.analysis.lethality.gauge import Gauge
from critpress.content import prose
from critpress.content.edition import Bundle
from critpress.rules.bands import Band
from critpress.rules.bounds import Amount, ends
from critpress.rules.inputs import AC, BONUS, DAMAGE, HP, Input
from critpress.rules.queries import Figures
from critpress.rules.scene import Scene
from critpress.rules.steps import CRIT

NAME = "the sample attack"
_ONE_IN = 10_000  # rarer amounts of damage are gathered into the last row
_MOST_ROWS = 40
_USUAL_BONUSES = Band(0, 12)
_HEAT_ROWS, _HEAT_COLUMNS = 7, 6


def measure_sample(gauge: Gauge, inputs: Bundle, usual_armor: Band) -> Sample:
    scene = gauge.scene(inputs)
    outcome = replace(gauge.outcome(NAME, scene), attacks=gauge.attacks(scene, NAME))
    crit = (
        gauge.both(scene, NAME, lambda side: side.chance(CRIT)).crits if CRIT in gauge.system.marks else None
    )
    described, top = "", 0
    with gauge.noting(NAME):
        described = describe(gauge, scene, leaving={AC, HP})
        top = max(_top(side) for side in gauge.sides(scene) if side) if outcome.mean.crits else 0
    step = next(step for step in (1, 2, 5, 10, 20, 50, top) if top <= step * _MOST_ROWS)
    return Sample(
        described,
        gauge.number(scene, AC),
        gauge.number(scene, HP),
        None if crit is None else rounding.chance(crit),
        outcome,
        _spread(gauge, scene, top, step) if top else [],
        _reach(gauge, scene, top, step) if top else [],
        _heat(gauge, scene, usual_armor),
    )


def describe(gauge: Gauge, scene: Scene, leaving: set[str]) -> str:
    """The inputs that the rules read, less those that are zero, off or empty."""
    leaving = {*leaving, *gauge.reading.choices}
    names = [
        name
        for name in scene.direct_inputs()
        if name not in leaving and (scene.starting[name] or name == BONUS)
    ]
    stats = gauge.reading.edition.stats
    # Rules that bring their own damage dice say so in the line for a weapon's card.
    own = prose.plain(stats.fill(Figures(scene))) if stats and DAMAGE not in names else ""
    return ", ".join(filter(None, [own, scene.describe(names)]))


def _top(scene: Scene) -> int:
    """The most damage that is not too rare to draw."""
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


def _spread(gauge: Gauge, scene: Scene, top: int, step: int) -> list[Stretch]:
    def chance(low: int, high: int | None, side: Scene) -> Amount:
        curve = side.damage(top + step)
        return curve.at_least(low) if high is None else curve.within(low, high)

    runs = [(0, 0), *((low, low + step - 1) for low in range(1, top + 1, step))]
    *listed, rest = [
        Stretch(low, high, gauge.both(scene, NAME, partial(chance, low, high)).as_chance())
        for low, high in [*runs, (runs[-1][1] + 1, None)]
    ]
    return [*listed, rest] if _possible(rest.chance) else listed


def _possible(pair: Pair) -> bool:
    return any(figure and figure.size for figure in (pair.crits, pair.plain))


def _reach(gauge: Gauge, scene: Scene, top: int, step: int) -> list[tuple[int, Pair]]:
    """Each target is solved afresh, since rules that read hit points deal different damage to each."""
    points = sorted({1, *range(step, min(top + step, limits.HIT_POINTS) + 1, step)})
    if (hp := gauge.system.inputs.get(HP)) is None:
        return []
    allowed = [point for point in points if not hp.range or point in hp.range]
    return [(point, gauge.drop(scene.but({HP: point}), NAME).as_chance()) for point in allowed]


def _heat(gauge: Gauge, scene: Scene, usual_armor: Band) -> Heat | None:
    bonus, ac = gauge.number(scene, BONUS), gauge.number(scene, AC)
    if bonus is None or ac is None or not {BONUS, AC} <= set(scene.program.read_inputs):
        return None
    inputs = gauge.system.inputs
    bonuses = _axis(inputs[BONUS], bonus, _USUAL_BONUSES, _HEAT_ROWS)
    armor = _axis(inputs[AC], ac, usual_armor, _HEAT_COLUMNS)
    means = [
        [
            gauge.mean(scene.but({BONUS: row, AC: column}), "part of the heat map").as_mean()
            for column in armor
        ]
        for row in bonuses
    ]
    return Heat([inputs[BONUS].show(row) for row in bonuses], armor, means)


def _axis(given: Input, value: int, usual: Band, most: int) -> list[int]:
    """Even steps over the usual numbers, or around the sample's own where the game has another scale."""
    if usual.lo is not None and usual.hi is not None and usual.lo - 5 <= value <= usual.hi + 5:
        low, high = usual.lo, usual.hi
    else:
        low, high = value - (spread := max(most - 1, abs(value) // 2)), value + spread
    if given.range:
        low = low if given.range.lo is None else max(low, given.range.lo)
        high = high if given.range.hi is None else min(high, given.range.hi)
    return list(range(low, high + 1, max(1, -((low - high) // (most - 1))))) or [value]
