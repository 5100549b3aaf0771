"""Draws a printed file with the studio's press: its sheets, and before them the cards that have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from critpress.authoring.studio.looks import faces_of, with_only
from critpress.authoring.studio.printing import step
from critpress.build.stages import Stages
from critpress.content.catalogue import Combatant, Weapon, Wielded
from critpress.content.files import slug
from critpress.content.library import Library
from critpress.content.schema.settings import DeckSpec
from critpress.paper.browser.plates import Message, Platemaker, Talking
from critpress.paper.browser.sheets import drawn
from critpress.paper.layout.faces import Flow
from critpress.paper.making import made
from critpress.paper.pieces.cards import card_content, card_flow
from critpress.paper.pieces.decks.one_card import dealt_flow, rulesets_of
from critpress.paper.pieces.decks.pieces import decks_of
from critpress.paper.pieces.decks.sources import read_sources
from critpress.paper.press import Press
from critpress.problems import NOWHERE, Problems, Text
from critpress.views.renderer import Renderer
from critpress.work import digest

_MOST_CHANGED = 4  # cards; the sheets show the rest
_Card = tuple[object, Callable[[], Flow]]  # all that is typed of it, and what lays it out


def sheets(stages: Stages, file: str, known: Sequence[str]) -> Message | None:
    pieces = [piece for piece in stages.planned_pieces(file) if file.startswith(piece.name)]
    maker = Platemaker(stages.fitter(stages.problems), stages.renderer.images.files, known)
    stages.problems.raise_errors()

    def talking() -> Talking[Message | None]:
        for piece in pieces:
            files = yield from maker.answered(made(piece, maker.fitter))
            stages.problems.raise_errors()
            if document := next((each.document for each in files if each.name == file), None):
                return drawn(maker, document.pages) | {"title": piece.title}
        return None

    return step(talking(), stages.project.language, None)


def changed_cards(
    root: Path, file: str, seen: Sequence[str] | None, shown: Sequence[str], known: Sequence[str]
) -> Message | None:
    """The page says which cards it has `seen`. If none is new, those `shown` before are drawn again.

    If that leaves none, the first is drawn, which gets both sides ready for the next edit.
    """
    library = Library(root, problems := Problems())
    decks = _decks_behind(file, library)
    systems = [name for name in library.files["systems"] if file.startswith(f"{name}-") and "-cards" in file]
    needed = {*systems, *chain(*map(rulesets_of, decks.values()))}
    look, renderer = with_only(library, needed, for_gm=True)
    for ruleset in renderer.project.rulesets.values():
        ruleset.edition()
    problems.raise_errors()

    def talking() -> Talking[Message | None]:
        found = [_of_deck(renderer, look.press, file, name, spec) for name, spec in decks.items()]
        found += [_of_weapons(renderer, look.press, file, name) for name in systems]
        cards = {digest(repr(typed))[:12]: flow for typed, flow in chain(*found)}
        old = cards.keys() if seen is None else set(seen)
        picked = [name for name in cards if name not in old] or [name for name in shown if name in cards]
        flows = [cards[name]() for name in picked[:_MOST_CHANGED] or list(cards)[:1]]
        message = yield from faces_of(look, flows, known, file)
        return message and message | {"cards": {"seen": list(cards), "shown": picked[:_MOST_CHANGED]}}

    return step(talking(), look.project.language, None)


def _decks_behind(file: str, library: Library) -> dict[Text, DeckSpec]:
    decks = library.settings.decks
    if decks is None:
        decks = {Text(name): DeckSpec.of(tables=[Text(name)]) for name in library.files["tables"]}
    return {
        name: spec for name, spec in decks.items() if file.startswith(f"{slug(name)}-") and "-deck" in file
    }


def _of_deck(renderer: Renderer, press: Press, file: str, name: Text, spec: DeckSpec) -> Iterator[_Card]:
    for dealt in decks_of(renderer, press, name, spec, read_sources(renderer, spec)):
        if file.startswith(f"{slug(dealt.name)}-deck"):
            for at, (rows, count) in enumerate(dealt.fronts.deck.cards):
                typed = [replace(row, place=NOWHERE) for row in rows], count
                yield typed, partial(dealt_flow, renderer, press, dealt, at, rows[0].place, "front")


def _of_weapons(renderer: Renderer, press: Press, file: str, system: str) -> Iterator[_Card]:
    project = renderer.project

    def card(weapon: Weapon | None, member: Combatant | None, held: Wielded | None) -> _Card:
        words = [(each.name, each.text, each.icon) for each in (weapon, member) if each]
        inputs = [
            (each.name, mode.name, mode.inputs) for each in (held, weapon) if each for mode in each.modes
        ]
        edition = project.ruleset(system).edition()
        return (words, inputs), lambda: card_flow(
            press, card_content(renderer, press, edition, weapon, member, held)
        )

    if file.startswith(f"{system}-weapon-cards"):
        yield from (card(weapon, None, None) for weapon in project.weapons.values())
    elif file.startswith(f"{system}-party-cards"):
        yield from (card(held.weapon, each, held) for each in project.party.values() for held in each.weapons)
