"""A row is dead if no inputs at all can reach it. Where that cannot be proved, nothing is claimed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, product

from critpress.problems import Fault
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import with_enough_reach
from critpress.rules.dice.tail import as_named
from critpress.rules.interpreter import Frame, table_frame
from critpress.rules.language.expression import names_in
from critpress.rules.language.values import Value
from critpress.rules.program import DICE, Node
from critpress.rules.rolling import folded, land
from critpress.rules.scene import Scene
from critpress.rules.solve.equations import finishing_order
from critpress.rules.solve.graph import State, state_at, throwable
from critpress.rules.steps import Roll, RollOn, Set, UseRow, When
from critpress.rules.system import System
from critpress.rules.tables import TOTAL, Row, Table

_MOST_CASES = 3_000


def never_reached(scene: Scene, table: Table) -> list[Row]:
    """The names that decide the roll are followed through every value, and so are as many tests as is cheap.

    Any other test or table is taken to go every way, which can only reach more rows.
    """
    system = scene.system
    needed = system.influences(_deciding(system, table))

    def cases(names: set[str]) -> float:
        sizes = (len(_values(scene, name)) or math.inf for name in names & system.inputs.keys())
        return math.inf if TOTAL in names else math.prod(sizes)

    tests = [branch.test for step in system.steps if isinstance(step, When) for branch in step.branches]
    read = [*map(names_in, tests), *(_deciding(system, other) for other in system.tables.values())]
    wider = needed
    for names in sorted(map(system.influences, read), key=cases):
        if cases(wider | names) <= _MOST_CASES:
            wider = wider | names
    for followed in (wider, needed) if cases(needed) <= 10 * _MOST_CASES else ():
        with suppress(Fault):
            reached = with_enough_reach(partial(_reached, scene, followed))
            return [row for row in table.rows if row not in reached]
    return []


def _deciding(system: System, table: Table) -> frozenset[str]:
    uses = [step for step in system.steps if isinstance(step, RollOn) and step.table == table.id]
    read = names_in(*(part for step in uses for part in (step.plus, step.dice or table.dice)))
    return read | names_in(*(row.test for row in table.rows)) - {TOTAL}


def _values(scene: Scene, name: str) -> Sequence[Value]:
    """The input can be given these values. The list is empty if there are too many."""
    given = scene.system.inputs[name]
    if given.kind == "tags" and 2 ** len(given.words) <= _MOST_CASES:
        sizes = range(len(given.words) + 1)
        return [frozenset(tags) for size in sizes for tags in combinations(given.words, size)]
    if given.range and given.range.lo is not None and given.range.hi is not None:
        return range(given.range.lo, given.range.hi + 1)
    return (False, True) if given.kind == "switch" else list(given.words) if given.kind == "option" else ()


def _reached(scene: Scene, followed: set[str], reach: int) -> set[Row]:
    program, inputs = scene.program, scene.system.inputs
    allowance, tables = Allowance(), scene.system.tables
    rolled_on = {name for name, table in tables.items() if _deciding(scene.system, table) <= followed}
    rows: set[Row] = set()

    def starts() -> Iterator[State]:
        # A default that is worked out can lie outside its input's range, so leaving it out is a case too.
        choices = {
            name: [*_values(scene, name), *[None] * bool(names_in(inputs[name].default))]
            for name in followed & inputs.keys()
        }
        for values in product(*choices.values()):
            case = scene.but(
                {name: value for name, value in zip(choices, values, strict=True) if value is not None}
            )
            yield state_at(
                scene.start.node,
                {name: case.starting[name] for name in followed.intersection(scene.start.node.live)},
            )

    def onward(node: Node, frame: Frame) -> Iterator[tuple[Node | None, Frame]]:
        match step := node.step:
            case When():
                for branch, entry in zip(step.branches, node.branches, strict=True):
                    if not names_in(branch.test) <= followed:
                        yield entry, frame
                    elif branch.test.evaluate(frame):
                        yield entry, frame
                        return
            case Set() if step.name in followed:
                frame = {**frame, step.name: as_named(step.value.evaluate(frame))}
            case Roll() if step.name in followed:
                rolled = allowance.distribution(throwable(step.dice.evaluate(frame)), reach)
                yield from ((node.next, {**frame, step.name: as_named(result)}) for result in rolled.weights)
                return
            case RollOn() if step.table in rolled_on:
                yield node.next, frame
                yield node.calls[0], table_frame(step, scene.system.table_of(step), frame)
                return
            case Table() if (whole := scene.system.printed(step)).id in rolled_on:
                for natural in allowance.distribution(frame[DICE], reach).weights:
                    landing, calls = land(step, natural, frame)
                    rows.update(whole.by_id[row.id] for row in landing.rows)
                    yield from ((program.entries[part], seen) for part, seen in folded(program, calls))
                return
            case UseRow():
                rows.add(tables[step.table].by_id[step.row])
        yield from ((other, frame) for other in (node.next, *node.calls))

    def explore(state: State | None) -> tuple[list[State], int]:
        if state is None:
            return list(starts()), 0
        found = [state_at(node, frame) for node, frame in onward(state.node, state.frame) if node]
        return found, len(found)

    finishing_order(None, explore, ())
    return rows
