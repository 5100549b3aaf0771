"""A booklet's contents: chapters and their sections, with leaders to the page numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, Ink
from critpress.paper.layout.faces import Face, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Frame
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import LINE, LIST_INDENT
from critpress.paper.layout.type import TypeSize
from critpress.paper.sizes import SMALLEST_PAGE_TYPE
from critpress.paper.text.rich import BOLD, literal, markup, rich
from critpress.paper.text.sections import Paragraph, Section

_SIZES = (12.0, 11.0, 10.0)
_NUMBER = 2.2  # ems kept for the page number
_DOT = ".\u00a0"
_LAST_LINE = Markup(
    '<span style="white-space:nowrap"><span style="display:inline-block;width:{:.2f}em">{}</span>'
    '<span style="font-kerning:none">{}</span>'
    '<span style="display:inline-block;width:{}em;text-align:right">{}</span></span>'
)


class Entry(NamedTuple):
    title: Markup
    page: int
    is_chapter: bool


def contents_faces(
    setter: Setter,
    entries: Sequence[Entry],
    after: Sequence[Section],
    frame_at: Callable[[int], Frame],
    share: float,
) -> list[Face]:
    """It takes the largest type that needs no more pages than the smallest."""
    width = frame_at(0).width

    def at(size: float) -> list[Face]:
        type_ = setter.type(size, SMALLEST_PAGE_TYPE)
        gap = Atom(Ink("gap", height=size / 2), size / 2)
        atoms = [atom for each in entries for atom in [gap] * each.is_chapter + [_line(each, type_, width)]]
        atoms += [gap] * 3 + setter.stack(after, type_, width)
        columns = fill(atoms, lambda page: frame_at(page).room * share)
        return [with_bands(frame_at(page).blank, [[each]], type_, 0) for page, each in enumerate(columns)]

    return min(map(at, _SIZES), key=len)


def _line(entry: Entry, type_: TypeSize, width: float) -> Atom:
    """The leader is set from the right, so that the dots of all lines stand in columns."""
    words, depth = rich(entry.title, BOLD * entry.is_chapter), int(not entry.is_chapter)
    ems, dot = width / type_.size - depth * LIST_INDENT - _NUMBER, type_.text.measure(_DOT, 0)
    *first, last = type_.text.wrap(words, ems - 1) or [()]
    dots = int((ems - type_.text.width(last) - 0.3) / dot)
    number = Markup("<b>{}</b>").format(entry.page) if entry.is_chapter else entry.page
    ending = _LAST_LINE.format(ems - dots * dot, markup(last), _DOT * dots, _NUMBER, number)
    atom = type_.paragraph(Paragraph("body", literal(_DOT), depth=depth), width)
    html = Markup("<br>").join([*map(markup, first), ending])
    return Atom(replace(atom.ink, html=html), atom.height + len(first) * LINE * type_.size)
