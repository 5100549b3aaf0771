"""What single cards are drawn with. It is kept between edits, so that a keystroke sets only its own card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from critpress.authoring.studio.open_project import snapshot
from critpress.build.stages import Stages
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.paper.browser.plates import Message, Platemaker, Talking
from critpress.paper.browser.sheets import drawn, face_pages
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.layout.faces import Flow
from critpress.paper.plan import press_for
from critpress.paper.press import Press
from critpress.problems import Problems
from critpress.views.pictures.images import Images
from critpress.views.renderer import Renderer
from critpress.words import speaking
from critpress.work import Work

_CARDS_FROM_A_LOOK = 1000  # it remembers all that it has set, so it is then begun afresh
_cards = count()


@dataclass(frozen=True)
class Look:
    project: Project
    images: Images
    press: Press
    fitter: Fitter


@lru_cache(maxsize=2)
def _look(root: Path, for_gm: bool, *_: object) -> Look:
    problems = Problems()
    project = replace(load_project(root, problems, with_rulesets=False), for_gm=for_gm)
    stages = Stages(project, True, problems, Work())
    renderer = Renderer(project, problems, stages.renderer.images)
    with speaking(project.language):
        press = press_for(renderer, stages.theme)
    return Look(project, renderer.images, press, stages.fitter(problems))


def look_of(root: Path, for_gm: bool, files: object) -> Look:
    """It is kept for as long as `files` is the same."""
    return _look(root, for_gm, files, next(_cards) // _CARDS_FROM_A_LOOK)


def with_only(library: Library, names: set[str], for_gm: bool = False) -> tuple[Look, Renderer]:
    """Of the systems and tables, only those named are read."""
    present = names & {*library.files["tables"], *library.files["systems"]}
    rulesets = {name: ruleset for name in sorted(present) if (ruleset := library.ruleset(name))}
    for_gm = for_gm or any(each.file in library.secret_files for each in rulesets.values())
    root, tables = library.folder.root, {file for _, file in library.files["tables"].values()}
    look = look_of(root, for_gm, snapshot(root, tables))
    return look, Renderer(replace(look.project, rulesets=rulesets), library.problems, look.images)


def faces_of(look: Look, flows: Sequence[Flow], known: Sequence[str], title: str) -> Talking[Message | None]:
    if not flows:
        return None
    maker = Platemaker(look.fitter, look.images.files, known)
    fitted = yield from maker.answered(look.fitter.fit([flows]))
    faces = [face for flow in flows for face in fitted.get(flow, ())]
    return drawn(maker, face_pages(faces)) | {"title": title} if faces else None
