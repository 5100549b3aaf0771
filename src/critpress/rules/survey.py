"""A survey walks every way that the first attack can go, to find what a card can state as fact."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from critpress import limits
from critpress.problems import Fault, located
from critpress.rules.dice import tail
from critpress.rules.dice.allowance import Allowance, Throwable
from critpress.rules.dice.distribution import distribution, with_enough_reach, with_short_lists
from critpress.rules.dice.hands import Handful
from critpress.rules.dice.tail import Undecided
from critpress.rules.dice.terms import Dice
from critpress.rules.interpreter import Frame, events
from critpress.rules.language.functions import OPERATORS
from critpress.rules.language.values import Value
from critpress.rules.program import DICE, PLUS, Node, Program
from critpress.rules.pushes import Pushes, is_push
from critpress.rules.rolling import folded, land
from critpress.rules.solve.equations import TooLarge
from critpress.rules.solve.graph import throwable
from critpress.rules.steps import Damage, Do, Roll, RollOn, Say, Set, UseRow, flattened
from critpress.rules.tables import Landing, More, Row, Table


@dataclass(frozen=True, eq=False)
class Arrival:
    """An arrival is the moment that a table is reached. `dice` is None where a row is used with no roll."""

    program: Program
    table: Table
    frame: Frame
    dice: Dice | int | None
    plus: int

    def landings(self, extra: int = 0) -> dict[int, Landing]:
        """Each result of the bare dice lands here, with `extra` on top of the modifier."""
        if self.dice is None:
            return {}
        faces, plus = distribution(self.dice).listed, self.plus + extra
        return {natural: self.table.land(natural, natural + plus, self.frame) for natural in faces}

    @cached_property
    def direct(self) -> dict[int, Landing]:
        return self.landings()

    def damage(self, row: Row, extras: int = 0) -> Value:
        """The row itself deals this damage, as a number or as dice."""
        return self._dealt(row, Landing((row,), extras).parts)

    def more_damage(self, row: Row) -> Value:
        """Each further stretch of the row adds this damage."""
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
        """The row may go on to a rule or a table that can deal damage of its own."""
        steps = set(flattened(row.steps))
        return any(callee.deals for node in self.program.nodes if node.step in steps for callee in node.calls)


def surveyed(program: Program, frame: Frame, speak: bool = False) -> Survey:
    return with_enough_reach(lambda reach: with_short_lists(partial(Survey, program, frame, speak, reach)))


class Survey:
    """With `speak`, each sentence is filled in too, so that any fault in one is raised.

    A rule or table that runs itself counts only for the tables and variables that nothing else reaches.
    """

    def __init__(self, program: Program, frame: Frame, speak: bool, reach: int, cut: int | None) -> None:
        self.program, self.speak, self.reach, self.cut = program, speak, reach, cut
        self.assigned: dict[str, set[Value]] = defaultdict(set)
        self.arrivals: dict[Table, list[Arrival]] = defaultdict(list)
        self._spoken = tuple(program.spoken_names) if speak else ()
        self._seen: set[tuple[Node, tuple[Value, ...]]] = set()
        self._allowance = Allowance()
        self._waiting: list[tuple[Node | None, Frame, frozenset[Node]]] = [
            (program.start, frame, frozenset())
        ]
        self._pushes = Pushes[frozenset[Node]]()
        self._repeats: list[tuple[Node, Frame]] | None = []
        self._finish()
        if self._repeats and len(self.arrivals) < len(program.tables):
            assigned, arrivals, repeats = self.assigned, self.arrivals, self._repeats
            self.assigned, self.arrivals, self._repeats = defaultdict(set), defaultdict(list), None
            for node, seen in repeats:
                self._call(node, seen, frozenset())
            self._finish()
            self.assigned |= assigned
            self.arrivals |= arrivals

    def _finish(self) -> None:
        while self._waiting or self._pushes:
            if not self._waiting:
                push = self._pushes.pop(next(iter(self._pushes)))
                self._throw(push.node, push.name, push.dice, push.frame, push.before)
            node, frame, inside = self._waiting.pop()
            if node and (key := (node, tuple(map(frame.get, node.live + self._spoken)))) not in self._seen:
                self._seen.add(key)
                if len(self._seen) > limits.SOLVER_STEPS:
                    raise TooLarge
                self._walk(node, dict(frame), inside)

    def _throw(self, node: Node, name: str, dice: Throwable, frame: Frame, inside: frozenset[Node]) -> None:
        with located(node.step.place):
            rolled = self._allowance.distribution(dice, self.reach)
        rolled = rolled.cut_at(None if name in self.program.system.measured else self.cut)
        results = [tail.as_named(result) for result in rolled.weights]
        self.assigned[name].update(results)
        self._waiting += [(node.next, {**frame, name: result}, inside) for result in results]

    def _walk(self, node: Node, frame: Frame, inside: frozenset[Node]) -> None:
        for at, value in events(self.program, node, frame):
            step = at.step
            if isinstance(step, Set):
                self.assigned[step.name].add(value)
            elif isinstance(step, Say) and self.speak:
                with suppress(Undecided):  # a sentence may show the far end of an exploding die
                    step.text.fill(frame)
            elif isinstance(value, Handful) and is_push(at):
                self._pushes.add(inside, at, frame, value, 1, self._spoken)
            elif isinstance(step, Roll):
                with located(step.place):
                    self._throw(at, step.name, throwable(value), frame, inside)
            elif isinstance(step, Table):
                for natural in self._allowance.distribution(frame[DICE], self.reach).weights:
                    calls = folded(self.program, land(step, natural, frame)[1])
                    self._waiting += [(self.program.entries[part], seen, inside) for part, seen in calls]
            elif isinstance(step, Do | RollOn | UseRow) and self.program.start not in at.calls:
                self._call(at, dict(value or frame), inside)

    def _call(self, node: Node, frame: Frame, inside: frozenset[Node]) -> None:
        step, callees = node.step, node.calls
        entered = [self.program.tables[step.table]] if isinstance(step, UseRow) else callees
        if self._repeats is not None and not inside.isdisjoint(entered):
            self._repeats.append((node, frame))
            return
        if isinstance(step, RollOn | UseRow):
            table = self.program.system.table_of(step)
            dice, plus = (frame[DICE], frame[PLUS]) if isinstance(step, RollOn) else (None, 0)
            self.arrivals[table].append(Arrival(self.program, table, frame, dice, plus))
            # Rows that only deal damage have nothing more to show.
            if all(isinstance(own.step, Damage) and not own.next for own in entered[0].calls):
                return
        self._waiting += [(callee, frame, inside.union(entered)) for callee in callees]
