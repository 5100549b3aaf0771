"""A system holds all that the engine needs to run it, with any variants already applied."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from critpress.problems import Fault, Place, located, place_of, unknown
from critpress.rules.dice.terms import Dice, span
from critpress.rules.effects import Effect
from critpress.rules.inputs import Input, read_number
from critpress.rules.language.expression import Constant, Expression, names_in, parts
from critpress.rules.language.lookups import Lookup
from critpress.rules.language.values import Value
from critpress.rules.language.wording import Wording
from critpress.rules.references import Checklist
from critpress.rules.roles import USUAL, Roles
from critpress.rules.steps import (
    CRIT,
    HIT,
    Cause,
    Damage,
    Mark,
    Roll,
    RollOn,
    Say,
    Set,
    Step,
    UseRow,
    expressions_of,
    flattened,
)
from critpress.rules.tables import Table
from critpress.words import say


@dataclass(frozen=True, eq=False)
class Definition:
    """A name has this value before any step runs, as an input's default, a value or a checklist."""

    expression: Expression
    place: Place


@dataclass(frozen=True, eq=False)
class Turn:
    """With a turn, every figure of damage is for all of its attacks."""

    place: Place
    attacks: Expression
    once: tuple[str, ...]  # the inputs that are spent by the first attack to hit


