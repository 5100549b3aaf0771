"""Makes the planned pieces, side by side."""

from __future__ import annotations

from collections.abc import Sequence

from critpress.paper.layout.faces import Flow
from critpress.paper.pdf.fitting import Fitter
from critpress.paper.pieces.piece import Making, Piece, PrintFile
from critpress.views import addresses
from critpress.views.data import Download


def print_all(pieces: Sequence[Piece], fitter: Fitter) -> list[Download]:
    made = {piece: files for piece in pieces if (files := fitter.work.recall(files_of, piece, fitter))}
    fresh = _make([piece for piece in pieces if piece not in made], fitter)
    for piece, files in fresh.items() if not fitter.has_complained else ():
        fitter.work.keep(files, files_of, piece, fitter)
    made |= fresh
    downloads = []
    for piece in pieces:
        for file in made.get(piece, []):
            if file.warning:
                fitter.problems.warn(piece.place, file.warning)
            kind, revision = ("service", "") if file.for_service else (piece.kind, piece.revision)
            address = f"{addresses.PRINT_FOLDER}/{file.name}"
            about = address, piece.title, kind, piece.ruleset, file.how_to_print, file.pages, revision
            downloads.append(Download(*about, file.data, piece.label or piece.title))
    return downloads


def files_of(piece: Piece, fitter: Fitter) -> list[PrintFile]:
    """The cache knows a piece's files as the result of this call, though `print_all` makes many at once."""
    return _make([piece], fitter).get(piece, [])


def _make(pieces: Sequence[Piece], fitter: Fitter) -> dict[Piece, list[PrintFile]]:
    """Every piece's next step is set at once, to keep all the cores busy."""
    making: dict[Piece, Making] = {piece: piece.make(piece) for piece in pieces}
    asked: dict[Piece, Sequence[Flow]] = {piece: next(steps) for piece, steps in making.items()}
    made: dict[Piece, list[PrintFile]] = {}
    while asked:
        groups = [
            [flow for flow in flows if flow.apart == apart]
            for flows in asked.values()
            for apart in (False, True)
        ]
        fitted = fitter.fit(groups)
        answered, asked = asked, {}
        for piece, flows in answered.items():
            if all(flow in fitted for flow in flows):
                try:
                    asked[piece] = making[piece].send([fitted[flow] for flow in flows])
                except StopIteration as finished:
                    made[piece] = finished.value
    return made
