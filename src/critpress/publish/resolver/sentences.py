"""An author's sentences as HTML, with a slot for each number that the page looks up."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from critpress.content import prose
from critpress.publish.resolver.cells import Cell
from critpress.publish.resolver.flow import Point
from critpress.publish.resolver.keys import value_of
from critpress.publish.resolver.tabulator import Tabulator
from critpress.rules.language.expression import Apply, Expression, Name
from critpress.rules.language.wording import Placeholder, Wording, literal
from critpress.rules.references import join_reasons
from critpress.rules.tables import Row

# Letters, so that Markdown treats a slot as it would the number that goes there.
_SLOT = "critpressslot{}x"
_SLOT_OR_TAG = re.compile(r"critpressslot(\d+)x|<[^>]*>")
_MOST_WORDINGS = 64

Slot = Cell | list[Cell]  # a list holds the lines of a checklist, which are too many to combine in a table


@dataclass(frozen=True)
class Html:
    markup: str


@dataclass(frozen=True)
class Sentence:
    html: Cell
    slots: list[Slot]


def said(tabulator: Tabulator, text: Wording, point: Point) -> Sentence:
    return _sentence(tabulator, [text], point, lambda texts: texts[0])


def row_words(tabulator: Tabulator, row: Row) -> Sentence:
    def write(texts: list[str]) -> str:
        return replace(row, cells=tuple(map(literal, texts))).words({})

    return _sentence(tabulator, row.cells, row, write)


def _sentence(
    tabulator: Tabulator, texts: Sequence[Wording], point: Point, write: Callable[[list[str]], str]
) -> Sentence:
    """A placeholder that picks among a few words may hold Markdown, so each outcome is rendered whole."""
    slots: list[Slot] = []
    words: list[Cell] = []
    wordings = 1

    def marked(part: str | Placeholder) -> str | int:
        nonlocal wordings
        if isinstance(part, str):
            return part
        slot = _slot(tabulator, part.expression, point)
        if isinstance(slot, Cell) and _is_words(slot) and wordings * len(slot.values) <= _MOST_WORDINGS:
            wordings *= len(slot.values)
            words.append(slot)
            return len(words) - 1
        slots.append(slot)
        return _SLOT.format(len(slots) - 1)

    patterns = [[marked(part) for part in text.parts] for text in texts]

    def render(*picked: str) -> Html:
        filled = ["".join(picked[at] if isinstance(at, int) else at for at in each) for each in patterns]
        return Html(_SLOT_OR_TAG.sub(_slot_element, prose.inline(write(filled))))

    return Sentence(tabulator.cells.table(render, *words), slots)


def _slot_element(match: re.Match[str]) -> str:
    """Inside a tag, as in a link's address, the slot keeps its letters and is filled with plain text."""
    return match[0] if match[1] is None else f'<span data-slot="{match[1]}"></span>'


def _is_words(cell: Cell) -> bool:
    return bool(cell.values) and all(isinstance(value_of(key), str) for key in cell.values)


def _slot(tabulator: Tabulator, expression: Expression, point: Point | None) -> Slot:
    system = tabulator.system
    match expression:
        case Name(name) if (
            name in system.definitions and name not in system.inputs and tabulator.is_starting(name, point)
        ):
            return _slot(tabulator, system.definitions[name].expression, None)
        case Apply(function, lines) if function is join_reasons:
            return [tabulator.cell(line, point) for line in lines]
    return tabulator.cell(expression, point)
