"""The fronts of a deck in a theme that has art. As the text grows, the emblems give way before the type."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from critpress.paper.layout.areas import area, note, title_area, title_size, words
from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.faces import Area, Face
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import CARD_MARGIN, card_scale
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import LINE
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.decks.content import Cells, Deck, Mark
from critpress.paper.pieces.decks.fronts import Fronts, labelled
from critpress.paper.pieces.decks.results import Result, cards_of
from critpress.paper.sizes import BLEED, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, Rich, rich
from critpress.views.data import EMPTY

# An emblem has only these few sizes, so that cards can share their art.
_EMBLEMS, _ICONS = (1, 0.84, 0.68, 0.52, 0.34, 0), (1, 0.75, 0.55, 0)
# The last of an emblem is worth some type: each of these sizes is kept down to that size of type.
_EMBLEMS_KEPT = (0.34, 8.5), (0, SMALLEST_CARD_TYPE)
_ICONS_KEPT = (0.75, 8), (0.55, 7.5), (0, SMALLEST_CARD_TYPE)
_SURE_WIDTH = 0.985  # of a line; the ruler can run a hair narrow, and a second try costs the whole deck
_MOST_CENTRED = 6  # lines
_MOST_WITH_ICONS = 0.85  # of a deck
_MANY_RESULTS = 5  # on a card; so many labels cannot each have a line
_LAST_CELL = 8  # ems, for a label, some words and where to find the rest
_FEW_WORDS_SCALE = 1.5
_LABEL_TYPE = 7.6
_TALL = 1.4  # a card's height to its width, past which the emblem takes the extra


def fronts_of(setter: Setter, trim: Size, deck: Deck, share: float = 1) -> Fronts:
    if not setter.theme.has_art:
        return Fronts(setter, trim, deck, share)
    is_single = not deck.shared and all(len(card.results) == 1 for card in cards_of(deck))
    return (_Single if is_single else _Several)(setter, trim, deck, share)


def _marked(area: Area, mark: Mark) -> Area:
    return replace(area, icon=mark.icon, severity=mark.severity)


class _Illustrated(Fronts):
    def __init__(self, setter: Setter, trim: Size, deck: Deck, share: float) -> None:
        super().__init__(setter, trim, deck, share)
        self.cards, self.unit, self.design = cards_of(deck), card_scale(trim), setter.theme.design
        self.label_size = max(round(_LABEL_TYPE * self.unit, 1), SMALLEST_CARD_TYPE)
        self.notes = cache(self._copies_note)

    def _holds(self, at: int, size: float, emblem: float) -> bool:
        raise NotImplementedError

    def _overflows(self, at: int) -> bool:
        return not self._holds(at, SMALLEST_CARD_TYPE, 0)

    def _size(self, largest: float, kept: Sequence[tuple[float, float]]) -> float:
        """A card that no size holds has no say."""

        def suits(size: float, emblem: float) -> bool:
            return all(self._holds(at, size, emblem) or self._overflows(at) for at in range(len(self.cards)))

        sizes = ladder(max(largest * self.unit, SMALLEST_CARD_TYPE + 1), SMALLEST_CARD_TYPE)
        for emblem, least in kept:
            while sizes[0] > least and not suits(sizes[0], emblem):
                sizes = sizes[1:]
            if suits(sizes[0], emblem):
                break
        return sizes[0]

    def set(self, style: str, text: Rich, size: float, width: float) -> list[Atom]:
        return words(self.setter, style, text, size, width * (_SURE_WIDTH if style.startswith("row") else 1))

    def _need(self, atoms: list[Atom]) -> float:
        return height_of(atoms) / self.share

    def _inset(self, length: float) -> float:
        return max(length * self.unit, CARD_MARGIN)

    def _notes(self, at: int, width: float) -> list[Atom]:
        return self.notes(self.deck.cards[at][1], width)

    def _copies_note(self, count: int, width: float) -> list[Atom]:
        """Copies are counted only where they tell a rare card from a common one."""
        counts = [count for _, count in self.deck.cards]
        is_uneven = not self.deck.shared and max(counts) - min(counts) > 1
        return note(self.setter, self._footnote(count, is_uneven), SMALLEST_CARD_TYPE, width)

    def _text(self, cells: Cells, size: float, width: float) -> list[Atom]:
        lines = labelled(cells, runs_in=size == SMALLEST_CARD_TYPE)
        return [atom for line in lines for atom in self.set("row-text", line, size, width)]

    def _cut(self, at: int, atoms: list[Atom], room: float, size: float, width: float) -> list[Atom]:
        pointer = self.set("row-text", self._pointer(self.deck.cards[at][0]).text, size, width)
        left = room * self.share - height_of(pointer)
        return [*(fill(atoms, lambda _: left, most=1)[0] if atoms else []), *pointer]

    def _face(self, kind: str, at: int, areas: Sequence[Area]) -> Face:
        blank = Face(kind, self.trim, BLEED, CARD_MARGIN, unit=self.unit)
        return replace(blank, areas=tuple(areas), cut_short=self._overflows(at))


class _Single(_Illustrated):
    """From the top: an emblem, the name, the text, a strip of short columns and the severity."""

    def __init__(self, setter: Setter, trim: Size, deck: Deck, share: float) -> None:
        super().__init__(setter, trim, deck, share)
        self.spec = spec = self.design.single
        self.results = [card.results[0] for card in self.cards]
        self.left, self.top = self._inset(spec.margin), self._inset(spec.top)
        self.width = trim.width - 2 * self.left
        self.emblem = spec.emblem * self.unit + max(trim.height - trim.width * _TALL, 0) * 0.3
        # A row with no name goes under its table's.
        names = [
            rich(each.name or rows[0].table, BOLD)
            for each, (rows, _) in zip(self.results, deck.cards, strict=True)
        ]
        left, pad = self._inset(spec.name_margin), spec.name_pad * self.unit
        wide = trim.width - 2 * left
        size = title_size(setter, names, spec.name * self.unit, wide * share)
        names_set = [title_area(setter, "name", name, size, left, 0, wide, pad) for name in names]
        self.names = [replace(name, height=round(name.height / share, 2)) for name in names_set]
        self.foot, self.body = cache(self._foot), cache(self._body)

    def settled(self) -> Callable[[int], Face]:
        size = self._size_of_few_words() or self._size(self.spec.text, _EMBLEMS_KEPT)
        longest = max(height_of(self.body(at, size)) for at in range(len(self.cards)))
        align = self.spec.align if longest <= (_MOST_CENTRED + 0.5) * LINE * size else "left"
        return lambda at: self._card(at, size, align)

    def _size_of_few_words(self) -> float | None:
        """Where no card has a name, a few words are all that tell it from the next, so they are large."""
        size = round(self.spec.text * self.unit * _FEW_WORDS_SCALE)
        are_few = not any(each.name for each in self.results) and all(
            height_of(self.body(at, size)) < 3 * size and self._holds(at, size, _EMBLEMS[0])
            for at in range(len(self.cards))
        )
        return size if are_few else None

    def _body(self, at: int, size: float) -> list[Atom]:
        result = self.results[at]
        label = self.set("label", rich(result.label, BOLD), self.label_size, self.width)
        return [*label, *self._text(result.cells, size, self.width)]

    def _room(self, at: int, size: float) -> float:
        """This is for the emblem and the text together."""
        return self.foot(at, size)[0] - self.top - self.names[at].height - self.spec.gap * self.unit

    def _holds(self, at: int, size: float, emblem: float) -> bool:
        return self._need(self.body(at, size)) + self.emblem * emblem <= self._room(at, size)

    def _card(self, at: int, size: float, align: str) -> Face:
        mark, atoms, room = self.results[at].mark, self.body(at, size), self._room(at, size)
        if self._overflows(at):
            atoms = self._cut(at, atoms, room, size, self.width)
        spare = room - self._need(atoms)
        emblem = next(
            (
                self.emblem * step
                for step in _EMBLEMS
                if mark.icon and self.emblem * step + 3 * self.unit * (step > 0.4) <= spare
            ),
            0,
        )
        name = _marked(replace(self.names[at], y=round(self.top + emblem, 2)), mark)
        top = name.y + name.height + self.spec.gap * self.unit
        areas = [
            *[_marked(area("emblem", self.left, self.top, self.width, emblem), mark)] * bool(emblem),
            name,
            replace(area("text", self.left, top, self.width, room - emblem, atoms), look=align),
            *self.foot(at, size)[1],
        ]
        return self._face("single", at, areas)

    def _foot(self, at: int, size: float) -> tuple[float, list[Area]]:
        """Gives all that stands below the text, and where it starts."""
        spec, result, unit = self.spec, self.results[at], self.unit
        bottom = self.trim.height - self._inset(spec.foot + spec.severity * bool(result.mark.severity))
        small = max(round(size * 0.86, 1), SMALLEST_CARD_TYPE)
        areas = (self._across if spec.facts == "across" else self._down)(result.facts, small, bottom)
        bottom = min((each.y for each in areas), default=bottom) - 2 * unit * bool(areas)
        if notes := self._notes(at, self.width):
            bottom -= self._need(notes)
            foot = area("note", self.left, bottom, self.width, self._need(notes), notes)
            areas.insert(0, replace(foot, look=spec.align))
        if result.mark.severity:
            word, pips = rich(result.mark.word, BOLD), spec.pips * unit
            used = min(self.setter.label.width(word) * self.label_size / self.share + 1, self.width - pips)
            atoms = self.set("label", word, self.label_size, used)
            left = self.left if spec.align == "left" else (self.trim.width - used - pips) / 2
            top = self.trim.height - max(spec.severity_up * unit, CARD_MARGIN + 4) - self._need(atoms) / 2
            grade = area("severity", left, top, used + pips, self._need(atoms), atoms)
            areas.append(replace(_marked(grade, result.mark), used=round(used, 2)))
        return bottom, areas

    def _across(self, facts: Cells, size: float, bottom: float) -> list[Area]:
        pad, left = 2.5 * self.unit, max(self.left - 5 * self.unit, CARD_MARGIN)
        left = left if self.spec.align == "center" else self.left
        width = (self.trim.width - 2 * left) / max(len(facts), 1)
        labels = [self.set("label", rich(each, BOLD), self.label_size, width - 2 * pad) for each, _ in facts]
        texts = [self.set("fact", rich(text), size, width - 2 * pad) for _, text in facts]
        stacks = [[*label, *text] for label, text in zip(labels, texts, strict=True)]
        height = max(map(self._need, stacks), default=0) + 2 * pad
        areas = []
        for at, atoms in enumerate(stacks):
            x, y = left + at * width, bottom - height
            fact = area("fact", x + pad, y + pad, width - 2 * pad, self._need(atoms), atoms)
            areas += [area("strip", x, y, width, height), replace(fact, look=self.spec.align)]
        return areas

    def _down(self, facts: Cells, size: float, bottom: float) -> list[Area]:
        pad, labels = 2.5 * self.unit, [rich(heading, BOLD) for heading, _ in facts]
        widest = max(map(self.setter.label.width, labels), default=0) * self.label_size
        tab = min(widest + 2 * pad, self.width * 0.45)
        rest = self.width - tab - 2 * pad
        areas: list[Area] = []
        for label, (_, text) in reversed(list(zip(labels, facts, strict=True))):
            heading, value = (
                self.set("label", label, self.label_size, tab),
                self.set("fact", rich(text), size, rest),
            )
            height = max(self._need(heading), self._need(value)) + pad / 2
            bottom -= height + pad
            areas[:0] = [
                replace(area("strip", self.left, bottom, tab, height, heading), look="center"),
                area("fact", self.left + tab + 2 * pad, bottom, rest, height, value),
            ]
        return areas


class _Several(_Illustrated):
    """Under a title, each result has a cell, with its icon beside its label, name and text."""

    def __init__(self, setter: Setter, trim: Size, deck: Deck, share: float) -> None:
        super().__init__(setter, trim, deck, share)
        self.spec = spec = self.design.several
        self.left, self.pad = self._inset(spec.margin), spec.pad * self.unit
        self.width, self.cell = trim.width - 2 * self.left, cache(self._cell)
        self.has_many = any(len(card.results) >= _MANY_RESULTS for card in self.cards)
        # A theme with no head shows a title only where it says something.
        titles = [rich(card.title or (deck.title if spec.head else EMPTY), BOLD) for card in self.cards]
        left, top = self._inset(spec.title_margin), self._inset(spec.top)
        wide = trim.width - 2 * left
        size = title_size(setter, titles, spec.title * self.unit, wide * share)
        self.titles = [
            title_area(setter, "title", each, size, left, top, wide, 2 * self.unit) for each in titles
        ]
        self.titles = [
            replace(each, height=round(each.height / share, 2), severity=card.severity)
            for each, card in zip(self.titles, self.cards, strict=True)
        ]

    def settled(self) -> Callable[[int], Face]:
        size = self._size(self.spec.text, _ICONS_KEPT)
        held = [at for at in range(len(self.cards)) if not self._overflows(at)]
        # Icons are of one size through the deck, so that all text starts alike. The longest go without,
        # and if they are more than a few, so do all.
        held = [at for at in held if self._holds(at, size, _ICONS[-2])]
        held = held if len(held) >= _MOST_WITH_ICONS * len(self.cards) else []
        step = next(step for step in _ICONS if all(self._spare(at, size, step) >= 0 for at in held))
        return lambda at: self._card(at, size, step * (at in held))

    def _span(self, at: int) -> tuple[float, float]:
        title, unit = self.titles[at], self.unit
        head = max(self.spec.head * unit, title.height + 5 * unit) if title.text else 0
        notes = self._need(self._notes(at, self.width - 4 * self.pad))
        return title.y + head, self.trim.height - self._inset(self.spec.foot) - notes

    def _indent(self, step: float) -> float:
        return max(self.spec.icon * self.unit * step, 2 * self.pad)

    def _cell(self, result: Result, size: float, step: float) -> list[Atom]:
        width = self.width - self._indent(step) - self.pad * (1 if step else 2)
        label = Markup(" · ").join(filter(None, [result.label, result.mark.word]))
        name, cells = result.name, result.cells
        runs_in = size == SMALLEST_CARD_TYPE and not step and cells and not cells[0][0]
        if runs_in and name:
            lead = Markup("<strong>{}</strong> ").format(name + ("" if name[-1] in ".!?:" else "."))
            name, cells = EMPTY, ((EMPTY, lead + cells[0][1]), *cells[1:])
        if runs_in and self.has_many:
            label, cells = EMPTY, ((label, cells[0][1]), *cells[1:])
        larger = 1 + (self.spec.name - 1) * min((size - SMALLEST_CARD_TYPE + 1) / 2.5, 1)
        return [
            *self.set("label", rich(label, BOLD), min(self.label_size, size), width),
            *self.set("row-name", rich(name, BOLD), round(size * larger, 1), width),
            *self._text(cells, size, width),
        ]

    def _heights(self, at: int, size: float, step: float) -> list[float]:
        least, pad = self.spec.icon * self.unit * step * 0.7, self.pad * (1 if step else 0.5)
        return [max(self._need(self.cell(each, size, step)), least) + pad for each in self.cards[at].results]

    def _spare(self, at: int, size: float, step: float) -> float:
        (top, bottom), heights = self._span(at), self._heights(at, size, step)
        return bottom - top - sum(heights) - self.spec.gap * self.unit * (len(heights) - 1)

    def _holds(self, at: int, size: float, emblem: float) -> bool:
        return self._spare(at, size, emblem) >= 0

    def _card(self, at: int, size: float, step: float) -> Face:
        results, (top, bottom) = self.cards[at].results, self._span(at)
        step = step if any(each.mark.icon for each in results) else 0
        indent = self._indent(step)
        width = self.width - indent - self.pad * (1 if step else 2)
        stacks = [self.cell(each, size, step) for each in results]
        heights, spare = self._heights(at, size, step), self._spare(at, size, step)
        if spare < 0:
            # The cells that fit stay as on any card, and the next holds what it can of the rest.
            kept, room = 0, bottom - top
            while (
                room - (taken := heights[kept] + self.spec.gap * self.unit) >= _LAST_CELL * size / self.share
            ):
                kept, room = kept + 1, room - taken
            rest = self._cut(at, stacks[kept], room - self.pad, size, width)
            stacks, heights = [*stacks[:kept], rest], [*heights[:kept], room]
        else:
            heights = _levelled(heights, spare)
        areas = [self.titles[at]] if self.titles[at].text else []
        for place, (result, atoms, height) in enumerate(zip(results, stacks, heights, strict=False)):
            look = f"row-{place % 4 + 1}" + " graded" * bool(result.mark.severity)
            areas += [
                _marked(area("cell", self.left, top, self.width, height), result.mark),
                *[_marked(area("emblem", self.left, top, indent, height), result.mark)] * bool(step),
                replace(area("text", self.left + indent, top, width, height, atoms), look=look),
            ]
            top += height + self.spec.gap * self.unit
        if notes := self._notes(at, width := self.width - 4 * self.pad):
            foot = area("note", self.left + 2 * self.pad, bottom, width, self._need(notes), notes)
            areas.append(replace(foot, look="center"))
        return self._face("several", at, areas)


def _levelled(heights: list[float], spare: float) -> list[float]:
    """The spare room goes to the shortest, so that cells are equal wherever they can be."""
    total, level = sum(heights) + spare, math.inf
    for count, tallest in enumerate(sorted(heights, reverse=True)):
        if (level := total / (len(heights) - count)) >= tallest:
            break
        total -= tallest
    return [max(height, level) for height in heights]
