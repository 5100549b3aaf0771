"""Crit decks: a table to draw from. Backs are identical, and a draw is always one card."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from critpress.analysis.deck_odds import TooManyCards
from critpress.content.files import slug
from critpress.content.prose import plain, text_of
from critpress.content.schema.settings import DeckSpec
from critpress.paper.fitting.layers import Printed
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import Heading
from critpress.paper.pieces.card_files import card_files, label_flow
from critpress.paper.pieces.covers import plain_back
from critpress.paper.pieces.decks.box import with_box
from critpress.paper.pieces.decks.content import CardRow, Deck, deck_of
from critpress.paper.pieces.decks.fronts import Fronts
from critpress.paper.pieces.decks.illustrated import fronts_of
from critpress.paper.pieces.decks.of_systems import own_crit_tables, suits_everyone
from critpress.paper.pieces.decks.sources import Source, read_sources
from critpress.paper.pieces.decks.title_card import explained, title_faces
from critpress.paper.pieces.handouts import page_flow
from critpress.paper.pieces.piece import Making, Piece, all_text, revision_of
from critpress.paper.press import Press
from critpress.paper.sizes import CARDS
from critpress.problems import Fault, Text
from critpress.views.own_art import ground_picture
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

_MOST_POINTING, _MOST_POINTING_IF_SHARED = 0.5, 0.25  # shares of a deck that may point to the rules sheet


class Dealt(NamedTuple):
    name: Text
    spec: DeckSpec
    sources: Sequence[Source]
    fronts: Fronts


class _TooLong(Fault):
    pass


def deck_pieces(renderer: Renderer, press: Press) -> Iterator[Piece]:
    project, problems = renderer.project, renderer.problems
    specs = project.settings.decks
    if specs is None:
        systems = [table.edition().system for table in project.tables]
        names = [
            Text.at(each.id, each.place) for each in systems if each.crit_table and each.crit_table.has_odds
        ]
        specs = {name: DeckSpec.of(tables=[name]) for name in names}
        yield from _unasked(renderer, press, {slug(name) for name in names})
    for name, spec in specs.items():
        with problems.at(name.place):
            try:
                dealt = decks_of(renderer, press, name, spec, read_sources(renderer, spec))
                yield from [_piece(renderer, press, each) for each in dealt]
            except (TooManyCards, _TooLong) as fault:
                if project.settings.decks is not None:
                    raise
                problems.warn(name.place, f"no deck is made, because {fault.message}")


def _unasked(renderer: Renderer, press: Press, taken: set[str]) -> Iterator[Piece]:
    """A system's deck is left out sooner than bring an error or a warning to a project that had none."""
    for name, table in own_crit_tables(renderer):
        spec = DeckSpec.of(tables=[table])
        with suppress(Fault):
            sources = read_sources(renderer, spec)
            if len(sources) != 1 or slug(name) in taken or not suits_everyone(sources[0]):
                continue
            (dealt,) = decks_of(renderer, press, name, spec, sources)
            if not dealt.fronts.overflow_passes(0):
                taken.add(slug(name))
                yield _piece(renderer, press, dealt, warns=False)


def decks_of(
    renderer: Renderer, press: Press, name: Text, spec: DeckSpec, sources: Sequence[Source]
) -> Iterator[Dealt]:
    """Tables that do not fit on a card together get a deck each."""
    if not sources:
        return
    deck = deck_of(renderer, spec, sources, press.theme.has_art)
    fronts = fronts_of(press.setter, press.setup.card, deck)
    if deck.shared and fronts.overflow_passes(_MOST_POINTING_IF_SHARED):
        ids = [source.table.id for source in sources]
        for source, own in zip(sources, ids, strict=True):
            own = own if ids.count(own) == 1 else f"{source.edition.system.id}-{own}"
            untitled = spec.but(title=Text(""))
            yield from decks_of(renderer, press, Text.at(f"{name}-{own}", name.place), untitled, [source])
    else:
        yield Dealt(name, spec, sources, fronts)


