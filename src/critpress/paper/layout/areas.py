"""Faces that have art are planned as areas: the art is drawn to them, and text is measured within them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.faces import Area, Face, Stack, runs_of
from critpress.paper.layout.frames import CARD_MARGIN, card_scale, page_scale
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import STYLES
from critpress.paper.layout.type import ladder
from critpress.paper.sizes import BLEED, SMALLEST_CARD_TYPE, SMALLEST_PAGE_TYPE, UNPRINTABLE, Size
from critpress.paper.text.rich import BOLD, Rich, rich

_ON_ONE_LINE = 0.7  # of a deck's names; the rest take two lines, and shrink no others
_BOX_ART = 1.3  # times as large as a page's would be, so that it is not too fine to see
_LEAST_SHRUNK = 0.72  # of a title's size; one that is longer still takes more lines


def area(role: str, x: float, y: float, width: float, height: float, atoms: Sequence[Atom] = ()) -> Area:
    """Its text stands midway between its top and its bottom."""
    text = Stack(runs_of(list(atoms)), 0, 0) if atoms else None
    return Area(role, round(x, 2), round(y, 2), round(width, 2), round(height, 2), text)


def words(setter: Setter, style: str, text: Rich, size: float, width: float) -> list[Atom]:
    return [setter.paragraph(style, text, size, width)] if text else []


def note(setter: Setter, text: Markup, size: float, width: float) -> list[Atom]:
    """In the GM's edition it starts with the GM's mark."""
    atoms = words(setter, "note", rich(whole := setter.marked(text)), size, width)
    return [replace(atom, ink=replace(atom.ink, html=whole, size=size)) for atom in atoms]


def title_size(setter: Setter, titles: Iterable[Rich], largest: float, width: float) -> float:
    """One size serves them all. It keeps most on a line if it can, and failing that, each word whole."""
    ruler, titles = setter.title, sorted(titles, key=setter.title.width) or [()]
    usual, word = ruler.width(titles[int(len(titles) * _ON_ONE_LINE)]), max(map(ruler.longest_word, titles))

    def suits(size: float) -> bool:
        are_short = usual * size <= width and len(ruler.wrap(titles[-1], width / size)) <= 2
        return word * size <= width and (are_short or size <= largest * _LEAST_SHRUNK)

    sizes = ladder(largest, SMALLEST_CARD_TYPE)
    return next(filter(suits, sizes), sizes[-1])


def title_area(
    setter: Setter, role: str, title: Rich, size: float, x: float, y: float, width: float, pad: float
) -> Area:
    atoms = words(setter, "card-name", title, size, width)
    height = max(height_of(atoms), STYLES["card-name"].line * size) + 2 * pad
    used = max(map(setter.title.width, setter.title.wrap(title, width / size)), default=0) * size
    return replace(area(role, x, y, width, height, atoms), used=round(used, 2))


def crest(
    setter: Setter, kind: str, trim: Size, title: Markup, icon: Markup, below: Markup, share: float
) -> Face:
    """A back has its title twice, so that it reads both ways up. A cover may have a few lines below.

    The front of a `box` is a small cover, whose art runs to its edges.
    """
    is_back, is_box = kind == "back", kind == "box"
    spec = setter.theme.design.back if is_back else setter.theme.design.cover
    unit = card_scale(trim) if is_back else page_scale(trim) * (_BOX_ART if is_box else 1)
    margin = CARD_MARGIN if is_back or is_box else UNPRINTABLE + 24 * unit
    text, largest, width = rich(title, BOLD), spec.title * unit, trim.width * spec.width
    room = (trim.height / 2 - margin) * (0.8 if is_back else 0.6)
    smallest = SMALLEST_CARD_TYPE if is_back else SMALLEST_PAGE_TYPE
    size = max(title_size(setter, [text], largest, width * share), smallest)
    if height_of(words(setter, "card-name", text, size, width)) > room / 2:
        width = trim.width - 2 * margin - 16 * unit
    for each in ladder(size, smallest):
        name = title_area(setter, "title", text, each, (trim.width - width) / 2, 0, width, 0)
        if name.height <= room * share:
            break
    height = round(min(name.height / share, room), 2)
    top = min(max(trim.height * spec.at - height / 2, margin + 12 * unit), trim.height / 2 - height - 3)
    name = replace(name, y=round(top, 2), height=height)
    areas = [replace(area("emblem", 0, 0, *trim), icon=icon), name]
    if is_back:
        areas.append(replace(name, y=round(trim.height - top - height, 2), turned=True))
        return Face(kind, trim, BLEED, margin, areas=tuple(areas), unit=unit)
    width, foot = trim.width * 0.7, trim.height - margin - 12 * unit
    for each in ladder(16 * unit, SMALLEST_PAGE_TYPE):
        atoms = words(setter, "result", rich(below), each, width)
        if height_of(atoms) <= trim.height * 0.2 * share:
            break
    if atoms:
        height = min(height_of(atoms) / share, trim.height * 0.45)
        top = min(trim.height * spec.below_at - height / 2, foot - height - 14 * unit)
        areas.append(area("below", trim.width * 0.15, top, width, height, atoms))
    if mark := note(setter, Markup(), SMALLEST_PAGE_TYPE, width):
        areas.append(area("note", trim.width * 0.15, foot, width, height_of(mark) / share, mark))
    return Face("cover", trim, BLEED * is_box, margin, areas=tuple(areas), unit=unit)
