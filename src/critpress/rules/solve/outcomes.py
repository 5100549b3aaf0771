"""An outcome is all that one attack does: its damage, effects and marks together.

Where the rules loop, or the list would grow long, an outcome names the states whose outcomes are
still to be added to it. So nothing is cut off. The chances are floats, added and multiplied in a
fixed order, and every machine gets the same ones.
"""

from __future__ import annotations

from typing import NamedTuple

from critpress import limits
from critpress.rules.dice.tail import Undecided
from critpress.rules.solve.damage import blow_weights
from critpress.rules.solve.equations import TooLarge, finishing_order
from critpress.rules.solve.graph import Blow, Graph, State
from critpress.rules.solve.mean import successors

_LONGEST = 1_000  # pairs of outcomes that are worth combining
# The chance of each amount of damage, by an outcome's `lasting` and `then`.
Spread = dict[tuple[tuple[int, ...], tuple[State, ...]], dict[int, float]]


class Outcome(NamedTuple):
    damage: int
    lasting: tuple[int, ...]  # a place in the system's `lasting`, for each time that it happens
    then: tuple[State, ...]
    chance: float


class Outcomes:
    """Damage past `most` counts as `most`."""

    def __init__(self, graph: Graph, most: int) -> None:
        self.graph, self.most = graph, most
        self._places = {each: at for at, each in enumerate(graph.program.system.lasting)}
        # Nothing in a loop is kept, since its list depends on where the loop was entered.
        self._settled: dict[State | Blow, Spread] = {}
        self._work = 0

    def states(self, root: State) -> list[State]:
        return finishing_order(root, lambda state: successors(self.graph, state), self._settled)

    def of(self, root: State) -> tuple[Outcome, ...]:
        self._work = 0
        looping: dict[State, Spread] = {}
        for state in self.states(root):
            spread = self._spread(state, looping)
            is_settled = all(each in self._settled for each in successors(self.graph, state)[0])
            (self._settled if is_settled else looping)[state] = spread
        found = (looping.get(root) or self._settled[root]).items()
        return tuple(
            Outcome(amount, *rest, chance) for rest, some in found for amount, chance in some.items()
        )

    def _spread(self, state: State, looping: dict[State, Spread]) -> Spread:
        paths, found = self.graph.paths(state), Spread()
        for path, weight in paths.weights.items():
            places = (self._places.get(each) for each in path if not isinstance(each, tuple))
            lasting = tuple(sorted(at for at in places if at is not None))
            spread: Spread = {(lasting, ()): {0: weight / paths.total}}
            for event in path:
                if type(event) is Blow:
                    spread = self._both(spread, self._blow(event))
                elif type(event) is State:
                    own = self._settled.get(event) or looping.get(event)
                    if own is None or _size(spread) * _size(own) > _LONGEST:
                        own = {((), (event,)): {0: 1.0}}
                    spread = self._both(spread, own)
            for rest, amounts in spread.items():
                into = found.setdefault(rest, {})
                for amount, chance in amounts.items():
                    into[amount] = into.get(amount, 0.0) + chance
        return found

    def _blow(self, blow: Blow) -> Spread:
        if blow not in self._settled:
            weights, undecided, total = blow_weights(self.graph, blow, self.most)
            if undecided:
                raise Undecided
            weights[self.most] = total - sum(weights.values())
            chances = {amount: weight / total for amount, weight in sorted(weights.items()) if weight}
            self._settled[blow] = {((), ()): chances}
        return self._settled[blow]

    def _both(self, first: Spread, second: Spread) -> Spread:
        self._work += _size(first) * _size(second)
        if self._work > limits.OUTCOME_WORK:
            raise TooLarge(
                f"one attack passes the limit of {limits.OUTCOME_WORK:,} ways to combine its damage and "
                "effects; use smaller dice, or fewer rolls"
            )
        found, most = Spread(), self.most
        for (lasting, then), amounts in first.items():
            for (also, later), others in second.items():
                into = found.setdefault((tuple(sorted(lasting + also)), then + later), {})
                for amount, chance in amounts.items():
                    for more, share in others.items():
                        total = amount + more if amount + more < most else most
                        into[total] = into.get(total, 0.0) + chance * share
        return found


def _size(spread: Spread) -> int:
    return sum(map(len, spread.values()))
