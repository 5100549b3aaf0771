"""What templates/studio/press/client.js calls. A call ends in what to draw, or in a question to `resume`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from critpress.authoring.studio.open_project import snapshot
from critpress.authoring.studio.row_card import card_of
from critpress.build.stages import Stages, checked
from critpress.content.project import Project, load_project
from critpress.paper.browser.plates import Message, Platemaker, Talking
from critpress.paper.browser.scale_check import with_ruler
from critpress.paper.browser.sheets import drawn, face_pages
from critpress.paper.document import Page
from critpress.paper.making import made
from critpress.paper.pieces.piece import Piece, PrintFile
from critpress.paper.setup import read_setup
from critpress.problems import Fault, Problems, unknown
from critpress.views.renderer import Renderer
from critpress.words import Language, speaking
from critpress.work import Work

_MOST_WAITING = 50  # a page that is closed never answers
_numbers: Iterator[int] = count()
_waiting: dict[int, tuple[Talking[Message | None], Language]] = {}


@dataclass
class _Planned:
    piece: Piece
    stages: Stages
    files: list[PrintFile] | None = None

    def platemaker(self, known: Sequence[str]) -> Platemaker:
        return Platemaker(self.stages.fitter(Problems()), self.stages.renderer.images.files, known)

    def made(self, maker: Platemaker) -> Talking[list[PrintFile]]:
        """Files for print services need the command line."""
        if self.files is None:
            files = yield from maker.answered(made(self.piece, maker.fitter))
            maker.fitter.problems.raise_errors()
            self.files = [file for file in files if not file.services]
        return self.files

    def message(self, maker: Platemaker, pages: Sequence[Page]) -> Message:
        printed = [
            {"name": name, "how_to_print": how_to_print, "pages": len(document.pages), "warning": warning}
            for name, document, how_to_print, _, warning in self.files or ()
        ]
        return drawn(maker, pages) | {"title": self.piece.title, "printed": printed}


class Plan(NamedTuple):
    pieces: dict[str, _Planned]
    renderer: Renderer  # of the edition that leaves nothing out


def plan(root: Path, only: str = "") -> Plan:
    """A piece of the GM's edition is listed only where the players have none like it.

    With `only`, just that kind of piece is planned, and the slower checks are left to the list of faults.
    """
    return _plan(root, snapshot(root), only)


@lru_cache(maxsize=1)
def _plan(root: Path, files: object, only: str) -> Plan:
    problems, work = Problems(), Work()
    whole = _only(load_project(root, problems), only) if only else checked(root, problems, work)
    planned: dict[str, _Planned] = {}
    for prefix in ("", "gm/"):
        stages = Stages(whole, bool(prefix), problems, work)
        for piece in stages.planned_pieces():
            if piece.name not in planned or planned[piece.name].piece.text != piece.text:
                planned[prefix + piece.name] = _Planned(piece, stages)
        if not stages.project.left_out:
            break
    problems.raise_errors()
    return Plan(planned, stages.renderer)


def _only(project: Project, kind: str) -> Project:
    spec = project.settings.print
    spec = spec.but(pieces=[kind] * (spec.pieces is None or kind in spec.pieces))
    return replace(project, settings=project.settings.but(print=spec))


def _planned(root: Path, name: str, only: str = "") -> _Planned:
    if name not in (planned := plan(root, only).pieces):
        raise Fault(unknown("piece", name, planned))
    return planned[name]


def pieces(root: Path) -> list[Message]:
    return [
        {"name": name, "title": piece.title, "label": piece.label or piece.title}
        | {"kind": piece.kind, "ruleset": str(piece.ruleset), "secret": each.stages.project.for_gm}
        for name, each in plan(root).pieces.items()
        for piece in [each.piece]
    ]


def card(root: Path, table: str, row: int, side: str = "front", known: Sequence[str] = ()) -> Message | None:
    return step(*card_of(root, table, row, side, known), None)


def faces(
    root: Path, piece: str, most: int | None = None, only: str = "", known: Sequence[str] = ()
) -> Message | None:
    """Each distinct face comes once, cut to its size."""
    planned = _planned(root, piece, only)

    def talking() -> Talking[Message]:
        maker = planned.platemaker(known)
        first, *_ = yield from planned.made(maker)
        placed = {id(each.printed): each.printed for page in first.document.pages for each in page.placements}
        shown = [each for each in placed.values() if each.face.kind != "label"][:most]
        return planned.message(maker, face_pages(shown)) | {"holds": [each.face.holds for each in shown]}

    return step(talking(), planned.stages.project.language, None)


def sheets(
    root: Path, piece: str, file: str | None = None, most: int | None = None, known: Sequence[str] = ()
) -> Message | None:
    planned = _planned(root, piece)
    project = planned.stages.project

    def talking() -> Talking[Message]:
        maker = planned.platemaker(known)
        files = {each.name: each.document for each in (yield from planned.made(maker))}
        if file and file not in files:
            raise Fault(unknown(f"file of {piece}", file, files))
        pages = files[file or next(iter(files))].pages[:most]
        if pages and not pages[0].trim:  # a page with bleed goes to a print shop
            setup = read_setup(project.settings.print, Problems())
            pages[0] = yield from maker.answered(
                with_ruler(pages[0], setup, maker.fitter, planned.piece.place)
            )
        return planned.message(maker, pages)

    return step(talking(), project.language, None)


def resume(root: Path, job: int, answer: Any) -> Message | None:
    if job not in _waiting:
        raise Fault("too many pieces were asked for at once; try again")
    return step(*_waiting.pop(job), answer)


def step(talking: Talking[Message | None], language: Language, answer: Any) -> Message | None:
    try:
        with speaking(language):
            question = talking.send(answer)
    except StopIteration as finished:
        result: Message | None = finished.value
        return result
    _waiting[job := next(_numbers)] = talking, language
    if len(_waiting) > _MOST_WAITING:
        del _waiting[min(_waiting)]
    return question | {"job": job}
