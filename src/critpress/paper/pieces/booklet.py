"""The whole reference as one booklet, with contents, page numbers and bookmarks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from critpress.content.prose import text_of
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import Frame, Heading, page_frame
from critpress.paper.layout.panels import Packer
from critpress.paper.pieces.card_files import emblem
from critpress.paper.pieces.chapters import Chapter, chapters, front_matter
from critpress.paper.pieces.piece import File, Making, Piece, Shop, icon_credit, said_in
from critpress.paper.sheets import Box
from critpress.paper.sizes import INCH, SMALLEST_PAGE_TYPE, Size
from critpress.paper.text.sections import section_of
from critpress.problems import Place
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow

if TYPE_CHECKING:
    from critpress.paper.pdf.layers import Printed

_TYPE, _LARGEST_TYPE = 10.5, 12.0
_FOOT = 14.0


@dataclass(frozen=True)
class _Booklet:
    title: Markup
    description: Markup
    opening: list[BlockView]
    chapters: list[Chapter]


def booklet_pieces(shop: Shop) -> Iterator[Piece]:
    renderer, settings = shop.renderer, shop.renderer.project.settings
    booklet = _Booklet(
        renderer.inline(settings.title),
        renderer.inline(settings.description),
        front_matter(shop),
        list(chapters(shop)),
    )
    if (
        len(booklet.chapters) > 1 or renderer.project.systems or booklet.opening
    ):  # or it would only repeat the handout
        text = said_in(
            booklet.title,
            booklet.description,
            booklet.opening,
            (said_in(each.heading.title, each.heading.below, each.views) for each in booklet.chapters),
        )
        icons = said_in(each.heading.icon for each in booklet.chapters)
        yield Piece(
            "booklet",
            text_of(booklet.title),
            "booklet",
            "",
            settings.place,
            text,
            partial(_make, shop, booklet),
            icons,
        )


def _flow(shop: Shop, heading: Heading, views: Sequence[BlockView], place: Place) -> Flow:
    def frame_at(page: int) -> Frame:
        frame = page_frame(shop.setter, shop.setup.paper, None if page else heading, (EMPTY, EMPTY))
        return replace(frame, blank=replace(frame.blank, footer=(EMPTY, EMPTY)))  # `_feet` go there

    def lay_out(share: float) -> list[Face]:
        packer = Packer(shop.setter, [section_of(view) for view in views], frame_at, share)
        if any(view.kind == "prose" for view in views):
            # Slightly smaller type is better than a page with only a few lines on it.
            packings = [
                packer.poured(packer.type(size), 1) for size in (_LARGEST_TYPE, _TYPE + 0.5, _TYPE - 0.5)
            ]
            return packer.faces(min(packings, key=lambda packing: len(packing.panels)), stretch=False)
        return packer.faces(packer.as_few_as(_TYPE, _LARGEST_TYPE))

    return Flow(f"the chapter {text_of(heading.title)}", place, lay_out)


def _contents(booklet: _Booklet, bodies: Sequence[Sequence[Printed]], starts: Sequence[int]) -> BlockView:
    """A chapter of several pages also lists its headings."""
    rows = []
    for chapter, body, start in zip(booklet.chapters, bodies, starts, strict=False):
        entry = Markup("<strong>{}</strong>").format(chapter.heading.title)
        if len(body) > 1 and (headings := _headings(body, start)):
            entry += Markup("<br>") + " · ".join(f"{title}\u00a0({page})" for title, page in headings)
        rows.append(GridRow((Cell(entry), Cell(Markup(start)))))
    return BlockView("contents", "prose", grid=Grid((Column("text"), Column("number")), tuple(rows)))


def _make(shop: Shop, booklet: _Booklet, piece: Piece) -> Making:
    paper = shop.setup.paper
    icon = shop.renderer.icon("")
    cover = Flow(
        "the booklet's cover",
        piece.place,
        lambda share: [
            emblem(shop, "cover", paper, 0.65 * INCH, booklet.title, icon, 54, share, booklet.description)
        ],
    )
    covers, *bodies = yield [
        cover,
        *(_flow(shop, each.heading, each.views, each.place) for each in booklet.chapters),
    ]
    # The numbers in the contents depend on how many pages the contents take.
    credit = BlockView("", "text", note=escape(icon_credit()))
    contents: list[Printed] = []
    taken = 0
    while not contents or len(contents) > taken:
        taken = max(len(contents), 1)
        starts = list(accumulate(map(len, bodies), initial=2 + taken))
        (contents,) = yield [
            _flow(
                shop,
                Heading(Markup("Contents")),
                [_contents(booklet, bodies, starts), *booklet.opening, credit],
                piece.place,
            )
        ]
    pages = [*contents, *(page for body in bodies for page in body)]
    names = [booklet.title] * len(contents) + [
        each.heading.title for each, body in zip(booklet.chapters, bodies, strict=True) for _ in body
    ]
    margin = pages[0].face.margin
    (feet,) = yield [
        Flow(
            "the booklet's page numbers",
            piece.place,
            lambda _: list(_feet(shop, names, margin, piece.revision)),
        )
    ]

    from critpress.paper.pdf.document import Placement

    document = shop.document(piece.title)
    document.add_face(covers[0])
    for page, foot in zip(pages, feet, strict=True):
        document.add_face(page, Placement(foot, Box(margin, margin - 2, *foot.face.trim)))
    marks = [
        (text_of(each.heading.title), start - 1, _headings(body, start - 1))
        for each, body, start in zip(booklet.chapters, bodies, starts, strict=False)
    ]
    document.add_bookmarks([("Contents", 1, []), *marks])
    return [File(f"{piece.name}.pdf", document.finish(), document.page_count, shop.setup.how_to_print_pages)]


def _feet(shop: Shop, names: Sequence[Markup], margin: float, revision: str) -> Iterator[Face]:
    """Set apart from the pages, so that one longer chapter does not make the later ones be set again."""
    trim = Size(shop.setup.paper.width - 2 * margin, _FOOT)
    for number, name in enumerate(names, 2):
        words = text_of(name)
        left = Markup("{} · rev. {}").format(words if len(words) < 50 else words[:48] + "…", revision)
        yield Face(
            "label",
            trim,
            size=SMALLEST_PAGE_TYPE,
            small=SMALLEST_PAGE_TYPE,
            footer=(left, shop.setter.marked(Markup("<b>{}</b>").format(number))),
        )


def _headings(pages: Sequence[Printed], first: int) -> list[tuple[str, int]]:
    return [
        (text_of(ink.html), number)
        for number, page in enumerate(pages, first)
        for band in page.face.bands
        for stack in band
        for run in stack.runs
        for ink in run.inks
        if ink.style in ("title", "heading") and "(continued)" not in ink.html
    ]
