"""Faults in a user's content: where each one is, what caused it and how to mend it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

_CHOICES = "; choose from "
_MOST_COMPARED = 1_000  # names searched for a likely one


@dataclass(frozen=True, order=True, slots=True)
class Place:
    """A position, counted from 1. `source` is the text of that line."""

    file: str
    line: int = 1
    column: int = 1
    source: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def shifted(self, columns: int) -> Place:
        column = self.column + columns
        return Place(self.file, self.line, column, self.source) if column <= len(self.source) + 1 else self


NOWHERE = Place("")


class Text(str):
    """Text that remembers where it was written."""

    place: Place = NOWHERE

    @classmethod
    def at(cls, text: str, place: Place) -> Text:
        located = cls(text)
        located.place = place
        return located


def place_of(value: object) -> Place:
    place: Place = getattr(value, "place", NOWHERE)
    return place


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    message: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place.file else ""
        return f"{where}{self.severity}: {self.message}"


class Fault(Exception):
    """One fault. Code that knows no place gives an `offset` into the text that it was reading."""

    def __init__(self, message: str, place: Place = NOWHERE, offset: int = 0) -> None:
        super().__init__(message, place, offset)
        self.message, self.place, self.offset = message, place, offset

    def __str__(self) -> str:
        return self.message

    @property
    def problems(self) -> list[Problem]:
        """As a `ContentError` has them, so that one clause can catch either."""
        return [Problem(self.place, self.message)]

    def locate(self, place: Place) -> None:
        if not self.place.file and place.file:
            self.place = place.shifted(self.offset)


class Symptom(Fault):
    """Met while rolling. Any error that already stands at its place says the same thing better."""


class ContentError(Exception):
    """The content has errors, so the work cannot go on."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """Collects faults, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Problem] = {}
        self.error_count = 0  # repeats count too, so a caller can tell whether its own work failed

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found.values()))

    def error(self, place: Place, message: str) -> None:
        # Each variant is checked alone, and may offer other names for the same slip.
        self._found.setdefault((place, message.partition(_CHOICES)[0]), Problem(place, message))
        self.error_count += 1

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            (self.error if problem.severity == "error" else self.warn)(problem.place, problem.message)

    def count_again(self) -> None:
        """For work that fails because of a fault that is already reported."""
        self.error_count += 1

    def warn(self, place: Place, message: str) -> None:
        self._found.setdefault((place, message), Problem(place, message, "warning"))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Record a `Fault` raised inside, and carry on after the block."""
        try:
            yield
        except Fault as fault:
            fault.locate(place)
            if isinstance(fault, Symptom) and self._has_error_at(fault.place):
                self.count_again()
            else:
                self.error(fault.place, fault.message)

    def _has_error_at(self, place: Place) -> bool:
        return any(each.place == place and each.severity == "error" for each in self._found.values())

    def raise_errors(self) -> None:
        if self.error_count:
            raise ContentError(self)


@contextmanager
def located(place: Place) -> Iterator[None]:
    """Give this place to a `Fault` that has none."""
    try:
        yield
    except Fault as fault:
        fault.locate(place)
        raise


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_folded = {name.casefold(): name for name in known}
    candidates = [name for name in islice(by_folded, _MOST_COMPARED) if len(name) < 100]
    matches = difflib.get_close_matches(word.casefold()[:100], candidates, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def _containing(word: str, names: list[str]) -> str | None:
    """For a name cut short. Unlike `nearest`, too loose a guess to carry on reading with."""
    part = word.casefold()
    holders = [name for name in names[:_MOST_COMPARED] if len(part) > 2 and part in name.casefold()]
    return min(holders, key=lambda name: not name.casefold().startswith(part), default=None)


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the likely fix."""
    names = sorted(set(known))
    start = f"unknown {kind} '{word}'"
    if match := nearest(word, names) or _containing(word, names):
        return f"{start}; did you mean '{match}'?"
    if not names:
        return f"{start}; none is declared yet"
    return f"{start}{_CHOICES}{', '.join(names[:30])}{', …' if len(names) > 30 else ''}"
