"""What the builder tells the open pages."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from critpress.problems import Problem


@dataclass(frozen=True)
class News:
    version: str = ""  # changes whenever the output does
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
        self.state = News()
        self._changed = threading.Condition()

    def announce(self, version: str, problems: Iterable[Problem]) -> None:
        with self._changed:
            self.state = News(version, tuple(problems))
            self._changed.notify_all()

    def after(self, known: News | None, seconds: float) -> News:
        """The state as soon as it is not the known one, or after that long."""
        with self._changed:
            self._changed.wait_for(lambda: self.state != known, seconds)
            return self.state
