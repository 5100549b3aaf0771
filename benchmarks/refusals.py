"""How long critpress takes to refuse what passes each of its limits."""

from __future__ import annotations

import io
import time
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.past_limits import PAST, heavier
from benchmarks.timing import CRITPRESS, Bench, Sample, timed
from critpress import limits
from critpress.authoring.studio.archive import unzipped
from critpress.problems import Fault


def refusals(bench: Bench) -> None:
    print("\n| Past the limit on | Command | Refused in |\n|---|---|---|")
    for name, (arguments, files, limit) in (PAST | heavier()).items():
        root = bench.scratch()
        for file, data in files.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(data if isinstance(data, bytes) else data.encode())
        command, named = [*CRITPRESS, *map(str, arguments)], f"{limit:,}" if isinstance(limit, int) else limit
        (sample,) = bench.medians(partial(_refused, bench, command, root, named))
        print(f"| {name} | `{arguments[0]}` | {sample.seconds:.2f} s |", flush=True)
    (sample,) = bench.medians(partial(_too_many_files, bench))
    print(f"| files in a zip | the studio's, outside a browser | {sample.seconds:.2f} s |")


def _refused(bench: Bench, command: list[str], root: Path, named: str) -> Sample:
    return timed(command, root, bench.scratch(), named)


def _too_many_files(bench: Bench) -> Sample:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for at in range(limits.STUDIO_FILES + 1):
            archive.writestr(f"content/pages/{at}.md", "A page.")
    start = time.perf_counter()
    try:
        unzipped(bench.scratch(), data.getvalue())
    except Fault:
        return Sample(time.perf_counter() - start)
    raise SystemExit("the studio opened a project that is past its limit")
