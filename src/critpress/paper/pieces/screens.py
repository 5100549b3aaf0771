"""GM screen inserts: the GM's side, then the players'."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from critpress.content.blocks import Placed
from critpress.content.edition import Edition
from critpress.content.prose import text_of
from critpress.content.schema.settings import OwnScreenSpec
from critpress.paper.fitting.layers import Printed
from critpress.paper.imposing import add_fronts
from critpress.paper.layout.bands import Panel
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import Frame, Heading, page_frame
from critpress.paper.layout.panels import Packer, Packing, is_better_turned
from critpress.paper.pieces.chosen import Entry, block_name, entries, pinned_views, players_topic
from critpress.paper.pieces.covers import emblem
from critpress.paper.pieces.icons import with_icons
from critpress.paper.pieces.piece import Making, Piece, PrintFile, all_text
from critpress.paper.pieces.topics import Topic
from critpress.paper.press import Press
from critpress.paper.setup import Setup
from critpress.paper.sheets import Sheet, best_sheet
from critpress.paper.sizes import SMALLEST_PAGE_TYPE, SMALLEST_PANEL_TYPE
from critpress.paper.text.sections import section_of
from critpress.problems import Fault, Place
from critpress.views.blocks.by_kind import block_views
from critpress.views.data import EMPTY, BlockView
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

_Pinned = Sequence[tuple[BlockView, int | None, str]]  # each with its panel and its name
_TOO_EMPTY, _ROOM_TO_GROW = 0.5, 0.62  # shares of a panel
_LARGER = 1.3  # than the usual largest type, for a panel that has little on it


def screen_piece(renderer: Renderer, press: Press, topic: Topic) -> Piece:
    gm = [
        pair
        for edition in topic.editions
        for pair in _views(renderer, press.setup, topic, edition, edition.layout.screen)
    ]
    players = [
        pair
        for edition in topic.editions
        for pair in _views(renderer, press.setup, topic, edition, edition.layout.players)
    ]
    return _piece(renderer, press, topic, gm, players, topic.title)


def own_screen(renderer: Renderer, press: Press, topic: Topic, spec: OwnScreenSpec) -> Piece:
    def side(topic: Topic, found: Sequence[Entry]) -> _Pinned:
        for entry in found:
            for view, panel in entry.views:
                _check_pin(press.setup, view.id or text_of(view.title), panel, entry.place)
        names = (entry.name_of(view) for entry in found for view, _ in entry.views)
        named = zip(pinned_views(found), names, strict=True)
        return [(topic.untitled([view])[0], panel, name) for (view, panel), name in named]

    gm = side(topic, entries(renderer, spec.contents, lambda layout: layout.screen))
    players = entries(renderer, spec.players, lambda layout: layout.players)
    outside = players_topic(renderer, topic, spec, players)
    return _piece(renderer, press, topic, gm, side(outside, players), outside.title)


def _check_pin(setup: Setup, name: str, panel: int | None, place: Place) -> None:
    if panel and setup.panels and panel > setup.panels:
        message = f"'{name}' is pinned to panel {panel}, but the screen has {setup.panels}; change either"
        raise Fault(message, place)


def _piece(
    renderer: Renderer, press: Press, topic: Topic, gm: _Pinned, players: _Pinned, players_title: Markup
) -> Piece:
    players = players if press.setup.players_side else []
    if press.theme.has_art:
        gm, players = (
            [(with_icons(renderer, view), panel, name) for view, panel, name in side]
            for side in (gm, players)
        )
    text = all_text(
        topic.title,
        topic.summary if players or not topic.editions else "",
        (view for view, *_ in [*gm, *players]),
        *([players_title] if players_title != topic.title else []),
    )
    heading = Heading(topic.title, below=topic.summary, icon=topic.icon)
    title = say("{subject}: GM screen", subject=text_of(topic.title))
    # Plain tables, and a screen of the author's own, may have nothing to tell the players.
    is_rules = any(edition.ruleset.kind == "system" for edition in topic.editions)
    art_only = press.setup.players_side and press.theme.has_art and not players and not is_rules
    if art_only and topic.editions:  # a table's summary is written for whoever rolls on it
        heading = replace(heading, below=EMPTY)
    make = partial(_make, press, heading, gm, players, players_title, art_only)
    label = topic.ruleset and say("GM screen")
    return Piece(f"{topic.name}-screen", title, "screen", topic.ruleset, topic.place, text, make, label)


def _views(
    renderer: Renderer, setup: Setup, topic: Topic, edition: Edition, placed: Sequence[Placed]
) -> _Pinned:
    panels = {each.block.id: each.panel for each in placed}
    for each in placed:
        _check_pin(setup, each.block.id, each.panel, each.block.place)
    views = topic.untitled(block_views(renderer, edition, [each.block for each in placed]))
    return [(view, panels.get(view.id), block_name(edition, view.id)) for view in views]


def _make(
    press: Press,
    heading: Heading,
    gm: _Pinned,
    players: _Pinned,
    players_title: Markup,
    art_only: bool,
    piece: Piece,
) -> Making:
    sections = [section_of(view) for view, *_ in [*gm, *players]]
    if press.setup.may_turn and is_better_turned(press.setter, sections, press.setup.panel, "panel"):
        press = replace(press, setup=replace(press.setup, panel=press.setup.panel.turned()))
    setup = press.setup
    (panels,) = yield [
        Flow(piece.title, piece.place, partial(_side, press, heading, piece, gm, True, setup.panels))
    ]
    count, warning = len(panels), ""
    if setup.panels and count > setup.panels:
        smallest = SMALLEST_PANEL_TYPE if press.theme.has_art else SMALLEST_PAGE_TYPE
        warning = f"{piece.name} needs {count} panels at {smallest:g} pt, not {setup.panels}; all are printed"
    if players or art_only:
        lay_out = partial(_players_side, press, replace(heading, title=players_title), piece, players, count)
        (outside,) = yield [Flow(f"the players' side of {piece.name}", piece.place, lay_out)]
        panels = [*panels, *outside]
    return [_file(press, piece, panels)._replace(warning=warning)]


def _largest_type(setup: Setup) -> float:
    return min(max(round(min(setup.panel) / 38), 12), 20)


def _side(
    press: Press,
    heading: Heading,
    piece: Piece,
    views: _Pinned,
    is_gms: bool,
    wanted: int | None,
    share: float,
) -> list[Face]:
    def frame_at(panel: int) -> Frame:
        footer = _panel_label(is_gms, "00", "00"), piece.revision_label
        return page_frame(press.setter, press.setup.panel, replace(heading, below=EMPTY), footer, "panel")

    packer = Packer(press.setter, [section_of(*each) for each in views], frame_at, share)
    largest = _largest_type(press.setup)
    packing = _packing(packer, wanted, largest)
    # A theme's scenery takes any room that is still left, unless there is ink to save.
    has_scenery = press.theme.has_art and not press.theme.ink_saver
    faces = packer.faces(packer.with_notes(packing) if is_gms and not has_scenery else packing)
    # Pins can leave a panel with nothing on it.
    filled = [
        face if any(map(any, panel.bands)) else _cover(press, heading, face.margin, share)
        for face, panel in zip(faces, packing.panels, strict=True)
    ]
    if is_gms:
        filled = [replace(face, holds=_held(each)) for face, each in zip(filled, packing.panels, strict=True)]
    return _numbered(filled, is_gms)


def _held(panel: Panel) -> tuple[str, ...]:
    return tuple(atom.starts for band in panel.bands for column in band for atom in column if atom.starts)


def _cover(press: Press, heading: Heading, margin: float, share: float) -> Face:
    trim, size = press.setup.panel, round(min(press.setup.panel) / 10)
    return emblem(press, "cover", trim, margin, heading.title, heading.icon, size, share, heading.below)


def _packing(packer: Packer, wanted: int | None, largest: float) -> Packing:
    """Uses the panels asked for: fewer only if there is too little to fill them, more only if it must."""
    usual = packer.uncramped(packer.sections, largest) if packer.is_dense else largest
    if wanted is None:
        comfortable = largest // 2 + 0.5 if packer.is_dense else round(largest * 0.66)
        return packer.grown(packer.as_few_as(max(comfortable, packer.smallest), usual), largest * _LARGER)
    fewest = max(section.panel or 1 for section in packer.sections) if packer.sections else 1
    found = None
    for count in range(wanted, fewest - 1, -1):
        packing = packer.best(count, usual)
        if packing and packing.emptiest < _ROOM_TO_GROW:
            larger = packer.best(
                count, max(packer.uncramped(packer.sections, largest * _LARGER), usual), usual
            )
            packing = larger if larger and larger.emptiest > packing.emptiest else packing
        packing = packing and packer.grown(packing, largest * _LARGER)
        found = packing or found
        if packing and (packing.emptiest >= _TOO_EMPTY or packing.type.size < usual - 3):
            break
    return found or packer.as_few_as(packer.smallest, largest)


def _panel_label(is_gms: bool, number: int | str, total: int | str) -> Markup:
    if is_gms:
        return say_html("GM's side, panel {number} of {total}", number=number, total=total)
    return say_html("Players' side, panel {number} of {total}", number=number, total=total)


def _numbered(faces: Sequence[Face], is_gms: bool) -> list[Face]:
    return [
        replace(face, footer=(_panel_label(is_gms, at, len(faces)), face.footer[1]))
        if face.kind == "panel"
        else face
        for at, face in enumerate(faces, 1)
    ]


def _players_side(
    press: Press, heading: Heading, piece: Piece, views: _Pinned, count: int, share: float
) -> list[Face]:
    """It has as many panels as the GM's, with a title panel amid three or more, and in any to spare."""
    if not views:
        return _panorama(_cover(press, heading, 0, share), count)
    pinned = any(panel for _, panel, _ in views)
    faces = _side(press, heading, piece, views, False, count - (count >= 3 and not pinned), share)
    cover = _cover(press, heading, faces[0].margin, share)
    middle = len(faces) if pinned else (len(faces) + 1) // 2
    return _numbered([*faces[:middle], *_panorama(cover, count - len(faces)), *faces[middle:]], False)


