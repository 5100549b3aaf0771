"""A solver finds all the odds of one system, and shares work between sets of inputs."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import TypeVar

from critpress import limits
from critpress.problems import located
from critpress.rules.bounds import Amount, between, ends
from critpress.rules.dice.allowance import Allowance
from critpress.rules.dice.distribution import TooMuchWork, with_enough_reach, with_short_lists
from critpress.rules.dice.tail import Undecided
from critpress.rules.program import Program
from critpress.rules.rolling import FOLD_ERROR
from critpress.rules.solve import attacks
from critpress.rules.solve.branching import bounded_chance, bounded_curve
from critpress.rules.solve.damage import Curve, Damages, NoSeries
from critpress.rules.solve.equations import TooLarge, finishing_order
from critpress.rules.solve.first_attack import Ending, FirstAttacks
from critpress.rules.solve.graph import Graph, Landed, State
from critpress.rules.solve.mean import Means
from critpress.rules.solve.outcomes import Outcome, Outcomes
from critpress.rules.solve.series import Series
from critpress.rules.steps import CRIT, HIT
from critpress.rules.tables import Row, Table

_Result = TypeVar("_Result")


class _Solutions:
    """All of this was solved with exploding dice listed to one reach."""

    def __init__(self, program: Program, reach: int, cut: int | None, allowance: Allowance) -> None:
        self.graph = Graph(program, reach, cut, allowance)
        self.means = Means(self.graph)
        self.first_attacks: dict[tuple[Table | None, frozenset[str]], FirstAttacks] = {}
        self.outcomes = cache(partial(Outcomes, self.graph))
        self._damages: dict[int, Damages] = {}

    def series(self, start: State, count: int) -> Series:
        """The series is right for `count` amounts of damage."""
        if any(node.deals for node in self.graph.program.wandering):
            raise NoSeries
        # The size is rounded up, so that targets with similar hit points share their work.
        for size in dict.fromkeys(max(least, 1 << (count - 1).bit_length()) for least in (128, 8)):
            if size not in self._damages:
                self._damages[size] = Damages(self.graph, size)
            with suppress(Undecided):
                return self._damages[size].series(start)
        states = finishing_order(start, self.means.explore, ())
        crowded = sum(self.graph.paths(state).cost for state in states) * 16 > limits.SOLVER_STEPS
        raise NoSeries if crowded else Undecided  # listing the dice further would pass the limit


class Solver:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._allowance = Allowance()
        self._solutions: dict[tuple[int, int | None], _Solutions] = {}
        self._curves: dict[State, Curve] = {}
        self._refused: dict[State, TooMuchWork] = {}

    def _solve(
        self,
        start: State,
        question: Callable[[_Solutions], _Result],
        explore: Callable[[_Solutions], object] | None = None,
    ) -> _Result:
        """By default the rules are explored by solving for the mean, which refuses a loop with no end."""

        def explored(reach: int, cut: int | None) -> _Solutions:
            if (reach, cut) not in self._solutions:
                self._solutions[reach, cut] = _Solutions(self.program, reach, cut, self._allowance)
            solved = self._solutions[reach, cut]
            if explore:
                explore(solved)
            else:
                solved.means.solve(start)
            return solved

        def attempt(reach: int) -> _Result:
            try:
                solved = with_short_lists(partial(explored, reach))
            except TooMuchWork as fault:
                # Only an undecided tail made the lists this long.
                refusal = TooLarge(Undecided().message) if reach and isinstance(fault, TooLarge) else fault
                if not (reach or explore):
                    self._refused[start] = refusal
                raise refusal from None
            return question(solved)

        if start in self._refused and not explore:
            raise self._refused[start]
        self._allowance.renew()
        with located(start.node.step.place):
            return with_enough_reach(attempt)

    def mean(self, start: State) -> Amount:
        low, high = ends(self._solve(start, lambda solved: solved.means.mean(start)))
        error = FOLD_ERROR if high and any(node.deals for node in self.program.wandering) else 0
        return between(max(low - error, Fraction(0)), high + error)

    def widened(self, chance: Fraction, *subjects: str | Table | Row) -> Amount:
        """The chance becomes bounds if a table that wanders can lead to any of the subjects."""
        if chance in (0, 1) or all(node.meets.isdisjoint(subjects) for node in self.program.wandering):
            return chance
        return between(max(chance - FOLD_ERROR, Fraction(0)), min(chance + FOLD_ERROR, Fraction(1)))

    def rows_reached(self, start: State) -> set[Row]:
        def question(solved: _Solutions) -> set[Row]:
            states = finishing_order(start, solved.means.explore, ())
            events = (
                event for state in states for path in solved.graph.paths(state).weights for event in path
            )
            return {row for event in events if isinstance(event, Landed) for row in event.rows}

        return self._solve(start, question)

    def endings(self, start: State, table: Table | None, mark: str | None = None) -> dict[Ending, Fraction]:
        """Of the marks, an ending holds `mark`, and the two that nearly every caller goes on to ask for."""
        key = table, frozenset([HIT, CRIT, mark or HIT])

        def question(solved: _Solutions) -> dict[Ending, Fraction]:
            if key not in solved.first_attacks:
                solved.first_attacks[key] = FirstAttacks(solved.graph, *key)
            return solved.first_attacks[key].endings(start)

        return self._solve(start, question)

    def chance(self, start: State, mark: str) -> Amount:
        """Inside a loop that branches, the first attack's chance of the mark has no finite form."""
        self.mean(start)
        try:
            endings = self.endings(start, self.program.system.crit_table, mark)
        except TooLarge:
            return self._solve(start, lambda solved: bounded_chance(solved.graph, start, mark))
        return self.widened(
            sum((chance for ending, chance in endings.items() if mark in ending.marks), Fraction(0)), mark
        )

    def curve(self, start: State, count: int) -> Curve:
        """The curve covers at least the first `count` amounts of damage."""

        def question(solved: _Solutions) -> Curve:
            try:
                return Curve(*solved.series(start, count).expand(count))
            except NoSeries:
                return bounded_curve(solved.graph, start, count)

        if start not in self._curves or len(self._curves[start].weights) < count:
            self._curves[start] = self._solve(start, question)
        return self._curves[start]

    def outcomes(self, start: State, most: int) -> tuple[Outcome, ...]:
        return self._solve(
            start,
            lambda solved: solved.outcomes(most).of(start),
            lambda solved: solved.outcomes(most).states(start),
        )

    def attacks_to_drop(self, starts: list[State]) -> Amount | None:
        """`starts[n]` begins an attack on a target with n + 1 hit points. None means never."""
        hp, start = len(starts), starts[-1]
        if len(set(starts)) == 1:
            try:
                return self._solve(start, lambda solved: attacks.from_series(solved.series(start, hp), hp))
            except NoSeries:
                self.curve(start, hp)
        return attacks.from_curves([self.curve(state, left) for left, state in enumerate(starts, 1)])
