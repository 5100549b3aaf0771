"""What a deck says: the results on each card, and how many there are of each."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup, escape

from critpress.content.schema.settings import DeckSpec
from critpress.paper.pieces.decks.sources import Source, copies_of
from critpress.problems import Place, Text
from critpress.rules import Row
from critpress.views.data import BlockView
from critpress.views.icons import die_icon, icon_for, severity_of
from critpress.views.renderer import Renderer
from critpress.views.rows import row_texts
from critpress.words import say_html

_LEAD = re.compile(r"<strong>([^<]{1,40}?)[.:]?</strong>[.:]?(?:\s+|$)(.*)", re.DOTALL)

Cells = tuple[tuple[Markup, Markup], ...]  # each with its column's heading


class Mark(NamedTuple):
    """A theme's art shows this of a result."""

    icon: Markup
    severity: int = 0
    word: Markup = Markup()  # for the severity


def named(text: Markup) -> tuple[Markup, Markup]:
    """Bold words that open a text are its name, unless a sentence runs on from them."""
    lead = _LEAD.fullmatch(text)
    return (Markup(lead[1]), Markup(lead[2])) if lead and not lead[2][:1].islower() else (Markup(), text)


@dataclass(frozen=True)
class CardRow:
    """This is one row as a card shows it."""

    table: Markup
    rolls: Markup
    name: Markup
    cells: Cells
    place: Place
    mark: Mark
    cell_marks: tuple[Mark, ...]

    @property
    def name_and_cells(self) -> tuple[Markup, Cells]:
        """A row with no name of its own may open with one."""
        if self.name or not self.cells or self.cells[0][0]:
            return self.name, self.cells
        name, text = named(self.cells[0][1])
        return name, ((Markup(), text), *self.cells[1:])

    @property
    def table_and_roll(self) -> Markup:
        return say_html("{table}: you rolled {rolls}", table=self.table, rolls=self.rolls)


@dataclass(frozen=True)
class Deck:
    title: Markup
    icon: Markup
    shared: bool  # whether each card has a result from several tables
    cards: list[tuple[tuple[CardRow, ...], int]]  # each distinct card, and its copies
    needs_sheet: bool  # whether some results are only there
    sheet_says_more: bool  # whether a rules sheet would have any words that no card has
    modified: bool  # whether its cards show a roll, to which a modifier is added
    about: Sequence[Markup] = ()  # the title card's paragraphs
    whole: Sequence[BlockView] = ()  # the tables in full, for the rules sheet

    @cached_property
    def size(self) -> int:
        return sum(count for _, count in self.cards)


def deck_of(renderer: Renderer, spec: DeckSpec, sources: Sequence[Source], has_art: bool) -> Deck:
    """It has only its cards, until it is `explained`."""
    drawn, first = copies_of(sources, spec.cards), sources[0]
    icon = renderer.icon(
        spec.icon or (first.table.icon if has_art else "") or first.edition.icon or die_icon(first.table)
    )

    def mark(source: Source, row: Row, column: int | None) -> Mark:
        if not has_art:  # an icon that is never drawn must not be credited
            return Mark(icon)
        own = icon_for(renderer, source.table, row, column, spec.icon or source.edition.icon)
        severity = severity_of(source.table, row, column)
        return Mark(own, severity.level, escape(severity.word)) if severity else Mark(own)

    columns = [
        [
            results
            for draw, count in counts.items()
            for results in [tuple(_result(renderer, source, row, draw.roll, mark) for row in draw.rows)]
            * count
        ]
        for source, counts in zip(sources, drawn, strict=True)
    ]
    for at, column in enumerate(columns[1:]):
        # Unshuffled, the worst result of one table would always come with the other's.
        random.Random(at).shuffle(column)
    cards = Counter(
        tuple(result for results in card for result in results) for card in zip(*columns, strict=True)
    )
    title = (
        renderer.inline(spec.title)
        if spec.title
        else Markup(", ").join(renderer.inline(source.table.title) for source in sources)
    )
    shared = len(sources) > 1
    modified, table = any(source.modified for source in sources), sources[0].table
    needs_sheet = modified or any(source.left_out for source in sources)
    says_more = (
        needs_sheet or shared or bool(table.column_of) or any(row.again is not None for row in table.rows)
    )
    return Deck(title, icon, shared, list(cards.items()), needs_sheet, says_more, modified)


def _result(
    renderer: Renderer,
    source: Source,
    row: Row,
    roll: int | None,
    mark: Callable[[Source, Row, int | None], Mark],
) -> CardRow:
    table = source.table
    # The name heads the card, so it is kept out of the text.
    texts = row_texts(source.scene, replace(row, name=""), source.scene.settled())
    headings = table.columns if len(table.columns) > 1 else [""]
    cells = [
        (renderer.inline(heading), renderer.inline(Text.at(text, row.place)))
        for heading, text in zip(headings, texts, strict=False)
        if text
    ]
    return CardRow(
        renderer.inline(table.title),
        renderer.inline(row.label if roll is None else str(roll).replace("-", "−")),
        renderer.inline(row.name),
        tuple(cells),
        row.place,
        mark(source, row, None),
        tuple(mark(source, row, at) for at, text in enumerate(texts) if text and len(headings) > 1),
    )
