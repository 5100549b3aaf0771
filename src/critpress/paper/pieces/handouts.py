"""Player handouts: one page for each system, where it fits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from critpress.content.blocks import Placed
from critpress.content.prose import text_of
from critpress.content.schema.settings import DocumentSpec
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import Frame, Heading, page_frame
from critpress.paper.layout.panels import Packer, is_better_turned
from critpress.paper.pieces.chosen import entries, pinned_views
from critpress.paper.pieces.icons import with_icons
from critpress.paper.pieces.piece import Making, Piece, all_text, continued
from critpress.paper.pieces.topics import Topic
from critpress.paper.press import Press
from critpress.paper.text.sections import section_of
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import EMPTY, BlockView
from critpress.views.renderer import Renderer
from critpress.words import say

_LARGEST_TYPE, _COMFORTABLE_TYPE = 14.0, 10.0


def handout_piece(renderer: Renderer, press: Press, topic: Topic) -> Piece:
    views = [view for each in topic.editions for view in block_views(renderer, each, each.layout.handout)]
    return _piece(renderer, press, topic, views)


def own_handout(renderer: Renderer, press: Press, topic: Topic, spec: DocumentSpec) -> Piece:
    found = entries(renderer, spec.contents, lambda layout: [Placed(each) for each in layout.handout])
    credits = dict.fromkeys(renderer.inline(each.system.credit) for each in found if each.system)
    topic = replace(topic, credit=Markup(" ").join(filter(None, credits)) or topic.credit)
    return _piece(renderer, press, topic, [view for view, _ in pinned_views(found)])


def _piece(renderer: Renderer, press: Press, topic: Topic, views: list[BlockView]) -> Piece:
    views = [with_icons(renderer, view) if press.theme.has_art else view for view in topic.untitled(views)]
    address = renderer.project.settings.site_url and renderer.project.settings.site_url + topic.address
    heading = Heading(
        topic.title, below=topic.summary, icon=topic.icon, code=_qr_code(address) if address else EMPTY
    )
    text = all_text(topic.title, topic.summary, topic.credit, address, views)
    title = say("{subject}: player handout", subject=text_of(topic.title))
    make, label = partial(_make, press, heading, views, topic.credit), topic.ruleset and say("Player handout")
    return Piece(f"{topic.name}-handout", title, "handout", topic.ruleset, topic.place, text, make, label)


def _qr_code(address: str) -> Markup:
    import segno

    return Markup(
        segno.make(address, error="m", micro=False).svg_inline(
            border=0, omitsize=True, svgclass="code", lineclass=None
        )
    )


def _make(press: Press, heading: Heading, views: Sequence[BlockView], credit: Markup, piece: Piece) -> Making:
    (pages,) = yield [page_flow(press, piece, heading, views, credit)]
    return [piece.file(press.document(piece.title, pages), press.setup.how_to_print_pages)]


def page_flow(
    press: Press, piece: Piece, heading: Heading, views: Sequence[BlockView], credit: Markup = EMPTY
) -> Flow:
    """The text takes one page if it fits there at all, or else as few as are comfortable to read."""
    sections = [section_of(view) for view in views]
    paper = press.setup.paper
    paper = paper.turned() if is_better_turned(press.setter, sections, paper, "page") else paper

    def frame_at(page: int) -> Frame:
        own = Heading(heading.title, below=continued()) if page else heading
        return page_frame(press.setter, paper, own, (credit, piece.revision_label))

    def lay_out(share: float) -> list[Face]:
        packer = Packer(press.setter, sections, frame_at, share)
        packing = packer.best(1, _LARGEST_TYPE) or packer.as_few_as(_COMFORTABLE_TYPE, _LARGEST_TYPE)
        return packer.faces(packer.with_notes(packer.grown(packing, _LARGEST_TYPE + 2)))

    return Flow(piece.title, piece.place, lay_out)
