"""Crit decks: a table to draw from. Backs are identical, and a draw is always one card."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from critpress.content.files import slug
from critpress.content.prose import text_of
from critpress.content.schema.settings import DeckSpec
from critpress.paper.layout.atoms import Atom, Ink, height_of
from critpress.paper.layout.faces import Face, Flow, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Frame, Heading, card_frame, card_scale
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.card_files import card_files, label_flow, plain_back
from critpress.paper.pieces.deck_content import Deck, Result, TooManyCards, read_deck
from critpress.paper.pieces.handouts import page_flow
from critpress.paper.pieces.piece import Making, Piece, Shop, said_in
from critpress.paper.sizes import SMALLEST_CARD_TYPE
from critpress.paper.text.rich import BOLD, joined, literal, rich
from critpress.paper.text.sections import Paragraph, Section
from critpress.problems import Text

if TYPE_CHECKING:
    from critpress.paper.pdf.layers import Printed

_SMALLEST_CENTRED = 9  # a wall of centred text is hard to read
_ORNAMENT = Atom(Ink("ornament", height=14), 14)
_LEAD = re.compile(r"<strong>([^<]{1,40}?)[.:]?</strong>[.:]?(?:\s+(?=[^a-z\s])|$)(.*)", re.DOTALL)


def deck_pieces(shop: Shop) -> Iterator[Piece]:
    project, problems = shop.renderer.project, shop.renderer.problems
    specs = project.settings.decks
    if specs is None:
        names = [Text.at(table.id, table.edition().system.place) for table in project.tables]
        specs = {name: DeckSpec.of(tables=[name]) for name in names}
    for name, spec in specs.items():
        with problems.at(name.place):
            try:
                deck = read_deck(shop.renderer, spec)
            except TooManyCards as fault:
                if project.settings.decks is not None:
                    raise
                problems.warn(name.place, f"no deck is made, because {fault.message}")
                continue
            if deck:
                text = said_in(
                    deck.title, deck.about, (_said(results, count) for results, count in deck.cards)
                )
                ruleset = project.ruleset(spec.tables[0].partition("/")[0]).id
                details = said_in(deck.icon, deck.whole)
                yield Piece(
                    f"{slug(name)}-deck",
                    f"{text_of(deck.title)}: deck",
                    "deck",
                    ruleset,
                    name.place,
                    text,
                    partial(_make, shop, deck),
                    details,
                )


def _said(results: Sequence[Result], count: int) -> str:
    return said_in(
        str(count),
        *(
            [each.table, each.rolls, each.name, *(part for cell in each.cells for part in cell)]
            for each in results
        ),
    )


def _make(shop: Shop, deck: Deck, piece: Piece) -> Making:
    size = deck.size
    flows = [
        Flow(
            f"the card for {text_of(results[0].rolls)}",
            results[0].place,
            partial(
                _front, shop, deck, results, f"{count} {'copy' if count == 1 else 'copies'} in {size} cards"
            ),
        )
        for results, count in deck.cards
    ]
    back = Flow(
        f"the back of {piece.name}",
        piece.place,
        lambda share: [plain_back(shop, deck.title, deck.icon, share)],
    )
    title = Flow(
        f"the title card of {piece.name}", piece.place, partial(_title_card, shop, deck, piece.revision)
    )
    *fronts, backs, titles, label = yield [*flows, back, replace(title, apart=True), label_flow(shop, piece)]
    rules: list[Printed] = []
    if deck.needs_sheet or any(faces[0].face.cut_short for faces in fronts):
        heading = Heading(deck.title, below=Markup("Rules sheet: every result in full."), icon=deck.icon)
        (rules,) = yield [page_flow(shop, piece, heading, deck.whole)]
    drawn = [
        side
        for faces, (_, count) in zip(fronts, deck.cards, strict=True)
        for side in [faces[0], backs[0]] * count
    ]
    return card_files(shop, piece, [*titles, *backs[: len(titles) % 2], *drawn], label[0], rules)


def _sections(deck: Deck, results: Sequence[Result], spacious: bool) -> list[Section]:
    sections = []
    for result in results:
        cells, name = list(result.cells), result.name
        if not name and cells and not cells[0][0] and (lead := _LEAD.fullmatch(cells[0][1])):
            name, cells[0] = Markup(lead[1]), (cells[0][0], Markup(lead[2]))
        parts = []
        if spacious:
            parts.append(Paragraph("result-roll", rich(result.rolls, BOLD)))
            parts += [Paragraph("result-name", rich(name, BOLD))] if name else []
            for heading, text in cells:
                parts += [Paragraph("result-label", rich(heading, BOLD))] if heading else []
                parts += [Paragraph("result", rich(text))] if text else []
            sections.append(Section((), tuple(parts)))
            continue
        for at, (heading, text) in enumerate(cells or [(Markup(), Markup())]):
            lead_ins = [name + "." if name and not at else "", heading and heading + ":"]
            parts.append(Paragraph("body", joined(*(rich(each, BOLD) for each in lead_ins), rich(text))))
        title = Markup("{}: {}").format(result.table, result.rolls) if deck.shared else result.rolls
        sections.append(Section(rich(title, BOLD), tuple(parts)))
    return sections


def _front(shop: Shop, deck: Deck, results: Sequence[Result], copies: str, share: float) -> list[Face]:
    setter, trim = shop.setter, shop.setup.card
    notes = ["Add any modifier"] * deck.modified + [copies] * (not deck.shared)
    footer = Markup(" · ").join(notes), Markup()
    frame = card_frame(setter, trim, Heading(deck.title, icon=deck.icon), footer)
    for spacious in (True, False) if len(results) == 1 else (False,):
        sections = _sections(deck, results, spacious)
        if face := _fitted(shop, frame, sections, 13 * card_scale(trim), share, spacious or len(results) > 1):
            return [face]
    small = setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    rows = ", ".join(
        text_of(each.table + " " + each.rolls if deck.shared else each.rolls) for each in results[:6]
    )
    pointer = small.paragraph(
        Paragraph("body", literal(f"… Read all of {rows} on the rules sheet.", BOLD)), frame.width
    )
    start = fill(
        setter.stack(sections, small, frame.width), lambda _: frame.room * share - pointer.height, most=1
    )[0]
    return [replace(with_bands(frame.blank, [[[*start, pointer]]], small, 0), cut_short=True)]


def _fitted(
    shop: Shop, frame: Frame, sections: Sequence[Section], largest: float, share: float, centred: bool = False
) -> Face | None:
    room = frame.room * share
    for size in ladder(largest, SMALLEST_CARD_TYPE):
        face = shop.setter.type(size, SMALLEST_CARD_TYPE)
        atoms = shop.setter.stack(sections, face, frame.width)
        if (spare := room - height_of(atoms)) >= 0:
            if not centred or size <= _SMALLEST_CENTRED:
                return with_bands(frame.blank, [[atoms]], face, 0)
            if spare > 2 * _ORNAMENT.height:
                atoms, spare = [*atoms, _ORNAMENT], spare - _ORNAMENT.height
            return replace(
                with_bands(frame.blank, [[atoms]], face, 0), top=round(spare * 0.46, 2), kind="result"
            )
    return None


def _title_card(shop: Shop, deck: Deck, revision: str, share: float) -> list[Face]:
    heading = Heading(deck.title, below=Markup(f"A deck of {deck.size} cards"), icon=deck.icon)
    frame = card_frame(shop.setter, shop.setup.card, heading, (Markup("Title card"), Markup(revision)))
    sections = [Section((), (Paragraph("body", rich(line)),)) for line in deck.about]
    if face := _fitted(shop, frame, sections, 10.5 * card_scale(shop.setup.card), share, centred=True):
        return [face]
    small = shop.setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    more = card_frame(
        shop.setter,
        shop.setup.card,
        Heading(deck.title, below=Markup("<em>continued</em>")),
        frame.blank.footer,
    )
    columns = fill(
        shop.setter.stack(sections, small, frame.width), lambda at: (more if at else frame).room * share
    )
    return [
        with_bands((more if at else frame).blank, [[column]], small, 0) for at, column in enumerate(columns)
    ]
