"""Bounds on damage for loops that branch, such as "roll twice more on this table".

Every chance is built up from below and rounded down, so whatever is missing from 1 bounds the error.
"""

from __future__ import annotations

from collections import defaultdict

from critpress.problems import Fault
from critpress.rules.solve.damage import Curve, blow_weights
from critpress.rules.solve.equations import finishing_order
from critpress.rules.solve.graph import Blow, Graph, State
from critpress.rules.solve.mean import successors

_WHOLE = 2**96
_CLOSE_ENOUGH = _WHOLE >> 70
_MOST_WORK = 30_000_000


def bounded_curve(graph: Graph, root: State, size: int) -> Curve:
    """Amounts of `size` or more are kept together, at `size`."""
    order = finishing_order(root, lambda state: successors(graph, state), {})
    known: dict[State | Blow, dict[int, int]] = {
        state: {} if state.node.deals else {0: _WHOLE} for state in order
    }
    work = 0
    while (doubt := _WHOLE - sum(known[root].values())) > _CLOSE_ENOUGH:
        for state in order:
            paths = graph.paths(state)
            summed: dict[int, int] = defaultdict(int)
            for path, weight in paths.weights.items() if state.node.deals else ():
                product = {0: _WHOLE * weight // paths.total}
                for event in path:
                    if isinstance(event, Blow) and event not in known:
                        known[event] = _blow(graph, event, size)
                    if isinstance(event, State | Blow):
                        work += len(product) * len(known[event]) + 20
                        product = _added(product, known[event], size)
                for amount, share in product.items():
                    summed[amount] += share
            known[state] = summed or known[state]
        if work > _MOST_WORK:
            raise Fault(
                "this loop branches too often to work out its damage; make the repeats rarer",
                root.node.step.place,
            )
    return Curve([known[root].get(amount, 0) for amount in range(size)], _WHOLE, doubt)


def _blow(graph: Graph, blow: Blow, size: int) -> dict[int, int]:
    weights, total = blow_weights(graph, blow, size)
    weights[size] = total - sum(weights.values())
    return {amount: _WHOLE * weight // total for amount, weight in weights.items() if weight}


def _added(left: dict[int, int], right: dict[int, int], size: int) -> dict[int, int]:
    result: dict[int, int] = defaultdict(int)
    for a, a_share in left.items():
        for b, b_share in right.items():
            result[a + b if a + b < size else size] += a_share * b_share
    return {amount: share // _WHOLE for amount, share in result.items() if share >= _WHOLE}
