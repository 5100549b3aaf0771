"""This module finds which rolls keep their faces, and what the rules go on to ask of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from critpress.problems import Fault
from critpress.rules.dice.hands import Handful, handful_of
from critpress.rules.language.expression import Apply, Expression, Name, names_in, parts
from critpress.rules.language.functions import rollable
from critpress.rules.language.pools import count, faces_between, reroll
from critpress.rules.language.values import Value, Variables
from critpress.rules.program import Node
from critpress.rules.steps import Roll, Set, expressions_of
from critpress.rules.system import System
from critpress.rules.tables import TOTAL, Table


def _questions(expressions: Iterable[Expression]) -> list[tuple[str, Apply]]:
    """Each `count` or `reroll` of a name comes with that name."""
    found = (part for expression in expressions for part in parts(expression) if isinstance(part, Apply))
    asking = (part for part in found if part.function in (count, reroll))
    return [(part.arguments[0].name, part) for part in asking if isinstance(part.arguments[0], Name)]


def _outside_steps(system: System) -> list[Expression]:
    tables = system.with_columns
    tests = [row.test for table in tables for row in table.rows if row.test]
    said = [expression for wording in system.wordings for expression in wording.expressions]
    return [*(table.dice for table in tables), *tests, *said]


@lru_cache(maxsize=256)
def counted_names(system: System) -> frozenset[str]:
    in_steps = [expression for step in system.steps for expression in expressions_of(step)]
    return frozenset(name for name, _ in _questions(in_steps + _outside_steps(system)))


@lru_cache(maxsize=256)
def _asked_after(system: System, roll: Node, name: str) -> list[Apply] | None:
    """The list is None if every face can matter, as when the total is read."""
    found: list[Apply] = []
    waiting: list[tuple[Node | None, str]] = [(roll.next, name)]
    seen, outside = set(waiting), _outside_steps(system)
    for node, held in waiting:
        step = node.step if node else None
        own = [] if step is None or isinstance(step, Table) else expressions_of(step)
        onward = []
        for expression in (*own, *outside):
            asking = [part for asked, part in _questions([expression]) if asked == held]
            if sum(part == Name(held) for part in parts(expression)) > len(asking):
                return None
            if any(part.function is reroll for part in asking):
                if not (node and isinstance(step, Roll) and expression is step.dice):
                    return None
                onward.append((node.next, step.name))
            found += asking
        if node and not (isinstance(step, Roll | Set) and step.name == held):
            onward += [(other, held) for other in (node.next, *node.branches, *node.calls)]
        waiting += set(onward) - seen
        seen.update(onward)
    ends = names_in(*(end for part in found for end in part.arguments[1:]))
    return list(dict.fromkeys(found)) if ends.isdisjoint({*system.assigned, TOTAL}) else None


def to_throw(system: System, roll: Node, name: str, dice: Value, frame: Variables) -> Value:
    """The dice of a roll that is counted later become a handful. Any others stay as they are."""
    if not isinstance(dice, Handful):
        if name not in counted_names(system) or dice == 0:
            return dice
        dice = handful_of(rollable(dice))
    questions = _asked_after(system, roll, name)
    if questions is None:
        return dice
    # A name that the frame lacks is not read from here on.
    ends = [part.arguments[1:] for part in questions if names_in(*part.arguments[1:]) <= frame.keys()]
    try:
        asked = frozenset(faces_between(low.evaluate(frame), high.evaluate(frame)) for low, high in ends)
    except Fault:
        return dice  # the step that asks reports it, if that is ever reached
    return replace(dice, asked=asked)
