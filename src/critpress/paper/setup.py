"""The project's print settings, read and checked."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import ValidationError

from critpress.content.schema.annotations import validator
from critpress.content.schema.settings import PrintSpec
from critpress.paper.sheets import Sheet, best_sheet
from critpress.paper.sizes import (
    BLEED,
    CARDS,
    HALVES,
    MM,
    PANELS,
    PAPERS,
    Size,
    read_length,
    read_pair,
    read_size,
)
from critpress.paper.tuck_box import Stock
from critpress.problems import Fault, Problems, Text
from critpress.words import say

_MOST_OFFSET = 15 * MM


@dataclass(frozen=True)
class BookletSetup:
    page: Size
    bleed: float
    folded: bool


@dataclass(frozen=True)
class Setup:
    paper: Size
    paper_name: str
    card: Size
    card_sheet: Sheet
    sheets: str
    back_offset: Size  # right and down
    services: tuple[str, ...]
    panel: Size
    panels: int | None
    players_side: bool
    may_turn: bool  # whether a wide table may turn the panels
    separate_backs: bool
    booklet: BookletSetup
    stock: Stock | None  # there is none if no box is wanted

    @property
    def edge(self) -> str:
        """A duplex sheet flips on its `long` or `short` edge, and any other on none."""
        return self.sheets.removesuffix("-edge") if self.sheets.endswith("-edge") else ""

    @property
    def how_to_print_pages(self) -> str:
        return say("Print on {paper} at actual size.", paper=self.paper_name)

    @property
    def how_to_print_one_side(self) -> str:
        return say("Print on {paper} at actual size, single-sided.", paper=self.paper_name)

    @property
    def how_to_print_cards(self) -> str:
        paper = self.paper_name
        return {
            "long-edge": say(
                "Print on {paper} at actual size, double-sided, flipped on the long edge.", paper=paper
            ),
            "short-edge": say(
                "Print on {paper} at actual size, double-sided, flipped on the short edge.", paper=paper
            ),
            "fold": say(
                "Print on {paper} at actual size, single-sided; fold on the dashed line.", paper=paper
            ),
            "fronts": self.how_to_print_one_side,
        }[self.sheets]


def _bleed(text: Text, problems: Problems) -> float:
    with suppress(ValidationError):
        return BLEED if validator(bool).validate_python(text or "no") else 0.0
    length = read_length(text)
    if length is None or not 0 <= length <= 2 * BLEED:
        problems.error(text.place, "bleed is yes, no, or a length of up to 1/4 in (6.35 mm), as in '3 mm'")
        return 0
    return length


def _booklet(spec: PrintSpec, problems: Problems) -> BookletSetup:
    booklet, paper = spec.booklet, PAPERS[spec.paper]
    page = PANELS[HALVES[spec.paper]] if booklet.folded else paper
    with problems.at(booklet.size.place):
        wanted = read_size(booklet.size, PANELS, 4, 17) if booklet.size else page
        if booklet.folded and not paper.turned().holds(Size(2 * wanted.width, wanted.height)):
            raise Fault(
                "two pages of this size do not fit side by side on the paper, so it cannot be folded; "
                f"choose {HALVES[spec.paper]}, or larger paper"
            )
        page = wanted
    return BookletSetup(page, _bleed(booklet.bleed, problems), booklet.folded)


def read_setup(spec: PrintSpec, problems: Problems) -> Setup:
    """A faulty setting is reported, and its default stands in."""
    paper, cards, screen = PAPERS[spec.paper], spec.cards, spec.screen
    bleed = _bleed(cards.bleed, problems)
    if cards.separate_backs and not cards.sheets.endswith("-edge"):
        fix = "choose long-edge or short-edge, or take out separate_backs"
        problems.error(cards.place, f"'sheets: {cards.sheets}' has no sheets of backs to put apart; {fix}")

    def sheet_for(card: Size) -> Sheet:
        cell = Size(card.width * 2, card.height) if cards.sheets == "fold" else card
        if sheet := best_sheet(paper, cell, bleed):
            return sheet
        raise Fault("a card of this size does not fit on the paper; choose a smaller one, or other sheets")

    card, offset, panel = CARDS["poker"], Size(0, 0), paper
    sheet = sheet_for(card)
    with problems.at(cards.size.place):
        wanted = read_size(cards.size, CARDS, 1.5, 11.7)
        card, sheet = wanted, sheet_for(wanted)
        if "game-crafter" in cards.services and card in (CARDS["index"], CARDS["a6"]):
            raise Fault(
                "The Game Crafter makes no deck of this size; choose tarot or poker, "
                "or take game-crafter out of services"
            )
    with problems.at(cards.back_offset.place):
        given = read_pair(cards.back_offset)
        if given is None or max(map(abs, given)) > _MOST_OFFSET:
            raise Fault("back_offset is two lengths of up to 15 mm, right then down, as in '1.5 x -2 mm'")
        offset = given
    with problems.at(screen.size.place):
        panel = read_size(screen.size, PANELS, 3, 24) if screen.size else paper
    if screen.orientation:
        panel = Size(*sorted(panel, reverse=screen.orientation == "landscape"))
    thickness = read_length(cards.thickness) or 0
    if not 0.05 * MM <= thickness <= 3 * MM:
        problems.error(
            cards.thickness.place, "thickness is that of one card, from 0.05 to 3 mm, as in '0.32 mm'"
        )
    names = {"letter": say("paper size|Letter"), "tabloid": say("paper size|Tabloid"), "a4": "A4", "a3": "A3"}
    services = tuple(dict.fromkeys(cards.services))
    return Setup(
        paper,
        names[spec.paper],
        card,
        sheet,
        cards.sheets,
        offset,
        services,
        panel,
        screen.panels,
        screen.players_side,
        not screen.orientation,
        cards.separate_backs,
        _booklet(spec, problems),
        Stock(thickness, cards.sleeves) if cards.box else None,
    )
