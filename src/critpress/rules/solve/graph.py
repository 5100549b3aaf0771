"""The rules form a finite graph of states, with weighted paths that lead on from each."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from critpress import limits
from critpress.problems import Fault, located
from critpress.rules.dice import tail
from critpress.rules.dice.allowance import Allowance, Throwable
from critpress.rules.dice.distribution import Distribution
from critpress.rules.dice.hands import Handful
from critpress.rules.dice.tail import Outcome, Tail
from critpress.rules.dice.terms import Dice
from critpress.rules.effects import Effect
from critpress.rules.interpreter import Frame, events
from critpress.rules.language.functions import rollable
from critpress.rules.language.values import Value, Variables
from critpress.rules.program import DICE, PLUS, Node, Program
from critpress.rules.pushes import Pushes, is_push
from critpress.rules.rolling import Call, folded, land
from critpress.rules.steps import Cause, Damage, Do, Mark, Roll, RollOn, Set, UseRow
from critpress.rules.tables import Landing, Row, Table

_FEW_RESULTS = 20
_FEW_HANDS = 5_000  # a smaller push is left as states, which other inputs can share


class State(NamedTuple):
    """A state is a point in the rules, with only the values that still matter there."""

    node: Node
    values: tuple[Value, ...]

    @property
    def frame(self) -> Frame:
        return {
            name: value for name, value in zip(self.node.live, self.values, strict=True) if value is not None
        }


class Blow(NamedTuple):
    dice: Dice | Outcome


class Landed(NamedTuple):
    table: Table
    rows: tuple[Row, ...]
    final: bool = True  # False if the table is rolled again


Event = State | Blow | Landed | Effect | str  # a string is a mark
Path = tuple[Event, ...]
_Rests = dict[tuple[object, ...], Path]


class Paths(NamedTuple):
    weights: dict[Path, int]
    total: int
    cost: int


def state_at(node: Node, variables: Variables) -> State:
    return State(node, tuple(map(variables.get, node.live)))


def throwable(value: Value) -> Dice | Outcome | Handful:
    return value if isinstance(value, Tail | Handful) else rollable(value)


class Graph:
    """Exploding dice are listed up to `reach`, or `cut` if only compared. States are expanded once."""

    def __init__(self, program: Program, reach: int, cut: int | None, allowance: Allowance) -> None:
        self.program, self.reach, self.cut, self._allowance = program, reach, cut, allowance
        self._paths: dict[State, Paths] = {}
        self._distinct_naturals = cache(self._distinct_naturals_now)

    def distribution(self, dice: Throwable) -> Distribution:
        return self._allowance.distribution(dice, self.reach)

    def paths(self, state: State) -> Paths:
        if (found := self._paths.get(state)) is None:
            try:
                found = self._paths[state] = self._expand(state)
            except Fault as fault:
                fault.locate(state.node.step.place)
                raise
        return found

    def _expand(self, state: State) -> Paths:
        node, frame = state.node, state.frame
        weights: dict[Path, int] = defaultdict(int)
        if isinstance(node.step, Table):
            rolled = self.distribution(frame[DICE])
            for natural, weight in self._distinct_naturals(node.step, frame[DICE], frame[PLUS]):
                landing, calls = land(node.step, natural, frame)
                weights[Landed(node.step, landing.rows, landing.again is None), *self._states(calls)] += (
                    weight
                )
        elif isinstance(node.step, Roll):
            _, dice = next(events(self.program, node, frame))
            rolled = self.distribution(throwable(dice))
            if node.step.name not in self.program.system.measured:
                rolled = rolled.cut_at(self.cut)
            name, rests = node.step.name, _Rests() if len(rolled.weights) > _FEW_RESULTS else None
            for result, weight in rolled.weights.items():
                weights[self._follow(node.next, {**frame, name: tail.as_named(result)}, name, rests)] += (
                    weight
                )
            if isinstance(dice, Handful):
                return self._pushed(
                    Paths(weights, rolled.total, len(rolled.weights)), {node, self.program.start}
                )
        else:
            return Paths({self._follow(node, frame): 1}, 1, 1)
        return Paths(weights, rolled.total, len(rolled.weights))

    def _pushed(self, paths: Paths, passed: set[Node | None]) -> Paths:
        """A path that ends at a push goes on through it, unless it has `passed` that way and so may loop."""
        pushes, others = Pushes[Path](), {}
        for path, weight in paths.weights.items():
            last = path[-1] if path else None
            if type(last) is State and is_push(last.node) and last.node not in passed:
                _, dice = next(events(self.program, last.node, frame := last.frame))
                if isinstance(dice, Handful):
                    pushes.add(path[:-1], last.node, frame, dice, weight)
                    continue
            others[path] = weight
        if sum(push.dice.apart() for push in pushes.values()) < _FEW_HANDS:
            return paths
        cost = paths.cost + sum(push.dice.most_hands() for push in pushes.values())
        if cost > limits.SOLVER_STEPS:
            return paths._replace(cost=cost)
        thrown = []
        for push in pushes.values():
            with located(push.node.step.place):
                rolled = self.distribution(push.dice)
            thrown.append((push, rolled.weights, rolled.total // push.weights.total()))
        scale = math.lcm(*(growth for _, _, growth in thrown))
        weights = defaultdict(int, {path: weight * scale for path, weight in others.items()})
        for push, results, growth in thrown:
            for hand, weight in results.items():
                onward = self._follow(push.node.next, {**push.frame, push.name: hand})
                weights[push.before + onward] += weight * (scale // growth)
        passed = passed | {push.node for push in pushes.values()}
        return self._pushed(Paths(weights, paths.total * scale, cost), passed)

    def _distinct_naturals_now(self, table: Table, dice: Dice | int, plus: int) -> list[tuple[Outcome, int]]:
        """Results that land alike, whatever the variables hold, are taken together under the first."""
        weights = self.distribution(dice).weights
        if table in self.program.reading_total or any(row.test for row in table.first_fits):
            return list(weights.items())
        alike: dict[Landing, tuple[Outcome, int]] = {}
        for natural, weight in weights.items():
            landing = land(table, natural, {PLUS: plus})[0]
            first, so_far = alike.get(landing, (natural, 0))
            alike[landing] = first, so_far + weight
        return list(alike.values())

    def _follow(self, node: Node | None, frame: Frame, rolled: str = "", rests: _Rests | None = None) -> Path:
        """Once the name just `rolled` is read no more, many results go on alike, as `rests` records."""
        path: list[Event] = []
        for at, value in events(self.program, node, frame):
            step = at.step
            if type(step) is Set:
                if rests is not None and at.next and rolled not in at.next.live:
                    key = at.next, *map(frame.get, at.next.live)
                    if (rest := rests.get(key)) is None:
                        rest = rests[key] = self._follow(at.next, frame)
                    return (*path, *rest)
            elif type(step) is Damage:
                try:
                    dice = value if isinstance(value, Tail) else rollable(value)
                    self.distribution(dice)
                except Fault as fault:
                    fault.locate(step.place)
                    raise
                path.append(Blow(dice))
            elif type(step) is Mark:
                path.append(step.name)
            elif type(step) is Cause:
                path.append(step.effect)
            elif type(step) is Roll:
                path.append(state_at(at, frame))
            elif type(step) is Do:
                path += [state_at(callee, value) for callee in at.calls]
            elif type(step) is RollOn:
                path += self._states([(self.program.system.table_of(step), value)])
            elif type(step) is UseRow:
                table = self.program.system.tables[step.table]
                path.append(Landed(table, (table.by_id[step.row],)))
                path += [state_at(callee, frame) for callee in at.calls]
        return tuple(path)

    def _states(self, calls: list[Call]) -> list[State]:
        entries = self.program.entries
        return [
            state_at(entry, frame) for part, frame in folded(self.program, calls) if (entry := entries[part])
        ]
