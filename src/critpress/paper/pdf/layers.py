"""A face is set as two layers, so that a header shared by a whole deck is set only once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from critpress.paper.layout.faces import Area, Face
from critpress.paper.sheets import Box
from critpress.views.data import EMPTY

_LAYERS_IN_A_BATCH = 20
_BATCH_AREA = 1_500_000  # square points: about three pages


class Layer(NamedTuple):
    face: Face  # less whatever this layer does not show
    is_body: bool


class SetLayer(NamedTuple):
    """`number` is the layer's page in `pdf`, and `drop` is how far down the face it goes."""

    pdf: bytes
    number: int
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
    kind = "card" if face.kind == "result" else face.kind
    surround = Face(
        kind, face.trim, face.bleed, face.margin, face.small, face.small, face.header, footer=face.footer
    )
    surround = replace(surround, unit=face.unit, rise=face.rise, gap=face.gap)
    return [Layer(surround, False), Layer(replace(face, header=None, footer=(EMPTY, EMPTY), top=0), True)]


def _bare(area: Area) -> Area:
    return replace(area, icon=EMPTY)


def batched(layers: Iterable[Layer]) -> list[list[Layer]]:
    """No layer is set twice. In a large piece surrounds go apart, so that a new one moves no body."""
    distinct = list(dict.fromkeys(layers))
    kinds = [[layer for layer in distinct if layer.is_body == is_body] for is_body in (False, True)]
    batches: list[list[Layer]] = []
    for run in kinds if len(distinct) > _LAYERS_IN_A_BATCH else [distinct]:
        area = float("inf")
        for layer in run:
            own = layer.face.trim.width * layer.face.trim.height * layer.is_body
            if area + own > _BATCH_AREA or len(batches[-1]) == _LAYERS_IN_A_BATCH:
                batches.append([])
                area = 0
            batches[-1].append(layer)
            area += own
    return batches
