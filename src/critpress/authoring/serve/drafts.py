"""What the GM has open is made here, ahead of the build. None of it reaches the disk, or the players."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from critpress.authoring.serve import pieces
from critpress.authoring.serve.builder import Builder
from critpress.authoring.studio.open_project import other_files, project_of
from critpress.authoring.studio.printing import resume
from critpress.build.cache import Cache
from critpress.build.stages import Stages
from critpress.build.trust import require_trust
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.problems import NOWHERE, ContentError, Fault, Problem, Problems
from critpress.work import Work


class Drafts:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._job = builder, builder.job
        self._turn = threading.Lock()  # what reads and sets content is not thread-safe
        self._files: dict[str, tuple[int, bytes]] = {}  # each with the save that it was made after
        self._sound: tuple[object, Project] | None = None  # the last to be read whole, if it had no error
        self._loaded, self._page = lru_cache(maxsize=1)(self._load), lru_cache(maxsize=100)(self._make_page)

    def file(self, address: str) -> bytes | None:
        """There is none unless it is newer than the output. A page with a fault stays as it last was."""
        state = self._builder.gm.state
        if state.built < state.saved:
            self.faults_on(address)
        save, data = self._files.get(address, (0, None))
        return data if save > state.built else None

    def faults_on(self, address: str) -> list[Problem]:
        """Makes the page, unless that has been tried since the last save."""
        if not (address.endswith(".html") and self._builder.outline):
            return []
        with self._turn:
            return self._page(address, self._builder.gm.state.saved)

    def answer(self, name: str, file: str, given: dict[str, Any]) -> tuple[object, list[Problem]]:
        """This is the next message in the drawing of a printed file, as `templates/serve/piece.js` asks."""
        message, faults = None, list[Problem]()
        with self._turn, _noting(faults):
            self._require_trust()
            if name == "resume":
                message = resume(self._job.root, given["job"], given["answer"])
            elif name == "faces":
                message = pieces.changed_cards(
                    self._job.root, file, given["seen"], given["shown"], given["known"]
                )
            else:
                stages = self._stages(self._builder.gm.state.saved, Cache())
                message = pieces.sheets(stages, file, given["known"])
        return message, [] if name == "faces" else faults  # the sheets come next, and meet the real ones

    def _make_page(self, address: str, save: int) -> list[Problem]:
        faults: list[Problem] = []
        with _noting(faults):
            self._require_trust()
            stages = self._stages(save, Work())
            made = {at: (save, data) for at, data in stages.one_page(address, self._builder.outline).items()}
            stages.problems.raise_errors()
            built = self._builder.gm.state.built
            self._files = {at: each for at, each in self._files.items() if each[0] > built} | made
        return faults

    def _require_trust(self) -> None:
        if not self._job.trusted:
            require_trust(self._job.root)

    def _stages(self, save: int, work: Work) -> Stages:
        """The checks that need the solver are left to the build."""
        project, problems = self._loaded(save)
        problems.raise_errors()
        return Stages(project, True, problems, work)

    def _load(self, _: int) -> tuple[Project, Problems]:
        """An edit to a weapon, or to anyone who holds one, needs no system to be read again."""
        library = Library(self._job.root, problems := Problems())
        files = other_files(library)
        if self._sound and self._sound[0] == files:
            return project_of(library, self._sound[1]), problems
        project = load_project(self._job.root, problems)
        self._sound = None if problems.error_count else (files, project)
        return project, problems


@contextmanager
def _noting(faults: list[Problem]) -> Iterator[None]:
    try:
        yield
    except (ContentError, Fault) as error:
        faults += error.problems
    except Exception as error:  # the content is not fully checked yet
        faults.append(Problem(NOWHERE, f"this cannot be shown ahead of the build ({error!r})", "warning"))
