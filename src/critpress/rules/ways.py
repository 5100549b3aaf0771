"""The ways that one attack roll can turn out."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from critpress import limits
from critpress.problems import Fault
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import with_enough_reach, with_short_lists
from critpress.rules.dice.terms import span
from critpress.rules.language.expression import names_in
from critpress.rules.language.functions import FUNCTIONS, OPERATORS
from critpress.rules.language.values import Value
from critpress.rules.program import Node, Program
from critpress.rules.scene import Scene
from critpress.rules.solve.equations import TooLarge
from critpress.rules.solve.graph import Blow, Event, Graph, State, state_at, throwable
from critpress.rules.steps import CRIT, HIT, Roll
from critpress.rules.tables import Table

_DEEPEST, _MOST_FACES = 60, 100
_MARKS = frozenset([HIT, CRIT])


class Way(NamedTuple):
    marks: frozenset[str] = frozenset()
    damage: Value = 0  # apart from what any table deals
    thrown: tuple[Value, ...] = ()  # the weapon's dice, where a step rolls them and then works on the result
    table_deals: bool = False

    def then(self, later: Way) -> Way:
        damage = self.damage or later.damage
        if self.damage and later.damage:
            damage = OPERATORS["+"](
                *sorted(map(_floored, (self.damage, later.damage)), key=lambda each: isinstance(each, int))
            )
        return Way(
            self.marks | later.marks,
            damage,
            self.thrown + later.thrown,
            self.table_deals or later.table_deals,
        )


def _floored(damage: Value) -> Value:
    return FUNCTIONS["max"][0](0, damage) if span(damage)[0] < 0 else damage


@dataclass(frozen=True)
class Ways:
    """An attack ends where its opening roll would be made again. Tables are not followed into."""

    every: frozenset[Way]
    dice: Value  # of the opening roll; None unless its results can be listed
    faces: dict[int, tuple[Fraction, frozenset[Way]]]  # each result's chance, and what can follow it
    cost: int

    def sure(self, mark: str) -> list[int]:
        return [face for face, (_, ways) in self.faces.items() if all(mark in way.marks for way in ways)]

    def deciding(self, mark: str) -> list[int]:
        """These faces give the mark, and no others can. The list is empty if later dice have a say."""
        able = [face for face, (_, ways) in self.faces.items() if any(mark in way.marks for way in ways)]
        return able if able == self.sure(mark) else []

    def chance(self, faces: Iterable[int]) -> Fraction:
        return sum((self.faces[face][0] for face in faces), Fraction(0))


def ways_of(scene: Scene) -> Ways:
    """Rules that loop before they come to a table have no list of ways, so theirs is empty."""
    return _ways_from(scene.program, scene.start)


@lru_cache(maxsize=256)
def _ways_from(program: Program, start: State) -> Ways:
    def walk(reach: int, cut: int | None) -> Ways:
        return _Walk(Graph(program, reach, cut, Allowance())).ways(start)

    try:
        return with_enough_reach(lambda reach: with_short_lists(partial(walk, reach)))
    except Fault:
        return Ways(frozenset(), None, {}, limits.SOLVER_STEPS)


class _Walk:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.system, self.cost = graph, graph.program.system, 0
        self.ends: set[Node] = set()
        self.known: dict[State, frozenset[Way]] = {}

    def ways(self, start: State) -> Ways:
        before: list[Event] = []
        after: list[Event] = [start]
        while after and not _throws(after[0]):
            event = after.pop(0)
            if isinstance(event, State):
                after[:0] = next(iter(self.graph.paths(event).weights))
                self._spend(1)
            else:
                before.append(event)
        self.ends.add(start.node)
        opening = after[0] if after else None
        if not isinstance(opening, State) or not isinstance(step := opening.node.step, Roll):
            return Ways(self._along([*before, *after], 0), None, {}, self.cost)
        self.ends.add(opening.node)
        dice, onward = step.dice.evaluate(opening.frame), opening.node.next
        low, high = span(throwable(dice))
        if not 0 < high - low < _MOST_FACES:
            paths = self.graph.paths(opening).weights
            every = frozenset(way for path in paths for way in self._along([*before, *path, *after[1:]], 0))
            return Ways(every, None, {}, self.cost)
        rolled, faces = self.graph.distribution(dice), {}
        for face, weight in sorted(rolled.listed.items()):
            rest = [state_at(onward, {**opening.frame, step.name: face})] if onward else []
            faces[face] = Fraction(weight, rolled.total), self._along([*before, *rest, *after[1:]], 0)
        return Ways(frozenset().union(*(ways for _, ways in faces.values())), dice, faces, self.cost)

    def _spend(self, cost: int) -> None:
        self.cost += cost
        if self.cost > limits.SOLVER_STEPS:
            raise TooLarge

    def _along(self, events: Iterable[Event], depth: int) -> frozenset[Way]:
        ways = frozenset([Way()])
        for event in events:
            later = self._of(event, depth)
            self._spend(len(ways) * len(later) - 1)
            ways = frozenset(way.then(other) for way in ways for other in later)
        return ways

    def _of(self, event: Event, depth: int) -> Collection[Way]:
        if isinstance(event, str):
            return [Way(_MARKS & {event})]
        if isinstance(event, Blow):
            return [Way(damage=max(event.dice, 0) if isinstance(event.dice, int) else event.dice)]
        if not isinstance(event, State) or event.node in self.ends:
            return [Way()]
        node, step = event.node, event.node.step
        if isinstance(step, Table):
            marks = [mark for mark in (HIT, CRIT) if mark in node.meets]
            return {Way(frozenset(marks[:count]), table_deals=node.deals) for count in range(len(marks) + 1)}
        if event not in self.known:
            if depth > _DEEPEST:
                raise Fault("these rules loop")
            paths, own = self.graph.paths(event), Way()
            self._spend(paths.cost)
            if isinstance(step, Roll) and self.system.roles.damage in self.system.sources(
                names_in(step.dice)
            ):
                own = Way(thrown=(step.dice.evaluate(event.frame),))
            self.known[event] = frozenset(
                own.then(way) for path in paths.weights for way in self._along(path, depth + 1)
            )
        return self.known[event]


def _throws(event: Event) -> bool:
    return isinstance(event, State) and isinstance(event.node.step, Roll | Table)
