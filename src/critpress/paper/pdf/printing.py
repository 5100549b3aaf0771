"""Turns the planned pieces into files, or finds them in the cache."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from critpress.paper.imposing import CardSides
from critpress.paper.making import made
from critpress.paper.pdf.compositor import Compositor
from critpress.paper.pieces.piece import Piece, PrintFile
from critpress.views import addresses
from critpress.views.data import Download


class _Written(NamedTuple):
    name: str
    data: bytes
    pages: int = 0
    how_to_print: str = ""
    for_service: bool = True
    warning: str = ""


def print_all(pieces: Sequence[Piece], compositor: Compositor) -> list[Download]:
    kept = {
        piece: files for piece in pieces if (files := compositor.work.recall(files_of, piece, compositor))
    }
    fresh = _make([piece for piece in pieces if piece not in kept], compositor)
    for piece, files in fresh.items() if not compositor.has_complained else ():
        compositor.work.keep(files, files_of, piece, compositor)
    kept |= fresh
    downloads = []
    for piece in pieces:
        for file in kept.get(piece, []):
            if file.warning:
                compositor.fitter.problems.warn(piece.place, file.warning)
            kind, revision = ("service", "") if file.for_service else (piece.kind, piece.revision)
            address = f"{addresses.PRINT_FOLDER}/{file.name}"
            about = address, piece.title, kind, piece.ruleset, file.how_to_print, file.pages, revision
            downloads.append(Download(*about, file.data, piece.label or piece.title))
    return downloads


def files_of(piece: Piece, compositor: Compositor) -> list[_Written]:
    """The cache knows a piece's files as the result of this call, though `print_all` makes many at once."""
    return _make([piece], compositor).get(piece, [])


def _make(pieces: Sequence[Piece], compositor: Compositor) -> dict[Piece, list[_Written]]:
    with closing(compositor.answered(made(piece, compositor.fitter) for piece in pieces)) as finished:
        return {pieces[at]: [*chain(*map(_written, files))] for at, files in finished if files}


def _written(file: PrintFile) -> Iterator[_Written]:
    from critpress.paper.pdf.services import Pictures, how_to_use
    from critpress.paper.pdf.writing import as_pdf

    if not file.name.endswith(".pdf"):
        sides = [page.placements[0].printed for page in file.document.pages]
        pictures = Pictures(list(map(CardSides, sides[::2], sides[1::2])))
        for service in file.services:
            name = f"{file.name}-{service}.zip"
            yield _Written(name, pictures.archive(service), how_to_print=how_to_use(service))
        return
    data = as_pdf(file.document)
    if "drivethrucards" in file.services:
        from critpress.paper.pdf.pdfx.conversion import as_pdfx

        data = as_pdfx(data)
    pages = len(file.document.pages)
    yield _Written(file.name, data, pages, file.how_to_print, bool(file.services), file.warning)
