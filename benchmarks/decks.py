"""Decks, beside WeasyPrint and Chromium printing the same cards."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from benchmarks.content import deck_project, write
from benchmarks.timing import Bench, Sample, report, timed
from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.layers import layers_of
from critpress.paper.pdf.compositor import Compositor
from critpress.problems import Problems
from critpress.work import Work

# Lays each card's body on its surround, as critpress does when it imposes them.
_ONE_CARD_A_PAGE = """
@page { size: 2.75in 3.75in !important; }
.layer { break-after: auto; }
.layer:has(> .frame) { break-before: page; position: relative; }
"""


def same_cards(root: Path) -> Path:
    """The deck's fronts as one HTML file. The peer is spared all fitting, the backs and the sheets."""
    problems = Problems()
    stages = Stages(load_project(root, problems), False, problems, Work())
    (piece,) = stages.planned_pieces()
    fronts, _back, _title, _label = next(piece.make(piece))
    compositor = Compositor(Fitter(stages.theme, stages.templates, "", problems), {}, stages.work)
    batch = compositor.batch([layer for face in fronts.lay_out(1) for layer in layers_of(face)])
    for address, path in batch.fonts:
        shutil.copy(path, root / address)
    write(
        root / "cards.html",
        batch.html.replace("<body>", f"<style>{batch.css}{_ONE_CARD_A_PAGE}</style><body>"),
    )
    return root / "cards.html"


def weasyprint(cards: Path) -> Sample:
    script = "import sys, weasyprint; weasyprint.HTML(sys.argv[1], encoding='utf-8').write_pdf(sys.argv[2])"
    return timed([sys.executable, "-c", script, cards, cards.with_name("weasyprint.pdf")])


def chromium(bench: Bench, cards: Path) -> Sample:
    program = os.environ.get("CRITPRESS_CHROMIUM") or shutil.which("chromium") or "chromium-browser"
    quiet = (
        "headless disable-gpu no-first-run disable-background-networking disable-component-update "
        "disable-sync"
    )
    flags = [
        *quiet.split(),
        "no-pdf-header-footer",
        f"user-data-dir={bench.scratch()}",
        f"print-to-pdf={cards.with_name('chromium.pdf')}",
    ]
    flags += ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return timed([program, *(f"--{flag}" for flag in flags), cards.as_uri()])


def cold(bench: Bench) -> None:
    for size in (18, 54, 180, 900):
        _cold(bench, size)


def _cold(bench: Bench, size: int) -> None:
    root = deck_project(bench.scratch(), bench.seed + size, size)
    cards = same_cards(root)
    runs = [lambda: bench.cold(root, "build", "--only", "print"), lambda: chromium(bench, cards)]
    ours, browser, *whole = bench.medians(*runs, *([lambda: weasyprint(cards)] if size >= 180 else []))
    for peer in whole:
        report(f"Cold deck of {size}, beside one WeasyPrint document", ours, peer)
    report(f"Cold deck of {size}, beside Chromium", ours, browser)
