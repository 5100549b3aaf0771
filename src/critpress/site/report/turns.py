"""Where a system has turns, the report's figures are for whole turns, and its words must say so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from critpress.analysis.lethality.versions import Version

_IN_TURNS = ContextVar("in turns", default=False)
in_turns = _IN_TURNS.get


@contextmanager
def worded_for(versions: Iterable[Version]) -> Iterator[None]:
    """Set beside rules that have turns, any others have turns of one attack."""
    token = _IN_TURNS.set(any(each.edition.system.turn for each in versions))
    try:
        yield
    finally:
        _IN_TURNS.reset(token)
