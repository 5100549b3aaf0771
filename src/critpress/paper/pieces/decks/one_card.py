"""One row's card as its deck has it, with no more of the deck laid out than decides how it is set."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from critpress.content.edition import Edition
from critpress.content.files import slug
from critpress.content.schema.settings import DeckSpec, SettingsSpec
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.pieces.covers import emblem, plain_back
from critpress.paper.pieces.decks.illustrated import fronts_of
from critpress.paper.pieces.decks.pieces import Dealt, decks_of, title_card_of
from critpress.paper.pieces.decks.sources import each_row_once, read_sources
from critpress.paper.press import Press
from critpress.problems import Fault, Place, Text
from critpress.views.own_art import ground_picture
from critpress.views.renderer import Renderer


def deck_spec(settings: SettingsSpec, table: str) -> DeckSpec:
    """Gives the first of the author's decks that has the table, or else the deck that it would have."""
    own = (spec for spec in (settings.decks or {}).values() if table in rulesets_of(spec))
    return next(own, None) or DeckSpec.of(tables=[Text(table)])


def rulesets_of(spec: DeckSpec) -> list[str]:
    return [slug(target.partition("/")[0]) for target in spec.tables]


def card_flow(
    renderer: Renderer, press: Press, edition: Edition, is_the_row: Callable[[Place], bool], side: str
) -> Flow | None:
    """`side` is front, back, or title for the deck's title card. There is none if the row has no card."""
    for dealt in _decks(renderer, press, edition):
        for at, (rows, _) in enumerate(dealt.fronts.deck.cards):
            if place := next((row.place for row in rows if is_the_row(row.place)), None):
                return dealt_flow(renderer, press, dealt, at, place, side)
    return None


def sample_flow(renderer: Renderer, press: Press, side: str) -> Flow:
    """Shows the project's own art on a `back` or a `cover` that is no one deck's or screen's."""
    settings, trim = renderer.project.settings, press.setup.panel
    title, icon, below = (
        renderer.inline(settings.title),
        renderer.icon(""),
        renderer.inline(settings.description),
    )

    def lay_out(share: float) -> list[Face]:
        if side == "back":
            return [plain_back(press, title, icon, share)]
        return [
            emblem(press, "cover", trim, min(trim) / 13, title, icon, round(min(trim) / 11), share, below)
        ]

    return Flow(f"the {side}", settings.place, lay_out)


def _decks(renderer: Renderer, press: Press, edition: Edition) -> Iterator[Dealt]:
    """While a table has a fault, its author should still see its cards."""
    name, table = Text(edition.ruleset.id), edition.system.crit_table
    spec, decks = deck_spec(renderer.project.settings, name), []
    with suppress(Fault):
        decks = list(decks_of(renderer, press, name, spec, read_sources(renderer, spec)))
    yield from decks
    if not decks and table and table.rows and table.kind in ("rolled", "deck"):
        yield from decks_of(renderer, press, name, spec, [each_row_once(edition, table)])


def dealt_flow(renderer: Renderer, press: Press, dealt: Dealt, at: int, place: Place, side: str) -> Flow:
    deck = dealt.fronts.deck

    def lay_out(share: float) -> list[Face]:
        if side == "title":
            return [title_card_of(renderer, press, dealt, share)]
        if side == "back":
            return [
                plain_back(press, deck.title, deck.icon, share, ground_picture(renderer, dealt.spec.back))
            ]
        fronts = dealt.fronts if share == 1 else fronts_of(press.setter, press.setup.card, deck, share)
        return [fronts.settled()(at)]

    return Flow("this row's card", place, lay_out)
