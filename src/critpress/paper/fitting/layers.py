"""A face is set as two layers, so that a header shared by a whole deck is set only once."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from critpress.paper.layout.faces import Area, Face
from critpress.paper.sheets import Box
from critpress.views.data import EMPTY


class Layer(NamedTuple):
    face: Face  # less whatever this layer does not show
    is_body: bool


class SetLayer(NamedTuple):
    """A back end has set this layer. `drop` is how far down the face it goes."""

    source: Any  # only that back end can read it
    drop: float = 0
    holes: tuple[Box, ...] = ()  # where it is not drawn, from the trim's bottom left corner


@dataclass(frozen=True)
class Printed:
    """This face is known to fit."""

    face: Face
    layers: tuple[SetLayer, ...]
    areas: tuple[Area, ...] = ()  # for its art


def layers_of(face: Face) -> list[Layer]:
    if face.areas:  # the art is a layer apart
        return [Layer(replace(face, areas=tuple(_bare(each) for each in face.areas if each.text)), True)]
    if not face.bands:
        return [Layer(face, False)]
    surround = Face(face.frame_kind, face.trim, face.bleed, face.margin, face.small, face.small, face.header)
    surround = replace(
        surround, footer=face.footer, coda=face.coda, unit=face.unit, rise=face.rise, gap=face.gap
    )
    body = replace(face, header=None, footer=(EMPTY, EMPTY), coda=EMPTY, top=0)
    return [Layer(surround, False), Layer(body, True)]


def _bare(area: Area) -> Area:
    return replace(area, icon=EMPTY)
