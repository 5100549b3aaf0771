"""Pours atoms into one frame after another, breaking where it does least harm."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from critpress.paper.layout.atoms import Atom, height_of
from critpress.problems import Fault

_KEPT_WHOLE = 0.3  # a section under this share of a frame moves on rather than break
_LOOK_AHEAD = 40


class NoRoom(Fault):
    def __init__(self) -> None:
        super().__init__(
            "there is no room for even a line of it; shorten its title or headings, or choose a larger size"
        )


def fill(
    atoms: list[Atom], room_in: Callable[[int], float], most: int | None = None, squeeze: float = 1
) -> list[list[Atom]]:
    """`room_in(n)` is the height of frame n, and `squeeze` the share of it to use.

    Every word ends up in some frame, unless `most` are reached.
    """
    waiting = deque(atoms)
    frames: list[list[Atom]] = []
    while waiting and len(frames) != most:
        while waiting[0].ink.kind == "gap":
            waiting.popleft()
        resumed = waiting[0].resumes_with() if frames else []
        room, next_room = (room_in(len(frames) + ahead) for ahead in (0, 1))
        frames.append(resumed + _take(waiting, room * squeeze - height_of(resumed), next_room, squeeze < 1))
    return frames


def _take(waiting: deque[Atom], room: float, next_room: float, squeezed: bool) -> list[Atom]:
    taken: list[Atom] = []
    left = room
    while waiting and waiting[0].height <= left:
        if waiting[0].ink.kind == "gap" and left < _next_section(waiting) < room * _KEPT_WHOLE:
            break
        taken.append(waiting.popleft())
        left -= taken[-1].height
    if not waiting:
        return taken
    stuck = waiting[0]
    keep = len(taken)
    while keep and (taken[keep - 1].keeps_with_next or taken[keep - 1].ink.kind == "gap"):
        keep -= 1
    is_bare = not keep and not any(
        atom.ink.kind == "row" or atom.ink.style in ("intro", "body", "row-text") for atom in taken
    )
    # A row moves on whole, unless no frame could hold it or this one would be left with only headings.
    moves_on = stuck.ink.kind == "row" and height_of([*stuck.resumes_with(), stuck]) <= next_room
    if stuck.cut and (not moves_on or (is_bare and not squeezed)) and (halves := stuck.cut(left)):
        waiting[0] = replace(halves[1], resumes_with=stuck.resumes_with)
        return [*taken, halves[0]]
    if is_bare:
        raise NoRoom
    waiting.extendleft(reversed(taken[keep or len(taken) :]))
    return taken[: keep or len(taken)]


def _next_section(waiting: deque[Atom]) -> float:
    height = waiting[0].height
    for atom in islice(waiting, 1, _LOOK_AHEAD):
        if atom.ink.kind == "gap":
            break
        height += atom.height
    return height
