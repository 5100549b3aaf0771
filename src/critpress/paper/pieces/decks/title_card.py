"""A deck's title card, which says how to draw, and how near the odds are to those of the dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from markupsafe import Markup

from critpress.analysis.deck_odds import DeckShare, largest_error
from critpress.analysis.table_odds import OwnOdds, row_chances
from critpress.content.blocks import Block
from critpress.content.schema.settings import DeckSpec
from critpress.paper.layout.atoms import height_of
from critpress.paper.layout.faces import Face, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Heading, card_frame, card_scale
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.decks.content import Deck
from critpress.paper.pieces.decks.fronts import SMALLEST_CENTRED, centred
from critpress.paper.pieces.decks.sources import Draw, Source, copies_of
from critpress.paper.pieces.piece import continued
from critpress.paper.pieces.topics import variant_titles
from critpress.paper.press import Press
from critpress.paper.sizes import SMALLEST_CARD_TYPE
from critpress.paper.text.rich import rich
from critpress.paper.text.sections import Paragraph, Section
from critpress.rules import Row, figures
from critpress.rules.building import Constant
from critpress.views.blocks.by_kind import block_views
from critpress.views.blocks.subject import Subject
from critpress.views.blocks.tables import die_name, inputs_behind, not_put_back
from critpress.views.data import BlockView
from critpress.views.renderer import Renderer
from critpress.words import say, say_html


def explained(renderer: Renderer, spec: DeckSpec, sources: Sequence[Source], deck: Deck) -> Deck:
    drawn = copies_of(sources, spec.cards)
    whole = list(dict.fromkeys(view for source in sources for view in _whole(renderer, source)))
    own = spec.title_card or renderer.project.settings.title_card
    about = [renderer.inline(line) for line in own] or _about(renderer, sources, drawn, deck.size)
    return replace(deck, about=about, whole=whole)


def _whole(renderer: Renderer, source: Source) -> list[BlockView]:
    name = source.table.column_of or source.table.id
    block = Block(name, "table", source.table.place, name, odds=False)
    return block_views(renderer, source.edition, [block], Subject((("", source.scene),)))


def _shares(source: Source, counts: dict[Draw, int], size: int) -> list[DeckShare]:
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
    renderer: Renderer, sources: Sequence[Source], drawn: Sequence[dict[Draw, int]], size: int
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


def title_faces(press: Press, deck: Deck, revision: str, share: float) -> list[Face]:
    size = say_html("A deck of {count} card", "A deck of {count} cards", count=deck.size)
    heading = Heading(deck.title, below=size, icon=press.art.logo_icon or deck.icon)
    frame = card_frame(press.setter, press.setup.card, heading, (say_html("Title card"), Markup(revision)))
    sections = [Section((), (Paragraph("body", rich(line)),)) for line in deck.about]
    for points in ladder(10.5 * card_scale(press.setup.card), SMALLEST_CARD_TYPE):
        type_ = press.setter.type(points, SMALLEST_CARD_TYPE)
        if height_of(atoms := press.setter.stack(sections, type_, frame.width)) <= frame.room * share:
            if points >= SMALLEST_CENTRED:
                return [centred(frame, atoms, type_, frame.room * share)]
            return [with_bands(frame.blank, [[atoms]], type_, 0)]
    small = press.setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    more = card_frame(
        press.setter, press.setup.card, Heading(deck.title, below=continued()), frame.blank.footer
    )
    columns = fill(
        press.setter.stack(sections, small, frame.width), lambda at: (more if at else frame).room * share
    )
    return [
        with_bands((more if at else frame).blank, [[column]], small, 0) for at, column in enumerate(columns)
    ]
