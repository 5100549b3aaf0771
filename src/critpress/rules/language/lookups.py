"""A lookup finds a number, dice or a word by one or two keys, each of them a number or a word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from critpress.problems import Fault, Place, unknown
from critpress.rules.bands import Band
from critpress.rules.dice.distribution import holds_tail
from critpress.rules.dice.tail import Tail
from critpress.rules.language.expression import Apply, Constant, Either, Expression, Name
from critpress.rules.language.functions import whole
from critpress.rules.language.values import Value, describe

NONE = "none"  # the word in a cell that is left empty


def folded(word: str) -> str:
    """`Left arm`, `left-arm` and `left_arm` are one word."""
    return re.sub(r"[ _-]+", " ", word.lower())


def spellings(word: str, known: Iterable[str]) -> list[str]:
    return [each for each in known if folded(each) == folded(word)]


@dataclass(frozen=True)
class Keys:
    """These head a lookup's rows, or its columns. Each has a band if they are numbers."""

    labels: tuple[str, ...] = ()
    bands: tuple[Band, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return () if self.bands else self.labels

    def index(self, key: Value, side: str, lookup: str) -> int:
        if isinstance(key, str):
            if found := [key] if key in self.labels else spellings(key, self.labels):
                return self.labels.index(found[0])
            raise Fault(unknown(f"{side} of {lookup}", key, self.labels))
        if not self.bands:
            raise Fault(
                f"a {side} of {lookup} is found by a word, such as {self.labels[0]}, not {describe(key)}"
            )
        for index, band in enumerate(self.bands):
            if holds_tail(band, key) if isinstance(key, Tail) else whole(key) in band:
                return index
        number = "the far end of an exploding roll" if isinstance(key, Tail) else key
        raise Fault(f"nothing in {lookup} covers {number}; add a {side}, or leave an end open, as in '3+'")


@dataclass(frozen=True, eq=False)
class Lookup:
    """A lookup is called like a function: with a row's key, and a column's if it has several columns."""

    id: str
    title: str
    place: Place
    key: str
    rows: Keys
    columns: Keys
    cells: tuple[tuple[Value, ...], ...]
    column_key: str = ""
    signed: bool = False
    ours: bool = False

    @property
    def sides(self) -> tuple[Keys, ...]:
        return (self.rows, self.columns) if len(self.columns.labels) > 1 else (self.rows,)

    def __call__(self, row: Value, column: Value = None) -> Value:
        try:
            across = 0 if column is None else self.columns.index(column, "column", self.id)
            return self.cells[self.rows.index(row, "row", self.id)][across]
        except Fault as fault:
            fault.locate(self.place)
            raise


def words_of(expression: Expression, known: Mapping[str, Collection[str]]) -> list[str]:
    """The expression always gives one of these words. The list is empty where that is not certain."""
    values: list[Value] = []
    match expression:
        case Constant(value):
            values = [value]
        case Name(name):
            values = list(known.get(name, ()))
        case Either(_, then, otherwise):
            first, second = words_of(then, known), words_of(otherwise, known)
            values = first + second if first and second else []
        case Apply(Lookup() as lookup, (_, *column)):
            values = [cell for row in lookup.cells for cell in row]
            if column and isinstance(column[0], Constant):
                with suppress(Fault):  # it is raised again if the call is ever made
                    across = lookup.columns.index(column[0].value, "column", lookup.id)
                    values = [row[across] for row in lookup.cells]
    return list(dict.fromkeys(values)) if all(isinstance(value, str) for value in values) else []
