"""Lays the author's own picture under a face."""

from __future__ import annotations

from dataclasses import replace

from critpress.paper.fitting.layers import Printed, SetLayer
from critpress.paper.fitting.requests import Asking, PlacePicture
from critpress.paper.sheets import Box
from critpress.paper.sizes import UNPRINTABLE

_HAVE_BACKGROUNDS = ("single", "several", "card", "result", "panel")
_PAD = 3.0  # round the text
_BORDER = 0.75  # of the margin, where a theme has no art


def with_picture(printed: Printed, background: str) -> Asking[Printed]:
    """A background hides the theme's lowest drawing except behind text, which so keeps its contrast."""
    face, layers = printed.face, printed.layers
    address = face.picture or (background if face.kind in _HAVE_BACKGROUNDS else "")
    if not address:
        return printed
    width, height = (round(side, 3) for side in face.with_bleed)
    picture = SetLayer((yield PlacePicture(address, width, height, 0 if face.bleed else UNPRINTABLE)))
    if face.picture:
        return replace(printed, layers=(picture, *layers))
    lowest = 1 if face.unit else 0
    return replace(
        printed, layers=(*layers[:lowest], picture._replace(holes=_round_text(printed)), *layers[lowest:])
    )


def _round_text(printed: Printed) -> tuple[Box, ...]:
    face = printed.face
    if not face.unit:
        return (Box(0, 0, *face.trim).grown(*[-face.margin * _BORDER] * 4),)
    areas = [each for each in printed.areas if (each.text if face.areas else each.role != "emblem")]
    boxes = (Box(each.x, face.trim.height - each.y - each.height, each.width, each.height) for each in areas)
    return tuple(box.grown(*[_PAD * face.unit] * 4) for box in boxes)
