"""Sets sections as atoms, at any width and size of type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, Ink
from critpress.paper.layout.grids.measure import Measured, measured
from critpress.paper.layout.grids.reshape import to_fit
from critpress.paper.layout.grids.rows import grid_atoms
from critpress.paper.layout.styles import SECTION_GAP, styles_of
from critpress.paper.layout.type import TypeSize
from critpress.paper.sizes import SMALLEST_CARD_TYPE
from critpress.paper.text.rich import ITALIC, Rich, joined, literal
from critpress.paper.text.ruler import Ruler
from critpress.paper.text.sections import Paragraph, Picture, Section
from critpress.views.data import EMPTY, Grid
from critpress.views.pictures.raster_formats import header
from critpress.views.theme import LABEL, NAME, TEXT, TITLE, Theme
from critpress.words import say

_POINTS_PER_PIXEL = 72 / 120
_SHORT_NOTE = 40  # words; such a note is never parted from what it is about
_SHORT_LEAD = 5  # ems, or three lines
_LONGEST_REPEATED_TITLE = 12  # words


class Setter:
    def __init__(self, theme: Theme, images: Mapping[str, bytes], for_gm: bool) -> None:
        self.theme, self.images = theme, images
        self.text, self.title = Ruler(theme, TEXT), Ruler(theme, TITLE)
        self.label, self.styles = Ruler(theme, LABEL), styles_of(theme)
        self._rulers = {"name": Ruler(theme, NAME), "label": self.label}
        warning = f" {say('GM ONLY')} ".replace(" ", "\u00a0")
        self.mark = Markup('<strong class="gm">{}</strong>').format(warning) if for_gm else EMPTY
        self.atoms, self.paragraph = cache(self._atoms), cache(self._paragraph)

    @property
    def made_from(self) -> object:
        return self.theme, self.images, self.mark

    def marked(self, words: Markup = EMPTY) -> Markup:
        """A footer in the GM's edition says whose it is."""
        return Markup(" ").join(filter(None, [self.mark, words]))

    def type(self, size: float, smallest: float) -> TypeSize:
        plain = TypeSize(self.text, self.title, size, smallest, self.styles, self._rulers)
        if not self.theme.has_art:
            return plain
        if smallest == SMALLEST_CARD_TYPE:
            return replace(plain, bars=False, tiles=True)
        return replace(plain, bars=False, dressed=True)

    def is_too_wide(self, section: Section, type_: TypeSize, width: float) -> bool:
        return not all(grid.fits(width / type_.size) for grid in _grids(section, type_))

    def is_crowded(self, section: Section, type_: TypeSize, width: float) -> bool:
        """Several columns of sentences would have only a word or two to a line."""
        return any(grid.is_wordy and grid.is_cramped(width / type_.size) for grid in _grids(section, type_))

    def has_sentences(self, section: Section, type_: TypeSize) -> bool:
        return any(grid.has_sentences for grid in _grids(section, type_))

    def suits_a_column(self, section: Section, type_: TypeSize, width: float) -> bool:
        return not any(grid.is_cramped(width / type_.size) for grid in _grids(section, type_))

    def stack(self, sections: Iterable[Section], type_: TypeSize, width: float) -> list[Atom]:
        """The sections stand one under another, with gaps between."""
        atoms: list[Atom] = []
        for section in sections:
            if not (own := self.atoms(section, type_, width)):
                continue
            if _leads_into(atoms, section):
                atoms[-1] = replace(atoms[-1], keeps_with_next=True)
            gap = SECTION_GAP * type_.size * (1 if section.title else 0.4)
            atoms += [Atom(Ink("gap", height=gap), gap)] if atoms else []
            atoms += own
        return atoms

    def _atoms(self, section: Section, type_: TypeSize, width: float) -> list[Atom]:
        """A grid that is too wide becomes several, one under another."""
        heading = Paragraph("caption" if type_.tiles else "title", section.title, icon=section.icon)
        atoms = [type_.paragraph(heading, width)] if section.title else []
        for part in section.parts:
            if isinstance(part, Paragraph):
                if part.style == "note" and atoms and len(part.text) < _SHORT_NOTE:
                    atoms[-1] = replace(atoms[-1], keeps_with_next=True)
                atoms.append(type_.paragraph(part, width))
            elif isinstance(part, Picture):
                atoms.append(self._picture(part, width))
            else:
                for grid in to_fit(part, type_, width):
                    atoms += grid_atoms(grid, type_, width)
        if section.name and atoms:
            atoms[0] = replace(atoms[0], starts=section.name)
        if not section.title:
            return atoms
        words = joined(section.title[:_LONGEST_REPEATED_TITLE], literal(say("(continued)"), ITALIC))

        def again() -> Atom:
            title = type_.paragraph(replace(heading, text=words), width)
            return replace(title, ink=replace(title.ink, repeated=True))

        def resumed(atom: Atom) -> Atom:
            return replace(atom, resumes_with=lambda: [again(), *atom.resumes_with()])

        return [atoms[0], *map(resumed, atoms[1:])]

    def _paragraph(self, style: str, text: Rich, size: float, width: float) -> Atom:
        return self.type(size, SMALLEST_CARD_TYPE).paragraph(Paragraph(style, text), width)

    def _picture(self, picture: Picture, width: float) -> Atom:
        natural_width, natural_height = _pixels(self.images[picture.address], picture.address)
        scale = min(_POINTS_PER_PIXEL, width / natural_width, width * 0.6 / natural_height)
        height = round(natural_height * scale, 2)
        return Atom(
            Ink("picture", html=Markup(picture.address), size=round(natural_width * scale, 2), height=height),
            height + 6,
        )


def _grids(section: Section, type_: TypeSize) -> Iterable[Measured]:
    return (measured(part, type_) for part in section.parts if isinstance(part, Grid))


def _leads_into(atoms: list[Atom], section: Section) -> bool:
    """A heading and one short paragraph lead into a table that has no title of its own."""
    return (
        len(atoms) > 1
        and atoms[-2].ink.style.startswith("heading")
        and atoms[-1].ink.style == "body"
        and atoms[-1].height < _SHORT_LEAD * atoms[-1].ink.size
        and not section.title
        and any(isinstance(part, Grid) for part in section.parts)
    )


def _pixels(data: bytes, address: str) -> tuple[float, float]:
    if address.endswith(".svg"):
        box = re.search(
            rb"viewBox=[\"'][-\d.]+[ ,]+[-\d.]+[ ,]+([1-9]\d{0,6})[.\d]*[ ,]+([1-9]\d{0,6})", data
        )
        return (float(box[1]), float(box[2])) if box else (300, 200)
    return header(data).upright_size
