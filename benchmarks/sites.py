"""Whole builds: the shipped content, and large sites beside MkDocs Material."""

from __future__ import annotations

import shutil
import sys
from itertools import count

from benchmarks.content import markdown_pages, write
from benchmarks.timing import CRITPRESS, ROOT, Bench, Sample, report, timed

_MKDOCS = (
    "site_name: Peer\ntheme: {name: material, font: false, features: [navigation.prune]}\nplugins: [search]\n"
)


def shipped(bench: Bench) -> None:
    root, cache, edits = bench.scratch(), bench.scratch(), count(2)
    shutil.copytree(ROOT / "content", root / "content")
    (cold,) = bench.medians(lambda: bench.cold(root, "build"))
    report("Cold build of the shipped content", cold)
    timed([*CRITPRESS, "build"], root, cache)
    (again,) = bench.medians(lambda: timed([*CRITPRESS, "build"], root, cache))
    report("Nothing changed, beside our own cold build", again, cold)

    def edit(name: str, old: str, new: str) -> Sample:
        text = (ROOT / "content" / name).read_text(encoding="utf-8")
        write(root / "content" / name, text.replace(old, new.format(next(edits)), 1))
        return timed([*CRITPRESS, "build"], root, cache)

    row, weapon = bench.medians(
        lambda: edit("tables/wounds.yaml", "1d4 rounds", "{} rounds"),
        lambda: edit("weapons.yaml", "damage: 1d12", "damage: 1d12+{}"),
    )
    report("One table row changed in the shipped content", row)
    report("One weapon's damage changed in the shipped content", weapon)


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
