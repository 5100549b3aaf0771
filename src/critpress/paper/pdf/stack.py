"""Python grows its stack in small pieces, and frees each at once.

A busy loop at the end of one asks the system for memory on every call, which can add a fifth to a layout.
"""

from __future__ import annotations

from collections.abc import Callable

from critpress.work import Input, Result


def with_room(function: Callable[[Input], Result], argument: Input) -> Result:
    """Calls it from a frame so large that the piece which holds it has room for any layout."""
    return function(argument)


with_room.__code__ = with_room.__code__.replace(co_stacksize=70_000)
