"""Which pieces a project prints, and what each says. Nothing is laid out yet."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.publish.paper.pieces.booklet import booklet_pieces
from critpress.publish.paper.pieces.calibration import calibration_piece
from critpress.publish.paper.pieces.cards import card_pieces
from critpress.publish.paper.pieces.decks import deck_pieces
from critpress.publish.paper.pieces.handouts import handout_piece
from critpress.publish.paper.pieces.piece import Piece, Shop
from critpress.publish.paper.pieces.screens import screen_piece
from critpress.publish.paper.pieces.topics import topics
from critpress.publish.paper.setup import read_setup
from critpress.publish.paper.text.glyphs import check_glyphs
from critpress.publish.publisher import Publisher


def plan_print(publisher: Publisher) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for piece in _pieces(Shop(publisher, read_setup(publisher.project.settings.print, publisher.problems))):
        if (other := pieces.setdefault(piece.name, piece)) is not piece:
            message = f"this and {other.place.file} would both be printed as {piece.name}.pdf; rename either"
            publisher.problems.error(piece.place, message)
    check_glyphs(publisher, "".join(piece.text + piece.details for piece in pieces.values()))
    return list(pieces.values())


def _pieces(shop: Shop) -> Iterator[Piece]:
    problems, chosen = shop.publisher.problems, shop.publisher.project.settings.print.pieces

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
                and shop.publisher.project.rulesets[topic.ruleset].kind == "system"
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
