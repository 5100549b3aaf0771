"""What a deck says: the results on each card, how many of each, and its title card."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from markupsafe import Markup

from critpress import limits
from critpress.content.blocks import Block
from critpress.content.edition import Edition
from critpress.content.schema.settings import DeckSpec
from critpress.problems import Fault, Place, Text, located, unknown
from critpress.publish.paper.pieces.deck_odds import copies, deck_size
from critpress.publish.publisher import Publisher
from critpress.publish.views.blocks import block_views
from critpress.publish.views.data import BlockView
from critpress.publish.views.subject import Subject
from critpress.publish.views.tables import die_name, inputs_behind, row_texts
from critpress.rules import figures
from critpress.rules.scene import Scene
from critpress.rules.tables import Row, Table


class TooManyCards(Fault):
    def __init__(self, size: int) -> None:
        super().__init__(
            f"this deck would have {size:,} cards, past the limit of {limits.CARDS:,}; merge some rows"
        )


@dataclass(frozen=True)
class Result:
    """One row, as a card shows it."""

    table: Markup
    rolls: Markup
    name: Markup
    cells: tuple[tuple[Markup, Markup], ...]  # each with its column's heading
    place: Place


@dataclass(frozen=True)
class Deck:
    title: Markup
    icon: Markup
    shared: bool  # whether each card has a result from several tables
    cards: list[tuple[tuple[Result, ...], int]]  # each distinct card, and its copies
    about: list[Markup]  # the title card's paragraphs
    whole: list[BlockView]  # the tables in full, for the rules sheet

    @property
    def size(self) -> int:
        return sum(count for _, count in self.cards)


@dataclass(frozen=True)
class _Source:
    edition: Edition
    table: Table
    scene: Scene
    chances: dict[tuple[Row, ...], Fraction]


def _source(publisher: Publisher, target: Text, spec: DeckSpec) -> _Source | None:
    name, _, table_id = target.partition("/")
    with located(target.place):
        if name in publisher.project.unread or not (
            editions := publisher.editions(publisher.project.ruleset(name))
        ):
            return None
        tables = editions[0].system.tables
        table = tables.get(table_id) if table_id else editions[0].system.crit_table
        if table is None:
            raise Fault(unknown(f"table of {name}", table_id, tables))
        system = editions[0].system
        own = {
            key: text
            for key, text in spec.set.items()
            if len(spec.tables) == 1 or key in system.inputs or key in system.assigned
        }
        scene = editions[0].scene().typed(dict(own.items()))
        order = {row: at for at, row in enumerate(table.rows)}
        chances = dict(sorted(scene.results(table).items(), key=lambda item: [order[row] for row in item[0]]))
        if not chances:
            raise Fault(f"with these inputs nothing ever rolls on '{table.id}'; change them under 'set'")
        return _Source(editions[0], table, scene, chances)


def read_deck(publisher: Publisher, spec: DeckSpec) -> Deck | None:
    """None if one of its tables has faults of its own."""
    if not spec.tables:
        raise Fault("this deck names no table; add 'tables:'")
    sources = [source for target in spec.tables if (source := _source(publisher, target, spec))]
    if len(sources) < len(spec.tables):
        return None
    for key in spec.set:
        if not any(key in source.scene.given for source in sources):
            raise Fault(
                unknown("input", key, [name for source in sources for name in source.edition.system.inputs]),
                key.place,
            )
    size = deck_size([list(source.chances.values()) for source in sources], spec.cards)
    if size > limits.CARDS:
        raise TooManyCards(size)
    drawn = [
        dict(zip(source.chances, copies(list(source.chances.values()), size), strict=True))
        for source in sources
    ]
    columns = [
        [
            results
            for rows, count in counts.items()
            for results in [tuple(_result(publisher, source, row) for row in rows)] * count
        ]
        for source, counts in zip(sources, drawn, strict=True)
    ]
    for at, column in enumerate(columns[1:]):
        random.Random(at).shuffle(
            column
        )  # or the worst result of one table would always come with the other's
    cards = Counter(
        tuple(result for results in card for result in results) for card in zip(*columns, strict=True)
    )
    title = (
        publisher.inline(spec.title)
        if spec.title
        else Markup(", ").join(publisher.inline(source.table.title) for source in sources)
    )
    whole = [view for source in sources for view in _whole(publisher, source)]
    about = _about(publisher, sources, drawn, size)
    return Deck(
        title,
        publisher.icon(spec.icon or sources[0].edition.icon),
        len(sources) > 1,
        list(cards.items()),
        about,
        whole,
    )


def _result(publisher: Publisher, source: _Source, row: Row) -> Result:
    table = source.table
    # The name heads the card, so it is kept out of the text.
    texts = row_texts(source.scene, replace(row, name=""), source.scene.settled())
    headings = table.columns if len(table.columns) > 1 else [""]
    cells = [
        (publisher.inline(heading), publisher.inline(Text.at(text, row.place)))
        for heading, text in zip(headings, texts, strict=False)
        if text
    ]
    return Result(
        publisher.inline(table.title),
        publisher.inline(row.label),
        publisher.inline(row.name),
        tuple(cells),
        row.place,
    )


def _whole(publisher: Publisher, source: _Source) -> list[BlockView]:
    block = Block(source.table.id, "table", source.table.place, source.table.id, odds=False)
    return block_views(publisher, source.edition, [block], Subject((("", source.scene),)))


def _about(
    publisher: Publisher, sources: Sequence[_Source], drawn: Sequence[dict[tuple[Row, ...], int]], size: int
) -> list[Markup]:
    dice = " or ".join(dict.fromkeys(die_name(source.table) for source in sources))
    lines = [
        f"Set this card aside. In place of {'rolling' if 'Roll' in dice else dice}, shuffle all "
        f"{size} cards, draw one, and put it back."
    ]
    lines += ["Read just one result from each draw."] * (len(sources) > 1)
    lines += [f"{source.table.title} is our own design." for source in sources if source.table.ours]
    lines += [source.table.note for source in sources if len(sources) == 1]
    for source in sources:
        variants = [
            variant.title + (" (ours)" if variant.ours else "") for variant in source.edition.variants
        ]
        given = source.scene.given
        inputs = publisher.describe(
            source.scene, [*given, *inputs_behind(source.scene, source.table, set(given))]
        )
        if stated := ", ".join(filter(None, [*variants, inputs])):
            lines.append(f"**For {stated}.**")
        if any(row.again is not None for row in source.table.rows):
            lines.append("Rerolls are already counted.")
    errors = []
    for source, counts in zip(sources, drawn, strict=True):
        shares: Counter[Row] = Counter()
        for rows, count in counts.items():
            shares.update(dict.fromkeys(rows, count))
        outcomes = source.scene.outcomes(source.table)
        errors += [
            (abs(Fraction(count, size) - outcomes[row]), row, Fraction(count, size), outcomes[row])
            for row, count in shares.items()
        ]
    error, row, in_deck, on_dice = max(errors, key=lambda each: each[0])
    if error:
        points = figures.short_decimal(Fraction(math.ceil(error * 10_000), 100))
        lines.append(
            f"The largest error is at most {points} percentage points: {row.label} is drawn "
            f"{figures.percent(in_deck)} of the time, and rolled {figures.percent(on_dice)}."
        )
    else:
        lines.append("The odds are exactly those of the dice.")
    return [publisher.inline(line) for line in dict.fromkeys(lines) if line]
