"""Whole builds: the shipped content, and large sites beside MkDocs Material."""

from __future__ import annotations

import shutil
import sys

from benchmarks.content import markdown_pages, write
from benchmarks.timing import CRITPRESS, ROOT, Bench, report, timed

_MKDOCS = (
    "site_name: Peer\ntheme: {name: material, font: false, features: [navigation.prune]}\nplugins: [search]\n"
)


def shipped(bench: Bench) -> None:
    root, cache = bench.scratch(), bench.scratch()
    shutil.copytree(ROOT / "content", root / "content")
    (cold,) = bench.medians(lambda: bench.cold(root, "build"))
    report("Cold build of the shipped content", cold)
    timed([*CRITPRESS, "build"], root, cache)
    (again,) = bench.medians(lambda: timed([*CRITPRESS, "build"], root, cache))
    report("Nothing changed, beside our own cold build", again, cold)


def pages(bench: Bench) -> None:
    for size in (200, 2000):
        _pages(bench, size)


def _pages(bench: Bench, size: int) -> None:
    root, peer = bench.scratch(), bench.scratch()
    markdown_pages(root / "content/pages", bench.seed, size)
    markdown_pages(peer / "docs", bench.seed, size)
    write(peer / "mkdocs.yml", _MKDOCS)
    ours, theirs = bench.medians(
        lambda: bench.cold(root, "build", "--only", "site"),
        lambda: timed([sys.executable, "-m", "mkdocs", "build", "--quiet"], peer),
    )
    report(f"Site of {size:,} pages, beside MkDocs Material", ours, theirs)
