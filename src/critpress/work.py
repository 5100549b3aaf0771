"""How the lower layers have slow work done, without knowing of the disk or the workers in `build`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]  # what is being done, how much of it is done, and of how much


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8) + data)
    return hasher.hexdigest()


class Work:
    """Calls functions whose result follows from their arguments alone. This one keeps no result."""

    def __init__(self, progress: Progress = lambda task, done, total: None) -> None:
        self.progress = progress

    def recall(self, function: Callable[..., Result], *arguments: Any) -> Result | None:
        return None

    def keep(self, result: Result, function: Callable[..., Result], *arguments: Any) -> None:
        return None

    def result(self, function: Callable[..., Result], *arguments: Any) -> Result:
        if (result := self.recall(function, *arguments)) is None:
            self.keep(result := function(*arguments), function, *arguments)
        return result

    def results(self, function: Callable[[Any], Result], inputs: Sequence[Any], task: str) -> list[Result]:
        """Each input may go to another process. Put the slowest first."""
        return [self.result(function, each) for each in inputs]
