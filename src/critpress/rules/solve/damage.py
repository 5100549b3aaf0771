"""This module finds the distribution of one attack's damage, with every chain of extra attacks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from critpress.rules.bounds import Amount, between
from critpress.rules.dice.tail import Undecided
from critpress.rules.solve.equations import Equations, Form
from critpress.rules.solve.graph import Blow, Graph, State
from critpress.rules.solve.mean import successors
from critpress.rules.solve.series import Series

_ONE = "one"


@dataclass(frozen=True)
class Curve:
    """`weights[n] / total` is the chance of exactly n damage, for each n below some ceiling.

    `doubt` is weight that could belong anywhere. It is 0 unless the damage has only bounds.
    """

    weights: list[int]
    total: int
    doubt: int = 0

    def within(self, low: int, high: int) -> Amount:
        weight = sum(self.weights[low : high + 1])
        return between(Fraction(weight, self.total), Fraction(weight + self.doubt, self.total))

    def at_least(self, damage: int) -> Amount:
        weight = self.total - sum(self.weights[:damage])
        return between(Fraction(weight - self.doubt, self.total), Fraction(weight, self.total))


class NoSeries(Exception):
    """The damage has only bounds, as when one path starts a loop twice over."""


def blow_weights(graph: Graph, blow: Blow, size: int) -> tuple[dict[int, int], int, int]:
    """The weight of each amount below `size` comes with that of an undecided tail, and the total."""
    rolled = graph.distribution(blow.dice)
    weights = {value: weight for value, weight in rolled.listed.items() if 0 < value < size}
    nothing = sum(weight for value, weight in rolled.listed.items() if value <= 0)
    nothing += sum(weight for tail, weight in rolled.tails.items() if tail.high <= 0)
    undecided = sum(weight for tail, weight in rolled.tails.items() if tail.high > 0 and tail.low < size)
    return ({0: nothing} if nothing else {}) | weights, undecided, rolled.total


class Damages(Equations[State, Series]):
    """The series are correct for amounts below `size`. Loops must already be known to end."""

    def __init__(self, graph: Graph, size: int) -> None:
        super().__init__()
        self.graph, self.size = graph, size
        self._blows: dict[Blow, Series] = {}

    def series(self, state: State) -> Series:
        return self.solve(state)[_ONE]

    def explore(self, key: State) -> tuple[Iterable[State], int]:
        following, cost = successors(self.graph, key)
        return [state for state in following if state.node.deals], cost

    def equation(self, key: State) -> Form[Series]:
        paths = self.graph.paths(key)
        dealing: dict[tuple[Blow | State, ...], int] = {}
        for path, weight in paths.weights.items():
            events = tuple(e for e in path if type(e) is Blow or (type(e) is State and e.node.deals))
            dealing[events] = dealing.get(events, 0) + weight
        form: Form[Series] = {}
        for events, weight in dealing.items():
            for unknown, part in self._product(events, Series({0: weight}, paths.total, self.size)).items():
                form[unknown] = form[unknown] + part if unknown in form else part
        form.setdefault(_ONE, Series({}, 1, self.size))
        return form

    def repeat(self, key: State, returning: Series) -> Series:
        repeated = returning.repeated()
        assert repeated is not None
        return repeated

    def _product(self, events: tuple[Blow | State, ...], settled: Series) -> Form[Series]:
        looping: Form[Series] | None = None
        for event in events:
            if isinstance(event, Blow):
                if event not in self._blows:
                    weights, undecided, total = blow_weights(self.graph, event, self.size)
                    if undecided:
                        raise Undecided
                    self._blows[event] = Series(weights, total, self.size)
                settled = settled * self._blows[event]
                continue
            form = self.known(event) or {event: Series({0: 1}, 1, self.size)}
            if len(form) == 1 and _ONE in form:
                settled = settled * form[_ONE]
            elif looping is None:
                looping = form
            else:
                raise NoSeries
        return {_ONE: settled} if looping is None else {key: settled * part for key, part in looping.items()}
