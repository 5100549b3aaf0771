"""Pages with faces placed on them. It is plain data, which either back end can draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from critpress.paper.fitting.layers import Printed
from critpress.paper.sheets import Box, Stroke
from critpress.paper.sizes import Size

_OVERLAP = 0.3  # so that no seam shows between a face and its mirror image
Bookmark = tuple[str, int, Sequence[tuple[str, int]]]  # its title, its page and those under it


class Reflection(NamedTuple):
    """A copy of a face is scaled about its middle by 1 or -1 each way, and then moved."""

    across: int
    up: int
    right: float
    higher: float

    @property
    def is_mirrored(self) -> bool:
        return min(self.across, self.up) < 0


class Placement(NamedTuple):
    printed: Printed
    trim: Box  # where the face's trim lands
    clip: Box | None = None  # by default, the trim
    turn: int = 0  # degrees, anticlockwise

    def moved(self, right: float, up: float) -> Placement:
        return self._replace(trim=self.trim.moved(right, up), clip=self.clip and self.clip.moved(right, up))

    def reflections(self) -> list[Reflection]:
        """Where more bleed is asked for than the face has, its art goes on as in a mirror."""
        face, box, clip = self.printed.face, self.trim, self.clip or self.trim
        right, top = (side / 2 + face.bleed - _OVERLAP for side in face.trim)
        reach = max(box.x - clip.x, box.y - clip.y, clip.right - box.right, clip.top - box.top)
        ways = (-1, 1, 0) if reach > face.bleed + 0.01 else (0,)
        return [
            Reflection(-1 if across else 1, -1 if up else 1, 2 * across * right, 2 * up * top)
            for across, up in product(ways, ways)
        ]


class Ground(NamedTuple):
    """Plain colour goes under all else on a page."""

    boxes: Sequence[Box]
    colour: Sequence[int]


class Page(NamedTuple):
    size: Size
    placements: Sequence[Placement]
    strokes: Sequence[Stroke]
    trim: Box | None
    ground: Ground | None


@dataclass
class Document:
    title: str
    language: str
    credit: str = ""
    duplex: str = ""  # the edge to flip on, which some print dialogs then start with
    pages: list[Page] = field(default_factory=list)
    bookmarks: list[Bookmark] = field(default_factory=list)

    def add_page(
        self,
        size: Size,
        placements: Sequence[Placement],
        strokes: Sequence[Stroke] = (),
        trim: Box | None = None,
        ground: Ground | None = None,
    ) -> None:
        self.pages.append(Page(size, placements, strokes, trim, ground))

    def add_face(self, printed: Printed, *overlays: Placement, bleed: float = 0) -> None:
        """The face gets a page of its own size, plus any bleed. Overlays are placed from its trim."""
        trim = Box(bleed, bleed, *printed.face.trim)
        whole = trim.grown(*[bleed] * 4)
        placed = [Placement(printed, trim, whole), *(each.moved(bleed, bleed) for each in overlays)]
        self.add_page(Size(whole.width, whole.height), placed, trim=trim if bleed else None)