def _explained(renderer: Renderer, press: Press, dealt: Dealt) -> tuple[Deck, str]:
    """The deck has its title card's words, and comes with all that it says."""
    deck = explained(renderer, dealt.spec, dealt.sources, dealt.fronts.deck)
    said = (_said(results, count) for results, count in deck.cards)
    if press.art.author:
        deck = replace(deck, about=[*deck.about, press.art.author])
    return deck, all_text(deck.title, deck.about, said, *(deck.whole if deck.sheet_says_more else []))


def title_card_of(renderer: Renderer, press: Press, dealt: Dealt, share: float) -> Face:
    deck, text = _explained(renderer, press, dealt)
    return title_faces(press, deck, revision_of(text), share)[0]


def _piece(renderer: Renderer, press: Press, dealt: Dealt, warns: bool = True) -> Piece:
    name, spec, sources, fronts = dealt
    deck, text = _explained(renderer, press, dealt)
    if fronts.overflow_passes(_MOST_POINTING):
        raise _TooLong(_what_would_fit(press, deck, sources[0]))
    ruleset, subject = sources[0].edition.ruleset, text_of(deck.title)
    make = partial(_make, press, deck, ground_picture(renderer, spec.back), warns)
    title = say("{subject}: deck", subject=subject)
    label = say("Deck") if subject == plain(ruleset.title) else ""
    return Piece(f"{slug(name)}-deck", title, "deck", ruleset.id, name.place, text, make, label)


def _what_would_fit(press: Press, deck: Deck, source: Source) -> str:
    sizes = sorted(CARDS, key=lambda name: math.prod(CARDS[name]))
    holding = (name for name in sizes if not fronts_of(press.setter, CARDS[name], deck).overflow_passes(0))
    fixes = [f"set 'print: {{cards: {name}}}', which holds them all" for name in islice(holding, 1)]
    if len(source.table.columns) > 1:
        fixes.append(f"give a deck one column, as in 'column: {source.table.columns[0]}' under 'decks'")
    fix = ", or ".join([*fixes, "shorten the rows or the title"])
    return f"most results of '{source.table.id}' are too long for a card of this size; {fix}"


def _said(results: Sequence[CardRow], count: int) -> str:
    severities = (mark.word for each in results for mark in (each.mark, *each.cell_marks) if mark.word)
    return all_text(
        str(count),
        *([each.table, each.rolls, each.name, *chain(*each.cells)] for each in results),
        *severities,
    )


def _make(press: Press, deck: Deck, picture: str, warns: bool, piece: Piece) -> Making:
    cards = Flow(
        f"a card of {piece.name}",
        piece.place,
        lambda share: fronts_of(press.setter, press.setup.card, deck, share).faces(),
    )
    back = Flow(
        f"the back of {piece.name}",
        piece.place,
        lambda share: [plain_back(press, deck.title, deck.icon, share, picture)],
    )
    title = Flow(
        f"the title card of {piece.name}", piece.place, partial(title_faces, press, deck, piece.revision)
    )
    fronts, backs, titles, label = yield [cards, back, replace(title, apart=True), label_flow(press, piece)]
    rules: list[Printed] = []
    if deck.needs_sheet or any(front.face.cut_short for front in fronts):
        heading = Heading(deck.title, below=say_html("Rules sheet: every result in full."), icon=deck.icon)
        (rules,) = yield [page_flow(press, piece, heading, deck.whole)]
    drawn = [
        side
        for front, (_, count) in zip(fronts, deck.cards, strict=True)
        for side in [front, backs[0]] * count
    ]
    sides = [*titles, *backs[: len(titles) % 2], *drawn]
    files = card_files(press, piece, sides, label[0], rules)
    boxed = yield from with_box(press, piece, deck, backs[0], len(sides) // 2, files)
    return [file if warns else file._replace(warning="") for file in boxed]
