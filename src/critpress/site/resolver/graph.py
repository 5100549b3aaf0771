"""A program's steps are written as data for the page to walk."""

from __future__ import annotations

from critpress.content.edition import Edition
from critpress.rules import CRIT, Table
from critpress.rules.building import (
    TOTAL,
    Cause,
    Choose,
    Constant,
    Damage,
    Do,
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
    mark_label,
)
from critpress.site.resolver.expressions import ExpressionWriter, Json
from critpress.site.resolver.tables import TableWriter
from critpress.views.renderer import Renderer


class GraphWriter:
    def __init__(self, writer: ExpressionWriter, renderer: Renderer, edition: Edition) -> None:
        self.writer, self.system = writer, writer.system
        self.program = Program(self.system)
        self.spoken = self.program.spoken_names
        nodes, seen = [self.program.start], {self.program.start, None}
        for node in filter(None, nodes):
            nodes += [at for at in dict.fromkeys([node.next, *node.branches, *node.calls]) if at not in seen]
            seen.update(node.branches, node.calls, [node.next])
        steps = [node for node in nodes if node and not isinstance(node.step, Table)]
        self.steps: dict[Node | None, int] = {node: at for at, node in enumerate(steps)}
        first_steps: dict[object, int | None] = {
            row: self.steps.get(node) for row, node in self.program.rows.items()
        }
        self.tables = TableWriter(writer, renderer, edition, first_steps)
        # "I rolled a crit" skips to the crit mark, or else the crit table, if a roll comes first.
        self.goal = CRIT if CRIT in self.system.marks else self.system.crit_table
        rolls = [node for node in steps if isinstance(node.step, Roll | RollOn)]
        self.can_crit = any(self.goal in node.meets and not self._is_goal(node) for node in rolls)

    def write(self) -> dict[str, Json]:
        """An attack starts at the first step."""
        steps = [self._step(node) for node in self.steps if node]
        return {"steps": steps, **self.tables.write(), "canCrit": self.can_crit, "skip": self._skip()}

    def _skip(self) -> Json:
        """An attack can start at its one goal, if nothing from there on reads what came before."""
        goals = [node for node in self.steps if node and self._is_goal(node)]
        own = [self.program.start]
        for node in filter(None, own):
            own += [at for at in dict.fromkeys([node.next, *node.branches]) if at not in own]
        if not self.can_crit or self.system.turn or len(goals) != 1 or goals[0] not in own:
            return None
        if self.system.assigned.keys() & {*goals[0].live, *self.spoken}:
            return None
        before = (node for node in own if node and self.goal in node.meets and node is not goals[0])
        deals = any(isinstance(at.step, Damage) or any(call.deals for call in at.calls) for at in before)
        return {"start": self.steps[goals[0]], "passesDamage": deals}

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
                packed = {
                    "verb": "set",
                    "name": name,
                    "label": inline(label),
                    "value": expression(step.value),
                }
                # A turn works some values out afresh, which a new target must do too.
                defined = self.system.definitions.get(name)
                return packed | (
                    {"isDefinition": True} if defined and defined.expression is step.value else {}
                )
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
                packed = {"verb": "cause", "label": inline(who), "text": inline(what)}
                return packed | ({"drops": True} if step.effect.drops_target else {})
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
                return {"verb": "rollOn", "table": self.tables.table(table), "dice": dice, "plus": plus}
        assert isinstance(step, UseRow)
        table = self.system.tables[step.table]
        return {"verb": "useRow", "row": self.tables.row(table, table.by_id[step.row])}
