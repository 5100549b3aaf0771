"""Measures weapons side by side, then their dice and their traits alone, all in the sample attack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from critpress.analysis.lethality.comparison import Comparison
from critpress.analysis.lethality.findings import Arms, Outcome
from critpress.analysis.versions import Version
from critpress.content import prose
from critpress.content.catalogue import Weapon
from critpress.content.edition import Bundle
from critpress.rules import Amount, Scene, Value, full_distribution, show

_MOST_MODES, _MOST_MEANS, _MOST_TRAITS = 4, 4, 24


def measure_arms(version: Version, inputs: Bundle, catalogue: Sequence[Weapon]) -> Arms:
    comparison, sample = Comparison(version), version.scene(inputs)
    armed: list[tuple[str, Scene]] = []
    starts = set()
    for weapon in catalogue:
        for mode in weapon.modes[:_MOST_MODES]:
            name = prose.plain(f"{weapon.name} ({mode.name})" if mode.name else weapon.name)
            with comparison.noting_faults(name):
                scene = version.scene(inputs, mode.inputs)
                starts.add(scene.start)
                armed.append((name, scene))
    # Rules that read nothing of a weapon leave nothing to compare.
    weapons = _ranked(comparison.outcome(name, scene) for name, scene in armed) if len(starts) > 1 else []
    like_dice = list(_like_dice(comparison, sample, [scene for _, scene in armed]))
    return Arms(weapons, like_dice, *_traits(comparison, sample), list(comparison.faults.items()))


def _ranked(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return sorted((each for each in outcomes if each.mean.crits), key=lambda each: -each.mean.size)


def _reads(scene: Scene, name: str, kind: str) -> bool:
    return name in scene.program.read_inputs and scene.system.inputs[name].kind == kind


def _like_dice(comparison: Comparison, sample: Scene, armed: Iterable[Scene]) -> Iterator[Outcome]:
    damage = comparison.roles.damage
    if not _reads(sample, damage, "dice"):
        return
    by_mean: dict[Amount, list[Value]] = defaultdict(list)
    for dice in dict.fromkeys(scene.given[damage] for scene in armed if damage in scene.given):
        with comparison.noting_faults(show(dice)):
            by_mean[full_distribution(dice).mean].append(dice)
    alike = [group for group in by_mean.values() if len(group) > 1][:_MOST_MEANS]
    for group in alike:
        ranked = _ranked(
            comparison.outcome(show(one), sample.but({damage: one}), "fine damage") for one in group
        )
        if len(ranked) > 1:
            yield from ranked


def _traits(comparison: Comparison, sample: Scene) -> tuple[list[Outcome], Outcome | None]:
    weapon_tags = comparison.roles.weapon_tags
    if not _reads(sample, weapon_tags, "tags"):
        return [], None

    def with_tags(*tags: str) -> Outcome:
        name = tags[0] if tags else weapon_tags
        return comparison.outcome(name, sample.but({weapon_tags: frozenset(tags)}), "fine damage")

    bare = with_tags()
    tags = list(comparison.system.inputs[weapon_tags].words)[:_MOST_TRAITS]
    outcomes = _ranked(with_tags(str(tag)) for tag in tags)
    traits = [each for each in outcomes if (each.mean, each.drop) != (bare.mean, bare.drop)]
    return (traits, bare) if traits and bare.mean.crits else ([], None)
