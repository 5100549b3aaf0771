"""Has each save built in another process, which can never hold up the server, and follows how it goes."""

from __future__ import annotations

import multiprocessing
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from critpress.authoring.serve.background import Job, Outcome, keep_building
from critpress.authoring.serve.live import Live
from critpress.build.pipeline import all_files, default_output
from critpress.problems import NOWHERE, Problem
from critpress.site.contents import PagesByKind
from critpress.work import Progress

_SECONDS_TO_STOP = 3
_DIED = Problem(NOWHERE, "the build was stopped from outside, perhaps for want of memory; save to try again")


class Builder:
    """`report` is given the last outcome of each save that is built, and the seconds that it took."""

    def __init__(
        self,
        job: Job,
        progress_bar: Callable[[], AbstractContextManager[Progress]],
        report: Callable[[Outcome, float], None],
    ) -> None:
        self.job, self._progress_bar, self._report = job, progress_bar, report
        self.gm, self.players = (Live(default_output(job.root, for_gm), for_gm) for for_gm in (True, False))
        self.outline: PagesByKind = {}  # of the GM's site
        self._has_print = False
        self._running: tuple[BaseProcess, Connection, threading.Thread] | None = None
        self._turn = threading.Lock()
        self._saved_at, self._is_stopped = 0.0, False

    def note_save(self) -> None:
        with self._turn:
            if self._is_stopped:
                return
            save, self._saved_at = self.gm.state.saved + 1, time.perf_counter()
            for live in (self.gm, self.players):
                live.note_save(save)
            self._running = self._running or self._start()
            with suppress(ConnectionError):  # its death is about to be reported
                self._running[1].send(save)

    def catch_up(self, live: Live) -> bool:
        """Waits for a build of the files as they are now, and gives whether it made the printed files."""
        while True:
            state = live.once(lambda state: not state.is_building)
            if state.inputs == all_files(self.job.root):
                return state.built == state.tried and self._has_print
            if live.state == state:  # the save has not been noticed yet
                self.note_save()

    def stop(self) -> None:
        with self._turn:
            running, self._is_stopped = self._running, True
        if running:
            process, _, following = running
            process.terminate()
            following.join(_SECONDS_TO_STOP)
            process.kill()  # WeasyPrint swallows any exception that comes while it draws an SVG
            following.join()

    def _start(self) -> tuple[BaseProcess, Connection, threading.Thread]:
        context, scratch = multiprocessing.get_context("spawn"), tempfile.mkdtemp(prefix="critpress-")
        ours, theirs = context.Pipe()
        process = context.Process(target=keep_building, args=(theirs, self.job, scratch))
        process.start()
        theirs.close()
        following = threading.Thread(target=self._follow, args=(process, ours, scratch), daemon=True)
        following.start()
        return process, ours, following

    def _follow(self, process: BaseProcess, pipe: Connection, scratch: str) -> None:
        with suppress(EOFError, OSError):
            while True:
                with self._progress_bar() as progress:
                    while not isinstance(message := pipe.recv(), Outcome):
                        progress(*message)
                self._announce(message)
        process.join()
        shutil.rmtree(scratch, ignore_errors=True)
        with self._turn:
            self._running = None
            if self.players.state.is_building and not self._is_stopped:
                self._announce(Outcome(self.gm.state.saved, True, all_files(self.job.root), [_DIED], {}))

    def _announce(self, outcome: Outcome) -> None:
        save, inputs, problems = outcome.save, outcome.inputs, outcome.problems
        self._has_print = outcome.has_print
        if outcome.for_gm:
            self.outline = outcome.outline or self.outline
        self.gm.note_build(save, inputs, problems, outcome.for_gm and outcome.failed)
        if outcome.failed or not outcome.for_gm:
            self.players.note_build(save, inputs, problems, outcome.failed)
            self._report(outcome, time.perf_counter() - self._saved_at)
