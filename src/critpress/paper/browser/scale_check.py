"""A browser shrinks a sheet to the wrong paper in silence, so the first sheet has a ruler in its margin."""

from __future__ import annotations

from markupsafe import Markup, escape

from critpress.paper.document import Page, Placement
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.requests import Asking
from critpress.paper.layout.faces import Flow, label_face
from critpress.paper.setup import Setup
from critpress.paper.sheets import Box, Stroke
from critpress.paper.sizes import INCH, MM, SMALLEST_CARD_TYPE, UNPRINTABLE, Size
from critpress.problems import Place
from critpress.words import say_html

_DEPTH = 9.0  # of the strip that it takes
_WORDS = Size(3 * INCH, _DEPTH)
_GAP = 5.0


def with_ruler(page: Page, setup: Setup, fitter: Fitter, place: Place) -> Asking[Page]:
    """It takes no sheet of its own, so every back stays behind its front."""
    in_inches = setup.paper.width % (INCH / 2) == 0
    step, steps, major = (INCH / 4, 16, 4) if in_inches else (5 * MM, 20, 2)
    words = say_html("inches|4 in") if in_inches else say_html("100 mm")
    if sorted(page.size) == sorted(setup.paper):
        words = Markup(" · ").join([words, escape(setup.how_to_print_pages)])
    face = label_face(_WORDS, SMALLEST_CARD_TYPE, words)
    flow = Flow("the ruler", place, lambda _: [face])
    labels = (yield from fitter.fit([[flow]])).get(flow, [])

    length = step * steps
    is_upright, across = _free_strip(page, length + _WORDS.width / 2)
    start = max((page.size[is_upright] - length - _WORDS.width) / 2, UNPRINTABLE)
    base = across + (_DEPTH - 2 if is_upright else 2)
    way = -1 if is_upright else 1
    lines = [(start, base, start + length, base)] + [
        (start + at * step, base, start + at * step, base + way * (3 if at % major else 6))
        for at in range(steps + 1)
    ]
    box = Box(start + length + _GAP, across, *_WORDS)
    if is_upright:
        lines, box = [(b, a, d, c) for a, b, c, d in lines], Box(box.y, box.x, box.height, box.width)
    placed = [Placement(label, box, turn=90 * is_upright) for label in labels]
    return page._replace(placements=[*page.placements, *placed], strokes=[*page.strokes, Stroke(lines, 0.4)])


def _free_strip(page: Page, length: float) -> tuple[bool, float]:
    """Gives whether the roomiest margin is upright, and where in it the strip starts.

    A face that fills the paper is blank where printers cannot reach, so the strip then lies there.
    """
    boxes = [
        *(each.clip or each.trim for each in page.placements),
        *(page.ground.boxes if page.ground else ()),
    ]
    lines = [(box.x, box.y, box.right, box.top) for box in boxes]
    lines += [line for stroke in page.strokes for line in stroke.lines]
    strips = []
    for is_upright in (False, True):
        used, side = [end for line in lines for end in line[not is_upright :: 2]], page.size[not is_upright]
        for is_far, room in enumerate((min(used), side - max(used))):
            inset = min(max(room, UNPRINTABLE) - _DEPTH, UNPRINTABLE)
            across = side - inset - _DEPTH if is_far else inset
            strips.append(((page.size[is_upright] >= length, round(inset, 1)), is_upright, across))
    _, is_upright, across = max(strips, key=lambda strip: strip[0])
    return is_upright, across