@dataclass(frozen=True, eq=False)
class System:
    id: str
    title: str
    place: Place
    start: str  # the rule that one attack begins with
    rules: Mapping[str, tuple[Step, ...]]
    tables: Mapping[str, Table]  # the first is the crit table
    inputs: Mapping[str, Input] = field(default_factory=dict)
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    lookups: Mapping[str, Lookup] = field(default_factory=dict)
    checklists: Mapping[str, Checklist] = field(default_factory=dict)
    roles: Roles = USUAL
    variants: tuple[str, ...] = ()
    with_variants: Callable[[Iterable[str]], System] | None = None
    inputs_whole: bool = False  # every input was read without fault, whatever is wrong elsewhere
    turn: Turn | None = None

    @property
    def crit_table(self) -> Table | None:
        if self.id in self.tables and self.tables[self.id].is_plain:
            return self.tables[self.id]  # and never one that it leads to
        return next((table for table in self.tables.values() if table.kind != "reference"), None)

    def table_of(self, step: RollOn | UseRow) -> Table:
        """A step that names a column rolls on that column alone."""
        table = self.tables[step.table]
        return table.column(step.column) if isinstance(step, RollOn) and step.column else table

    def printed(self, table: Table) -> Table:
        """A column is printed as part of its whole table, whose rows have the same ids."""
        return self.tables.get(table.column_of, table)

    @cached_property
    def with_columns(self) -> list[Table]:
        """The list holds every table, and then each column that a step rolls on."""
        found = list(self.tables.values())
        for steps in chain(self.rules.values(), map(_steps_of, found)):
            rolled = (self.table_of(step) for step in flattened(steps) if isinstance(step, RollOn))
            found += [table for table in dict.fromkeys(rolled) if table not in found]
        return found

    @cached_property
    def steps(self) -> list[Step]:
        """The list holds every step in every rule and row."""
        lists = [*self.rules.values(), *map(_steps_of, self.with_columns)]
        return list(dict.fromkeys(step for steps in lists for step in flattened(steps)))

    @cached_property
    def marks(self) -> list[str]:
        names = dict.fromkeys(step.name for step in self.steps if isinstance(step, Mark))
        return sorted(names, key=lambda name: name != HIT)

    @cached_property
    def lasting(self) -> list[Effect | str]:
        """Apart from damage, a fight follows these: each effect, and each mark of the author's own."""
        effects = dict.fromkeys(step.effect for step in self.steps if isinstance(step, Cause))
        return [*effects, *(str(mark) for mark in self.marks if mark not in (HIT, CRIT))]

    @cached_property
    def assigned(self) -> dict[str, Roll | Set]:
        """Each variable that a step sets maps to the first such step."""
        return {step.name: step for step in reversed(self.steps) if isinstance(step, Roll | Set)}

    @cached_property
    def measured(self) -> set[str]:
        """The size of these names bears on an amount of damage. Any other is at most compared."""
        return self.influences(names_in(*(step.amount for step in self.steps if isinstance(step, Damage))))

    @cached_property
    def deals_damage(self) -> bool:
        return any(isinstance(step, Damage) for step in self.steps)

    @cached_property
    def words_read(self) -> frozenset[str]:
        """These tags and options are named by some value, step, table or sentence."""
        found = (part for expression in self._expressions() for part in parts(expression))
        named = [part.value for part in found if isinstance(part, Constant) and isinstance(part.value, str)]
        lines = (line for checklist in self.checklists.values() for line in checklist.lines)
        return frozenset(named).union(*(line.weapon for line in lines))

    @cached_property
    def wordings(self) -> list[Wording]:
        cells = [cell for table in self.with_columns for row in table.rows for cell in row.cells]
        return [step.text for step in self.steps if isinstance(step, Say)] + cells

    def _expressions(self) -> Iterator[Expression]:
        yield from (definition.expression for definition in self.definitions.values())
        yield from (expression for step in self.steps for expression in expressions_of(step))
        yield from (expression for wording in self.wordings for expression in wording.expressions)
        for table in self.with_columns:
            yield from (table.dice, *(row.test for row in table.rows if row.test))

    @cached_property
    def bare_dice(self) -> Dice | int | None:
        """A system has bare dice if it is nothing but one roll on plain bands, as most tables are."""
        table = self.crit_table
        plain = [
            isinstance(step, RollOn) and not (step.plus or step.dice or step.column) for step in self.steps
        ]
        if table is None or plain != [True] or len(self.tables) > 1:
            return None
        if table.first_fits or table.rerolls or any(row.more or not row.band for row in table.rows):
            return None
        dice = table.dice.value if isinstance(table.dice, Constant) else None
        return dice if dice is not None and all(map(math.isfinite, span(dice))) else None

    def label(self, name: str) -> str:
        known = self.inputs.get(name) or self.assigned.get(name)
        return (known.label if known else "") or as_label(name)

    def in_sentence(self, name: str) -> str:
        """This is the label as it stands in the middle of a sentence."""
        if name in self.inputs:
            given = self.inputs[name]
            return given.in_sentence or (
                say("in a sentence|column") if given.words else say("in a sentence|modifier")
            )
        label = self.label(name)
        return label if place_of(label).file else name.replace("_", " ")  # the author typed no label

    def sources(self, names: Iterable[str]) -> set[str]:
        """The sources are the names, and all that their definitions read."""
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                if name in self.definitions:
                    waiting += names_in(self.definitions[name].expression)
        return found

    def influences(self, names: Iterable[str]) -> set[str]:
        """The influences are the names' `sources`, and those of all that the steps which set them read."""
        found, size = self.sources(names), 0
        while size < (size := len(found)):
            setters = [step for step in self.steps if isinstance(step, Roll | Set) and step.name in found]
            found |= self.sources(names_in(*(part for step in setters for part in expressions_of(step))))
        return found

    def read(self, name: str, text: str) -> Value:
        """The text is the value of an input, or of a variable that is to be pinned."""
        with located(place_of(text)):
            if name in self.inputs:
                return self.inputs[name].read(text)
            if name in self.assigned:
                return read_number(text, name)
        raise Fault(unknown("input", name, [*self.inputs, *self.assigned]), place_of(name))


def _steps_of(table: Table) -> list[Step]:
    return [step for row in table.rows for step in row.all_steps]


def mark_label(name: str) -> str:
    return {HIT: say("mark|Hit"), CRIT: say("mark|Crit")}.get(name) or as_label(name)


def as_label(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]
