"""The smallest things that are stacked on a face, each with its expected height in points."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.views.data import EMPTY, Odds


@dataclass(frozen=True, slots=True)
class SetCell:
    kind: str
    html: Markup
    odds: Odds | None = None
    icon: Markup = EMPTY
    severity: int = 0
    name: Markup = EMPTY  # on a line of its own
    look: str = ""  # more classes
    share: float = 0  # of a row that is set as a line, as a percentage


@dataclass(frozen=True, eq=False, slots=True)
class GridShape:
    """With no `widths`, each row of the grid is one line of spaced text, which costs far less."""

    widths: tuple[float, ...]  # as percentages
    over_start: float  # where the heading over the last columns starts, as a percentage
    wide_odds: bool  # a lone odds column, with its bar beside the figure
    long_keys: bool  # words, not numbers, so they stand to the left
    tiled: bool = False  # it would fit on lines, but has cells for the theme to colour
    bars: bool = True  # beside or under its odds
    heated: bool = False  # its cells are shaded by their figures
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Ink:
    """Ink is what a template is given of an atom."""

    kind: str  # text, picture, ornament, head, row or gap
    style: str = ""
    html: Markup = EMPTY
    size: float = 0
    marker: str = ""
    indent: float = 0
    marker_room: float = 0
    inset: float = 0  # from both sides
    cells: tuple[SetCell, ...] = ()
    shape: GridShape | None = None
    shaded: bool = False
    widest: bool = False  # of the rows set as lines, the one whose end is measured
    height: float = 0  # of a picture
    repeated: bool = False  # a title that stands again where its section goes on
    icon: Markup = EMPTY  # before a title


@dataclass(frozen=True, slots=True)
class Atom:
    ink: Ink
    height: float
    keeps_with_next: bool = False
    # What must stand above it, should it be the first on a new face.
    resumes_with: Callable[[], list[Atom]] = field(default=list)
    # Its first part, no taller than the room given, and the rest; None if it cannot be cut so.
    cut: Callable[[float], tuple[Atom, Atom] | None] | None = None
    starts: str = ""  # the name of the section that it opens


def height_of(atoms: list[Atom]) -> float:
    return sum(atom.height for atom in atoms)
