"""A program's steps, tables and rows as data for the page to walk."""

from __future__ import annotations

from collections.abc import Callable

from critpress.publish.resolver.cells import Cell
from critpress.publish.resolver.packing import Json, Packer, band
from critpress.publish.resolver.results import results_of
from critpress.publish.resolver.sentences import row_words, said
from critpress.publish.resolver.tabulator import Tabulator
from critpress.rules.dice.terms import Dice
from critpress.rules.language.expression import Expression, Name
from critpress.rules.language.functions import Function, rollable, truth
from critpress.rules.program import Node
from critpress.rules.steps import CRIT, Choose, Damage, Do, Mark, Roll, RollOn, Say, Set, UseRow, When
from critpress.rules.system import as_label
from critpress.rules.tables import TOTAL, Row, Table


class GraphWriter:
    def __init__(self, tabulator: Tabulator, packer: Packer, anchor: Callable[[Table, Row], str]) -> None:
        self.tabulator, self.packer, self.anchor = tabulator, packer, anchor
        self.program, self.system = tabulator.program, tabulator.system
        nodes = [point for point in tabulator.origins if isinstance(point, Node)]
        steps = [node for node in nodes if not isinstance(node.step, Table)]
        self.steps: dict[Node | None, int] = {node: at for at, node in enumerate(steps)}
        tables = [node.step for node in nodes if isinstance(node.step, Table)]
        self.tables = {table: at for at, table in enumerate(tables)}
        rows = [point for point in tabulator.origins if isinstance(point, Row)]
        self.rows = {row: at for at, row in enumerate(rows)}
        self.spoken = self.program.spoken_names
        self.goal = self._goal(steps)

    def write(self) -> dict[str, Json]:
        """An attack starts at the first step."""
        owners = {row: table for table in self.system.tables.values() for row in table.rows}
        return {
            "steps": [self._step(node) for node in self.steps if node],
            "tables": [self._table(table) for table in self.tables],
            "rows": [self._row(owners[row], row) for row in self.rows],
            "total": TOTAL,
            "canCrit": self.goal is not None,
            "dealsDamage": self.system.deals_damage,
        }

    def _goal(self, steps: list[Node]) -> str | Table | None:
        """What "I rolled a crit" skips to: the crit mark, or else the crit table, if a roll comes first."""
        goal = CRIT if CRIT in self.system.marks else self.system.crit_table
        leading = [node.step for node in steps if goal in node.meets]
        has_roll = any(
            isinstance(step, Roll) or (isinstance(step, RollOn) and self.system.tables[step.table] != goal)
            for step in leading
        )
        return goal if has_roll else None

    def _step(self, node: Node) -> Json:
        packed = self._verb(node)
        if node.next:
            packed["next"] = self.steps[node.next]
        if self.goal in node.meets:
            step = node.step
            packed["leads"] = True
            if (isinstance(step, Mark) and step.name == self.goal) or (
                isinstance(step, RollOn) and self.system.tables[step.table] is self.goal
            ):
                packed["goal"] = True
            # What is still read once the goal is reached, so a roll that changes it must be asked for.
            after = node.next if isinstance(step, Do) else node
            read = {*after.live, *self.spoken} if after else set()
            packed["keeps"] = [name for name in (*self.system.assigned, TOTAL) if name in read]
        return packed

    def _verb(self, node: Node) -> dict[str, Json]:
        tabulator, packer = self.tabulator, self.packer
        match step := node.step:
            case Roll():
                dice = self._dice(node, tabulator.checked(rollable, step.dice, node))
                return {"verb": "roll", "name": step.name, "label": packer.inline(step.label), **dice}
            case Set():
                value = packer.cell(tabulator.cell(step.value, node))
                return {"verb": "set", "name": step.name, "label": packer.inline(step.label), "value": value}
            case When():
                tests = [self._checked(truth, branch.test, node) for branch in step.branches]
                entries = map(self.steps.get, node.branches)
                return {"verb": "when", "branches": list(zip(tests, entries, strict=True))}
            case Damage():
                return {"verb": "damage", "dice": self._checked(rollable, step.amount, node)}
            case Say():
                return {"verb": "say", "text": packer.sentence(said(tabulator, step.text, node))}
            case Mark():
                return {"verb": "mark", "label": packer.inline(as_label(step.name))}
            case Choose():
                return self._choose(node, step)
            case Do():
                return {"verb": "do", "rule": self.steps.get(self.program.rules[step.rule])}
            case RollOn():
                rolled, plus = tabulator.table_roll(node, step)
                table = self.tables[self.system.tables[step.table]]
                return {"verb": "rollOn", "table": table, "plus": packer.cell(plus)} | self._dice(
                    node, rolled
                )
        assert isinstance(step, UseRow)
        return {"verb": "useRow", "row": self.rows[self.system.tables[step.table].by_id[step.row]]}

    def _checked(self, check: Function, expression: Expression, node: Node) -> int:
        return self.packer.cell(self.tabulator.checked(check, expression, node))

    def _dice(self, node: Node, dice: Cell) -> dict[str, Json]:
        packed = {"dice": self.packer.cell(dice)}
        if self.goal in node.meets:
            packed["results"] = self.packer.cell(self.tabulator.cells.table(_listed_results, dice))
        return packed

    def _choose(self, node: Node, step: Choose) -> dict[str, Json]:
        tabulator, packer, asked = self.tabulator, self.packer, self.system.inputs[step.name]
        options = [
            [packer.key(tabulator.cells.keys.of(option)), packer.inline(words or option)]
            for option, words in asked.words.items()
        ]
        return {
            "verb": "choose",
            "name": step.name,
            "label": packer.inline(asked.label),
            "options": options,
            "value": packer.cell(tabulator.cell(Name(step.name), node)),
        }

    def _table(self, table: Table) -> Json:
        node = self.program.tables[table.id]
        totals = [table.edges[0] - 1, *table.edges] if table.edges else [0]
        return {
            "title": self.packer.inline(table.title),
            "firstFits": [
                {"row": self.rows[row]}
                | (
                    {"test": self._checked(truth, row.test, node)}
                    if row.test
                    else {"natural": band(row.band)}
                )
                for row in table.first_fits
            ],
            "edges": table.edges,
            "landings": [
                [self.rows[row] for row in table.rows_at(total) or table.otherwise] for total in totals
            ],
        }

    def _row(self, table: Table, row: Row) -> Json:
        packed = {
            "id": row.id,
            "anchor": self.anchor(table, row),
            "label": self.packer.inline(row.label),
            "text": self.packer.sentence(row_words(self.tabulator, row)),
            "steps": self.steps.get(self.program.rows[row]),
            "again": row.again,
        }
        if row.more and row.band and row is table.endless_row:
            steps = self.steps.get(self.program.rows[row.more])
            packed["more"] = {"from": row.band.lo, "every": row.more.size, "steps": steps}
        return {name: value for name, value in packed.items() if value is not None}


def _listed_results(dice: Dice | int) -> tuple[int, ...]:
    return tuple(results_of(dice))
