"""These checks run a system, to find endless loops, faults in its steps, and parts that nothing uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from critpress.problems import Fault, Place, Problems
from critpress.rules.check import fixed_dice
from critpress.rules.dead_rows import never_reached
from critpress.rules.dice.distribution import TooMuchWork
from critpress.rules.dice.tail import Undecided
from critpress.rules.language.values import Value
from critpress.rules.scene import Scene
from critpress.rules.solve.equations import TooLarge
from critpress.rules.solve.mean import EndlessLoop
from critpress.rules.steps import Do, RollOn, Say, UseRow, flattened
from critpress.rules.survey import surveyed
from critpress.rules.system import System
from critpress.rules.tables import Table, roll_twice
from critpress.words import ENGLISH, speaking

_MOST_PAIRED = 6


def sample_scenes(system: System) -> Iterator[Scene]:
    """The scenes hold the defaults, each input at each of its limits, and pairs of numbers at theirs."""
    scene = Scene(system)
    yield scene
    choices = {name: extremes(system, name) for name in scene.program.read_inputs}
    for name, values in choices.items():
        yield from (scene.but({name: value}) for value in values)
    ranged = [name for name in choices if system.inputs[name].range][:_MOST_PAIRED]
    for pair in combinations(ranged, 2):
        for corner in product(*(choices[name] for name in pair)):
            yield scene.but(dict(zip(pair, corner, strict=True)))


def extremes(system: System, name: str) -> list[Value]:
    given = system.inputs[name]
    if given.kind == "tags":
        return [frozenset([tag]) for tag in given.words]
    if given.kind == "switch":
        return [False, True]
    return [given.range.lo, given.range.hi] if given.range else list(given.words)


@speaking(ENGLISH)
def check_by_running(system: System, problems: Problems, faulty: set[Place]) -> bool:
    """The system is solved at the ends of its inputs. `faulty` holds the places already reported.

    The result is False if that passed a limit on work.
    """
    if system.bare_dice is not None:
        return True  # `check_tables` has seen all that there is
    scenes = list(sample_scenes(system))
    excused = {row.place for table in system.tables.values() if table.place in faulty for row in table.rows}
    for scene in scenes:
        try:
            scene.solver.mean(scene.start)
        except Fault as raised:
            fault = raised if raised.place in faulty else _at_reroll(system, raised)
            if fault.place not in faulty and fault.place not in excused:
                faulty.add(fault.place)
                given = scene.describe(scene.given)
                problems.error(fault.place, f"with {given}, {fault.message}" if given else fault.message)
            if not scene.given or isinstance(fault, TooMuchWork):
                return not isinstance(fault, TooMuchWork)
    if not faulty:
        _check_use(system, scenes, problems)
        # A sentence can show more different values than the odds need to follow.
        with problems.at(system.place), suppress(Undecided, TooLarge):
            if any(isinstance(step, Say) and step.text.names for step in system.steps):
                surveyed(scenes[0].program, scenes[0].frame, speak=True)
    return True


def _at_reroll(system: System, fault: Fault) -> Fault:
    """The solver knows only which table loops. Where nothing else leads back to it, `again` is the cause."""
    table = next((table for table in system.tables.values() if table.place == fault.place), None)
    if table is None or not isinstance(fault, EndlessLoop):
        return fault
    steps = (step for each in system.tables.values() for row in each.rows for step in flattened(row.steps))
    rerolls = table.rerolls
    if not rerolls or any(isinstance(step, RollOn) and step.table == table.id for step in steps):
        return fault
    if any(isinstance(step, Do) for row in table.rows for step in flattened(row.steps)):
        return fault
    row = next((row for row in rerolls if row.band and None in (row.band.lo, row.band.hi)), rerolls[0])
    cause = (
        f"'again' adds {row.again:+} to each new roll, which mounts up until every roll is rolled again; "
        f"write 'again: 0' for a plain reroll, or, {roll_twice(table.id)}"
        if row.again
        else "every roll is rolled again; narrow this row, or the modifier"
    )
    return Fault(f"this loop has no end: {cause}", table.place_to_mend(row.again_place))


def _check_use(system: System, scenes: Sequence[Scene], problems: Problems) -> None:
    called = {system.start} | {step.rule for step in system.steps if isinstance(step, Do)}
    for name, steps in system.rules.items():
        if name not in called and not system.variants:
            problems.warn(
                steps[0].place, f"nothing runs the rule '{name}'; add 'do: {name}' somewhere, or remove it"
            )
    used = {step.table for step in system.steps if isinstance(step, RollOn | UseRow)}
    for table in system.tables.values():
        if table.id not in used and (table.needs_column or not table.has_odds):
            continue
        if table.id not in used:
            problems.warn(table.place, f"nothing rolls on '{table.id}'; add 'roll_on: {table.id}'")
        elif fixed_dice(system, table) is None:
            with problems.at(table.place):
                _check_reach(table, scenes, problems)


def _check_reach(table: Table, scenes: Sequence[Scene], problems: Problems) -> None:
    unseen = {row for _, row in table.banded}
    for scene in scenes:  # these are already solved, and most often reach every row
        unseen.difference_update(scene.reachable.get(table, ()) if unseen else ())
    for row in unseen.intersection(never_reached(scenes[0], table) if unseen else ()):
        problems.warn(
            row.place, f"no roll reaches {row.band}, whatever the inputs; change the row or the ranges"
        )
