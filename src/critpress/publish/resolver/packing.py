"""Cells and values as compact JSON data, with equal parts stored once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from critpress.content import prose
from critpress.publish.resolver.cells import Axis, Cell
from critpress.publish.resolver.keys import FALSE, TRUE, Box, Key, Stop
from critpress.publish.resolver.sentences import Html, Sentence
from critpress.rules.bands import Band, runs
from critpress.rules.dice.terms import Dice, Formula, Pool
from critpress.rules.language.values import Value, show
from critpress.rules.references import BETWEEN_REASONS, NO_REASON

Json = Any


class Packer:
    """Holds only what was asked for, numbered in the order of asking."""

    def __init__(self, resolve_links: Callable[[str], str]) -> None:
        self.resolve_links = resolve_links
        self.packed: dict[str, list[Json]] = {"cells": [], "axes": [], "things": [], "pools": []}
        self.cells: dict[Cell, int] = {}
        self._axes: dict[Axis, int] = {}
        self._things: dict[Box, int] = {}
        self._pools: dict[Pool, int] = {}

    def inline(self, text: str) -> str:
        return self.resolve_links(prose.inline(text))

    def cell(self, cell: Cell) -> int:
        if cell not in self.cells:
            parts = [self.cell(part) for part in cell.parts]
            if cell.kind == "table":
                packed: list[Json] = [
                    parts,
                    [self._axis(axis) for axis in cell.axes],
                    self._results(cell.results),
                ]
            else:
                packed = [*cell.names, *parts, *map(self.key, cell.results)]
            self.cells[cell] = self._add("cells", [cell.kind, *packed])
        return self.cells[cell]

    def key(self, key: Key) -> int | bool | str:
        """A number or yes-or-no stands for itself. Any other value is its index in `things`, as text."""
        if isinstance(key, int):
            return key
        if key in (TRUE, FALSE):
            return key is TRUE
        if key not in self._things:
            self._things[key] = self._add("things", self._thing(key.value))
        return str(self._things[key])

    def sentence(self, sentence: Sentence) -> Json:
        slots = [
            self.cell(slot)
            if isinstance(slot, Cell)
            else {"lines": list(map(self.cell, slot)), "between": BETWEEN_REASONS, "none": NO_REASON}
            for slot in sentence.slots
        ]
        return [self.cell(sentence.html), *slots]

    def _add(self, part: str, packed: Json) -> int:
        self.packed[part].append(packed)
        return len(self.packed[part]) - 1

    def _axis(self, axis: Axis) -> int:
        if axis not in self._axes:
            numbers = spans(key for key in axis if isinstance(key, int))
            others = [self.key(key) for key in axis if isinstance(key, Box)]
            self._axes[axis] = self._add("axes", numbers + others)
        return self._axes[axis]

    def _results(self, results: Sequence[Key]) -> list[Json]:
        """A value that repeats is written as `[value, count]`."""
        packed: list[Json] = []
        for key, run in groupby(results):
            count = len(list(run))
            packed += [[self.key(key), count]] if count > 2 else [self.key(key)] * count
        return packed

    def _thing(self, value: Value) -> Json:
        if isinstance(value, Stop):
            return {"stop": value.message}
        if isinstance(value, Html):
            return {"html": self.resolve_links(value.markup)}
        if isinstance(value, Pool | Formula):
            return {"html": self.inline(show(value)), "dice": self._dice(value)}
        if isinstance(value, tuple):
            return {"results": spans(value)}
        text = show(value)
        before, after = " " * text[:1].isspace(), " " * text[-1:].isspace()
        return {"html": before + self.inline(text) + after}

    def _dice(self, dice: Dice | int) -> Json:
        if isinstance(dice, int):
            return dice
        if isinstance(dice, Formula):
            return [dice.operator, self._dice(dice.left), self._dice(dice.right)]
        if dice not in self._pools:
            packed = {
                "count": dice.count,
                "die": dice.die,
                "faces": spans(dice.faces),
                "keep": dice.keep,
                "keepLowest": dice.keep_lowest,
                "reroll": band(dice.reroll),
                "rerollOnce": dice.reroll_once,
                "explode": band(dice.explode),
            }
            self._pools[dice] = self._add("pools", packed)
        return {"pool": self._pools[dice]}


def band(ends: Band | None) -> Json:
    return ends and [ends.lo, ends.hi]


def spans(numbers: Iterable[int]) -> list[Json]:
    """Neighbours are written as `[first, last]`."""
    return [run.lo if run.lo == run.hi else band(run) for run in runs(numbers)]
