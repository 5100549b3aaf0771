"""The last release, taken from git, so that it can be timed in the same run as today's code."""

from __future__ import annotations

import compileall
import io
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

from benchmarks.timing import CRITPRESS, ROOT, Bench, timed

COMMIT = "0ce46b7"


@cache
def _checkout(parent: Path) -> Path:
    archive = subprocess.run(["git", "archive", "--format=zip", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"this case needs commit {COMMIT}; run it in a clone with the whole history")
    folder = parent / COMMIT
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    compileall.compile_dir(folder / "src", quiet=1)
    # Workers are spawned with this script's path, so they run the release too.
    (folder / "src/run.py").write_text(
        "from critpress.cli.main import main\n\nif __name__ == '__main__':\n    main()\n", encoding="utf-8"
    )
    return folder


def program(bench: Bench) -> list[str]:
    """The release's `critpress` command."""
    return [sys.executable, str(_checkout(bench.folder) / "src/run.py")]


def projects(bench: Bench) -> tuple[Path, Path]:
    """Two copies of the release's content: one upgraded for today's code, and one as it was."""
    upgraded, original = bench.scratch(), bench.scratch()
    for root in (upgraded, original):
        shutil.copytree(_checkout(bench.folder) / "content", root / "content")
    timed([*CRITPRESS, "upgrade"], upgraded)
    return upgraded, original
