"""Linear equations over a graph, loops included, are solved exactly, one unknown at a time."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import Generic, Protocol, Self, TypeVar

from critpress import limits
from critpress.rules.dice.distribution import TooMuchWork


class _Ring(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...


Key = TypeVar("Key", bound=Hashable)
Number = TypeVar("Number", bound=_Ring)
# A sum of multiples of unknowns, and of symbols that are never solved (such as the constant 1).
Form = dict[Hashable, Number]

PAST_LIMIT = (
    f"these rules pass the limit of {limits.SOLVER_STATES:,} situations "
    f"or {limits.SOLVER_STEPS:,} die results"
)


class TooLarge(TooMuchWork):
    """`trail` holds the keys on the way to where the limit was passed."""

    def __init__(self, message: str = "", trail: Sequence[Hashable] = ()) -> None:
        super().__init__(
            message or f"{PAST_LIMIT}; use smaller dice, or fewer rolls that depend on each other"
        )
        self.trail = trail


def finishing_order(
    root: Key, explore: Callable[[Key], tuple[Iterable[Key], int]], done: Container[object]
) -> list[Key]:
    """All that `root` leads to is listed, each after its successors unless a loop prevents that.

    `explore` gives a key's successors and the work that finding them took.
    """
    order: list[Key] = []
    seen: set[Key] = set()
    stack: list[tuple[Key, bool]] = [(root, False)]
    work = 0
    while stack:
        key, finished = stack.pop()
        if finished:
            order.append(key)
        elif key not in seen and key not in done:
            seen.add(key)
            successors, cost = explore(key)
            work += cost
            if len(seen) > limits.SOLVER_STATES or work > limits.SOLVER_STEPS:
                raise TooLarge(trail=[*(earlier for earlier, entered in stack if entered), key])
            stack += [(key, True), *((successor, False) for successor in successors)]
    return order


def add_to(form: Form[Number], other: Form[Number], factor: Number) -> None:
    for key, number in other.items():
        form[key] = form[key] + factor * number if key in form else factor * number


class Equations(Generic[Key, Number]):
    """Subclasses say how to explore a key, write its equation, and sum a loop."""

    def __init__(self) -> None:
        self._solved: dict[Hashable, Form[Number]] = {}
        self._work = 0

    def explore(self, key: Key) -> tuple[Iterable[Key], int]:
        raise NotImplementedError

    def equation(self, key: Key) -> Form[Number]:
        raise NotImplementedError

    def repeat(self, key: Key, returning: Number) -> Number:
        """A loop sums to 1 / (1 - returning)."""
        raise NotImplementedError

    def solve(self, root: Key) -> Form[Number]:
        self._work = 0
        order = finishing_order(root, self.explore, self._solved)
        try:
            for key in order:
                form = self.substituted(self.equation(key))
                if key in form:
                    factor = self.repeat(key, form.pop(key))
                    form = {other: factor * number for other, number in form.items()}
                self._solved[key] = form
        except BaseException:
            for key in order:  # half-solved equations would lead nowhere
                self._solved.pop(key, None)
            raise
        return self.substituted(dict(self._solved[root]))

    def known(self, key: Key) -> Form[Number] | None:
        form = self._solved.get(key)
        return None if form is None else self.substituted(dict(form))

    def substituted(self, form: Form[Number]) -> Form[Number]:
        while solved := [key for key in form if key in self._solved]:
            for key in solved:
                self._work += len(self._solved[key])
                add_to(form, self._solved[key], form.pop(key))
            if self._work > limits.SOLVER_WORK:
                raise TooLarge(
                    f"these loops pass the limit of {limits.SOLVER_WORK:,} terms to solve; "
                    "carry fewer different values from one time round to the next"
                )
        return form
