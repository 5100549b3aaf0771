"""A program's steps, tables and rows are written as data for the page to walk."""

from __future__ import annotations

from dataclasses import asdict, replace

from critpress.rules import CRIT, Row, System, Table
from critpress.rules.building import (
    TOTAL,
    Cause,
    Choose,
    Constant,
    Damage,
    Do,
    Landing,
    Mark,
    Name,
    Node,
    Program,
    Roll,
    RollOn,
    Say,
    Set,
    UseRow,
    When,
    dice_in_text,
    mark_label,
)
from critpress.site.resolver.expressions import ExpressionWriter, Json
from critpress.views.tables import row_anchor


class GraphWriter:
    def __init__(self, writer: ExpressionWriter, in_play: System) -> None:
        self.writer, self.system, self.in_play = writer, writer.system, in_play
        self.program = Program(self.system)
        self.spoken = self.program.spoken_names
        nodes, seen = [self.program.start], {self.program.start, None}
        for node in filter(None, nodes):
            nodes += [at for at in dict.fromkeys([node.next, *node.branches, *node.calls]) if at not in seen]
            seen.update(node.branches, node.calls, [node.next])
        steps = [node for node in nodes if node and not isinstance(node.step, Table)]
        self.steps: dict[Node | None, int] = {node: at for at, node in enumerate(steps)}
        self.tables: dict[Table, int] = {}
        self.rows: dict[tuple[Table, Row], int] = {}
        # "I rolled a crit" skips to the crit mark, or else the crit table, if a roll comes first.
        self.goal = CRIT if CRIT in self.system.marks else self.system.crit_table
        rolls = [node for node in steps if isinstance(node.step, Roll | RollOn)]
        self.can_crit = any(self.goal in node.meets and not self._is_goal(node) for node in rolls)

    def write(self) -> dict[str, Json]:
        """An attack starts at the first step. Each list is written after all that can add to it."""
        return {
            "steps": [self._step(node) for node in self.steps if node],
            "tables": [self._table(table) for table in self.tables],
            "rows": [self._row(table, row) for table, row in self.rows],
            "definitions": list(self.writer.definitions.items()),
            "total": TOTAL,
            "canCrit": self.can_crit,
        }

    def _is_goal(self, node: Node) -> bool:
        if isinstance(node.step, RollOn):
            return self.system.printed(self.system.table_of(node.step)) is self.goal
        return isinstance(node.step, Mark) and node.step.name == self.goal

    def _step(self, node: Node) -> Json:
        packed = self._verb(node) | {"next": self.steps.get(node.next)}
        if self.can_crit and self.goal in node.meets:
            # What is still read once the goal is reached, so a roll that changes it must be asked for.
            after = node.next if isinstance(node.step, Do) else node
            read = {*after.live, *self.spoken} if after else set()
            keeps = [name for name in (*self.system.assigned, TOTAL) if name in read]
            packed |= {"leads": True, "goal": self._is_goal(node), "keeps": keeps}
        return packed

    def _verb(self, node: Node) -> dict[str, Json]:
        expression, inline = self.writer.expression, self.writer.inline
        match step := node.step:
            case Roll(name=name, label=label):
                return {"verb": "roll", "name": name, "label": inline(label), "dice": expression(step.dice)}
            case Set(name=name, label=label):
                return {"verb": "set", "name": name, "label": inline(label), "value": expression(step.value)}
            case When():
                branches = zip(step.branches, map(self.steps.get, node.branches), strict=True)
                return {"verb": "when", "branches": [[expression(at.test), entry] for at, entry in branches]}
            case Damage():
                return {"verb": "damage", "dice": expression(step.amount)}
            case Say():
                return {"verb": "say", "text": self.writer.sentence([step.text], lambda at: at[0].fill({}))}
            case Mark():
                return {"verb": "mark", "label": inline(mark_label(step.name))}
            case Cause():
                who, what = step.effect.words(self.system.in_sentence)
                return {"verb": "effect", "label": inline(who), "text": inline(what)}
            case Choose(name=name):
                asked = self.system.inputs[name]
                options = [[self.writer.value(key), inline(text or key)] for key, text in asked.words.items()]
                packed = {"name": name, "label": inline(asked.label), "value": expression(Name(name))}
                return {"verb": "choose", "options": options, **packed}
            case Do():
                rule = self.steps.get(self.program.rules[step.rule])
                return {"verb": "do", "rule": rule} | ({"isNextAttack": True} if step.is_next_attack else {})
            case RollOn():
                table = self.system.table_of(step)
                dice, plus = expression(step.dice or table.dice), expression(step.plus or Constant(0))
                index = self.tables.setdefault(table, len(self.tables))
                return {"verb": "rollOn", "table": index, "dice": dice, "plus": plus}
        assert isinstance(step, UseRow)
        table = self.system.tables[step.table]
        return {"verb": "useRow", "row": self.rows.setdefault((table, table.by_id[step.row]), len(self.rows))}

    def _table(self, table: Table) -> Json:
        """The first of `firstFits` that holds wins. Failing that, the total falls between two edges."""
        fits = [
            {"landing": self._landing(table, (row,), None), "natural": row.band and asdict(row.band)}
            | {"test": row.test and self.writer.expression(row.test)}
            for row in table.first_fits
        ]
        totals = [table.edges[0] - 1, *table.edges] if table.edges else [0]
        found = [table.rows_at(total) or table.otherwise for total in totals]
        landings = [self._landing(table, rows, table.endless_row) for rows in found]
        title = self.writer.inline(table.title)
        packed = {"title": title, "firstFits": fits, "edges": table.edges, "landings": landings}
        return packed | ({"isDeck": True} if table.is_deck else {})

    def _landing(self, table: Table, rows: tuple[Row, ...], top: Row | None) -> Json:
        packed: Json = {"rows": [self.rows.setdefault((table, row), len(self.rows)) for row in rows]}
        if top and top in rows and top.more and top.band:
            more = {"after": self.rows[table, top], "from": top.band.lo, "every": top.more.size}
            packed["more"] = more | {"steps": self.steps.get(self.program.rows[top.more])}
        return packed | {"again": Landing(rows).again}

    def _row(self, table: Table, row: Row) -> Json:
        # The page shows the tables in play, so a row that a variant has moved is not highlighted.
        whole = self.system.printed(table)
        shown = self.in_play.tables.get(whole.id)
        twin = shown.by_id.get(row.id) if shown else None
        is_shown = twin and twin.label == whole.by_id[row.id].label
        return {
            "id": row.id,
            "anchor": row_anchor(self.system, whole, row) if is_shown else "",
            "label": self.writer.inline(row.label),
            "text": self.writer.sentence(row.cells, lambda cells: replace(row, cells=cells).words({})),
            "steps": self.steps.get(self.program.rows[row]),
            "dice": [[text, self.writer.value(dice)] for text, dice in dice_in_text(self.system, table, row)],
            "isResult": row.again is None,
        }
