"""The whole reference as one booklet, with contents, page numbers and bookmarks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from markupsafe import Markup, escape

from critpress.content.prose import text_of
from critpress.content.schema.settings import DocumentSpec
from critpress.paper.document import Placement
from critpress.paper.fitting.layers import Printed
from critpress.paper.imposing import add_folded_booklet
from critpress.paper.layout.faces import Face, Flow, label_face
from critpress.paper.layout.frames import Frame, Heading, page_frame, page_scale
from critpress.paper.layout.panels import Packer
from critpress.paper.pieces.booklets.chapters import Chapter, chapters, own_chapters
from critpress.paper.pieces.booklets.contents import Entry, contents_faces
from critpress.paper.pieces.covers import emblem
from critpress.paper.pieces.icons import with_gaps_filled
from critpress.paper.pieces.piece import Making, Piece, all_text
from critpress.paper.pieces.topics import Topic
from critpress.paper.press import Press
from critpress.paper.sheets import Box
from critpress.paper.sizes import INCH, SMALLEST_PAGE_TYPE, Size
from critpress.paper.text.sections import section_of
from critpress.problems import Place
from critpress.views import addresses
from critpress.views.data import EMPTY, BlockView
from critpress.views.pages import page_views
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

_TYPE, _LARGEST_TYPE = 10.5, 12.0
_FOOT = 14.0


@dataclass(frozen=True)
class _Booklet:
    title: Markup
    description: Markup
    icon: Markup
    opening: list[BlockView]
    chapters: list[Chapter]


def booklet_pieces(renderer: Renderer, press: Press) -> Iterator[Piece]:
    settings, home = renderer.project.settings, renderer.project.pages.get(addresses.HOME_PAGE)
    title, description = renderer.inline(settings.title), renderer.inline(settings.description)
    opening, body = page_views(renderer, home) if home else [], list(chapters(renderer))
    if len(body) > 1 or renderer.project.systems or opening:  # or it would only repeat the handout
        booklet = _Booklet(title, description, renderer.icon(""), opening, body)
        yield _piece(renderer, press, "booklet", booklet, settings.place)


def own_booklet(renderer: Renderer, press: Press, topic: Topic, spec: DocumentSpec) -> Piece:
    body = own_chapters(renderer, spec.contents)
    booklet = _Booklet(topic.title, topic.summary, topic.icon, [], body)
    return _piece(renderer, press, f"{topic.name}-booklet", booklet, topic.place)


def _piece(renderer: Renderer, press: Press, name: str, booklet: _Booklet, place: Place) -> Piece:
    for chapter in booklet.chapters if press.theme.has_art else ():
        chapter.views[:] = [with_gaps_filled(renderer, view) for view in chapter.views]
    texts = (all_text(each.heading.title, each.heading.below, each.views) for each in booklet.chapters)
    text = all_text(booklet.title, booklet.description, booklet.opening, texts)
    return Piece(name, text_of(booklet.title), "booklet", "", place, text, partial(_make, press, booklet))


def _frame_at(press: Press, heading: Heading, page: int) -> Frame:
    frame = page_frame(press.setter, press.setup.booklet.page, None if page else heading, (EMPTY, EMPTY))
    return replace(frame, blank=replace(frame.blank, footer=(EMPTY, EMPTY)))  # `_feet` go there


def _flow(press: Press, heading: Heading, views: Sequence[BlockView], place: Place) -> Flow:
    frame_at = partial(_frame_at, press, heading)

    def lay_out(share: float) -> list[Face]:
        packer = Packer(press.setter, [section_of(view) for view in views], frame_at, share)
        if any(view.kind == "prose" for view in views):
            # Slightly smaller type is better than a page with only a few lines on it.
            sizes = dict.fromkeys(map(packer.dense_enough, (_LARGEST_TYPE, _TYPE + 0.5, _TYPE - 0.5)))
            packings = [packer.poured(packer.type(size), 1) for size in sizes]
            return packer.faces(min(packings, key=lambda packing: len(packing.panels)), stretch=False)
        return packer.faces(packer.as_few_as(_TYPE, _LARGEST_TYPE))

    return Flow(f"the chapter {text_of(heading.title)}", place, lay_out)


def _entries(
    booklet: _Booklet, bodies: Sequence[Sequence[Printed]], starts: Sequence[int]
) -> Iterator[Entry]:
    """A chapter of several pages also lists its headings."""
    for chapter, body, start in zip(booklet.chapters, bodies, starts, strict=False):
        yield Entry(chapter.heading.title, start, True)
        if len(body) > 1:
            yield from (Entry(escape(title), page, False) for title, page in _headings(body, start))


def _make(press: Press, booklet: _Booklet, piece: Piece) -> Making:
    setup, icon = press.setup.booklet, booklet.icon
    scale = min(page_scale(setup.page), 1)
    edge, largest = round(0.65 * INCH * scale, 2), round(54 * scale)

    def lay_out_cover(share: float) -> list[Face]:
        face = emblem(
            press, "cover", setup.page, edge, booklet.title, icon, largest, share, booklet.description
        )
        return [replace(face, bleed=setup.bleed)]

    cover = Flow("the booklet's cover", piece.place, lay_out_cover)
    covers, *bodies = yield [
        cover,
        *(_flow(press, each.heading, each.views, each.place) for each in booklet.chapters),
    ]
    # The numbers in the contents depend on how many pages the contents take.
    credit = BlockView("", "text", note=escape(press.icon_credit()))
    after = [section_of(view) for view in (*booklet.opening, credit)]
    frame_at = partial(_frame_at, press, Heading(say_html("Contents")))

    def numbered(taken: int) -> tuple[list[int], Callable[[float], list[Face]]]:
        starts = list(accumulate(map(len, bodies), initial=2 + taken))
        entries = [*_entries(booklet, bodies, starts)]
        return starts, partial(contents_faces, press.setter, entries, after, frame_at)

    contents: list[Printed] = []
    taken = 0
    while not contents or len(contents) > taken:
        starts, lay_out = numbered(taken := len(contents or numbered(1)[1](1)))
        (contents,) = yield [Flow("the booklet's contents", piece.place, lay_out)]
    pages = [*contents, *(page for body in bodies for page in body)]
    names = [booklet.title] * len(contents) + [
        each.heading.title for each, body in zip(booklet.chapters, bodies, strict=True) for _ in body
    ]
    margin = pages[0].face.margin
    footers = list(_feet(press, names, margin, piece.revision_label))
    (feet,) = yield [Flow("the booklet's page numbers", piece.place, lambda _: footers)]

    whole = Box(0, 0, *setup.page)
    placed = [[Placement(covers[0], whole)]] + [
        [Placement(page, whole), Placement(foot, Box(margin, margin - 2, *foot.face.trim))]
        for page, foot in zip(pages, feet, strict=True)
    ]
    document = press.document(piece.title)
    for face, *overlays in placed:
        document.add_face(face.printed, *overlays, bleed=setup.bleed)
    marks = [
        (text_of(each.heading.title), start - 1, _headings(body, start - 1))
        for each, body, start in zip(booklet.chapters, bodies, starts, strict=False)
    ]
    document.bookmarks = [(say("Contents"), 1, []), *marks]
    is_for_home = setup.page == press.setup.paper and not setup.bleed
    how = (
        press.setup.how_to_print_pages
        if is_for_home
        else say("Single pages, for reading or for a print shop.")
    )
    files = [piece.file(document, how)]
    if setup.folded:
        add_folded_booklet(document := press.document(piece.title), placed, press.setup.paper)
        how = say(
            "Print on {paper} at actual size, double-sided, flipped on the short edge. "
            "Fold the stack in half, and staple the fold.",
            paper=press.setup.paper_name,
        )
        files.append(piece.file(document, how)._replace(name=f"{piece.name}-folded.pdf"))
    return files


def _feet(press: Press, names: Sequence[Markup], margin: float, revision: Markup) -> Iterator[Face]:
    """Footers are set apart, so that one longer chapter does not make the later ones be set again."""
    trim = Size(press.setup.booklet.page.width - 2 * margin, _FOOT)
    most = min(int(trim.width / 10), 50)  # letters
    for number, name in enumerate(names, 2):
        words = text_of(name)
        left = Markup("{} · {}").format(words if len(words) < most else words[: most - 2] + "…", revision)
        yield label_face(
            trim, SMALLEST_PAGE_TYPE, left, press.setter.marked(Markup("<b>{}</b>").format(number))
        )


def _headings(pages: Sequence[Printed], first: int) -> list[tuple[str, int]]:
    return [
        (text_of(ink.html), number)
        for number, page in enumerate(pages, first)
        for band in page.face.bands
        for stack in band
        for run in stack.runs
        for ink in run.inks
        if ink.style in ("title", "heading") and not ink.repeated
    ]
