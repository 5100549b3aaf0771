"""Serialises the whole of an input, so that no key is ever put together by hand."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from types import FunctionType
from typing import Any

from critpress.problems import Text
from critpress.work import digest

_PLAIN = {str, int, bool, float, Fraction, range, type(None)}


@cache
def _compared(kind: Any) -> list[str]:
    return [each.name for each in dataclasses.fields(kind) if each.compare]


class Fingerprints:
    """A value of a kind that is not known here is refused, so that nothing can be passed over unseen."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}  # holds each value, so that its id is not reused

    def of(self, value: Any) -> str:
        if isinstance(value, Text):
            return f"{value.place}{value!r}"
        if type(value) in _PLAIN or isinstance(value, str):
            return repr(value)
        if isinstance(value, bytes):
            return digest(value)
        # What a large value is made from does not change during one build.
        if not hasattr(type(value), "made_from"):
            return f"{type(value).__name__}({','.join(self._parts(value))})"
        if id(value) not in self._known:
            self._known[id(value)] = value, digest(type(value).__name__, self.of(value.made_from))
        return self._known[id(value)][1]

    def _parts(self, value: Any) -> Iterator[str] | list[str]:
        if isinstance(value, tuple | list):
            return map(self.of, value)
        if isinstance(value, set | frozenset):
            return sorted(map(self.of, value))
        if dataclasses.is_dataclass(kind := type(value)):
            return [self.of(getattr(value, name)) for name in _compared(kind)]
        if isinstance(value, Mapping):
            return map(self.of, value.items())
        if isinstance(value, partial):
            return map(self.of, (value.func, value.args, value.keywords))
        if isinstance(value, FunctionType) and "<" not in value.__qualname__:
            return [value.__module__, value.__qualname__]
        raise TypeError(f"{value!r} has no fingerprint; give its class a `made_from`")
