"""Finds which of the inputs that nobody gave are made up, and what they leave possible."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from itertools import product

from critpress import limits
from critpress.analysis.glance import bearing
from critpress.content.edition import Edition
from critpress.problems import Fault
from critpress.rules import CRIT, HIT, Input, Roles, Scene, System, Value
from critpress.rules.building import Branch, Choose, Do, Mark, Step, When, flattened, names_in

_EVERY_VALUE, _MOST_CASES = 40, 2_000


def _stats(roles: Roles) -> tuple[str, ...]:
    return roles.skill, roles.damage, roles.defense, roles.health


def _of_the_rules(edition: Edition) -> set[str]:
    """The rules' own words state these inputs for everyone, as they do the crit range."""
    texts = [block.text for block in edition.blocks.values() if block.kind == "text"]
    stated = {name for wording in (edition.trigger, *edition.steps, *texts) for name in wording.names}
    # What decides an ordinary hit is someone's own, even where the rules' words quote it.
    hitting = [
        branch.test
        for step in edition.system.steps
        if isinstance(step, When) and any(HIT in _marks(branch) for branch in step.branches)
        for branch in step.branches
        if CRIT not in _marks(branch)
    ]
    return stated - edition.system.sources([*_stats(edition.system.roles), *names_in(*hitting)])


def _marks(branch: Branch) -> set[str]:
    return {step.name for step in branch.steps if isinstance(step, Mark)}


def is_made_up(edition: Edition, scene: Scene, name: str) -> bool:
    """A value is made up if it rests on a default. A stat of 0 is, but a modifier of 0 is not."""
    system = edition.system
    if name in scene.given or name not in system.definitions:
        return False
    if (
        name in _stats(system.roles)
        and name in system.inputs
        and system.sources([name]).isdisjoint(scene.given)
    ):
        return True
    if read := names_in(system.definitions[name].expression):
        return any(is_made_up(edition, scene, each) for each in read)
    chosen = any(isinstance(step, Choose) and step.name == name for step in system.steps)
    return (
        name in system.inputs
        and bool(scene.starting[name])
        and not (chosen or name in _of_the_rules(edition))
    )


def ever(
    edition: Edition,
    scene: Scene,
    unknown: Collection[str],
    happens: Callable[[Scene], object],
    idle: Collection[str] = (),
) -> bool:
    """It is enough that it happens against some target, in some circumstances. In doubt, it does.

    The `idle` inputs are known to make no difference, and are not tried.
    """
    system, roles = edition.system, edition.system.roles
    scene = Scene(system, {name: value for name, value in scene.given.items() if name in system.inputs})
    fixed = {*scene.given, *_of_the_rules(edition), *roles.of_the_attacker} - {*unknown, *roles.of_the_target}
    try:
        if happens(scene):
            return True
        trials = {
            name: _trials(system.inputs[name], scene.starting[name])
            for name in scene.direct_inputs()
            if name not in {*fixed, *idle} and (name in unknown or not names_in(system.inputs[name].default))
        }
        return math.prod(map(len, trials.values())) > _MOST_CASES or any(
            happens(scene.but(dict(zip(trials, values, strict=True)))) for values in product(*trials.values())
        )
    except Fault:
        return True


def never_crits(edition: Edition, scene: Scene, unknown: Collection[str]) -> bool:
    system = edition.system
    idle = set(system.inputs) - bearing(scene, with_damage=False) - {system.roles.health}
    return CRIT in system.marks and not ever(edition, scene, unknown, lambda each: each.chance(CRIT), idle)


def only_on_a_crit(system: System) -> set[Step]:
    """These steps are in a branch that marks a crit, or in a rule that only such steps run."""
    branches = (branch for step in system.steps if isinstance(step, When) for branch in step.branches)
    found = {step for branch in branches if CRIT in _marks(branch) for step in flattened(branch.steps)}
    calls = [step for step in system.steps if isinstance(step, Do)]
    rules = {step.rule for step in calls} - {system.start}
    for _ in rules:
        for rule in rules - {step.rule for step in calls if step not in found}:
            found.update(flattened(system.rules[rule]))
    return found


def _trials(given: Input, usual: Value) -> Sequence[Value]:
    if given.kind == "tags":
        return [frozenset(tags) for tags in ((), given.words, *([tag] for tag in given.words))]
    if given.kind in ("option", "switch"):
        return list(given.words) or [False, True]
    low, high = (given.range.lo, given.range.hi) if given.range else (None, None)
    if low is not None and high is not None:
        return range(low, high + 1) if high - low < _EVERY_VALUE else [low, usual, high]
    return [usual, -limits.HIT_POINTS, 0, 1, limits.HIT_POINTS]
