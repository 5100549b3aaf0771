"""Decks, beside WeasyPrint and Chromium printing the same cards, and whole builds beside our own."""

from __future__ import annotations

import os
import shutil
import sys
from functools import partial
from pathlib import Path

from benchmarks import released
from benchmarks.content import deck_project, write
from benchmarks.timing import CHROMIUM, ROOT, Bench, Sample, report, timed
from critpress.build.stages import Stages
from critpress.content.files import SHIPPED
from critpress.content.project import load_project
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.layers import layers_of
from critpress.paper.pdf.compositor import Compositor
from critpress.problems import Problems
from critpress.views.theme import theme_names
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
    program = CHROMIUM or "chromium-browser"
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


def themes(bench: Bench) -> None:
    """Each theme stands beside `plain`, on the example deck and on a generated one."""

    def settings(theme: str) -> str:
        return f"theme: {theme}\nprint: {{pieces: decks, cards: {{box: no}}}}\n"

    def example(theme: str) -> Path:
        root = Path(shutil.copytree(ROOT / "examples/telling-blows", bench.scratch(), dirs_exist_ok=True))
        path = root / "content/settings.yaml"
        write(path, path.read_text(encoding="utf-8") + settings(theme))
        return root

    def generated(theme: str) -> Path:
        return deck_project(bench.scratch(), bench.seed, 54, settings(theme))

    names = sorted(theme_names(SHIPPED), key=lambda name: name != "plain")
    for case, project in (("The example deck", example), ("A deck of 54", generated)):
        roots = list(map(project, names))
        plain, *themed = bench.medians(
            *(partial(bench.cold, each, "build", "--only", "print") for each in roots)
        )
        for name, root, ours in zip(names[1:], roots[1:], themed, strict=True):
            size = sum(path.stat().st_size for path in root.glob("output/print/*.pdf"))
            report(f"{case} in `{name}`, {size / 1000:.0f} kB, beside `plain`", ours, plain)


def release(bench: Bench) -> None:
    """Today's build has a theme and fights, which the release had not."""
    upgraded, original = released.projects(bench)

    def as_released() -> Sample:
        shutil.rmtree(original / "output", ignore_errors=True)
        return timed([*released.program(bench), "build"], original, bench.scratch())

    ours, peer = bench.medians(lambda: bench.cold(upgraded, "build"), as_released)
    report(f"Cold build of the content of {released.COMMIT}, beside that release", ours, peer)


def _cold(bench: Bench, size: int) -> None:
    root = deck_project(bench.scratch(), bench.seed + size, size)
    cards = same_cards(root)
    runs = [lambda: bench.cold(root, "build", "--only", "print"), lambda: chromium(bench, cards)]
    ours, browser, *whole = bench.medians(*runs, *([lambda: weasyprint(cards)] if size >= 180 else []))
    for peer in whole:
        report(f"Cold deck of {size}, beside one WeasyPrint document", ours, peer)
    report(f"Cold deck of {size}, beside Chromium", ours, browser)
