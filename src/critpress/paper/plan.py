"""Which pieces a project prints, and what each says. Nothing is laid out yet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from critpress.paper.layout.setter import Setter
from critpress.paper.pieces.booklets.pieces import booklet_pieces, own_booklet
from critpress.paper.pieces.calibration import calibration_piece
from critpress.paper.pieces.cards import card_pieces
from critpress.paper.pieces.chosen import own_topic
from critpress.paper.pieces.decks.pieces import deck_pieces
from critpress.paper.pieces.handouts import handout_piece, own_handout
from critpress.paper.pieces.piece import Piece
from critpress.paper.pieces.screens import own_screen, screen_piece
from critpress.paper.pieces.topics import topics
from critpress.paper.press import Press
from critpress.paper.setup import read_setup
from critpress.paper.text.glyphs import check_glyphs
from critpress.problems import Text
from critpress.views.own_art import read_own_art
from critpress.views.renderer import Renderer
from critpress.views.theme import Theme


def press_for(renderer: Renderer, theme: Theme) -> Press:
    project = renderer.project
    setter = Setter(theme, renderer.images.files, project.for_gm)
    return Press(
        read_setup(project.settings.print, renderer.problems),
        theme,
        setter,
        renderer.images.authors,
        read_own_art(renderer),
    )


def plan_print(renderer: Renderer, theme: Theme, file: str = "") -> list[Piece]:
    """With `file`, most of the pieces that cannot make a file of that name are passed over."""
    pieces: dict[str, Piece] = {}
    press = press_for(renderer, theme)
    for piece in _pieces(renderer, press, file):
        if (other := pieces.setdefault(piece.name, piece)) is not piece:
            message = f"this and {other.place.file} would both be printed as {piece.name}.pdf; rename either"
            renderer.problems.error(piece.place, message)
    check_glyphs(renderer, theme, "".join([press.art.author, *(piece.text for piece in pieces.values())]))
    return list(pieces.values())


def _pieces(renderer: Renderer, press: Press, file: str) -> Iterator[Piece]:
    problems, settings = renderer.problems, renderer.project.settings
    chosen = settings.print.pieces

    def wanted(kind: str, name: str = "") -> bool:
        could_make = not file or (file.startswith(name) and kind.removesuffix("s") in file)
        return could_make and (chosen is None or kind in chosen)

    cards: list[Piece] = []
    for topic in topics(renderer):
        with problems.at(topic.place):
            if (
                wanted("screen", topic.name)
                and settings.screens is None
                and any(edition.layout.screen for edition in topic.editions)
            ):
                yield screen_piece(renderer, press, topic)
            if wanted("cards", topic.name) and topic.editions[0].ruleset.kind == "system":
                cards += (own := list(card_pieces(renderer, press, topic.editions[0])))
                yield from own
            if (
                wanted("handout", topic.name)
                and settings.handouts is None
                and any(edition.layout.handout for edition in topic.editions)
            ):
                yield handout_piece(renderer, press, topic)
    if wanted("decks"):
        cards += (decks := list(deck_pieces(renderer, press)))
        yield from decks
    if wanted("booklet") and settings.booklets is None:
        yield from booklet_pieces(renderer, press)
    own_pieces: list[tuple[str, Mapping[Text, Any] | None, Callable[..., Piece]]] = [
        ("screen", settings.screens, own_screen),
        ("handout", settings.handouts, own_handout),
        ("booklet", settings.booklets, own_booklet),
    ]
    for kind, specs, piece_of in own_pieces:
        for name, spec in specs.items() if specs and wanted(kind) else ():
            with problems.at(name.place):
                yield piece_of(renderer, press, own_topic(renderer, name, spec), spec)
    if wanted("calibration") and (cards or chosen or file):
        yield calibration_piece(press, settings.place)
