"""The rules as a finite graph: each state, and the weighted paths that lead on from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from critpress.problems import Fault
from critpress.rules.dice import arithmetic, tail
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import Distribution
from critpress.rules.dice.tail import Outcome, Tail
from critpress.rules.dice.terms import Dice, span
from critpress.rules.interpreter import Frame, events
from critpress.rules.language.expression import names_in
from critpress.rules.language.functions import rollable
from critpress.rules.language.values import Value, Variables
from critpress.rules.program import DICE, PLUS, Node, Program
from critpress.rules.steps import Damage, Do, Mark, Roll, RollOn, UseRow
from critpress.rules.tables import TOTAL, Landing, Row, Table


class State(NamedTuple):
    """A point in the rules, with only the values that still matter there."""

    node: Node
    values: tuple[Value, ...]


class Blow(NamedTuple):
    dice: Dice | Outcome


class Landed(NamedTuple):
    table: Table
    rows: tuple[Row, ...]


Event = State | Blow | Landed | str  # a string is a mark
Path = tuple[Event, ...]


class Paths(NamedTuple):
    weights: dict[Path, int]
    total: int
    cost: int


def state_at(node: Node, variables: Variables) -> State:
    return State(node, tuple(map(variables.get, node.live)))


def checked(value: Value) -> Dice | Outcome:
    return value if isinstance(value, Tail) else rollable(value)


class Graph:
    """Exploding dice are listed up to `reach`. States are expanded on demand, once."""

    def __init__(self, program: Program, reach: int, allowance: Allowance) -> None:
        self.program, self.reach, self._allowance = program, reach, allowance
        self._paths: dict[State, Paths] = {}
        self._distinct_naturals = cache(self._distinct_naturals_now)
        self._reading_total = {table for table in program.system.tables.values() if self._reads_total(table)}

    def _reads_total(self, table: Table) -> bool:
        """Whether two totals past the last edge can differ in more than their count of `more`."""
        entries = [self.program.rows[part] for row in table.rows for part in (row, row.more) if part]
        if TOTAL in names_in(*(row.test for row in table.rows)):
            return True
        if any(entry and TOTAL in entry.live for entry in entries):
            return True
        # `more` is owed only if the rerolls are sure to end on the top row.
        top = table.endless_row
        return bool(top and (top.again is not None or any(row.again is None for row in table.first_fits)))

    def distribution(self, dice: Dice | Outcome) -> Distribution:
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
        node = state.node
        frame = {
            name: value for name, value in zip(node.live, state.values, strict=True) if value is not None
        }
        weights: dict[Path, int] = defaultdict(int)
        if isinstance(node.step, Table):
            rolled = self.distribution(frame[DICE])
            for natural, weight in self._distinct_naturals(node.step, frame[DICE], frame[PLUS]):
                weights[tuple(self._land(node, node.step, natural, frame))] += weight
        elif isinstance(node.step, Roll):
            _, dice = next(events(self.program, node, frame))
            rolled = self.distribution(checked(dice))
            for result, weight in rolled.weights.items():
                weights[self._follow(node.next, {**frame, node.step.name: tail.name(result)})] += weight
        else:
            return Paths({self._follow(node, frame): 1}, 1, 1)
        return Paths(weights, rolled.total, len(rolled.weights))

    def _distinct_naturals_now(self, table: Table, dice: Dice | int, plus: int) -> list[tuple[Outcome, int]]:
        """Results that land alike, whatever the variables hold, are taken together under the first."""
        weights = self.distribution(dice).weights
        if table in self._reading_total or any(row.test for row in table.first_fits):
            return list(weights.items())
        alike: dict[Landing, tuple[Outcome, int]] = {}
        for natural, weight in weights.items():
            landing = table.land(natural, arithmetic.apply("+", natural, plus), {})
            first, so_far = alike.get(landing, (natural, 0))
            alike[landing] = first, so_far + weight
        return list(alike.values())

    def _follow(self, node: Node | None, frame: Frame) -> Path:
        path: list[Event] = []
        for at, value in events(self.program, node, frame):
            step = at.step
            if type(step) is Damage:
                try:
                    self.distribution(checked(value))
                except Fault as fault:
                    fault.locate(step.place)
                    raise
                path.append(Blow(value))
            elif type(step) is Mark:
                path.append(step.name)
            elif type(step) is Roll:
                path.append(state_at(at, frame))
            elif type(step) is Do:
                path += [state_at(callee, value) for callee in at.calls]
            elif type(step) is RollOn:
                path += self._table_at(at.calls[0], self.program.system.tables[step.table], value)
            elif type(step) is UseRow:
                table = self.program.system.tables[step.table]
                path.append(Landed(table, (table.by_id[step.row],)))
                path += [state_at(callee, frame) for callee in at.calls]
        return tuple(path)

    def _land(self, node: Node, table: Table, natural: Outcome, frame: Frame) -> Iterator[Event]:
        total = tail.name(arithmetic.apply("+", natural, frame[PLUS]))
        landing = table.land(natural, total, frame)
        again = landing.again
        if again is None:
            yield Landed(table, landing.rows)
        yield from self._row_states(landing, frame, total)
        if again is not None:
            yield from self._table_at(node, table, {**frame, PLUS: frame[PLUS] + again})

    def _row_states(self, landing: Landing, frame: Frame, total: Outcome) -> Iterator[State]:
        for row in landing.rows:
            if entry := self.program.rows[row]:
                yield state_at(entry, {**frame, TOTAL: total})
            if row.more and (entry := self.program.rows[row.more]):
                yield from [state_at(entry, {**frame, TOTAL: total})] * landing.extras

    def _table_at(self, node: Node, table: Table, frame: Frame) -> Iterator[State]:
        """The state for a roll on the table, with a modifier that cannot grow for ever.

        Once every face lands past the last edge, and rerolls only push further, a larger modifier
        changes nothing but how often the top row's `more` applies. That is taken out here.
        """
        agains = [row.again for row in table.rows if row.again]
        if agains and table.edges and table not in self._reading_total:
            (low, high), plus = span(frame[DICE]), frame[PLUS]
            if min(agains) > 0 and plus + low > table.edges[-1]:
                more = table.endless_row.more if table.endless_row else None
                past = int(plus + low - table.edges[-1])
                extras = more.times(past) if more else past
                frame = {**frame, PLUS: plus - extras * (more.size if more else 1)}
                if more and (entry := self.program.rows[more]):
                    yield from [state_at(entry, frame)] * extras
            elif max(agains) < 0 and plus + high < table.edges[0]:
                frame = {**frame, PLUS: int(table.edges[0] - 1 - high)}
        yield state_at(node, frame)
