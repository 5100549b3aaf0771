"""The fronts of a deck's cards. All have one setting: the same size of type, and the same alignment."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup

from critpress.content.prose import text_of
from critpress.paper.layout.atoms import Atom, Ink, height_of
from critpress.paper.layout.faces import Face, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Frame, Heading, card_frame, card_scale
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.type import TypeSize, ladder
from critpress.paper.pieces.decks.content import CardRow, Cells, Deck
from critpress.paper.sizes import SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, Rich, joined, literal, rich
from critpress.paper.text.sections import Paragraph, Section
from critpress.words import number, say, say_html

SMALLEST_CENTRED = 9.5  # a wall of centred text is hard to read
_LARGEST_TYPE, _COMFORTABLE_TYPE = 13, 8.5
_ORNAMENT = Atom(Ink("ornament", height=14), 14)
# A setter remembers sections by identity, so a row that an edit leaves alone is not set again.
_section_of = lru_cache(maxsize=5_000)(Section)
_Spacing = Literal["spacious", "compact", "run-in"]


class _Setting(NamedTuple):
    spacing: _Spacing
    size: float


class Fronts:
    """`share` of each card's room may be used."""

    def __init__(self, setter: Setter, trim: Size, deck: Deck, share: float = 1) -> None:
        self.setter, self.trim, self.deck, self.share = setter, trim, deck, share
        self.frame, self.sections = cache(self._frame), cache(self._sections)

    def overflow_passes(self, share_of_deck: float) -> bool:
        """Whether more than that share of the cards would point to the rules sheet."""
        allowed, over, unseen = self.deck.size * share_of_deck, 0, self.deck.size
        for at, (_, count) in enumerate(self.deck.cards):
            if over > allowed or over + unseen <= allowed:
                break
            over, unseen = over + count * self._overflows(at), unseen - count
        return over > allowed

    def faces(self) -> list[Face]:
        """There is one for each distinct card."""
        return list(map(self.settled(), range(len(self.deck.cards))))

    def settled(self) -> Callable[[int], Face]:
        """Chooses the whole deck's setting, and gives what lays out any one card in it."""
        setting = self._setting()
        type_ = self._type(setting.size)
        # One long result reads badly centred, and so do several labelled ones.
        is_centred = (
            setting.spacing == "spacious"
            and setting.size >= SMALLEST_CENTRED
            and all(len(rows[0].cells) <= 1 for rows, _ in self.deck.cards)
        )

        def card(at: int) -> Face:
            rows, count = self.deck.cards[at]
            frame, atoms = self.frame(count), self._atoms(at, setting)
            room = frame.room * self.share
            if height_of(atoms) > room:
                pointer = type_.paragraph(self._pointer(rows), frame.width)
                left = room - pointer.height
                atoms = [*fill(atoms, lambda _: left, most=1)[0], pointer]
            face = (
                centred(frame, atoms, type_, room)
                if is_centred
                else with_bands(frame.blank, [[atoms]], type_, 0)
            )
            return replace(face, cut_short=not self._fits(at, setting))

        return card

    def _setting(self) -> _Setting:
        """Open spacing is worth a little type. Cells share a paragraph only where nothing else holds them."""
        compact = _Setting("compact", self._largest("compact"))
        if not self.deck.shared and all(len(rows) == 1 for rows, _ in self.deck.cards):
            spacious = _Setting("spacious", self._largest("spacious"))
            if spacious.size and spacious.size >= min(compact.size, _COMFORTABLE_TYPE):
                return spacious
        return compact if compact.size else _Setting("run-in", self._largest("run-in"))

    def _largest(self, spacing: _Spacing) -> float:
        """A card that no setting holds has no say. The size is 0 if this spacing loses any other."""
        sizes = ladder(_LARGEST_TYPE * card_scale(self.trim), SMALLEST_CARD_TYPE)
        for at in range(len(self.deck.cards)):
            while not self._fits(at, _Setting(spacing, sizes[0])) and not self._overflows(at):
                if not (sizes := sizes[1:]):
                    return 0
        return sizes[0]

    def _overflows(self, at: int) -> bool:
        return not self._fits(at, _Setting("run-in", SMALLEST_CARD_TYPE))

    def _fits(self, at: int, setting: _Setting) -> bool:
        return height_of(self._atoms(at, setting)) <= self.frame(self.deck.cards[at][1]).room * self.share

    def _type(self, size: float) -> TypeSize:
        return self.setter.type(size, SMALLEST_CARD_TYPE)

    def _atoms(self, at: int, setting: _Setting) -> list[Atom]:
        width = self.frame(self.deck.cards[at][1]).width
        return self.setter.stack(self.sections(at, setting.spacing), self._type(setting.size), width)

    def _footnote(self, count: int, tells_copies: bool) -> Markup:
        size = number(self.deck.size)
        copies = say("{count} copy in {size} cards", "{count} copies in {size} cards", count=count, size=size)
        return Markup(" · ").join([say("Add any modifier")] * self.deck.modified + [copies] * tells_copies)

    def _frame(self, count: int) -> Frame:
        deck = self.deck
        footer = self._footnote(count, not deck.shared and deck.size > 1), Markup()
        return card_frame(self.setter, self.trim, Heading(deck.title, icon=deck.icon), footer)

    def _sections(self, at: int, spacing: _Spacing) -> list[Section]:
        return [self._section(row, spacing) for row in self.deck.cards[at][0]]

    def _section(self, row: CardRow, spacing: _Spacing) -> Section:
        name, cells = row.name_and_cells
        if spacing == "spacious":
            styled = [("result-roll", rich(row.rolls, BOLD)), ("result-name", rich(name, BOLD))]
            for heading, text in cells:
                styled += [("result-label", rich(heading, BOLD)), ("result", rich(text))]
            return _section_of((), tuple(Paragraph(style, words) for style, words in styled if words))
        title = row.table if self.deck.shared else row.rolls
        if self.deck.shared and self.deck.modified:  # only then does the number matter to the reader
            title = row.table_and_roll
        if not title:
            title, name = name, Markup()
        lines = labelled(cells, runs_in=spacing == "run-in")
        stop = "" if name[-1:] in ".!?:" else "."
        lines[:1] = [joined(rich(name + stop, BOLD), *lines[:1])]
        return _section_of(rich(title, BOLD), tuple(Paragraph("body", line) for line in lines if line))

    def _pointer(self, rows: Sequence[CardRow]) -> Paragraph:
        names = [(each.table + " ") * self.deck.shared + (each.rolls or each.name) for each in rows[:6]]
        listed = ", ".join(filter(None, map(text_of, names))) or text_of(rows[0].table)
        return Paragraph("body", literal(say("… Read all of {rows} on the rules sheet.", rows=listed), BOLD))


def labelled(cells: Cells, runs_in: bool) -> list[Rich]:
    """Each cell follows its column's heading, on a line of its own unless they run in."""
    lines = [
        joined(rich(heading and say_html("{label}:", label=heading), BOLD), rich(text))
        for heading, text in cells
    ]
    return [joined(*lines[:1], *(joined(literal("·"), line) for line in lines[1:]))] if runs_in else lines


def centred(frame: Frame, atoms: list[Atom], type_: TypeSize, room: float) -> Face:
    spare = max(room - height_of(atoms), 0)
    if spare > 2 * _ORNAMENT.height:
        atoms, spare = [*atoms, _ORNAMENT], spare - _ORNAMENT.height
    return replace(with_bands(frame.blank, [[atoms]], type_, 0), top=round(spare * 0.46, 2), kind="result")
