"""Rewrites what an earlier release allowed, in place, so that a project keeps its odds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from critpress.content.files import SHIPPED, Folder, read_bytes, text_and_encoding, write_whole
from critpress.content.merge import REWORDED
from critpress.content.project import load_project
from critpress.content.yaml_slips import LOADER
from critpress.content.yaml_writer import LINE_END, offsets_in
from critpress.problems import Fault, Place, Problem, Problems

Edit = tuple[int, int, str]  # a span of the text, and what replaces it


@dataclass(frozen=True)
class Upgrade:
    reworded: list[Place]
    errors: list[Problem]  # those that are left for the author


def upgrade(root: Path) -> Upgrade:
    rows = [
        error.place
        for error in _errors(root)
        if error.message.startswith(REWORDED) and not error.place.file.startswith(SHIPPED.prefix)
    ]
    reworded: list[Place] = []
    for name, places in groupby(sorted(set(rows)), lambda place: place.file):
        reworded += _reword(Folder(root).path(name), name, list(places))
    return Upgrade(reworded, _errors(root))


def _errors(root: Path) -> list[Problem]:
    problems = Problems()
    load_project(root, problems)
    return [problem for problem in problems if problem.severity == "error"]


def _reword(path: Path, name: str, places: list[Place]) -> list[Place]:
    text, encoding = text_and_encoding(read_bytes(path, name), name)
    try:
        edits = dict(_Rewording(text).edits(places))
    except yaml.YAMLError:  # the slip is among the errors that are left
        return []
    for start, end, new in sorted(edits.values(), reverse=True):
        text = text[:start] + new + text[end:]
    try:
        write_whole(path, text.encode(encoding))
    except OSError as error:
        raise Fault(f"this file cannot be written: {error.strerror}", Place(name)) from None
    return sorted(edits)


class _Rewording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = offsets_in(text)
        self.events: list[Any] = list(yaml.parse(text, LOADER))

    def edits(self, places: list[Place]) -> Iterator[tuple[Place, Edit]]:
        """Each place is that of a row's `text` key, or of the rolls before bare text."""
        wanted = {(place.line - 1, place.column - 1): place for place in places}
        in_braces = [False]
        for at, event in enumerate(self.events):
            mark: Any = event.start_mark
            if isinstance(event, yaml.CollectionStartEvent):
                in_braces.append(bool(event.flow_style))
            elif isinstance(event, yaml.CollectionEndEvent):
                in_braces.pop()
            elif isinstance(event, yaml.ScalarEvent) and (
                place := wanted.get((mark.line, mark.column + bool(event.style)))
            ):
                if event.value.casefold() == "text":
                    yield place, (self.offset(mark), self.offset(event.end_mark), "reword")
                else:
                    yield place, self.wrapped(at, in_braces[-1])

    def wrapped(self, at: int, in_braces: bool) -> Edit:
        """Puts `reword` round the value of the key at this event."""
        key, first = self.events[at : at + 2]
        last = first
        if isinstance(first, yaml.SequenceStartEvent):
            stop = next(
                n for n in range(at, len(self.events)) if isinstance(self.events[n], yaml.SequenceEndEvent)
            )
            last = self.events[stop if first.flow_style else stop - 1]
        start, end = self.offset(first.start_mark), self.offset(last.end_mark)
        value = self.text[start:end]
        is_plain = isinstance(first, yaml.ScalarEvent) and not first.style
        on_one_line = last.end_mark.line == key.start_mark.line and not value.startswith(("|", ">"))
        if in_braces or (on_one_line and not (is_plain and re.search(r"[][{},:?]", value))):
            return start, end, f"{{reword: {value}}}"
        # Braces would need quotes or a new layout, so the value moves down a level as it is.
        start = self.text.index(":", self.offset(key.end_mark)) + 1
        line_end = LINE_END.search(self.text)
        indented = re.sub(r"(?<=[\r\n])(?=[^\r\n])", "  ", self.text[start:end])
        return (
            start,
            end,
            f"{line_end[0] if line_end else chr(10)}{' ' * key.start_mark.column}  reword:{indented}",
        )
