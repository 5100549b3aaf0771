"""What a deck says: the results on each card, how many of each, and its title card."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from markupsafe import Markup, escape

from critpress.analysis.deck_odds import DeckShare, deal, largest_error, refuse_too_many
from critpress.analysis.table_odds import OwnOdds, row_chances, scene_and_odds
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
from critpress.views.icons import die_icon, icon_for, severity_of
from critpress.views.renderer import Renderer
from critpress.views.rows import row_texts
from critpress.views.subject import Subject
from critpress.views.tables import die_name, inputs_behind, not_put_back
from critpress.words import say, say_html

_MOST_ROLLS = 100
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


class _Draw(NamedTuple):
    rows: tuple[Row, ...]
    roll: int | None = None  # the bare dice, where a modifier is still to be added


@dataclass(frozen=True)
class Source:
    edition: Edition
    table: Table
    scene: Scene
    chances: dict[_Draw, Fraction]
    own: OwnOdds | None = None  # there are none where the odds are those of a fight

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


def _sources(renderer: Renderer, target: Text, spec: DeckSpec) -> list[Source]:
    """Each roll column of a table has odds of its own, so it counts as a table."""
    name, _, table_id = target.partition("/")
    with located(target.place):
        if name in renderer.project.unread or not (
            editions := renderer.editions(renderer.project.ruleset(name))
        ):
            return []
        system = editions[0].system
        table = system.tables.get(table_id) if table_id else system.crit_table
        if table is None and (table_id or not system.tables):
            raise Fault(unknown(f"table of {name}", table_id, system.tables))
        if table is None or not table.has_odds:
            raise Fault(
                f"'{target}' has no dice, so there is nothing to draw; put it on a screen or a handout"
            )
        given = {
            key: text
            for key, text in spec.set.items()
            if len(spec.tables) == 1 or key in system.inputs or key in system.assigned
        }
        scene = editions[0].scene().typed(dict(given.items()))
        shown = [table.column(spec.column)] if spec.column else table.roll_columns or [table]
        return [_source(editions[0], scene, table, each, bool(given)) for each in shown]


def _source(edition: Edition, scene: Scene, whole: Table, table: Table, is_set: bool) -> Source:
    """`table` is the whole, or one column of it."""
    system = scene.system
    scene, own = scene_and_odds(scene, table)
    if table.is_deck:
        size = sum(row.copies for row in table.rows)
        return Source(
            edition, table, scene, {_Draw((row,)): Fraction(row.copies, size) for row in table.rows}
        )
    if chances := _rolls(scene, table):
        return Source(edition, table, scene, chances)
    has_modifier = table.modifier and MODIFIER in system.inputs and not whole.roll_columns
    if own and not (is_set or has_modifier):
        return Source(edition, table, scene, {_Draw(rows): each for rows, each in own.results.items()}, own)
    # A column of results that no rule names has the odds of its table.
    rolled = table if table.id in system.tables or whole.roll_columns else whole
    results = scene.results(rolled) if rolled.id in system.tables else {}
    if not results:
        raise Fault(
            f"with these inputs nothing ever rolls on '{table.id}'; change them under 'set', or remove it"
        )
    order = {row: at for at, row in enumerate(rolled.rows)}
    placed = sorted(([order[row] for row in rows], chance) for rows, chance in results.items())
    chances = {_Draw(tuple(table.rows[at] for at in places)): chance for places, chance in placed}
    return Source(edition, table, scene, chances)


def read_sources(renderer: Renderer, spec: DeckSpec) -> list[Source]:
    """There are none if one of the deck's tables has faults of its own."""
    if not spec.tables:
        raise Fault("this deck names no table; add 'tables:'")
    found = [_sources(renderer, target, spec) for target in spec.tables]
    sources = [source for each in found for source in each] if all(found) else []
    for key in spec.set if sources else ():
        if not any(key in source.scene.given for source in sources):
            raise Fault(
                unknown("input", key, [name for source in sources for name in source.edition.system.inputs]),
                key.place,
            )
    return sources


