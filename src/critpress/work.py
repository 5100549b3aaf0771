"""How the lower layers have slow work done, without knowing of the disk or the workers in `build`."""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

Input = TypeVar("Input")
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

    def team(self, function: Callable[[Any], Any], warm_up: Callable[[], None]) -> Team:
        return Team(function)


class Team:
    """Calls one function on each input that it is given. This one has no other process to help it."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function
        self.waiting: deque[Any] = deque()

    def add(self, each: Any) -> None:
        self.waiting.append(each)

    def finished(self) -> list[tuple[Any, Any]]:
        """Gives the inputs that others have finished since it was last asked, each with its result."""
        return []

    def help(self) -> list[tuple[Any, Any]]:
        """This process has nothing better to do, so it takes an input itself or waits for another's."""
        each = self.waiting.popleft()
        return [(each, self.function(each))]

    def stop(self) -> None:
        self.waiting.clear()


class Jobs(Generic[Input, Result]):
    """Slow work that is begun long before it is needed. Use it in a `with`, which drops what never was."""

    def __init__(
        self, work: Work, function: Callable[[Input], Result], task: str, warm_up: Callable[[], None]
    ) -> None:
        """`warm_up` does what a process must do once, before its first input."""
        self._work, self._task, self._team = work, task, work.team(function, warm_up)
        self._results: dict[Input, Result] = {}
        self._begun: set[Input] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._team.stop()

    def begin(self, inputs: Iterable[Input]) -> None:
        """Put the slowest first."""
        for each in inputs:
            if each not in self._results and each not in self._begun:
                if (result := self._work.recall(self._team.function, each)) is not None:
                    self._results[each] = result
                else:
                    self._begun.add(each)
                    self._team.add(each)

    def are_done(self, inputs: Iterable[Input]) -> bool:
        self._note(self._team.finished())
        return all(each in self._results for each in inputs)

    def help(self) -> None:
        self._note(self._team.help())

    def __getitem__(self, each: Input) -> Result:
        self.begin([each])
        while not self.are_done([each]):
            self.help()
        return self._results[each]

    def _note(self, finished: list[tuple[Input, Result]]) -> None:
        for each, result in finished:
            self._results[each] = result
            self._work.keep(result, self._team.function, each)
            self._work.progress(self._task, len(self._begun & self._results.keys()), len(self._begun))
