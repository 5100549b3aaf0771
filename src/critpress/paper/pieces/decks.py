"""Crit decks: a table to draw from. Backs are identical, and a draw is always one card."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from markupsafe import Markup

from critpress.analysis.deck_odds import TooManyCards
from critpress.content.files import slug
from critpress.content.prose import plain, text_of
from critpress.content.schema.settings import DeckSpec
from critpress.paper.layout.atoms import Atom, Ink, height_of
from critpress.paper.layout.faces import Face, Flow, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Frame, Heading, card_frame, card_scale
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.card_files import card_files, label_flow, plain_back
from critpress.paper.pieces.deck_content import CardRow, Deck, read_deck
from critpress.paper.pieces.handouts import page_flow
from critpress.paper.pieces.piece import Making, Piece, all_text, continued
from critpress.paper.press import Press
from critpress.paper.sizes import SMALLEST_CARD_TYPE
from critpress.paper.text.rich import BOLD, joined, literal, rich
from critpress.paper.text.sections import Paragraph, Section
from critpress.problems import Text
from critpress.views.renderer import Renderer
from critpress.words import number, say, say_html

if TYPE_CHECKING:
    from critpress.paper.pdf.layers import Printed

_SMALLEST_CENTRED = 9  # a wall of centred text is hard to read
_ORNAMENT = Atom(Ink("ornament", height=14), 14)
_LEAD = re.compile(r"<strong>([^<]{1,40}?)[.:]?</strong>[.:]?(?:\s+|$)(.*)", re.DOTALL)


def deck_pieces(renderer: Renderer, press: Press) -> Iterator[Piece]:
    project, problems = renderer.project, renderer.problems
    specs = project.settings.decks
    if specs is None:
        names = [Text.at(table.id, table.edition().system.place) for table in project.tables]
        specs = {name: DeckSpec.of(tables=[name]) for name in names}
    for name, spec in specs.items():
        with problems.at(name.place):
            try:
                deck = read_deck(renderer, spec)
            except TooManyCards as fault:
                if project.settings.decks is not None:
                    raise
                problems.warn(name.place, f"no deck is made, because {fault.message}")
                continue
            if deck:
                said = (_said(results, count) for results, count in deck.cards)
                text = all_text(deck.title, deck.about, said, *(deck.whole if deck.sheet_says_more else []))
                ruleset, subject = project.ruleset(spec.tables[0].partition("/")[0]), text_of(deck.title)
                title, make = say("{subject}: deck", subject=subject), partial(_make, press, deck)
                label = say("Deck") if subject == plain(ruleset.title) else ""
                yield Piece(f"{slug(name)}-deck", title, "deck", ruleset.id, name.place, text, make, label)


def _said(results: Sequence[CardRow], count: int) -> str:
    return all_text(
        str(count), *([each.table, each.rolls, each.name, *chain(*each.cells)] for each in results)
    )


def _make(press: Press, deck: Deck, piece: Piece) -> Making:
    flows = [
        Flow(
            f"the card for {text_of(rows[0].rolls)}", rows[0].place, partial(_front, press, deck, rows, count)
        )
        for rows, count in deck.cards
    ]
    back = Flow(
        f"the back of {piece.name}",
        piece.place,
        lambda share: [plain_back(press, deck.title, deck.icon, share)],
    )
    title = Flow(
        f"the title card of {piece.name}", piece.place, partial(_title_card, press, deck, piece.revision)
    )
    *fronts, backs, titles, label = yield [*flows, back, replace(title, apart=True), label_flow(press, piece)]
    rules: list[Printed] = []
    if deck.needs_sheet or any(faces[0].face.cut_short for faces in fronts):
        heading = Heading(deck.title, below=say_html("Rules sheet: every result in full."), icon=deck.icon)
        (rules,) = yield [page_flow(press, piece, heading, deck.whole)]
    drawn = [
        side
        for faces, (_, count) in zip(fronts, deck.cards, strict=True)
        for side in [faces[0], backs[0]] * count
    ]
    return card_files(press, piece, [*titles, *backs[: len(titles) % 2], *drawn], label[0], rules)


def _sections(deck: Deck, results: Sequence[CardRow], spacious: bool) -> list[Section]:
    sections = []
    for result in results:
        cells, name = list(result.cells), result.name
        lead = _LEAD.fullmatch(cells[0][1]) if not name and cells and not cells[0][0] else None
        if lead and not lead[2][:1].islower():  # bold words that a sentence runs on from are no name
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
            lead_ins = [
                name + "." if name and not at else "",
                heading and say_html("{label}:", label=heading),
            ]
            parts.append(Paragraph("body", joined(*(rich(each, BOLD) for each in lead_ins), rich(text))))
        title = (
            say_html("{table}: {rolls}", table=result.table, rolls=result.rolls)
            if deck.shared
            else result.rolls
        )
        sections.append(Section(rich(title, BOLD), tuple(parts)))
    return sections


def _front(press: Press, deck: Deck, results: Sequence[CardRow], count: int, share: float) -> list[Face]:
    setter, trim = press.setter, press.setup.card
    copies = say(
        "{count} copy in {size} cards", "{count} copies in {size} cards", count=count, size=number(deck.size)
    )
    notes = [say("Add any modifier")] * deck.modified + [copies] * (not deck.shared)
    footer = Markup(" · ").join(notes), Markup()
    frame = card_frame(setter, trim, Heading(deck.title, icon=deck.icon), footer)
    for spacious in (True, False) if len(results) == 1 else (False,):
        sections = _sections(deck, results, spacious)
        if face := _fitted(
            press, frame, sections, 13 * card_scale(trim), share, spacious or len(results) > 1
        ):
            return [face]
    small = setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    rows = ", ".join(
        text_of(each.table + " " + each.rolls if deck.shared else each.rolls) for each in results[:6]
    )
    pointer = small.paragraph(
        Paragraph("body", literal(say("… Read all of {rows} on the rules sheet.", rows=rows), BOLD)),
        frame.width,
    )
    start = fill(
        setter.stack(sections, small, frame.width), lambda _: frame.room * share - pointer.height, most=1
    )[0]
    return [replace(with_bands(frame.blank, [[[*start, pointer]]], small, 0), cut_short=True)]


def _fitted(
    press: Press,
    frame: Frame,
    sections: Sequence[Section],
    largest: float,
    share: float,
    centred: bool = False,
) -> Face | None:
    room = frame.room * share
    for size in ladder(largest, SMALLEST_CARD_TYPE):
        type_ = press.setter.type(size, SMALLEST_CARD_TYPE)
        atoms = press.setter.stack(sections, type_, frame.width)
        if (spare := room - height_of(atoms)) >= 0:
            if not centred or size <= _SMALLEST_CENTRED:
                return with_bands(frame.blank, [[atoms]], type_, 0)
            if spare > 2 * _ORNAMENT.height:
                atoms, spare = [*atoms, _ORNAMENT], spare - _ORNAMENT.height
            return replace(
                with_bands(frame.blank, [[atoms]], type_, 0), top=round(spare * 0.46, 2), kind="result"
            )
    return None


def _title_card(press: Press, deck: Deck, revision: str, share: float) -> list[Face]:
    size = say_html("A deck of {count} card", "A deck of {count} cards", count=deck.size)
    heading = Heading(deck.title, below=size, icon=deck.icon)
    frame = card_frame(press.setter, press.setup.card, heading, (say_html("Title card"), Markup(revision)))
    sections = [Section((), (Paragraph("body", rich(line)),)) for line in deck.about]
    if face := _fitted(press, frame, sections, 10.5 * card_scale(press.setup.card), share, centred=True):
        return [face]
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
