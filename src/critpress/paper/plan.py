"""Which pieces a project prints, and what each says. Nothing is laid out yet."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.paper.pieces.booklet import booklet_pieces
from critpress.paper.pieces.calibration import calibration_piece
from critpress.paper.pieces.cards import card_pieces
from critpress.paper.pieces.decks import deck_pieces
from critpress.paper.pieces.handouts import handout_piece
from critpress.paper.pieces.piece import Piece, Shop
from critpress.paper.pieces.screens import screen_piece
from critpress.paper.pieces.topics import topics
from critpress.paper.setup import read_setup
from critpress.paper.text.glyphs import check_glyphs
from critpress.views.renderer import Renderer
from critpress.views.theme import Theme


def plan_print(renderer: Renderer, theme: Theme) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for piece in _pieces(
        Shop(renderer, theme, read_setup(renderer.project.settings.print, renderer.problems))
    ):
        if (other := pieces.setdefault(piece.name, piece)) is not piece:
            message = f"this and {other.place.file} would both be printed as {piece.name}.pdf; rename either"
            renderer.problems.error(piece.place, message)
    check_glyphs(renderer, theme, "".join(piece.text + piece.details for piece in pieces.values()))
    return list(pieces.values())


def _pieces(shop: Shop) -> Iterator[Piece]:
    problems, chosen = shop.renderer.problems, shop.renderer.project.settings.print.pieces

    def wanted(kind: str) -> bool:
        return chosen is None or kind in chosen

    cards: list[Piece] = []
    for topic in topics(shop):
        with problems.at(topic.place):
            if wanted("screen") and any(edition.layout.screen for edition in topic.editions):
                yield screen_piece(shop, topic)
            if (
                wanted("cards")
                and topic.ruleset
                and shop.renderer.project.rulesets[topic.ruleset].kind == "system"
            ):
                cards += (own := list(card_pieces(shop, topic.editions[0])))
                yield from own
            if wanted("handout") and any(edition.layout.handout for edition in topic.editions):
                yield handout_piece(shop, topic)
    if wanted("decks"):
        cards += (decks := list(deck_pieces(shop)))
        yield from decks
    if wanted("booklet"):
        yield from booklet_pieces(shop)
    if wanted("calibration") and (cards or chosen):
        yield calibration_piece(shop)
