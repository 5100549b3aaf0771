"""Worker processes, spawned as on every platform, and kept for as long as the program runs."""

from __future__ import annotations

import atexit
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

from critpress.gc_tuning import collect_seldom

_MOST_WORKERS = 5
_Result = TypeVar("_Result")


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MOST_WORKERS)


def start_worker(scratch: str) -> None:
    """Ctrl+C is the build's to handle, and a worker must not outlive a build that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    collect_seldom()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _as_here(cache: str | None, work: Callable[..., _Result], *arguments: Any) -> _Result:
    os.environ["CRITPRESS_CACHE"] = cache or ""
    return work(*arguments)


class Workers:
    """Whatever is handed to it, the caller must be ready to do itself."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[..., _Result], *arguments: Any) -> Future[_Result] | None:
        """None if there is no core to spare, or no worker can be started."""
        with suppress(BrokenProcessPool, OSError, NotImplementedError):
            if self._executor is None and spare_cores():
                scratch = tempfile.mkdtemp(prefix="critpress-")
                atexit.register(shutil.rmtree, scratch, ignore_errors=True)
                sys.setswitchinterval(0.001)  # or the threads that feed workers wait long on a busy build
                context = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(spare_cores(), context, start_worker, (scratch,))
            if self._executor:
                return self._executor.submit(_as_here, os.environ.get("CRITPRESS_CACHE"), work, *arguments)
        self._executor = None
        return None

    def stop(self) -> None:
        """At once: Python would otherwise wait for work that nobody needs."""
        # It is held to the end, since its thread drops the cancelled work only while it exists.
        executor, self._executor = self._executor, None
        if executor:
            manager: Any = executor._executor_manager_thread
            executor.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.terminate()
            if manager:  # left running, it could close a pipe just as Python's exit writes to it
                manager.join()


def result_of(future: Future[_Result] | None) -> _Result | None:
    """None if the work was not begun, or its worker died."""
    with suppress(BrokenProcessPool):
        return future.result() if future and not future.cancel() else None
    return None


POOL = Workers()
