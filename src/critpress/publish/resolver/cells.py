"""Cells: values that a page finds by following references and reading tables, with no arithmetic.

What a cell can hold is never assumed in place of looking it up. So a value that was not
foreseen misses its table and stops the roll, and cannot give a wrong result.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Literal

from critpress.problems import Fault
from critpress.publish.resolver.keys import (
    BEYOND,
    FALSE,
    TRUE,
    Key,
    Keys,
    Stop,
    distinct,
    is_stop,
    value_of,
)
from critpress.rules.language.functions import Function
from critpress.rules.language.values import Value

Kind = Literal["fixed", "input", "tag", "held", "branch", "table"]
Axis = tuple[Key, ...]

_DICE_COST = 12  # an entry that builds dice or words takes about as long as this many sums
_LEAST_ROOM = 2_000
_SEARCH_STEPS = 12


@dataclass(frozen=True, eq=False)
class Cell:
    kind: Kind
    values: Axis  # all that it is known to hold
    order: int  # higher than that of any cell that it reads
    parts: tuple[Cell, ...] = ()
    names: tuple[str, ...] = ()
    axes: tuple[Axis, ...] = ()  # the values of each part that a table covers
    results: Sequence[Key] = ()  # a table's entries, last axis fastest; or a fixed cell's value

    @cached_property
    def roots(self) -> frozenset[Cell]:
        """The cells at which a chain of tables begins."""
        if self.kind != "table":
            return frozenset([self])
        return frozenset().union(*(part.roots for part in self.parts))

    @cached_property
    def entries(self) -> dict[tuple[Key, ...], Key]:
        return dict(zip(product(*self.axes), self.results, strict=True))

    @property
    def is_cut_short(self) -> bool:
        return self.kind == "table" and self.axes != tuple(part.values for part in self.parts)


class Cells:
    """Makes each cell once. No table passes `largest` entries, and past `budget` they shrink."""

    def __init__(self, largest: int) -> None:
        self.keys = Keys()
        self.largest, self.budget = largest, 0
        self.spent = 0
        self._made: dict[Hashable, Cell] = {}

    def allow(self, entries: int) -> None:
        self.budget = self.spent + entries

    def fixed(self, value: Value) -> Cell:
        key = self.keys.of(value)
        if key not in self._made:
            self._made[key] = Cell("fixed", distinct([key]), len(self._made), results=(key,))
        return self._made[key]

    def reader(self, kind: Kind, names: tuple[str, ...], values: Iterable[Key], *parts: Cell) -> Cell:
        """A cell that needs no table."""
        held = distinct(values)
        identity = (kind, names, held, parts)
        if identity not in self._made:
            self.spent += len(held)
            self._made[identity] = Cell(kind, held, len(self._made), parts, names)
        return self._made[identity]

    def tag(self, name: str, tag: str) -> Cell:
        return self.reader("tag", (name, tag), (FALSE, TRUE))

    def table(self, function: Function, *arguments: Cell) -> Cell:
        identity = (function, arguments)
        if identity not in self._made:
            self._made[identity] = self._tabulated(function, arguments)
        return self._made[identity]

    def _tabulated(self, function: Function, arguments: tuple[Cell, ...]) -> Cell:
        parts = _narrowest([argument for argument in arguments if argument.kind != "fixed"])
        is_slow = any(
            type(value_of(key)) not in (int, bool) for argument in arguments for key in argument.values[-1:]
        )
        cost = _DICE_COST if is_slow else 1
        room = max(min(self.largest, self.budget - self.spent), _LEAST_ROOM) // cost
        axes = _trimmed([part.values for part in parts], room)
        cases = list(product(*axes))
        self.spent += len(cases) * cost
        if parts != arguments:
            columns = {part: [case[at] for case in cases] for at, part in enumerate(parts)}
            filled = [_column(argument, columns, len(cases)) for argument in arguments]
            cases = list(zip(*filled, strict=True)) if arguments else cases
        results = [self._result(function, case) for case in cases]
        if not parts:
            return self.fixed(value_of(results[0]))
        return Cell("table", distinct(results), len(self._made), parts, axes=axes, results=results)

    def _result(self, function: Function, case: tuple[Key, ...]) -> Key:
        values = []
        for key in case:
            if isinstance(key, int):
                values.append(key)
            elif is_stop(key):
                return key
            else:
                values.append(key.value)
        try:
            return self.keys.of(function(*values))
        except Fault as fault:
            return self.keys.of(Stop(fault.message))


def _size(cells: Iterable[Cell]) -> int:
    return prod(len(cell.values) for cell in cells)


def _narrowest(arguments: list[Cell]) -> tuple[Cell, ...]:
    """The cells to tabulate over.

    Arguments often move together, as dice and their highest roll do. A table over what they share
    is then far smaller than one over every pair.
    """
    best = cut = list(dict.fromkeys(arguments))
    for _ in range(_SEARCH_STEPS):
        linked = [
            cell
            for cell in cut
            if cell.kind == "table" and any(other is not cell and other.roots & cell.roots for other in cut)
        ]
        if not linked:
            break
        latest = max(linked, key=lambda cell: cell.order)
        cut = list(dict.fromkeys([*(cell for cell in cut if cell is not latest), *latest.parts]))
        if _size(cut) < _size(best):
            best = cut
    return tuple(best)


def _column(cell: Cell, columns: dict[Cell, list[Key]], length: int) -> list[Key]:
    """The cell's value in each case, from the columns of the cells that it is worked out from."""
    if cell.kind == "fixed":
        return [cell.results[0]] * length
    if cell not in columns:
        cases = zip(*(_column(part, columns, length) for part in cell.parts), strict=True)
        entries = cell.entries
        columns[cell] = [
            entries[case] if case in entries else next(filter(is_stop, case), BEYOND) for case in cases
        ]
    return columns[cell]


def _trimmed(axes: list[Axis], room: int) -> tuple[Axis, ...]:
    """Shortens the longest axes until the table fits, keeping the numbers nearest to zero."""
    while prod(map(len, axes)) > room:
        at = max(range(len(axes)), key=lambda at: len(axes[at]))
        likeliest = sorted(axes[at], key=lambda key: abs(key) if isinstance(key, int) else 0)
        axes[at] = distinct(likeliest[: len(likeliest) * 3 // 4])
    return tuple(axes)
