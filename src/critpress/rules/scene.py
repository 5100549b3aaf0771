"""A scene is a system with its inputs given, and the way in to every figure of the engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, cached_property, lru_cache, reduce

from critpress import limits
from critpress.problems import Fault, located
from critpress.rules.bounds import Amount, ends
from critpress.rules.dice.distribution import distribution
from critpress.rules.dice.throw import Source
from critpress.rules.effects import Effect
from critpress.rules.interpreter import Frame
from critpress.rules.language.expression import names_in
from critpress.rules.language.functions import whole
from critpress.rules.language.values import Value, show
from critpress.rules.program import PINS, Program
from critpress.rules.roles import USUAL
from critpress.rules.roll import Trace, trace
from critpress.rules.solve.damage import Curve
from critpress.rules.solve.graph import State, state_at
from critpress.rules.solve.outcomes import Outcome
from critpress.rules.solve.solver import Solver
from critpress.rules.steps import RollOn, UseRow
from critpress.rules.survey import Survey, surveyed
from critpress.rules.system import System
from critpress.rules.tables import TOTAL, Row, Table
from critpress.words import listed, say

_NEGLIGIBLE = Fraction(1, 10**9)


@lru_cache(maxsize=256)
def solver_for(system: System, for_drops: bool = False) -> Solver:
    return Solver(Program(system, for_drops))


class _StartingValues(dict[str, Value]):
    """Each starting value is worked out when first read. A name that has none reads as None."""

    def __init__(self, system: System, given: Mapping[str, Value]) -> None:
        super().__init__(given)
        self.definitions = system.definitions

    def __missing__(self, name: str) -> Value:
        definition = self.definitions.get(name)
        if definition is None:
            return None
        try:
            value = self[name] = definition.expression.evaluate(self)
        except Fault as fault:
            fault.locate(definition.place)
            raise
        return value


class Scene:
    """`given` holds inputs, and may pin a variable such as `natural` for the first attack."""

    def __init__(self, system: System, given: Mapping[str, Value] | None = None) -> None:
        self.system = system
        self.given = dict(given or {})
        inputs = {name: value for name, value in self.given.items() if name in system.inputs}
        pins = sorted((name, value) for name, value in self.given.items() if name not in inputs)
        self.starting = _StartingValues(system, {**inputs, PINS: tuple(pins) or None})

    @cached_property
    def solver(self) -> Solver:
        return solver_for(self.system)

    @property
    def program(self) -> Program:
        return self.solver.program

    def but(self, changes: Mapping[str, Value]) -> Scene:
        return Scene(self.system, {**self.given, **changes}) if changes else self

    def under(self, system: System) -> Scene:
        """Other rules get the same inputs, as far as they have them."""
        return Scene(system, {name: value for name, value in self.given.items() if name in system.inputs})

    def typed(self, texts: Mapping[str, str]) -> Scene:
        """This is `but`, for values as a person writes them."""
        return self.but({name: self.system.read(name, text) for name, text in texts.items()})

    def describe(self, names: Iterable[str], labels: Mapping[str, str] | None = None) -> str:
        """The text reads like `attack bonus +7, AC 15`."""
        words = []
        for name in names:
            value = self.given[name] if name in self.given else self.starting[name]
            label, known = (
                (labels or {}).get(name) or self.system.in_sentence(name),
                self.system.inputs.get(name),
            )
            if isinstance(value, frozenset) and value:
                value = reduce(lambda most, last: listed([most, last]), sorted(value))
            text = known.show(value) if known else show(value)
            words.append(
                say("no {tags}", tags=label)
                if value == frozenset()
                else say("{input} {value}", input=label, value=text)
            )
        return ", ".join(words)

    def direct_inputs(self) -> list[str]:
        """The rules read these inputs. One that only feeds another input's default is left out."""
        read = set(self.start.node.live)
        waiting = list(read)
        while waiting:
            name = waiting.pop()
            if name in self.system.definitions and name not in self.system.inputs:
                found = names_in(self.system.definitions[name].expression) - read
                read |= found
                waiting += found
        return [name for name in self.system.inputs if name in read]

    def telling_inputs(self) -> list[str]:
        """An input is worth stating if it is given, or is read and is not zero or empty."""
        always = self.system.roles.defense, self.system.roles.skill
        stated = [name for name in self.direct_inputs() if self.starting[name] or name in always]
        return list(dict.fromkeys([*stated, *self.given]))

    def settled(self, assumed: Iterable[str] = ()) -> set[str]:
        """A name is a fact here if it is given or assumed, or worked out from such names alone."""
        facts = {*self.given, *assumed}

        @cache
        def is_fact(name: str) -> bool:
            if name in facts or name not in self.system.definitions or name in self.system.assigned:
                return name in facts
            read = names_in(self.system.definitions[name].expression)
            return all(map(is_fact, read)) and (bool(read) or name not in self.system.inputs)

        return {name for name in (*self.system.definitions, *facts) if is_fact(name)}

    @cached_property
    def start(self) -> State:
        return self._start_of(self.solver)

    def _start_of(self, solver: Solver) -> State:
        node = solver.program.start
        assert node is not None
        return State(node, tuple(map(self.starting.__getitem__, node.live)))

    @cached_property
    def frame(self) -> Frame:
        """The frame holds every starting value that a step or a sentence reads."""
        names = {*self.start.node.live, *self.program.spoken_names}
        return {name: value for name in names if (value := self.starting[name]) is not None}

    def roll(self, source: Source) -> Trace:
        return trace(self.program, self.frame, source)

    @cached_property
    def survey(self) -> Survey:
        with located(self.system.place):
            return surveyed(self.program, self.frame)

    @cached_property
    def reachable(self) -> dict[Table, list[Row]]:
        """These tables and rows, in the order written, can come up in an attack or those that it leads to."""
        rows = self.solver.rows_reached(self.start)
        system = self.system
        rows |= {
            system.printed(at).by_id[row.id]
            for at in system.with_columns
            for row in rows.intersection(at.rows)
        }
        found = {table: [row for row in table.rows if row in rows] for table in system.tables.values()}
        return {table: own for table, own in found.items() if own}

    def chance(self, mark: str) -> Amount:
        """This is the chance that the first attack gets the mark."""
        return self.solver.chance(self.start, mark)

    def results(self, table: Table, mark: str | None = None) -> dict[tuple[Row, ...], Fraction]:
        """Each first result on the table has this chance, given that it is reached (or given the mark).

        Rerolls are followed to their end. Rows that overlap come up together. After a table
        that `wanders`, the chances are within `FOLD_ERROR`, and `Solver.widened` gives their bounds.
        """
        found: dict[tuple[Row, ...], Fraction] = defaultdict(Fraction)
        given = Fraction(0)
        start = self.start if mark else self._own_roll(table) or self.start
        for ending, chance in self.solver.endings(start, table, mark).items():
            if (ending.rows is not None) if mark is None else (mark in ending.marks):
                given += chance
                if ending.rows is not None:
                    found[tuple(table.by_id[row.id] for row in ending.rows)] += chance
        return {rows: chance / given for rows, chance in found.items()}

    def _own_roll(self, table: Table) -> State | None:
        """A further table is solved alone if its roll is the same however it is reached.

        Its odds can then be had even when the way to it runs through a loop that branches.
        """
        system = self.system
        uses = [step for step in system.steps if isinstance(step, RollOn | UseRow) and step.table == table.id]
        if table is system.crit_table or table.column_of:
            return None
        if any(isinstance(step, UseRow) or step.dice or step.column for step in uses):
            return None
        added = {step.plus for step in uses if isinstance(step, RollOn)}
        read = names_in(table.dice, *added, *(row.test for row in table.rows)) - {TOTAL}
        if len(added) > 1 or read & system.assigned.keys() or TOTAL in names_in(*added):
            return None
        arrival = next(iter(self.survey.arrivals.get(table, ())), None)
        return state_at(self.program.tables[table.id], arrival.frame) if arrival else None

    def outcomes(self, table: Table, mark: str | None = None) -> dict[Row, Fraction]:
        """Each row that does not roll again has its share of `results`. A table never reached has none."""
        if self.system.bare_dice is not None and mark is None:
            rolled = distribution(self.system.bare_dice)
            return {row: rolled.chance(band) for band, row in table.banded}
        results = self.results(table, mark)
        found = {row: Fraction(0) for row in table.rows if row.again is None} if results else {}
        for rows, chance in results.items():
            for row in rows:
                found[row] += chance
        return found

    @property
    def mean_damage(self) -> Amount:
        return self.solver.mean(self.start)

    def damage(self, count: int) -> Curve:
        """The curve holds the chance of each amount of damage below `count`."""
        return self.solver.curve(self.start, count)

    def joint_outcomes(self, most: int, start: State | None = None) -> tuple[Outcome, ...]:
        """Each has its damage, up to `most`. `start` is a state that an earlier outcome goes on to."""
        return self.solver.outcomes(start or self.start, most)

    def damage_extent(self, negligible: Fraction = _NEGLIGIBLE) -> int:
        """After this many amounts of damage, what is left is negligible."""
        count = 64
        while count < limits.HIT_POINTS and ends(self.damage(count).at_least(count))[0] > negligible:
            count = min(count * 2, limits.HIT_POINTS)
        curve = self.damage(count)
        left = curve.total - curve.doubt
        for length, weight in enumerate(curve.weights[:count], 1):
            left -= weight
            if left == 0:
                return length
        while (
            count > 1
            and (left + curve.weights[count - 1]) * negligible.denominator
            <= curve.total * negligible.numerator
        ):
            count -= 1
            left += curve.weights[count]
        return count

    @property
    def hp(self) -> int:
        system, name = self.system, self.system.roles.health
        if name not in system.inputs:
            message = f"{system.id} has no '{USUAL.health}' input, so nothing can be dropped"
            raise Fault(f"{message}; add one, or give another 'role: health'", system.place)
        hp = whole(self.starting[name])
        if not 1 <= hp <= limits.HIT_POINTS:
            raise Fault(
                f"{name} is {hp:,}; the limit is 1 to {limits.HIT_POINTS:,}", system.inputs[name].place
            )
        return hp

    @property
    def drop(self) -> Amount:
        """One attack, with all its extra attacks, has this chance to drop the target, by damage or effect."""
        solver = self._drop_solver
        return solver.curve(self._start_of(solver), self.hp).at_least(self.hp)

    @property
    def attacks_to_drop(self) -> Amount | None:
        """None means never. Where the rules read hit points, each attack sees what is left."""
        solver = self._drop_solver
        if (health := self.system.roles.health) in self.program.read_inputs:
            return solver.attacks_to_drop(
                [self.but({health: left})._start_of(solver) for left in range(1, self.hp + 1)]
            )
        return solver.attacks_to_drop([self._start_of(solver)] * self.hp)

    @property
    def _drop_solver(self) -> Solver:
        can_down = any(isinstance(each, Effect) and each.drops_target for each in self.system.lasting)
        return solver_for(self.system, for_drops=True) if can_down else self.solver
