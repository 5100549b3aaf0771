"""GM screen inserts: the GM's side, then the players'."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from critpress.content.blocks import Placed
from critpress.content.edition import Edition
from critpress.content.prose import text_of
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import Frame, Heading, page_frame
from critpress.paper.layout.panels import Packer, Packing
from critpress.paper.pieces.card_files import emblem
from critpress.paper.pieces.piece import File, Making, Piece, Shop, said_in
from critpress.paper.pieces.topics import Topic
from critpress.paper.setup import Setup
from critpress.paper.sheets import Sheet, best_sheet
from critpress.paper.sizes import SMALLEST_PAGE_TYPE
from critpress.paper.text.sections import section_of
from critpress.problems import Fault
from critpress.views.blocks import block_views
from critpress.views.data import BlockView

if TYPE_CHECKING:
    from critpress.paper.pdf.layers import Printed

_Pinned = Sequence[tuple[BlockView, int | None]]
_TOO_EMPTY, _ROOM_TO_GROW = 0.5, 0.62  # shares of a panel
_GM, _PLAYERS = "GM's side", "Players' side"


def screen_piece(shop: Shop, topic: Topic) -> Piece:
    gm = [pair for edition in topic.editions for pair in _views(shop, topic, edition, edition.layout.screen)]
    players = [
        pair for edition in topic.editions for pair in _views(shop, topic, edition, edition.layout.players)
    ]
    players = players if shop.setup.players_side else []
    text = said_in(topic.title, topic.summary if players else "", (view for view, _ in [*gm, *players]))
    details = f"{[panel for _, panel in gm]} {[panel for _, panel in players]} {topic.icon}"
    title = f"{text_of(topic.title)}: GM screen"
    return Piece(
        f"{topic.name}-screen",
        title,
        "screen",
        topic.ruleset,
        topic.place,
        text,
        partial(_make, shop, topic, gm, players),
        details,
    )


def _views(shop: Shop, topic: Topic, edition: Edition, placed: Sequence[Placed]) -> _Pinned:
    panels = {each.block.id: each.panel for each in placed}
    for each in placed:
        if each.panel and shop.setup.panels and each.panel > shop.setup.panels:
            message = (
                f"'{each.block.id}' is pinned to panel {each.panel}, but the screen has "
                f"{shop.setup.panels}; change either"
            )
            raise Fault(message, each.block.place)
    views = topic.untitled(block_views(shop.renderer, edition, [each.block for each in placed]))
    return [(view, panels.get(view.id)) for view in views]


def _make(shop: Shop, topic: Topic, gm: _Pinned, players: _Pinned, piece: Piece) -> Making:
    setup = shop.setup
    (panels,) = yield [
        Flow(piece.title, piece.place, partial(_side, shop, topic, piece, gm, _GM, setup.panels))
    ]
    count, warning = len(panels), ""
    if setup.panels and count > setup.panels:
        warning = (
            f"{piece.name} needs {count} panels at {SMALLEST_PAGE_TYPE:g} pt, not {setup.panels}; "
            "all are printed"
        )
    if players:
        (outside,) = yield [
            Flow(
                f"the players' side of {piece.name}",
                piece.place,
                partial(_players_side, shop, topic, piece, players, count),
            )
        ]
        panels = [*panels, *outside]
    return [_file(shop, piece, panels)._replace(warning=warning)]


def _largest_type(setup: Setup) -> float:
    return min(max(round(min(setup.panel) / 38), 12), 20)


def _side(
    shop: Shop, topic: Topic, piece: Piece, views: _Pinned, side: str, wanted: int | None, share: float
) -> list[Face]:
    def frame_at(panel: int) -> Frame:
        heading = Heading(topic.title, icon=topic.icon)
        return page_frame(
            shop.setter,
            shop.setup.panel,
            heading,
            (Markup(f"{side}, panel 00 of 00"), Markup(f"rev. {piece.revision}")),
            "panel",
        )

    packer = Packer(shop.setter, [section_of(view, panel) for view, panel in views], frame_at, share)
    packing = _packing(packer, wanted, _largest_type(shop.setup))
    return _numbered(packer.faces(packer.with_notes(packing) if side == _GM else packing), side)


def _packing(packer: Packer, wanted: int | None, largest: float) -> Packing:
    """The panels asked for: fewer only if there is too little to fill them, more only if it must."""
    if wanted is None:
        return packer.as_few_as(max(round(largest * 0.66), SMALLEST_PAGE_TYPE), largest)
    fewest = max(section.panel or 1 for section in packer.sections) if packer.sections else 1
    found = None
    for count in range(wanted, fewest - 1, -1):
        packing = packer.best(count, largest)
        if packing and packing.emptiest < _ROOM_TO_GROW:
            larger = packer.best(count, largest * 1.3, largest)
            packing = larger if larger and larger.emptiest > packing.emptiest else packing
        found = packing or found
        if packing and (packing.emptiest >= _TOO_EMPTY or packing.type.size < largest - 3):
            break
    return found or packer.as_few_as(SMALLEST_PAGE_TYPE, largest)


def _numbered(faces: Sequence[Face], side: str) -> list[Face]:
    return [
        replace(face, footer=(Markup("{}, panel {} of {}").format(side, at, len(faces)), face.footer[1]))
        if face.kind == "panel"
        else face
        for at, face in enumerate(faces, 1)
    ]


def _players_side(
    shop: Shop, topic: Topic, piece: Piece, views: _Pinned, count: int, share: float
) -> list[Face]:
    """As many panels as the GM has, with a title panel amid three or more, and in any to spare."""
    pinned = any(panel for _, panel in views)
    faces = _side(shop, topic, piece, views, _PLAYERS, count - (count >= 3 and not pinned), share)
    trim = shop.setup.panel
    cover = emblem(
        shop,
        "cover",
        trim,
        faces[0].margin,
        topic.title,
        topic.icon,
        round(min(trim) / 10),
        share,
        topic.summary,
    )
    middle = len(faces) if pinned else (len(faces) + 1) // 2
    return _numbered([*faces[:middle], *[cover] * (count - len(faces)), *faces[middle:]], _PLAYERS)


def _file(shop: Shop, piece: Piece, panels: Sequence[Printed]) -> File:
    from critpress.paper.pdf.home import add_fronts

    setup, document = shop.setup, shop.document(piece.title)
    how = f"Print on {setup.paper_name} at actual size, single-sided"
    page = next((page for page in (setup.paper, setup.paper.turned()) if page.holds(setup.panel)), None)
    if page is None or setup.panel.holds(page):
        for panel in panels:
            document.add_face(panel)
        how = how if page else "Print at actual size, single-sided, on paper as large as the panel"
    else:
        add_fronts(
            document, panels, best_sheet(setup.paper, setup.panel, 0) or Sheet(page, setup.panel, 0, 1, 1)
        )
        how += ", and cut at the marks"
    return File(f"{piece.name}.pdf", document.finish(), document.page_count, how + ".")
