"""The process that builds both editions. It gives up a build as soon as another save makes it needless."""

from __future__ import annotations

import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING

from critpress.build.pipeline import Part, all_files, build, default_output
from critpress.build.pool import POOL, start_worker
from critpress.problems import NOWHERE, ContentError, Fault, Problem
from critpress.work import Progress

if TYPE_CHECKING:
    from critpress.site.contents import PagesByKind

_HEAD_START = 0.25  # seconds in which the open pages have the cores to themselves
_NICENESS = 5


@dataclass(frozen=True)
class Job:
    root: Path
    only: Part | None
    trusted: bool


@dataclass(frozen=True)
class Outcome:
    """Of one edition's build. The GM's comes first, and the players' has the problems of both."""

    save: int
    for_gm: bool
    inputs: object
    problems: list[Problem]
    outline: PagesByKind  # empty if nothing was made
    has_print: bool = True

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


class _Superseded(BaseException):
    pass


def keep_building(pipe: Connection, job: Job, scratch: str) -> None:
    """It is sent the number of each save. It sends back steps of progress, and each `Outcome`."""
    start_worker(scratch)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that its own workers are stopped in good order
    if hasattr(os, "nice"):
        os.nice(_NICENESS)

    def progress(*step: object) -> None:
        if pipe.poll():
            raise _Superseded
        pipe.send(step)

    standing, has_outline = [] if job.only else _without_pango(), False
    with suppress(EOFError, ConnectionError), ExitStack() as at_the_end:
        at_the_end.callback(POOL.stop)
        while save := pipe.recv():
            if pipe.poll(_HEAD_START * has_outline):
                continue
            with suppress(_Superseded):
                for outcome in _both_editions(job, save, standing, progress, afresh=not has_outline):
                    has_outline |= bool(outcome.outline)
                    pipe.send(outcome)


def _without_pango() -> list[Problem]:
    from critpress.paper.pdf.typeset import weasyprint

    try:
        weasyprint()
    except Fault as fault:
        return [Problem(NOWHERE, f"only the site is built. {fault.message}", "warning")]
    return []


def _both_editions(
    job: Job, save: int, standing: list[Problem], progress: Progress, afresh: bool
) -> Iterator[Outcome]:
    inputs, problems, only = all_files(job.root), standing, "site" if standing else job.only
    for for_gm in (True, False):
        outline: PagesByKind = {}
        try:
            out = default_output(job.root, for_gm)
            built = build(job.root, out, only, progress, for_gm, job.trusted, afresh and for_gm)
            found, outline = built.warnings, built.outline
        except (ContentError, Fault) as error:
            found = error.problems
        except Exception as error:  # the next save may well build, so the process stays up
            traceback.print_exc()
            found = [Problem(NOWHERE, f"critpress itself failed ({error!r}); the terminal has the details")]
        problems = list(dict.fromkeys([*problems, *found]))
        yield (outcome := Outcome(save, for_gm, inputs, problems, outline, has_print=not only))
        if outcome.failed:
            return
