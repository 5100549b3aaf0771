"""Typesets batches on every core, and only those that the cache does not already hold."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from critpress.publish import cache
from critpress.publish.paper.pdf.typeset import Batch, Typeset, typeset

_WORTH_A_WORKER = 45_000  # characters of HTML: about what can be set while one starts
_MOST_WORKERS = 5


def _key(batch: Batch) -> str:
    # Fonts and images are addressed by their content, so the HTML and CSS say it all.
    return cache.digest("batch", batch.html, batch.css)


def _start_worker() -> None:
    """Ctrl+C is the build's to handle, and a worker must not outlive a build that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():

        def follow() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=follow, daemon=True).start()


class Workers:
    """This process works too. The others are spawned, as on every platform, when first worth it."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def typeset(self, batches: Sequence[Batch], progress: Callable[[int, int], None]) -> list[Typeset]:
        done = {_key(batch): cache.load(_key(batch)) for batch in batches}
        missing = {key: batch for batch in batches if done[key := _key(batch)] is None}
        largest_first = sorted(missing, key=lambda key: -len(missing[key].html))
        futures = self._hand_out([missing[key] for key in largest_first])
        # The workers start at one end of the queue, and this process at the other.
        for count, (key, future) in enumerate(reversed(list(zip(largest_first, futures, strict=True))), 1):
            try:
                data = typeset(missing[key]) if future is None or future.cancel() else future.result()
            except BrokenProcessPool:
                data = typeset(missing[key])
            if not Typeset.unpacked(data).complaints:  # which may have had a passing cause
                cache.store(key, data)
            done[key] = data
            progress(count, len(missing))
        return [Typeset.unpacked(done[_key(batch)] or b"") for batch in batches]

    def _hand_out(self, batches: list[Batch]) -> list[Future[bytes] | None]:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        wanted = min(
            cores - 1,
            _MOST_WORKERS,
            len(batches) - 1,
            sum(len(batch.html) for batch in batches) // _WORTH_A_WORKER,
        )
        if wanted < 1:
            return [None] * len(batches)
        self._pool = self._pool or ProcessPoolExecutor(
            wanted, multiprocessing.get_context("spawn"), _start_worker
        )
        try:
            return [*(self._pool.submit(typeset, batch) for batch in batches[:-1]), None]
        except BrokenProcessPool:
            return [None] * len(batches)
