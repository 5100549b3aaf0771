"""Makes a planned piece, whichever back end sets it."""

from __future__ import annotations

from typing import Any

from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.requests import Asking, FindEdgeColour
from critpress.paper.pieces.piece import Piece, PrintFile


def made(piece: Piece, fitter: Fitter) -> Asking[list[PrintFile]]:
    """A piece that cannot be made to fit is reported, and has no files."""
    making = piece.make(piece)
    answer: Any = None
    while True:
        try:
            step = making.send(answer)
        except StopIteration as finished:
            files: list[PrintFile] = finished.value
            return files
        if isinstance(step, FindEdgeColour):
            answer = yield step
            continue
        fitted = yield from fitter.fit(
            [[flow for flow in step if flow.apart == way] for way in (False, True)]
        )
        if not all(flow in fitted for flow in step):
            return []
        answer = [fitted[flow] for flow in step]
