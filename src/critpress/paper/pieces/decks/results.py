"""Reads a deck's rows as the results that illustrated cards show."""

from __future__ import annotations

from statistics import mean
from typing import NamedTuple

from markupsafe import Markup

from critpress.content.prose import text_of
from critpress.paper.pieces.decks.content import CardRow, Cells, Deck, Mark, named
from critpress.views.data import EMPTY
from critpress.words import say_html

_LONGEST_FACT = 32  # letters
_MOST_FACTS = 3


class Result(NamedTuple):
    label: Markup
    name: Markup
    cells: Cells
    mark: Mark
    facts: Cells = ()


class Card(NamedTuple):
    title: Markup  # what its results have in common, if the deck's title does not say it
    results: tuple[Result, ...]
    severity: int = 0  # of all its results


def cards_of(deck: Deck) -> list[Card]:
    """A card shows its roll only where the reader has something to add to it."""
    if deck.shared or any(len(rows) > 1 for rows, _ in deck.cards):
        return [Card(EMPTY, tuple(_whole(deck, row) for row in rows)) for rows, _ in deck.cards]
    rows = [row for (row,), _ in deck.cards]
    headings = list(dict.fromkeys(heading for row in rows for heading, _ in row.cells))
    if len(headings) > 1 and (main := _main_column(rows, headings)) is not None:
        return [Card(EMPTY, (_with_facts(deck, row, main),)) for row in rows]
    if len(headings) > 1:
        return [_by_column(deck, row) for row in rows]
    return [Card(EMPTY, (_whole(deck, row),)) for row in rows]


def _roll(deck: Deck, row: CardRow) -> Markup:
    return say_html("You rolled {rolls}", rolls=row.rolls) if deck.modified else EMPTY


def _whole(deck: Deck, row: CardRow) -> Result:
    label = _roll(deck, row)
    if deck.shared:
        label = row.table_and_roll if label else row.table
    name, cells = row.name_and_cells
    if not (name or any(text for _, text in cells)):
        name = row.rolls
    return Result(label, name, cells, row.mark)


def _main_column(rows: list[CardRow], headings: list[Markup]) -> Markup | None:
    lengths = [
        [len(text_of(text)) for row in rows for own, text in row.cells if own == heading]
        for heading in headings
    ]
    return None if (main := main_column(lengths)) is None else headings[main]


def main_column(lengths: list[list[int]]) -> int | None:
    """It is the one column of sentences, if the few others are all short enough for a strip.

    Each column comes as the lengths of its cells.
    """
    main, *others = sorted(range(len(lengths)), key=lambda at: -mean(lengths[at]))
    are_facts = all(
        max(lengths[each]) <= _LONGEST_FACT and mean(lengths[each]) * 1.5 <= mean(lengths[main])
        for each in others
    )
    return main if are_facts and len(others) <= _MOST_FACTS else None


def _with_facts(deck: Deck, row: CardRow, main: Markup) -> Result:
    name, text = row.name, Markup(" ").join(text for heading, text in row.cells if heading == main)
    if not name:
        name, text = named(text)
    # Under the row's own name, the text needs no heading.
    label = Markup(" · ").join(filter(None, [_roll(deck, row), EMPTY if row.name or not text else main]))
    facts = tuple(cell for cell in row.cells if cell[0] != main)
    return Result(label, name, ((EMPTY, text),), row.mark, facts)


def _by_column(deck: Deck, row: CardRow) -> Card:
    results = []
    for (heading, cell), mark in zip(row.cells, row.cell_marks, strict=True):
        name, text = named(cell)
        results.append(Result(heading, name, ((EMPTY, text),), mark))
    title = Markup(" · ").join(filter(None, [row.name, _roll(deck, row)]))
    mark = results[0].mark if results else row.mark
    if len(results) > 1 and mark.severity and all(each.mark.severity == mark.severity for each in results):
        ungraded = tuple(each._replace(mark=Mark(each.mark.icon)) for each in results)
        return Card(Markup(" · ").join(filter(None, [title, mark.word])), ungraded, mark.severity)
    return Card(title, tuple(results) or (Result(EMPTY, row.rolls, (), row.mark),))
