"""What the builder tells the open pages."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from critpress.problems import Problem
from critpress.views.addresses import HOME


@dataclass(frozen=True)
class News:
    version: str = ""  # changes whenever the output does, and is empty while there is none
    problems: tuple[Problem, ...] = ()

    def as_json(self) -> dict[str, object]:
        problems = [
            {
                "place": str(problem.place) if problem.place.file else "",
                "column": problem.place.column,
                "source": problem.place.source,
                "severity": problem.severity,
                "message": problem.message,
            }
            for problem in self.problems
        ]
        return {"version": self.version, "problems": problems}


class Live:
    """One edition under `serve`."""

    def __init__(self, folder: Path, for_gm: bool) -> None:
        self.folder, self.for_gm = folder, for_gm
        self._state = News()
        self._changed = threading.Condition()

    @property
    def is_built(self) -> bool:
        return (self.folder / HOME).is_file()

    @property
    def is_lost(self) -> bool:
        """The output has been deleted since the last build."""
        return bool(self._state.version) and not self.is_built

    @property
    def state(self) -> News:
        return replace(self._state, version="") if self.is_lost else self._state

    def announce(self, version: str, problems: Iterable[Problem]) -> None:
        with self._changed:
            self._state = News(version if self.is_built else "", tuple(problems))
            self._changed.notify_all()

    def after(self, known: News | None, seconds: float) -> News:
        """The state as soon as it is not the known one, or after that long."""
        with self._changed:
            self._changed.wait_for(lambda: self.state != known, seconds)
            return self.state
