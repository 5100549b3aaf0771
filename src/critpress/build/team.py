"""Shares one function's inputs between the workers and this process, first come first served."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from critpress.build import pool
from critpress.work import Team

_warmed: set[Callable[[], None]] = set()


class WithWorkers(Team):
    def __init__(self, function: Callable[[Any], Any], warm_up: Callable[[], None]) -> None:
        super().__init__(function)
        self._warm_up, self._workers = warm_up, pool.spare_cores()
        self._sent: dict[Future[Any], Any] = {}
        self._lock = threading.RLock()

    def add(self, each: Any) -> None:
        super().add(each)
        self._send()

    def _send(self, done: Future[Any] | None = None) -> None:
        """What is sent cannot be taken back, so a worker has its next in hand only while there are plenty."""
        if done and (done.cancelled() or done.exception()):
            return
        with self._lock:
            while self.waiting:
                busy = sum(not future.done() for future in self._sent)
                most = self._workers * (2 if len(self.waiting) > 3 * self._workers else 1)
                if busy >= most or not (future := pool.POOL.submit(self.function, self.waiting[0])):
                    break
                self._sent[future] = self.waiting.popleft()
                future.add_done_callback(self._send)

    def finished(self) -> list[tuple[Any, Any]]:
        with self._lock:
            done = [(future, self._sent.pop(future)) for future in list(self._sent) if future.done()]
        return [(each, pool.result_of(future) or self.function(each)) for future, each in done]

    def help(self) -> list[tuple[Any, Any]]:
        is_warm = self._warm_up in _warmed
        with self._lock:
            sent = list(self._sent)
            is_needed = not sent or len(self.waiting) > (0 if is_warm else 1)
            taken = [self.waiting.popleft()] if is_needed and is_warm else []
        if not is_needed:
            wait(sent, return_when=FIRST_COMPLETED)
        elif not is_warm:
            self._warm_up()
            _warmed.add(self._warm_up)
        return [(each, self.function(each)) for each in taken]

    def stop(self) -> None:
        with self._lock:
            super().stop()
