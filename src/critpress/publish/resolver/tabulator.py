"""Expressions as cells, tabulated by the engine's own functions over all that their variables can hold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from operator import or_

from critpress.publish.resolver.cells import Axis, Cell, Cells
from critpress.publish.resolver.flow import Point, origins_by_point
from critpress.publish.resolver.keys import FALSE, TRUE, Key, Stop, distinct, value_of
from critpress.publish.resolver.offer import Offer
from critpress.publish.resolver.results import combined, results_of
from critpress.rules.dice.terms import Formula, Pool
from critpress.rules.language.expression import Apply, Constant, Either, Expression, Name
from critpress.rules.language.functions import FUNCTIONS, OPERATORS, Function, rollable, truth, whole
from critpress.rules.language.values import Value
from critpress.rules.program import Node, Program
from critpress.rules.references import add_changes, holds_any
from critpress.rules.steps import Roll, RollOn, Set

# Each gives the same result when applied a pair at a time, which keeps its tables small.
_PAIRWISE = (add_changes, FUNCTIONS["min"][0], FUNCTIONS["max"][0])
_ACCEPTS: dict[Function, tuple[type, ...]] = {truth: (bool,), whole: (int,), rollable: (int, Pool, Formula)}
_TABLES_OF_WORK = 4  # how many of the largest tables the search for values may cost, and then the export
_ROUNDS = 50
_REROLLS = 20


class Tabulator:
    def __init__(self, program: Program, offer: Offer, cells: Cells) -> None:
        self.program, self.system, self.offer, self.cells = program, program.system, offer, cells
        self.origins = origins_by_point(program)
        self.options: dict[str, Sequence[Value]] = {}  # what a reader can give each input by hand
        self._starting: dict[str, Cell] = {}
        self._assigned: dict[Node, Axis] = {}
        cells.allow(_TABLES_OF_WORK * cells.largest)
        self._find_assigned_values()
        cells.allow(_TABLES_OF_WORK * cells.largest)

    def cell(self, expression: Expression, point: Point | None) -> Cell:
        """With no point, the expression reads starting values."""
        cells = self.cells
        match expression:
            case Constant(value):
                return cells.fixed(value)
            case Name(name):
                return self.starting(name) if self.is_starting(name, point) else self._held(name, point)
            case Either():
                return self._branch(expression, point)
            case Apply(function, (Name(name), Constant(wanted))) if (
                function in (OPERATORS["has"], holds_any)
                and self._is_tags(name)
                and self.is_starting(name, point)
            ):
                # Tag by tag, since the sets that tags can make are too many to list.
                tags = wanted if function is holds_any else [wanted]
                return reduce(partial(cells.table, or_), [cells.tag(name, tag) for tag in tags])
        arguments = [self.cell(argument, point) for argument in expression.arguments]
        if expression.function in _PAIRWISE and arguments:
            return reduce(partial(cells.table, expression.function), arguments)
        return cells.table(expression.function, *arguments)

    def checked(self, check: Function, expression: Expression, point: Point | None) -> Cell:
        """`check` is `truth`, `whole` or `rollable`: the kind of value that a step needs."""
        cell = self.cell(expression, point)
        if all(type(value_of(key)) in _ACCEPTS[check] for key in cell.values):
            return cell
        return self.cells.table(check, cell)

    def table_roll(self, node: Node, step: RollOn) -> tuple[Cell, Cell]:
        """The dice, and what is added to them."""
        dice = self.checked(rollable, step.dice or self.system.tables[step.table].dice, node)
        return dice, self.checked(whole, step.plus or Constant(0), node)

    def is_starting(self, name: str, point: Point | None) -> bool:
        return point is None or not any(self.origins[point].get(name, ()))

    def starting(self, name: str) -> Cell:
        if name not in self._starting:
            self._starting[name] = self._start_of(name)
        return self._starting[name]

    def _is_tags(self, name: str) -> bool:
        return name in self.system.inputs and self.system.inputs[name].kind == "tags"

    def _start_of(self, name: str) -> Cell:
        cells, offer = self.cells, self.offer
        if name not in self.system.definitions:
            return cells.fixed(Stop(f"'{name}' has no value yet at this point"))
        if self._is_tags(name):
            gathered = cells.fixed(frozenset())
            for tag in self.system.inputs[name].words:
                gathered = cells.table(_with_tag, gathered, cells.fixed(tag), cells.tag(name, tag))
            return gathered
        expression = self.system.definitions[name].expression
        default = cells.fixed(offer.house[name]) if name in offer.house else self.cell(expression, None)
        if name not in self.system.inputs:
            return default
        self.options[name] = offer.options(self.system.inputs[name], list(map(value_of, default.values)))
        given = list(map(cells.keys.of, [*self.options[name], *offer.bundled(name)]))
        return cells.reader("input", (name,), [*default.values, *given], default) if given else default

    def _held(self, name: str, point: Point | None) -> Cell:
        assert point
        origins = self.origins[point][name]
        unset = self.starting(name) if None in origins else self.cells.fixed(Stop())
        values = [key for node, keys in self._assigned.items() if node in origins for key in keys]
        return self.cells.reader("held", (name,), [*unset.values, *values], unset)

    def _branch(self, either: Either, point: Point | None) -> Cell:
        test = self.checked(truth, either.test, point)
        then, otherwise = (
            self.cell(side, point) if answer in test.values else self.cells.fixed(Stop())
            for answer, side in ((TRUE, either.then), (FALSE, either.otherwise))
        )
        if test.kind == "fixed" and test.values:
            return then if TRUE in test.values else otherwise
        if (then, otherwise) == (self.cells.fixed(True), self.cells.fixed(False)):
            return test
        return self.cells.reader("branch", (), [*then.values, *otherwise.values], test, then, otherwise)

    def _find_assigned_values(self) -> None:
        """Go round until no step can assign anything new. A counter never settles, so rounds are limited."""
        sources: dict[Node, tuple[Cell, ...]] = {
            point: () for point in self.origins if isinstance(point, Node)
        }
        for round_number in range(_ROUNDS):
            has_grown = False
            for node, before in sources.items():
                if (now := self._sources(node)) != before:
                    sources[node], has_grown = now, True
                    found = self._assigns(node, *now)
                    self._assigned[node] = distinct([*self._assigned.get(node, ()), *found])
            if not has_grown or (round_number > 1 and self.cells.spent > self.cells.budget):
                return

    def _sources(self, node: Node) -> tuple[Cell, ...]:
        """The cells that decide what a step assigns."""
        match step := node.step:
            case Set():
                return (self.cell(step.value, node),)
            case Roll():
                return (self.checked(rollable, step.dice, node),)
            case RollOn():
                return self.table_roll(node, step)
        return ()

    def _assigns(self, node: Node, source: Cell, plus: Cell | None = None) -> Iterable[Key]:
        step = node.step
        if not (isinstance(step, RollOn) and plus):
            return source.values if isinstance(step, Set) else _results(source)
        naturals = _results(source)
        modifiers: Sequence[int] = [key for key in plus.values if isinstance(key, int)]
        if not (naturals and modifiers):
            return ()
        growth = sorted({0, *(row.again or 0 for row in self.system.tables[step.table].rows)})
        for _ in range(_REROLLS if any(growth) else 0):
            modifiers = combined("+", modifiers, growth)
        return combined("+", naturals, modifiers)


def _results(dice: Cell) -> Sequence[int]:
    return sorted({result for key in dice.values for result in results_of(value_of(key))})


def _with_tag(tags: frozenset[str], tag: str, is_present: bool) -> frozenset[str]:
    return tags | {tag} if is_present else tags
