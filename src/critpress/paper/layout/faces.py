"""A face is one side of a card, one panel or one page, ready for its template."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, GridShape, Ink, height_of
from critpress.paper.layout.bands import Band, Panel, Split, column_width
from critpress.paper.layout.styles import ROW_PAD, SECTION_GAP
from critpress.paper.layout.type import TypeSize
from critpress.paper.sizes import Size
from critpress.problems import Place
from critpress.views.data import EMPTY

# What each row and each gap may gain, in ems. With art, rows give only enough to bring columns level.
_STRETCHED, _TIGHT, _LEVELLED = (0.9, 1.3), (0.08, 0.6), (0.4, 1.0)


@dataclass(frozen=True)
class Header:
    title: Markup
    size: float  # of the title's type
    height: float
    below: Markup = EMPTY
    icon: Markup = EMPTY
    icon_size: float = 0
    code: Markup = EMPTY  # a QR code
    code_room: float = 0
    least_height: float = 0
    icon_top: float = 0
    title_top: float = 0
    used: float = 0  # the width of the title's longest line


@dataclass(frozen=True)
class Run:
    """A run is a grid's heading and rows, or one other thing."""

    shape: GridShape | None
    inks: tuple[Ink, ...]


@dataclass(frozen=True)
class Stack:
    """A stack is a column on a face. Spare room goes into its rows and gaps."""

    runs: tuple[Run, ...]
    row_pad: float
    extra_gap: float
    width: float = 0


@dataclass(frozen=True)
class Area:
    """An area is a rectangle of a face, from the trim's top left corner. Art is drawn to it."""

    role: str
    x: float
    y: float
    width: float
    height: float
    text: Stack | None = None
    used: float = 0  # of its width, by a title or a word
    look: str = ""  # more classes for its text
    turned: bool = False  # upside down
    icon: Markup = EMPTY
    severity: int = 0


@dataclass(frozen=True)
class Face:
    kind: str  # names its template and its class
    trim: Size
    bleed: float = 0
    margin: float = 0
    size: float = 0  # of the running type
    small: float = 0  # of the header's lesser lines and the footer
    header: Header | None = None
    bands: tuple[tuple[Stack, ...], ...] = ()
    band_gap: float = 0
    column_width: float = 0  # where a band has two equal ones
    top: float = 0  # extra room above the text
    footer: tuple[Markup, Markup] = (EMPTY, EMPTY)
    coda: Markup = EMPTY  # a card's closing note, which stands in its foot
    cut_short: bool = False  # its text goes on in the rules sheet
    unit: float = 0  # points to a unit of the theme's art; with none, it has no art
    areas: tuple[Area, ...] = ()  # in place of a header, bands and a footer
    rise: float = 0  # how far the header stands out into the top margin
    gap: float = 0  # under the header, where the face has art
    picture: str = ""  # the address of the author's own, which fills it
    holds: tuple[str, ...] | None = None  # on the GM's side of a screen, the blocks that start on it

    @property
    def with_bleed(self) -> Size:
        return Size(*(side + 2 * self.bleed for side in self.trim))

    @property
    def frame_kind(self) -> str:
        """A card whose text is centred has the same surround and art as any other."""
        return "card" if self.kind == "result" else self.kind

    @property
    def is_dense(self) -> bool:
        """A panel with art may have three columns, and the smallest type."""
        return self.kind == "panel" and bool(self.unit)


@dataclass(frozen=True, eq=False)
class Flow:
    """A flow is content that needs faces. `lay_out(share)` may fill that share of each face's room."""

    name: str
    place: Place
    lay_out: Callable[[float], list[Face]]
    apart: bool = False  # it shows the revision, so it changes with every edit and shares no batch


def label_face(trim: Size, size: float, words: Markup, right: Markup = EMPTY) -> Face:
    """A label is a few words that stand on a sheet or over another face."""
    return Face("label", trim, size=size, small=size, footer=(words, right))


def with_bands(
    face: Face,
    bands: Sequence[Band],
    type_: TypeSize,
    room: float,
    stretch: bool = True,
    splits: Sequence[Split] = (),
) -> Face:
    """Puts the bands on the face, spread towards the bottom of its room."""
    size, width = type_.size, face.trim.width - 2 * face.margin
    spare = max(room - Panel(type_, list(bands)).height(), 0) * 0.9 if stretch else 0.0
    tallest = [max(band, key=height_of) for band in bands]
    gaps = sum(_count(column, "gap") for column in tallest) + len(bands) - 1
    most, most_beside = (_TIGHT, _LEVELLED) if type_.dressed else (_STRETCHED, _STRETCHED)
    per_row, per_gap = _shared(spare, sum(_count(column, "row") for column in tallest), gaps, size, most)
    stacks = []
    for at, (band, lead) in enumerate(zip(bands, tallest, strict=True)):
        target = height_of(lead) + per_row * _count(lead, "row") + per_gap * _count(lead, "gap")
        columns = []
        for column, share in zip(band, splits[at] if splits else [1 / len(band)] * len(band), strict=True):
            own = (per_row, per_gap)
            if column is not lead:
                short = (target - height_of(column)) * stretch
                own = _shared(short, _count(column, "row"), _count(column, "gap"), size, most_beside)
            pad, wide = (
                round(ROW_PAD * size + own[0] / 2, 2),
                round(column_width(width, type_, share) - 0.005, 2),
            )
            columns.append(Stack(runs_of(column), pad, round(own[1], 2), wide))
        stacks.append(tuple(columns))
    gap, half = round(SECTION_GAP * size + per_gap, 2), round(column_width(width, type_, 1 / 2), 2)
    return replace(face, size=size, bands=tuple(stacks), band_gap=gap, column_width=half)


def _count(column: list[Atom], kind: str) -> int:
    return sum(atom.ink.kind == kind for atom in column)


def _shared(spare: float, rows: int, gaps: int, size: float, most: Sequence[float]) -> tuple[float, float]:
    """Gives what each row and each gap gains. A gap takes three rows' worth."""
    per_row = min(spare / max(rows + 3 * gaps, 1), most[0] * size)
    return per_row, min((spare - per_row * rows) / max(gaps, 1), most[1] * size)


def runs_of(column: list[Atom]) -> tuple[Run, ...]:
    grouped = groupby((atom.ink for atom in column), key=lambda ink: ink.shape)
    return tuple(Run(shape, tuple(inks)) for shape, inks in grouped)
