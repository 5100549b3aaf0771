"""All that a back end is asked. Each request is yielded, so that a browser may answer in its own time."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from critpress.paper.fitting.art import Drawing
from critpress.paper.fitting.layers import Layer, Printed


class Measured(NamedTuple):
    source: Any  # for the layer's `SetLayer`
    bottom: float  # how far down its content goes
    foot: float  # where its footer starts, if it has one
    fullest: float  # the largest share that the text of any area takes of it


class SetText(NamedTuple):
    """The answer has a dictionary for each group, from each layer to its `Measured`."""

    groups: Sequence[Sequence[Layer]]


class DrawArt(NamedTuple):
    """The answer has a dictionary for each group, from each drawing to the source of its `SetLayer`."""

    groups: Sequence[Sequence[Drawing]]


class PlacePicture(NamedTuple):
    """The answer is the source of a `SetLayer`, which the picture fills as far as `edge` from each side."""

    address: str
    width: float
    height: float
    edge: float


class FindEdgeColour(NamedTuple):
    """The answer is the usual red, green and blue along the left side of the face."""

    printed: Printed


class Begin(NamedTuple):
    """This will most likely be asked next, so a back end may start on it. There is no answer."""

    request: SetText | DrawArt


Request = SetText | DrawArt | Begin | PlacePicture | FindEdgeColour
Result = TypeVar("Result")
Asking = Generator[Request, Any, Result]
