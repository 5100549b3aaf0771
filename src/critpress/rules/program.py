"""A program links a system's steps into a graph, with what each point still needs to know."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from critpress import limits
from critpress.rules.language.expression import Constant, names_in
from critpress.rules.steps import (
    Cause,
    Choose,
    Damage,
    Do,
    Mark,
    Roll,
    RollOn,
    Set,
    Step,
    UseRow,
    When,
    expressions_of,
)
from critpress.rules.system import System
from critpress.rules.tables import TOTAL, More, Row, Table
from critpress.rules.turns import turn_steps

# Variables that the engine keeps for itself. No author's name can collide with them.
PINS, DICE, PLUS = "@pins", "@dice", "@plus"


@dataclass(eq=False, slots=True)
class Node:
    """A node is a step, or a table being rolled. `None` stands for the end of a rule or row."""

    step: Step | Table
    next: Node | None = None
    branches: list[Node | None] = field(default_factory=list)  # where each branch of a `when` starts
    calls: list[Node] = field(default_factory=list)
    live: tuple[str, ...] = (PINS,)  # the variables that can change the odds from here on
    deals: bool = False  # whether damage can follow
    # The marks, tables rolled on and rows used with no roll that can follow before another attack begins.
    meets: frozenset[str | Table | Row] = frozenset()


class Program:
    """In a program `for_drops`, an effect that downs the target is a blow that no health can stand."""

    def __init__(self, system: System, for_drops: bool = False) -> None:
        self.system, self._for_drops = system, for_drops
        self.nodes: list[Node] = []
        rules = {**system.rules, system.start: turn_steps(system)}
        self.rules = {name: self._link(steps, None) for name, steps in rules.items()}
        self.tables = {table.id: self._add(Node(table)) for table in system.with_columns}
        rows = [row for table in system.with_columns for row in table.rows]
        self.rows: dict[Row | More, Node | None] = {row: self._link(row.steps, None) for row in rows}
        self.rows |= {row.more: self._link(row.more.steps, None) for row in rows if row.more}
        self.entries: dict[Row | More | Table, Node | None] = dict(self.rows.items())
        self.entries |= {table: self.tables[table.id] for table in system.with_columns}
        self.start = self.rules[system.start]
        for node in self.nodes:
            node.calls = [callee for callee in self._callees(node.step) if callee]
        self._propagate()
        self.reading_total = set(filter(self._reads_total, system.with_columns))
        self.wandering = [self.tables[table.id] for table in system.with_columns if table.wanders]

    @property
    def read_inputs(self) -> list[str]:
        """These inputs can change the odds, directly or through another input's default."""
        read = self.system.sources(self.start.live if self.start else ())
        return [name for name in self.system.inputs if name in read]

    @property
    def spoken_names(self) -> frozenset[str]:
        """Sentences and rows read these variables."""
        return frozenset().union(*(wording.names for wording in self.system.wordings))

    def _reads_total(self, table: Table) -> bool:
        """Two totals past the last edge may differ in more than their count of `more`."""
        read = names_in(*(row.test for row in table.rows))
        if TOTAL in read.union(*(entry.live for entry in self.tables[table.id].calls)):
            return True
        # `more` is owed only if the rerolls are sure to end on the top row.
        top = table.endless_row
        return bool(top and (top.again is not None or any(row.again is None for row in table.first_fits)))

    def _add(self, node: Node) -> Node:
        self.nodes.append(node)
        return node

    def _link(self, steps: Sequence[Step], after: Node | None) -> Node | None:
        for step in reversed(steps):
            is_fatal = self._for_drops and isinstance(step, Cause) and step.effect.drops_target
            node = Node(Damage(step.place, Constant(limits.HIT_POINTS)) if is_fatal else step, after)
            if isinstance(step, When):
                node.branches = [self._link(branch.steps, after) for branch in step.branches]
            after = self._add(node)
        return after

    def _callees(self, step: Step | Table) -> Iterable[Node | None]:
        match step:
            case Do():
                return [self.rules[step.rule]]
            case RollOn():
                return [self.tables[self.system.table_of(step).id]]
            case UseRow():
                return [self.rows[self.system.tables[step.table].by_id[step.row]]]
            case Table():
                return [self.rows[part] for row in step.rows for part in (row, row.more) if part]
        return []

    def _reads(self, step: Step | Table) -> frozenset[str]:
        match step:
            case RollOn():
                return names_in(step.plus, step.dice or self.system.table_of(step).dice)
            case Table():
                return names_in(*(row.test for row in step.first_fits)) - {TOTAL} | {DICE, PLUS}
            case Choose():
                return frozenset([step.name])
        return names_in(*expressions_of(step))

    def _meets(self, step: Step | Table) -> frozenset[str | Table | Row]:
        match step:
            case Mark():
                return frozenset([step.name])
            case Table():
                return frozenset([step, self.system.printed(step)])
            case UseRow():
                return frozenset([self.system.tables[step.table].by_id[step.row]])
        return frozenset()

    def _propagate(self) -> None:
        """`live`, `deals` and `meets` are carried backwards until nothing changes."""
        reads = {node: self._reads(node.step) for node in self.nodes}
        onwards = {
            node: [other for other in (node.next, *node.branches, *node.calls) if other]
            for node in self.nodes
        }
        before: dict[Node, list[Node]] = {node: [] for node in self.nodes}
        for node, onward in onwards.items():
            for other in onward:
                before[other].append(node)
        waiting = OrderedDict.fromkeys(self.nodes)
        while waiting:
            node, _ = waiting.popitem(last=False)
            step, onward = node.step, onwards[node]
            live = {name for other in onward for name in other.live} - {DICE, PLUS}
            live.discard(
                step.name if isinstance(step, Roll | Set) else TOTAL if isinstance(step, Table) else ""
            )
            facts = (
                tuple(sorted(live | reads[node] | {PINS})),
                isinstance(step, Damage) or any(other.deals for other in onward),
                self._meets(step).union(*(other.meets for other in onward if other is not self.start)),
            )
            if facts != (node.live, node.deals, node.meets):
                node.live, node.deals, node.meets = facts
                waiting.update(dict.fromkeys(before[node]))
