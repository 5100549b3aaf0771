"""Apart from damage, the first attack has its marks and its first result on a table."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from critpress.rules.solve.equations import Equations, Form, TooLarge
from critpress.rules.solve.graph import Event, Graph, Landed, State
from critpress.rules.tables import Row, Table

_PILED_UP = 100  # steps left waiting behind a call; only a rule that calls itself leaves so many


class Ending(NamedTuple):
    marks: frozenset[str]
    rows: tuple[Row, ...] | None  # None if the table was never reached


class _Progress(NamedTuple):
    state: State
    waiting: tuple[Event, ...]
    so_far: Ending


class FirstAttacks(Equations[_Progress, Fraction]):
    """Only the given marks are followed. Loops must already be known to end."""

    def __init__(self, graph: Graph, table: Table | None, marks: frozenset[str]) -> None:
        super().__init__()
        self.graph, self.table, self.marks = graph, table, marks
        self._results = {table, *table.rows} if table else set()
        self._equations: dict[_Progress, Form[Fraction]] = {}
        self._most_waiting = 0

    def endings(self, start: State) -> dict[Ending, Fraction]:
        self._most_waiting = 0
        try:
            form = self.solve(_Progress(start, (), Ending(frozenset(), None)))
        except TooLarge:
            if self._most_waiting < _PILED_UP:
                raise
            raise TooLarge(
                "a rule calls itself and only then goes on to a table, so the rows' odds cannot be "
                "worked out; make that 'do' its last step"
            ) from None
        return {key: chance for key, chance in form.items() if isinstance(key, Ending)}

    def explore(self, key: _Progress) -> tuple[Iterable[_Progress], int]:
        self._most_waiting = max(self._most_waiting, len(key.waiting))
        paths = self.graph.paths(key.state)
        weights: dict[_Progress | Ending, int] = {}
        for path, weight in paths.weights.items():
            onward = self._advance(path + key.waiting, key.so_far)
            weights[onward] = weights.get(onward, 0) + weight
        self._equations[key] = {onward: Fraction(weight, paths.total) for onward, weight in weights.items()}
        return [onward for onward in weights if isinstance(onward, _Progress)], paths.cost + len(key.waiting)

    def equation(self, key: _Progress) -> Form[Fraction]:
        return self._equations.pop(key)

    def repeat(self, key: _Progress, returning: Fraction) -> Fraction:
        return 1 / (1 - returning)

    def _advance(self, events: tuple[Event, ...], so_far: Ending) -> _Progress | Ending:
        # Marks are taken at once, or those that follow a loop would pile up behind it.
        so_far = Ending(so_far.marks | self.marks.intersection(events), so_far.rows)
        for index, event in enumerate(events):
            if not self._matters(event, so_far):
                continue
            if isinstance(event, Landed):
                so_far = Ending(so_far.marks, event.rows)
            elif isinstance(event, State):
                waiting = tuple(later for later in events[index + 1 :] if self._matters(later, so_far))
                return _Progress(event, waiting, so_far)
        return so_far

    def _matters(self, event: Event, so_far: Ending) -> bool:
        if isinstance(event, State):
            return event.node is not self.graph.program.start and any(
                (met in self._results and so_far.rows is None)
                or (met in self.marks and met not in so_far.marks)
                for met in event.node.meets
            )
        if not (isinstance(event, Landed) and event.final and so_far.rows is None):
            return False
        return self.table in (event.table, self.graph.program.system.printed(event.table))
