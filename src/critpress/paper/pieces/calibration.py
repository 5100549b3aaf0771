"""A sheet that shows whether the printer keeps the size, and how far it moves the back."""

from __future__ import annotations

from functools import partial

from markupsafe import Markup, escape

from critpress.paper.document import Placement
from critpress.paper.layout.faces import Face, Flow, label_face, with_bands
from critpress.paper.layout.frames import Heading, page_frame
from critpress.paper.pieces.piece import Making, Piece, all_text
from critpress.paper.press import Press
from critpress.paper.sheets import Box, Segment, Stroke
from critpress.paper.sizes import INCH, MM, SMALLEST_PAGE_TYPE, Size
from critpress.paper.text.sections import section_of
from critpress.problems import Place
from critpress.views.data import EMPTY, BlockView, Item
from critpress.words import say, say_html

_REACH = 8  # millimetres each way on the scales
_CAPTION = Size(2.2 * INCH, 14)


def calibration_piece(press: Press, place: Place) -> Piece:
    setup = press.setup
    steps = [
        say_html("{how_to_print} Turn off “fit to page”.", how_to_print=setup.how_to_print_cards),
        say_html("Measure the rulers. If they are not 100 mm and 4 in, the printer is scaling the page."),
    ]
    if setup.edge:
        now = " x ".join(f"{round(length / MM, 1) + 0:g}" for length in setup.back_offset)
        steps += [
            say_html(
                "Hold the sheet up to a light, with the <strong>back</strong> towards you and its words "
                "upright. The cross on the front shows through the two scales, which are in millimetres."
            ),
            say_html(
                "Read how far the cross lies to the right of the centre, and how far below it. "
                "Left and up are minus."
            ),
            say_html(
                "Add those to <strong>{setting}</strong> in your settings, which is now "
                "<strong>{offset}</strong>. Build again: the cross should then meet the centre.",
                setting="back_offset",
                offset=f"{now} mm",
            ),
        ]
    view = BlockView(
        "", "steps", items=tuple(Item("step", Markup(at), step) for at, step in enumerate(steps, 1))
    )
    title = say("Printer calibration")
    return Piece("calibration", title, "calibration", "", place, all_text(view), partial(_make, press, view))


def _page(press: Press, title: str, view: BlockView | None, revision: Markup, share: float) -> list[Face]:
    frame = page_frame(press.setter, press.setup.card_sheet.page, Heading(escape(title)), (EMPTY, revision))
    type_ = press.setter.type(12, SMALLEST_PAGE_TYPE)
    atoms = press.setter.stack([section_of(view)] if view else [], type_, frame.width)
    return [with_bands(frame.blank, [[atoms]], type_, 0)]


def _ruler(x: float, y: float, step: float, count: int, major: int) -> list[Segment]:
    lengths = [12 if at % major == 0 else 8 if at % (major // 2) == 0 else 4.5 for at in range(count + 1)]
    return [
        (x, y, x + step * count, y),
        *((x + at * step, y, x + at * step, y + length) for at, length in enumerate(lengths)),
    ]


def _scales(x: float, y: float) -> list[Segment]:
    marks = [
        (at * MM, 4.5 * MM if at == 0 else 2.4 * MM if at % 5 == 0 else 1.2 * MM)
        for at in range(-_REACH, _REACH + 1)
    ]
    away = (_REACH + 7) * MM
    across = [
        (x + at, y + side * away - size, x + at, y + side * away + size)
        for at, size in marks
        for side in (-1, 1)
    ]
    return across + [
        (x + side * away - size, y + at, x + side * away + size, y + at)
        for at, size in marks
        for side in (-1, 1)
    ]


def _make(press: Press, view: BlockView, piece: Piece) -> Making:

    setup, page = press.setup, press.setup.card_sheet.page
    lengths = [
        label_face(_CAPTION, SMALLEST_PAGE_TYPE, each)
        for each in (say_html("100 mm"), say_html("inches|4 in"))
    ]
    flow, revision = partial(Flow, piece.title, piece.place), piece.revision_label
    (front,), (back,), captions = yield [
        flow(partial(_page, press, piece.title, view, revision)),
        flow(partial(_page, press, say("of a sheet|The back"), None, revision)),
        flow(lambda _: lengths),
    ]
    left, low = front.face.margin, 1.3 * INCH
    rulers = [*_ruler(left, low + 45, MM, 100, 10), *_ruler(left, low, INCH / 8, 32, 8)]
    labels = [
        Placement(text, Box(left, y - 16, *_CAPTION))
        for text, y in zip(captions, (low + 45, low), strict=True)
    ]
    centre = Box(page.width / 2, page.height / 2 - 0.6 * INCH, 0, 0)
    arm = (_REACH + 14) * MM
    cross = [
        (centre.x - arm, centre.y, centre.x + arm, centre.y),
        (centre.x, centre.y - arm, centre.x, centre.y + arm),
    ]
    document = press.document(piece.title)
    whole = Box(0, 0, *page)
    document.add_page(
        page,
        [Placement(front, whole), *labels],
        [Stroke(rulers, 0.5), Stroke(cross if setup.edge else [], 0.8)],
    )
    if setup.edge:
        document.duplex = setup.edge
        behind = setup.card_sheet.behind(centre, setup.edge)[0].moved(
            setup.back_offset.width, -setup.back_offset.height
        )
        document.add_page(page, [Placement(back, whole)], [Stroke(_scales(behind.x, behind.y), 0.4)])
    return [piece.file(document, setup.how_to_print_cards)]
