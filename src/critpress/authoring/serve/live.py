"""How far an edition is behind the saves, for the open pages to follow."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from critpress.build.record import read_record
from critpress.problems import Problem
from critpress.site.search import FOLDER as SEARCH
from critpress.views.addresses import HOME
from critpress.work import digest


@dataclass(frozen=True)
class News:
    """Saves are counted from 1, and a build is known by the save that it followed."""

    saved: int = 0
    tried: int = 0  # the last build that came to an end
    built: int = 0  # the last that had no error
    inputs: object = None  # what the project's files were when `tried` began
    problems: tuple[Problem, ...] = ()
    version: str = ""  # changes whenever the output does, and is empty while there is none
    look: str = ""  # changes with the styles and scripts that every page loads

    @property
    def is_building(self) -> bool:
        return self.tried < self.saved


class Live:
    """One edition under `serve`."""

    def __init__(self, folder: Path, for_gm: bool) -> None:
        self.folder, self.for_gm = folder, for_gm
        self.state = News()
        self._changed = threading.Condition()

    @property
    def is_built(self) -> bool:
        return (self.folder / HOME).is_file()

    @property
    def is_lost(self) -> bool:
        """The output has been deleted since the last build."""
        return 0 < self.state.built == self.state.saved and not self.is_built

    def note_save(self, save: int) -> None:
        self._change(saved=save)

    def note_build(self, save: int, inputs: object, problems: Iterable[Problem], failed: bool) -> None:
        """Faults quote the content, so only the GM's pages are told of them."""
        files = read_record(self.folder).files
        shared = [each for each in files.items() if each[0].startswith("assets/") and SEARCH not in each[0]]
        self._change(
            tried=save,
            built=self.state.built if failed else save,
            inputs=inputs,
            problems=tuple(problems) if self.for_gm else (),
            version=digest(repr(files))[:16] if self.is_built else "",
            look=digest(repr(shared)),
        )

    def once(self, test: Callable[[News], bool], seconds: float | None = None) -> News:
        """The state as soon as it passes the test, or after that long."""
        with self._changed:
            self._changed.wait_for(lambda: test(self.state), seconds)
            return self.state

    def _change(self, **changes: Any) -> None:
        with self._changed:
            self.state = replace(self.state, **changes)
            self._changed.notify_all()