def _panorama(cover: Face, count: int) -> list[Face]:
    """The theme's scene runs across that many panels, and only the middle one has the words."""

    def beside(steps: int) -> Face:
        areas = (
            replace(each, x=each.x + steps * cover.trim.width, text=None) if each.role != "note" else each
            for each in cover.areas
        )
        return replace(cover, areas=tuple(areas))

    has_scene = cover.unit and not cover.picture
    return [
        beside(steps) if has_scene and steps else cover for steps in range(count // 2, count // 2 - count, -1)
    ]


def _file(press: Press, piece: Piece, panels: Sequence[Printed]) -> PrintFile:

    setup, document = press.setup, press.document(piece.title)
    how = setup.how_to_print_one_side
    page = next((page for page in (setup.paper, setup.paper.turned()) if page.holds(setup.panel)), None)
    if page is None or setup.panel.holds(page):
        for panel in panels:
            document.add_face(panel)
        how = how if page else say("Print at actual size, single-sided, on paper as large as the panel.")
    else:
        add_fronts(
            document, panels, best_sheet(setup.paper, setup.panel, 0) or Sheet(page, setup.panel, 0, 1, 1)
        )
        how = say(
            "Print on {paper} at actual size, single-sided, and cut at the marks.", paper=setup.paper_name
        )
    return piece.file(document, how)
