"""Values as the keys of lookup tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from critpress.rules.language.values import Value


@dataclass(frozen=True, slots=True)
class Stop:
    """In place of a value: the roll cannot go on. With no message, the case was not tabulated."""

    message: str = ""


@dataclass(frozen=True, eq=False, slots=True)
class Box:
    """Any value but a whole number. It hashes quickly, and keeps `yes` apart from 1."""

    value: Value


Key = int | Box
TRUE, FALSE, BEYOND = Box(True), Box(False), Box(Stop())


class Keys:
    def __init__(self) -> None:
        self._boxes: dict[tuple[type, Value], Box] = {(Stop, Stop()): BEYOND}

    def of(self, value: Value) -> Key:
        if type(value) is int:
            return value
        if type(value) is bool:
            return TRUE if value else FALSE
        plain = str(value) if isinstance(value, str) else value
        return self._boxes.setdefault((type(plain), plain), Box(plain))


def value_of(key: Key) -> Value:
    return key if isinstance(key, int) else key.value


def is_stop(key: Key) -> bool:
    return isinstance(key, Box) and isinstance(key.value, Stop)


def distinct(keys: Iterable[Key]) -> tuple[Key, ...]:
    """Numbers in order, then other values as they were found. A stop is no value."""
    found = dict.fromkeys(keys)
    numbers = sorted(key for key in found if isinstance(key, int))
    return (*numbers, *(key for key in found if isinstance(key, Box) and not is_stop(key)))
