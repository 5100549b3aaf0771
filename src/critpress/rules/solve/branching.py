"""A loop that branches, such as "roll twice more on this table", has only bounds on its odds.

Every chance is built up from below and rounded down, so whatever is missing from 1 bounds the error.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from critpress.problems import Fault
from critpress.rules.bounds import Amount
from critpress.rules.solve.damage import Curve, blow_weights
from critpress.rules.solve.equations import finishing_order
from critpress.rules.solve.graph import Blow, Event, Graph, State
from critpress.rules.solve.mean import successors

_BITS = 96
_WHOLE = 1 << _BITS
_SLOT = 2 * _BITS // 8 + 1  # the bytes that hold any product of two chances
_CLOSE_ENOUGH = _WHOLE >> 70
_STILL_USEFUL = _WHOLE >> 24
_MOST_WORK = 1_500_000
Shares = list[int]  # the chance of each amount, out of _WHOLE


def bounded_curve(graph: Graph, root: State, size: int) -> Curve:
    def fixed(event: Event) -> Shares | None:
        if isinstance(event, State) and event.node.deals:
            return None
        if not isinstance(event, Blow):
            return [_WHOLE]
        weights, undecided, total = blow_weights(graph, event, size)
        weights[size] = total - undecided - sum(weights.values())
        return _trimmed([_WHOLE * weights.get(amount, 0) // total for amount in range(size + 1)])

    return _bounded(graph, root, size, fixed)


def bounded_chance(graph: Graph, root: State, mark: str) -> Amount:
    """The mark is counted as if it were one point of damage, in the first attack alone."""

    def fixed(event: Event) -> Shares | None:
        if isinstance(event, State) and event.node is not root.node and mark in event.node.meets:
            return None
        return [0, _WHOLE] if event == mark else [_WHOLE]

    return _bounded(graph, root, 1, fixed).at_least(1)


def _bounded(graph: Graph, root: State, size: int, fixed: Callable[[Event], Shares | None]) -> Curve:
    """`fixed` is what an event adds, or None for a state to follow. Amounts past `size` count as `size`."""
    order = finishing_order(root, lambda state: successors(graph, state), {})
    known: dict[State, Shares] = {}
    parts: dict[State, dict[tuple[State, ...], Shares]] = {}
    loopless: dict[Event, Shares] = {}  # these need only one pass
    for state in order:
        if state == root or fixed(state) is None:
            known[state] = []
            parts[state] = _parts(graph, state, size, lambda event: loopless.get(event) or fixed(event))
            if state != root and list(parts[state]) == [()]:
                loopless[state] = parts[state][()]
    work, moving = 0, True
    while (doubt := _WHOLE - sum(known[root])) > _CLOSE_ENOUGH and work < _MOST_WORK and moving:
        moving = False
        for state in known:
            summed: Shares = []
            for followed, shares in parts[state].items():
                for other in followed:
                    work += len(shares) + len(known[other]) + 5
                    shares = _added(shares, known[other], size)
                summed = _either(summed, shares)
            moving |= summed != known[state]
            known[state] = summed
    if doubt > _STILL_USEFUL:
        raise Fault(
            "this loop branches too often to work out its odds; make the repeats rarer", root.node.step.place
        )
    return Curve((known[root] + [0] * size)[:size], _WHOLE, doubt)


def _parts(
    graph: Graph, state: State, size: int, fixed: Callable[[Event], Shares | None]
) -> dict[tuple[State, ...], Shares]:
    """The state's paths are grouped by the states that they go on to."""
    paths = graph.paths(state)
    parts: dict[tuple[State, ...], Shares] = {}
    for path, weight in paths.weights.items():
        shares, followed = [_WHOLE * weight // paths.total], []
        for event in path:
            if (own := fixed(event)) is not None:
                shares = _added(shares, own, size)
            elif isinstance(event, State):
                followed.append(event)
        parts[tuple(followed)] = _either(parts.get(tuple(followed), []), shares)
    return parts


def _either(left: Shares, right: Shares) -> Shares:
    return [a + b for a, b in zip_longest(left, right, fillvalue=0)]


def _added(left: Shares, right: Shares, size: int) -> Shares:
    """Each side is packed into one large number, so that a single product does the whole convolution."""
    product = (_packed(left) * _packed(right)).to_bytes((len(left) + len(right)) * _SLOT, "little")
    sums = [int.from_bytes(product[at : at + _SLOT], "little") for at in range(0, len(product), _SLOT)]
    return _trimmed([share >> _BITS for share in (*sums[:size], sum(sums[size:]))])


def _packed(shares: Shares) -> int:
    return int.from_bytes(b"".join(share.to_bytes(_SLOT, "little") for share in shares), "little")


def _trimmed(shares: Shares) -> Shares:
    while shares and not shares[-1]:
        shares.pop()
    return shares