def each_row_once(edition: Edition, table: Table) -> Source:
    """It stands in for a table whose odds are unknown until its faults are mended."""
    chances = {_Draw((row,)): Fraction(1, len(table.rows)) for row in table.rows}
    return Source(edition, replace(table, kind="rolled"), edition.scene(), chances)


def _dealt(sources: Sequence[Source], chosen: int) -> list[dict[_Draw, int]]:
    """A table that is written as cards has exactly those."""
    if not any(source.table.is_deck for source in sources):
        return deal([source.chances for source in sources], chosen)
    drawn = [{draw: draw.rows[0].copies for draw in source.chances} for source in sources]
    if len(sizes := {sum(counts.values()) for counts in drawn}) > 1:
        raise Fault(
            "a table written as 'cards' can share a deck only with others of as many cards; give it its own"
        )
    refuse_too_many(sizes.pop())
    return drawn


def deck_of(renderer: Renderer, spec: DeckSpec, sources: Sequence[Source], has_art: bool) -> Deck:
    """It has only its cards, until it is `explained`."""
    drawn, first = _dealt(sources, spec.cards), sources[0]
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


def explained(renderer: Renderer, spec: DeckSpec, sources: Sequence[Source], deck: Deck) -> Deck:
    drawn = _dealt(sources, spec.cards)
    whole = list(dict.fromkeys(view for source in sources for view in _whole(renderer, source)))
    own = spec.title_card or renderer.project.settings.title_card
    about = [renderer.inline(line) for line in own] or _about(renderer, sources, drawn, deck.size)
    return replace(deck, about=about, whole=whole)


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


def _whole(renderer: Renderer, source: Source) -> list[BlockView]:
    name = source.table.column_of or source.table.id
    block = Block(name, "table", source.table.place, name, odds=False)
    return block_views(renderer, source.edition, [block], Subject((("", source.scene),)))


def _shares(source: Source, counts: dict[_Draw, int], size: int) -> list[DeckShare]:
    """Lists each roll or row, with how often it is drawn and how often it is rolled."""
    if source.modified:
        return [
            DeckShare(str(draw.roll), Fraction(count, size), source.chances[draw])
            for draw, count in counts.items()
        ]
    cards: Counter[Row] = Counter()
    for draw, count in counts.items():
        cards.update(dict.fromkeys(draw.rows, count))
    outcomes = row_chances({draw.rows: chance for draw, chance in source.chances.items()})
    return [DeckShare(row.label, Fraction(count, size), outcomes[row]) for row, count in cards.items()]


def _stated_inputs(source: Source) -> list[str]:
    if source.own:
        return source.own.inputs
    scene, table = source.scene, source.table
    rolled = scene.system.tables.get(table.id) or scene.system.tables[table.column_of]
    return [*scene.given, *inputs_behind(scene, rolled, set(scene.given))]


def _whose_odds(own: OwnOdds | None) -> str:
    if own is None:
        return say("This deck stands for the roll in that fight, with all that the rules add to it.")
    if own.is_unmodified:
        return say("When the rules add something to the roll, use the dice and not this deck.")
    return ""


def _about(
    renderer: Renderer, sources: Sequence[Source], drawn: Sequence[dict[_Draw, int]], size: int
) -> list[Markup]:
    is_written = sources[0].table.is_deck
    used_up = [not_put_back(source.table) for source in sources if not source.table.puts_back]
    if is_written and used_up:
        how = say("Set this card aside, and shuffle the rest.")
    elif is_written:
        how = say(
            "Set this card aside. Shuffle all {count} card, draw one, and put it back.",
            "Set this card aside. Shuffle all {count} cards, draw one, and put it back.",
            count=size,
        )
    elif all(isinstance(source.table.dice, Constant) for source in sources):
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
    lines = [how, *used_up, say("Read just one result from each draw.") if len(sources) > 1 else ""]
    lines += [
        say("{table} is our own design.", table=each.table.title) for each in sources if each.table.ours
    ]
    lines += [source.table.note for source in sources if len(sources) == 1]
    if is_written:
        return [renderer.inline(line) for line in dict.fromkeys(lines) if line]
    for source in sources:
        inputs = source.edition.describe(source.scene, _stated_inputs(source))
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
        if source.edition.ruleset.kind == "system":
            lines.append(_whose_odds(source.own))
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
