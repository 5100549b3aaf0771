"""Makes the planned pieces, side by side, skipping any that the cache already holds."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence

from critpress.publish import addresses, cache
from critpress.publish.paper.layout.faces import Flow
from critpress.publish.paper.pieces.piece import File, Making, Piece
from critpress.publish.paper.setup import read_setup
from critpress.publish.publisher import Download, Publisher

Progress = Callable[[str, int, int], None]


def print_all(publisher: Publisher, pieces: Sequence[Piece], progress: Progress) -> list[Download]:
    look = _look(publisher)
    keys = {
        piece: cache.digest("piece", look, piece.name, piece.title, piece.text, piece.details)
        for piece in pieces
    }
    made = {piece: files for piece in pieces if (files := _load(keys[piece]))}
    complaints = len(list(publisher.problems))
    fresh = (
        _make(publisher, [piece for piece in pieces if piece not in made], progress)
        if len(made) < len(pieces)
        else {}
    )
    if len(list(publisher.problems)) == complaints:  # or the next build would not repeat them
        for piece, files in fresh.items():
            _store(keys[piece], files)
    downloads = []
    for piece in pieces:
        for file in made[piece] if piece in made else fresh.get(piece, []):
            if file.warning:
                publisher.problems.warn(piece.place, file.warning)
            kind, revision = ("service", "") if file.for_service else (piece.kind, piece.revision)
            address = f"{addresses.PRINT_FOLDER}/{file.name}"
            downloads.append(
                Download(
                    address,
                    piece.title,
                    kind,
                    piece.ruleset,
                    file.how_to_print,
                    file.pages,
                    revision,
                    file.data,
                )
            )
    return downloads


def _look(publisher: Publisher) -> str:
    """A hash of all that shapes a piece, other than what it says."""
    theme = publisher.theme
    setup = read_setup(publisher.project.settings.print, publisher.problems)
    fonts = [f"{face.family} {face.weight} {face.italic} {face.key}" for face in theme.faces]
    return cache.digest(
        repr((setup, theme.accent, theme.ink_saver, publisher.language, publisher.project.for_gm)),
        publisher.templates.stamp,
        *fonts,
    )


def _load(key: str) -> list[File] | None:
    if (stored := cache.load(key)) is None:
        return None
    index, _, rest = stored.partition(b"\n")
    files, start = [], 0
    for name, length, *facts in json.loads(index):
        files.append(File(name, rest[start : start + length], *facts))
        start += length
    return files


def _store(key: str, files: list[File]) -> None:
    index = json.dumps([[file.name, len(file.data), *file[2:]] for file in files])
    cache.store(key, b"".join([index.encode(), b"\n", *(file.data for file in files)]))


def _make(publisher: Publisher, pieces: Sequence[Piece], progress: Progress) -> dict[Piece, list[File]]:
    """Every piece's next step is set at once, to keep all the cores busy."""
    from critpress.publish.paper.pdf.fitting import Fitter

    making: dict[Piece, Making] = {piece: piece.make(piece) for piece in pieces}
    asked: dict[Piece, Sequence[Flow]] = {piece: next(steps) for piece, steps in making.items()}
    made: dict[Piece, list[File]] = {}
    fitter = Fitter(publisher, lambda done, total: progress("Setting pages", done, total))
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
