"""Measures weapons side by side, then their dice and their traits alone, all in the sample attack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from critpress.analysis.lethality.cast import Cast
from critpress.analysis.lethality.findings import Arms, Outcome
from critpress.analysis.lethality.gauge import Gauge
from critpress.content import prose
from critpress.rules import figures
from critpress.rules.bounds import Amount
from critpress.rules.dice.distribution import full_distribution
from critpress.rules.inputs import DAMAGE, WEAPON_TAGS
from critpress.rules.language.values import Value, show
from critpress.rules.scene import Scene

_FINE = 3  # places: one trait moves the mean by hundredths
_MOST_MODES, _MOST_MEANS, _MOST_TRAITS = 4, 4, 24


def measure_arms(gauge: Gauge, cast: Cast) -> Arms:
    sample = gauge.scene(cast.sample)
    armed: list[tuple[str, Scene]] = []
    starts = set()
    for weapon in cast.weapons:
        for mode in weapon.modes[:_MOST_MODES]:
            name = prose.plain(f"{weapon.name} ({mode.name})" if mode.name else weapon.name)
            with gauge.noting(name):
                scene = gauge.scene(cast.sample, mode.inputs)
                starts.add(scene.start)
                armed.append((name, scene))
    # Rules that read nothing of a weapon leave nothing to compare.
    weapons = _ranked(gauge.outcome(name, scene) for name, scene in armed) if len(starts) > 1 else []
    return Arms(weapons, _like_dice(gauge, sample, [scene for _, scene in armed]), *_traits(gauge, sample))


def _ranked(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return sorted((each for each in outcomes if each.mean.crits), key=lambda each: -each.mean.size)


def _reads(scene: Scene, name: str, kind: str) -> bool:
    return name in scene.program.read_inputs and scene.system.inputs[name].kind == kind


def _like_dice(gauge: Gauge, sample: Scene, armed: Iterable[Scene]) -> list[tuple[str, list[Outcome]]]:
    if not _reads(sample, DAMAGE, "dice"):
        return []
    by_mean: dict[Amount, list[Value]] = defaultdict(list)
    for dice in dict.fromkeys(scene.given[DAMAGE] for scene in armed if DAMAGE in scene.given):
        with gauge.noting(show(dice)):
            by_mean[full_distribution(dice).mean].append(dice)
    alike = [(mean, group) for mean, group in by_mean.items() if len(group) > 1][:_MOST_MEANS]
    measured = [
        (
            figures.short_decimal(mean),
            _ranked(gauge.outcome(show(dice), sample.but({DAMAGE: dice}), _FINE) for dice in group),
        )
        for mean, group in alike
    ]
    return [(mean, group) for mean, group in measured if len(group) > 1]


def _traits(gauge: Gauge, sample: Scene) -> tuple[list[Outcome], Outcome | None]:
    if not _reads(sample, WEAPON_TAGS, "tags"):
        return [], None

    def with_tags(name: str, *tags: str) -> Outcome:
        return gauge.outcome(name, sample.but({WEAPON_TAGS: frozenset(tags)}), _FINE)

    bare = with_tags("No trait")
    tags = list(gauge.system.inputs[WEAPON_TAGS].words)[:_MOST_TRAITS]
    outcomes = _ranked(with_tags(tag[:1].upper() + tag[1:], str(tag)) for tag in tags)
    traits = [each for each in outcomes if (each.mean, each.drop) != (bare.mean, bare.drop)]
    return (traits, bare) if traits and bare.mean.crits else ([], None)
