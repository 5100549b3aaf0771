"""Runs commands for their wall time and peak memory, and prints the results."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

CRITPRESS = [sys.executable, "-m", "critpress"]
CHROMIUM = os.environ.get("CRITPRESS_CHROMIUM") or shutil.which("chromium")
BOTH_SIZES = "\n| Case, at its usual size | Usual | Ten times |\n|---|---|---|"
ROOT = Path(__file__).resolve().parent.parent


class Sample(NamedTuple):
    seconds: float
    megabytes: float = 0


@dataclass
class Bench:
    folder: Path
    seed: int
    repeats: int

    def scratch(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def medians(self, *runs: Callable[[], Sample]) -> list[Sample]:
        """The runs take turns, so that a busy moment falls on all alike."""
        rounds = [[run() for run in runs] for _ in range(self.repeats)]
        return [
            Sample(*map(statistics.median, zip(*samples, strict=True)))
            for samples in zip(*rounds, strict=True)
        ]

    def cold(self, root: Path, *arguments: str) -> Sample:
        """With no output and an empty cache."""
        shutil.rmtree(root / "output", ignore_errors=True)
        return timed([*CRITPRESS, *arguments], root, self.scratch())


def environment(cache: Path | None) -> dict[str, str]:
    return {**os.environ, **({"CRITPRESS_CACHE": str(cache)} if cache else {})}


def timed(
    command: Sequence[str | Path], folder: Path = ROOT, cache: Path | None = None, refusal: str = ""
) -> Sample:
    """Memory is the resident size of the process and all its children, sampled ten times a second.

    With a `refusal`, the command must fail and say that.
    """
    peak, finished = [0], threading.Event()
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment(cache), stdout=log, stderr=log)

        def watch() -> None:
            while not finished.wait(0.1):
                with suppress(psutil.Error):
                    first = psutil.Process(process.pid)
                    family = [first, *first.children(recursive=True)]
                    peak.append(sum(each.memory_info().rss for each in family))

        threading.Thread(target=watch, daemon=True).start()
        failed = process.wait()
        seconds = time.perf_counter() - start
        finished.set()
        log.seek(0)
        said = log.read().decode()
        if bool(failed) != bool(refusal) or refusal not in said:
            raise SystemExit(f"{command} went wrong:\n{said[-2000:]}")
    return Sample(seconds, max(peak) / 1e6)


def report(case: str, ours: Sample, peer: Sample | None = None) -> None:
    def shown(sample: Sample) -> str:
        return f"{sample.seconds:.2f} s" + (f", {sample.megabytes:.0f} MB" if sample.megabytes else "")

    beside = f"{shown(peer)} | {peer.seconds / ours.seconds:.2f}x" if peer else "|"
    print(f"| {case} | {shown(ours)} | {beside} |", flush=True)


def both(bench: Bench, case: str, run: Callable[[int], Sample]) -> None:
    """`run` is given 1, and then 10. The line goes under `BOTH_SIZES`."""
    usual, large = bench.medians(lambda: run(1), lambda: run(10))
    print(f"| {case} | {usual.seconds:.2f} s | {large.seconds:.2f} s, {large.megabytes:.0f} MB |", flush=True)
