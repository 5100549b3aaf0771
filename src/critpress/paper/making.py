"""Makes the planned pieces, side by side, whichever back end sets them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.requests import Asking, FindEdgeColour
from critpress.paper.layout.faces import Flow
from critpress.paper.pieces.piece import Piece, PrintFile


def made(pieces: Sequence[Piece], fitter: Fitter) -> Asking[dict[Piece, list[PrintFile]]]:
    """Every piece's next step is set at once, to keep all the cores busy."""
    making = {piece: piece.make(piece) for piece in pieces}
    answers: dict[Piece, Any] = dict.fromkeys(pieces)
    files: dict[Piece, list[PrintFile]] = {}
    while answers:
        asked: dict[Piece, Sequence[Flow]] = {}
        for piece, answer in answers.items():
            try:
                step = making[piece].send(answer)
                while isinstance(step, FindEdgeColour):
                    step = making[piece].send((yield step))
                asked[piece] = step
            except StopIteration as finished:
                files[piece] = finished.value
        groups = [
            [flow for flow in flows if flow.apart == apart]
            for flows in asked.values()
            for apart in (False, True)
        ]
        fitted = (yield from fitter.fit(groups)) if groups else {}
        answers = {
            piece: [fitted[flow] for flow in flows]
            for piece, flows in asked.items()
            if all(flow in fitted for flow in flows)
        }
    return files
