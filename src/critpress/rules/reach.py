"""The tables and lookups that some attacker could ever come to, whatever the dice show."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from critpress.problems import Fault
from critpress.rules.language.expression import Apply, Either, Expression, names_in, parts
from critpress.rules.language.functions import truth
from critpress.rules.language.lookups import Lookup
from critpress.rules.program import Node
from critpress.rules.scene import Scene
from critpress.rules.steps import RollOn, UseRow, When, expressions_of
from critpress.rules.tables import Table


def _within_reach(scene: Scene, known: Collection[str]) -> set[Node]:
    seen: set[Node] = set()
    waiting = [scene.program.start]
    while waiting:
        if (node := waiting.pop()) and node not in seen:
            seen.add(node)
            waiting += _onward(node, scene, known)
    return seen


def lookups_to_read(scene: Scene, known: Collection[str]) -> list[Lookup]:
    """The attack may need these lookups, and what is known does not settle which cell."""
    system = scene.system
    read = [
        part
        for node in _within_reach(scene, known)
        for part in ([node.step.dice] if isinstance(node.step, Table) else expressions_of(node.step))
    ]
    names = system.sources(names_in(*read)) - {*known, *scene.given}
    read += [system.definitions[name].expression for name in names if name in system.definitions]
    places = {
        part.function.place
        for expression in read
        for part in parts(expression)
        if isinstance(part, Apply) and isinstance(part.function, Lookup) and names_in(part).difference(known)
    }
    return [lookup for lookup in system.lookups.values() if lookup.place in places]


def table_uses(scene: Scene, known: Collection[str]) -> dict[Table, list[RollOn | UseRow]]:
    """These steps may lead to each table, whatever the dice show and whatever the names not known hold."""
    seen = _within_reach(scene, known)
    uses: dict[Table, list[RollOn | UseRow]] = {
        node.step: [] for node in scene.program.tables.values() if isinstance(node.step, Table)
    }
    for node in reversed(scene.program.nodes):
        if node in seen and isinstance(step := node.step, RollOn | UseRow):
            table = node.calls[0].step if isinstance(step, RollOn) else scene.system.tables[step.table]
            assert isinstance(table, Table)
            uses[table].append(step)
    return {table: steps for table, steps in uses.items() if steps}


def _onward(node: Node, scene: Scene, known: Collection[str]) -> Iterator[Node | None]:
    if isinstance(node.step, When):
        for branch, entry in zip(node.step.branches, node.branches, strict=True):
            holds = _answers(branch.test, scene, known)
            if True in holds:
                yield entry
            if False not in holds:
                return
    yield from (node.next, *node.calls)


def _answers(test: Expression, scene: Scene, known: Collection[str]) -> set[bool]:
    if isinstance(test, Either):
        sides = (test.then if holds else test.otherwise for holds in _answers(test.test, scene, known))
        return {answer for side in sides for answer in _answers(side, scene, known)}
    if all(name in known for name in names_in(test)):
        try:
            return {truth(test.evaluate(scene.starting))}
        except Fault:  # an earlier test may guard this one
            pass
    return {True, False}
