"""Walks every way that the first attack can go, to find what a card can state as fact."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from critpress import limits
from critpress.problems import Fault, located
from critpress.rules.dice import arithmetic, tail
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import distribution
from critpress.rules.dice.terms import Dice
from critpress.rules.interpreter import Frame, events
from critpress.rules.language.functions import OPERATORS
from critpress.rules.language.values import Value
from critpress.rules.program import DICE, PLUS, Node, Program
from critpress.rules.solve.equations import TooLarge
from critpress.rules.solve.graph import checked
from critpress.rules.steps import Damage, Do, Roll, RollOn, Say, Set, UseRow, flattened
from critpress.rules.tables import TOTAL, Landing, More, Row, Table


@dataclass(frozen=True, eq=False)
class Arrival:
    """The moment that a table is reached. `dice` is None where a row is used with no roll."""

    program: Program
    table: Table
    frame: Frame
    dice: Dice | int | None
    plus: int

    def landings(self, extra: int = 0) -> dict[int, Landing]:
        """Where each result of the bare dice lands, with `extra` on top of the modifier."""
        if self.dice is None:
            return {}
        faces, plus = distribution(self.dice).listed, self.plus + extra
        return {natural: self.table.land(natural, natural + plus, self.frame) for natural in faces}

    @cached_property
    def direct(self) -> dict[int, Landing]:
        return self.landings()

    def damage(self, row: Row, extras: int = 0) -> Value:
        """The damage that the row itself deals, as a number or as dice."""
        return self._dealt(row, Landing((row,), extras).parts)

    def more_damage(self, row: Row) -> Value:
        """What each further stretch of the row adds."""
        return self._dealt(row, [row.more] if row.more else [])

    def _dealt(self, row: Row, parts: list[Row | More]) -> Value:
        total: Value = 0
        for part in parts:
            for node, value in events(self.program, self.program.rows[part], dict(self.frame)):
                if isinstance(node.step, Damage):
                    total = OPERATORS["+"](*((value, total) if isinstance(total, int) else (total, value)))
                elif isinstance(node.step, Roll) and node.deals:
                    raise Fault(f"row {row.id} rolls for its damage, so that is not one figure; use words")
        return max(total, 0) if isinstance(total, int) else total

    def leads_to_more(self, row: Row) -> bool:
        """Whether the row goes on to a rule or a table that can deal damage of its own."""
        steps = set(flattened(row.steps))
        return any(callee.deals for node in self.program.nodes if node.step in steps for callee in node.calls)


class Survey:
    """With `speak`, each sentence is filled in too, so that any fault in one is raised."""

    def __init__(self, program: Program, frame: Frame, speak: bool = False) -> None:
        self.program, self.speak = program, speak
        self.assigned: dict[str, set[Value]] = defaultdict(set)
        self.arrivals: dict[Table, list[Arrival]] = defaultdict(list)
        self._seen: set[tuple[Node, frozenset[tuple[str, Value]]]] = set()
        self._allowance = Allowance()
        self._waiting = [(program.start, frame, frozenset([program.start]))]
        while self._waiting:
            self._walk(*self._waiting.pop())

    def _walk(self, node: Node | None, frame: Frame, inside: frozenset[Node | None]) -> None:
        if node is None or (key := (node, frozenset(frame.items()))) in self._seen:
            return
        self._seen.add(key)
        if len(self._seen) > limits.SOLVER_STEPS:
            raise TooLarge
        frame = dict(frame)
        for at, value in events(self.program, node, frame):
            step = at.step
            if isinstance(step, Set):
                self.assigned[step.name].add(value)
            elif isinstance(step, Say) and self.speak:
                step.text.fill(frame)
            elif isinstance(step, Roll):
                with located(step.place):
                    rolled = self._allowance.distribution(checked(value))
                    results = [tail.name(result) for result in rolled.weights]
                self.assigned[step.name].update(results)
                self._waiting += [(at.next, {**frame, step.name: result}, inside) for result in results]
            elif isinstance(step, Do) and inside.isdisjoint(at.calls):
                self._waiting += [(callee, dict(value), inside | {callee}) for callee in at.calls]
            elif isinstance(step, RollOn | UseRow) and self.program.tables[step.table] not in inside:
                self._arrive(at, step, value or dict(frame), inside | {self.program.tables[step.table]})

    def _arrive(
        self, node: Node, step: RollOn | UseRow, frame: Frame, inside: frozenset[Node | None]
    ) -> None:
        table = self.program.system.tables[step.table]
        if isinstance(step, UseRow):
            self.arrivals[table].append(Arrival(self.program, table, frame, None, 0))
            self._waiting += [(callee, frame, inside) for callee in node.calls]
            return
        arrival = Arrival(self.program, table, frame, frame[DICE], frame[PLUS])
        self.arrivals[table].append(arrival)
        # Only rows that set a variable or lead to another table have anything to show.
        if any(row.steps and not all(isinstance(own, Damage) for own in row.steps) for row in table.rows):
            for natural, landing in arrival.direct.items():
                total = arithmetic.apply("+", natural, arrival.plus)
                self._waiting += [
                    (self.program.rows[row], {**frame, TOTAL: total}, inside) for row in landing.rows
                ]
