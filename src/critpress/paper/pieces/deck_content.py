"""What a deck says: the results on each card, how many of each, and its title card."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from markupsafe import Markup

from critpress.analysis.deck_odds import DeckShare, deal, largest_error
from critpress.content.blocks import Block
from critpress.content.compile.system import MODIFIER
from critpress.content.edition import Edition
from critpress.content.schema.settings import DeckSpec
from critpress.paper.pieces.topics import variant_titles
from critpress.problems import Fault, Place, Text, located, unknown
from critpress.rules import Row, Scene, Table, distribution, figures, span
from critpress.rules.building import Constant, rollable
from critpress.views.blocks import block_views
from critpress.views.data import BlockView
from critpress.views.renderer import Renderer
from critpress.views.subject import Subject
from critpress.views.tables import die_name, inputs_behind, row_texts
from critpress.words import say

_MOST_ROLLS = 100


@dataclass(frozen=True)
class CardRow:
    """This is one row as a card shows it."""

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
    cards: list[tuple[tuple[CardRow, ...], int]]  # each distinct card, and its copies
    about: list[Markup]  # the title card's paragraphs
    whole: list[BlockView]  # the tables in full, for the rules sheet
    needs_sheet: bool  # whether some results are only there
    sheet_says_more: bool  # whether a rules sheet would have any words that no card has
    modified: bool  # whether its cards show a roll, to which a modifier is added

    @property
    def size(self) -> int:
        return sum(count for _, count in self.cards)


class _Draw(NamedTuple):
    rows: tuple[Row, ...]
    roll: int | None = None  # the bare dice, where a modifier is still to be added


@dataclass(frozen=True)
class _Source:
    edition: Edition
    table: Table
    scene: Scene
    chances: dict[_Draw, Fraction]

    @property
    def modified(self) -> bool:
        return next(iter(self.chances)).roll is not None

    @property
    def left_out(self) -> list[Row]:
        """Only other inputs lead to these rows."""
        shown = {row for draw in self.chances for row in draw.rows}
        return [row for row in self.table.rows if row not in shown and row.again is None]


def _rolls(scene: Scene, table: Table) -> dict[_Draw, Fraction]:
    """Where the modifier is only known at the table, a card must stand for a roll and not for a row."""
    system = scene.system
    is_open = table.modifier and table.modifier.lo != table.modifier.hi and MODIFIER not in scene.given
    if not (is_open and MODIFIER in system.inputs and isinstance(table.dice, Constant)):
        return {}
    dice = rollable(table.dice.value)
    low, high = span(dice)
    if high - low >= _MOST_ROLLS:
        return {}
    rolled, usual = distribution(dice), scene.starting[MODIFIER]
    return {
        _Draw(table.land(roll, roll + usual, scene.starting).rows, roll): Fraction(
            rolled.weights[roll], rolled.total
        )
        for roll in sorted(rolled.listed)
    }


def _source(renderer: Renderer, target: Text, spec: DeckSpec) -> _Source | None:
    name, _, table_id = target.partition("/")
    with located(target.place):
        if name in renderer.project.unread or not (
            editions := renderer.editions(renderer.project.ruleset(name))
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
        results = sorted(scene.results(table).items(), key=lambda item: [order[row] for row in item[0]])
        chances = _rolls(scene, table) or {_Draw(rows): chance for rows, chance in results}
        if not chances:
            raise Fault(f"with these inputs nothing ever rolls on '{table.id}'; change them under 'set'")
        return _Source(editions[0], table, scene, chances)


def read_deck(renderer: Renderer, spec: DeckSpec) -> Deck | None:
    """There is no deck if one of its tables has faults of its own."""
    if not spec.tables:
        raise Fault("this deck names no table; add 'tables:'")
    sources = [source for target in spec.tables if (source := _source(renderer, target, spec))]
    if len(sources) < len(spec.tables):
        return None
    for key in spec.set:
        if not any(key in source.scene.given for source in sources):
            raise Fault(
                unknown("input", key, [name for source in sources for name in source.edition.system.inputs]),
                key.place,
            )
    drawn = deal([source.chances for source in sources], spec.cards)
    size = sum(drawn[0].values())
    columns = [
        [
            results
            for draw, count in counts.items()
            for results in [tuple(_result(renderer, source, row, draw.roll) for row in draw.rows)] * count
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
    whole = [view for source in sources for view in _whole(renderer, source)]
    about = _about(renderer, sources, drawn, size)
    icon, shared = renderer.icon(spec.icon or sources[0].edition.icon), len(sources) > 1
    modified, table = any(source.modified for source in sources), sources[0].table
    needs_sheet = modified or any(source.left_out for source in sources)
    says_more = needs_sheet or shared or any(row.again is not None for row in table.rows)
    return Deck(title, icon, shared, list(cards.items()), about, whole, needs_sheet, says_more, modified)


def _result(renderer: Renderer, source: _Source, row: Row, roll: int | None) -> CardRow:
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
    )


def _whole(renderer: Renderer, source: _Source) -> list[BlockView]:
    block = Block(source.table.id, "table", source.table.place, source.table.id, odds=False)
    return block_views(renderer, source.edition, [block], Subject((("", source.scene),)))


def _shares(source: _Source, counts: dict[_Draw, int], size: int) -> list[DeckShare]:
    """Lists each roll or row, with how often it is drawn and how often it is rolled."""
    if source.modified:
        return [
            DeckShare(str(draw.roll), Fraction(count, size), source.chances[draw])
            for draw, count in counts.items()
        ]
    cards: Counter[Row] = Counter()
    for draw, count in counts.items():
        cards.update(dict.fromkeys(draw.rows, count))
    outcomes = source.scene.outcomes(source.table)
    return [DeckShare(row.label, Fraction(count, size), outcomes[row]) for row, count in cards.items()]


def _about(
    renderer: Renderer, sources: Sequence[_Source], drawn: Sequence[dict[_Draw, int]], size: int
) -> list[Markup]:
    if all(isinstance(source.table.dice, Constant) for source in sources):
        names = dict.fromkeys(die_name(source.table) for source in sources)
        how = say(
            "Set this card aside. In place of {dice}, shuffle all {count} card, draw one, and put it back.",
            "Set this card aside. In place of {dice}, shuffle all {count} cards, draw one, and put it back.",
            count=size,
            dice=reduce(lambda first, second: say("{first} or {second}", first=first, second=second), names),
        )
    else:
        how = say(
            "Set this card aside. In place of rolling, shuffle all {count} card, draw one, and put it back.",
            "Set this card aside. In place of rolling, shuffle all {count} cards, draw one, and put it back.",
            count=size,
        )
    lines = [how, say("Read just one result from each draw.") if len(sources) > 1 else ""]
    lines += [
        say("{table} is our own design.", table=each.table.title) for each in sources if each.table.ours
    ]
    lines += [source.table.note for source in sources if len(sources) == 1]
    for source in sources:
        given = source.scene.given
        inputs = source.edition.describe(
            source.scene, [*given, *inputs_behind(source.scene, source.table, set(given))]
        )
        stated = ", ".join(filter(None, [*variant_titles(source.edition), inputs]))
        if source.modified:
            shows = say("A card shows a roll, and its result for no modifier.")
            if stated:
                shows = say("A card shows a roll, and its result for {inputs}.", inputs=stated)
            other = say("With any other modifier, add it to the roll and read the total on the rules sheet.")
            lines.append(f"**{shows}** {other}")
            continue
        if stated:
            lines.append(f"**{say('For {inputs}.', inputs=stated)}**")
        if source.left_out:
            lines.append(say("Rows that cannot come up this way have no card, and are on the rules sheet."))
        if any(row.again is not None for row in source.table.rows):
            lines.append(say("Rerolls are already counted."))
    shares = [share for each in zip(sources, drawn, strict=True) for share in _shares(*each, size)]
    (label, in_deck, on_dice), error = largest_error(shares)
    if error:
        parts = {"row": label, "drawn": figures.percent(in_deck), "rolled": figures.percent(on_dice)}
        parts["points"] = figures.short_decimal(error)
        largest = say(
            "The largest error is at most {points} percentage points: {row} is drawn "
            "{drawn} of the time, and rolled {rolled}.",
            **parts,
        )
        if any(source.modified for source in sources):
            largest = say(
                "The largest error for any one roll is at most {points} percentage points: {row} is drawn "
                "{drawn} of the time, and rolled {rolled}.",
                **parts,
            )
        lines.append(largest)
    else:
        lines.append(say("The odds are exactly those of the dice."))
    return [renderer.inline(line) for line in dict.fromkeys(lines) if line]
