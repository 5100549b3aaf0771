"""What follows from the inputs that nobody gave: which are made up, and what they leave possible."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from itertools import product

from critpress import limits
from critpress.content.catalogue import OF_THE_TARGET
from critpress.content.edition import Edition
from critpress.problems import Fault
from critpress.rules.inputs import AC, BONUS, DAMAGE, HP, WEAPON_TAGS, Input
from critpress.rules.language.expression import names_in
from critpress.rules.language.values import Value
from critpress.rules.scene import Scene
from critpress.rules.steps import CRIT, HIT, Branch, Choose, Mark, When

_STATS = (BONUS, DAMAGE, AC, HP)
_EVERY_VALUE, _MOST_CASES = 40, 2_000


def _of_the_rules(edition: Edition) -> set[str]:
    """Inputs such as the crit range, which the rules' own words state for everyone."""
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
    return stated - edition.system.sources([*_STATS, *names_in(*hitting)])


def _marks(branch: Branch) -> set[str]:
    return {step.name for step in branch.steps if isinstance(step, Mark)}


def is_made_up(edition: Edition, scene: Scene, name: str) -> bool:
    """Whether a value rests on a default. A modifier of nothing is no invention, but a stat of 0 is."""
    system = edition.system
    if name in scene.given or name not in system.definitions:
        return False
    if name in _STATS and name in system.inputs and system.sources([name]).isdisjoint(scene.given):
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
    edition: Edition, scene: Scene, unknown: Collection[str], happens: Callable[[Scene], object]
) -> bool:
    """Whether it happens against any target, in any circumstances. In doubt, it does."""
    system = edition.system
    scene = Scene(system, {name: value for name, value in scene.given.items() if name in system.inputs})
    fixed = {*scene.given, *_of_the_rules(edition), BONUS, DAMAGE, WEAPON_TAGS} - {*unknown, *OF_THE_TARGET}
    try:
        if happens(scene):
            return True
        trials = {
            name: _trials(system.inputs[name], scene.starting[name])
            for name in scene.direct_inputs()
            if name not in fixed and (name in unknown or not names_in(system.inputs[name].default))
        }
        return math.prod(map(len, trials.values())) > _MOST_CASES or any(
            happens(scene.but(dict(zip(trials, values, strict=True)))) for values in product(*trials.values())
        )
    except Fault:
        return True


def _trials(given: Input, usual: Value) -> Sequence[Value]:
    if given.kind == "tags":
        return [frozenset(tags) for tags in ((), given.words, *([tag] for tag in given.words))]
    if given.kind in ("option", "switch"):
        return list(given.words) or [False, True]
    low, high = (given.range.lo, given.range.hi) if given.range else (None, None)
    if low is not None and high is not None:
        return range(low, high + 1) if high - low < _EVERY_VALUE else [low, usual, high]
    return [usual, -limits.HIT_POINTS, 0, 1, limits.HIT_POINTS]
