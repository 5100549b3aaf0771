"""A progress bar for long work, shown only on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    bars: list[Any] = []
    with ExitStack() as stack:

        def report(task: str, done: int, total: int) -> None:
            if not sys.stderr.isatty():
                return
            if not bars:  # rich is slow to import, and a build with nothing to do never reports
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bars.extend([bar, bar.add_task(task)])
            bars[0].update(bars[1], description=task, completed=done, total=total)

        yield report
