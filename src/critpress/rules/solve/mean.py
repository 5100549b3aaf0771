"""Solving for mean damage also proves that every loop ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction

from critpress.problems import Fault
from critpress.rules.bounds import Amount, between
from critpress.rules.dice.tail import Undecided
from critpress.rules.program import DICE, PINS, PLUS
from critpress.rules.solve.equations import PAST_LIMIT, Equations, Form, TooLarge
from critpress.rules.solve.graph import Blow, Graph, State
from critpress.rules.steps import Roll
from critpress.rules.tables import Table

_LEAST, _SPREAD = "least", "spread"
_LOOPING = 10  # times that a trail passes one step


def successors(graph: Graph, state: State) -> tuple[Iterable[State], int]:
    paths = graph.paths(state)
    return dict.fromkeys(
        event for path in paths.weights for event in path if type(event) is State
    ), paths.cost


class EndlessLoop(Fault):
    """On average, the loop starts itself again at least once."""


def _explained(trail: list[State]) -> TooLarge:
    """A loop is blamed only if the trail really goes round one."""
    node, times = Counter(state.node for state in trail).most_common(1)[0]
    frames = [state.frame for state in trail if state.node is node]
    changing = [name for name in node.live if name != PINS and len({frame.get(name) for frame in frames}) > 1]
    if times < _LOOPING or not changing:
        rolls = [state.node.step for state in trail if isinstance(state.node.step, Roll | Table)]
        names = dict.fromkeys(step.name if isinstance(step, Roll) else step.id for step in rolls)
        cause = (
            f"the rolls for {_quoted(names)} have too many results between them; "
            "use smaller dice, or roll some together in one step"
        )
        node = trail[-1].node
    elif own := [name for name in changing if name not in (DICE, PLUS)]:
        cause = f"a loop changes {_quoted(own)} each time round; cap that with min(…)"
    else:
        cause = (
            "'again' changes the modifier without end, and every change can still matter; "
            "write 'again: 0', or give the other rows plain ranges and no use of 'total'"
        )
    fault = TooLarge(f"{PAST_LIMIT}, as {cause}")
    fault.locate(node.step.place)
    return fault


def _quoted(names: Iterable[str]) -> str:
    return " and ".join(f"'{name}'" for name in names)


class Means(Equations[State, Fraction]):
    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph = graph
        self._blows: dict[Blow, tuple[Fraction, Fraction]] = {}

    def solve(self, root: State) -> Form[Fraction]:
        try:
            return super().solve(root)
        except TooLarge as fault:
            trail = [state for state in fault.trail if isinstance(state, State)]
            raise (_explained(trail) if trail else fault) from None

    def mean(self, state: State) -> Amount:
        form = self.solve(state)
        least = form.get(_LEAST, Fraction(0))
        return between(least, least + form.get(_SPREAD, 0))

    def explore(self, key: State) -> tuple[Iterable[State], int]:
        return successors(self.graph, key)

    def equation(self, key: State) -> Form[Fraction]:
        paths = self.graph.paths(key)
        counts: Counter[Hashable] = Counter()
        for path, weight in paths.weights.items():
            for event in path:
                counts[event] += weight
        form: Form[Fraction] = {}
        for counted, weight in counts.items():
            if type(counted) is State:
                form[counted] = Fraction(weight, paths.total)
            elif type(counted) is Blow:
                for symbol, amount in zip((_LEAST, _SPREAD), self._blow(counted), strict=True):
                    if amount:
                        share = Fraction(amount.numerator * weight, amount.denominator * paths.total)
                        form[symbol] = form[symbol] + share if symbol in form else share
        return form

    def repeat(self, key: State, returning: Fraction) -> Fraction:
        if returning >= 1:
            raise EndlessLoop(
                "this loop has no end: on average it starts itself again at least once; "
                "repeat it only on some rolls, with 'when'",
                key.node.step.place,
            )
        return 1 / (1 - returning)

    def _blow(self, blow: Blow) -> tuple[Fraction, Fraction]:
        """The pair is the least possible mean, and how much more it could be. Damage below 0 counts as 0."""
        if blow not in self._blows:
            rolled = self.graph.distribution(blow.dice)
            least = Fraction(
                sum(value * weight for value, weight in rolled.listed.items() if value > 0), rolled.total
            )
            spread = Fraction(0)
            if rolled.tail and rolled.tail.high > 0:
                if rolled.tail.low < 0:
                    raise Undecided
                share = Fraction(rolled.tails[rolled.tail], rolled.total)
                least += rolled.tail.least_mean * share
                spread = (rolled.tail.most_mean - rolled.tail.least_mean) * share
            self._blows[blow] = least, spread
        return self._blows[blow]
