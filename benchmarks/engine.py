"""The rules engine and the quick commands, beside icepool."""

from __future__ import annotations

import json
import subprocess
import sys

from benchmarks.timing import CRITPRESS, ROOT, Bench, Sample, report, timed


def distributions(bench: Bench) -> None:
    drops: dict[str, list[float]] = {}

    def run(who: str) -> Sample:
        command = [sys.executable, "-m", "benchmarks.distributions", who, str(bench.seed)]
        seconds, drops[who] = json.loads(
            subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
        )
        return Sample(seconds)

    ours, peer = bench.medians(lambda: run("critpress"), lambda: run("icepool"))
    # icepool's recursion is cut, so it is a little short.
    if max(abs(a - b) for a, b in zip(drops["critpress"], drops["icepool"], strict=True)) > 1e-4:
        raise SystemExit("critpress and icepool disagree, so their times cannot be compared")
    report("1,760 damage distributions, beside icepool", ours, peer)


def commands(bench: Bench) -> None:
    lines = ["odds margin", f"roll margin --seed {bench.seed}", "dice 4d6kh3", "--help"]
    runs = [lambda line=line: timed([*CRITPRESS, *line.split()]) for line in lines]
    *ours, peer = bench.medians(*runs, lambda: timed([sys.executable, "-c", "import icepool"]))
    for line, sample in zip(lines, ours, strict=True):
        report(f"`{line.split()[0]}`, beside importing icepool", Sample(sample.seconds), Sample(peer.seconds))
