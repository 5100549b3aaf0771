"""What an edit costs: through `build`, and under `serve` from the save to the new words in Chromium."""

from __future__ import annotations

import random
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import released
from benchmarks.content import deck_project, write
from benchmarks.decks import chromium, same_cards
from benchmarks.timing import CHROMIUM, CRITPRESS, ROOT, Bench, Sample, environment, report, timed

_PAUSE = 1.0  # seconds between edits, so that the build of each is under way when the next is saved
_PAGE, _CARD, _SHEETS = "main", "#changed:not([inert]) iframe", "#sheets iframe"
# It notes the time of the first frame that has the awaited words, in this page or the one that replaces it.
_WATCH = """
if (window === top) requestAnimationFrame(function look() {
  const [selector, words] = JSON.parse(sessionStorage.awaited ?? "[]");
  const element = words && document.querySelector(selector);
  if ((element?.contentDocument?.body ?? element)?.textContent.includes(words)) {
    delete sessionStorage.awaited;
    console.log(Date.now());
  }
  requestAnimationFrame(look);
});
"""


class _Edits:
    """Each save puts `new` in place of `old`. The last word of `new` has a place for a number."""

    def __init__(self, path: Path, old: str, new: str) -> None:
        self._path, self._old, self._new = path, old, new
        self._text, self._number = path.read_text(encoding="utf-8"), 1
        if old not in self._text:
            raise SystemExit(f"{path.name} no longer has '{old}'")

    @property
    def next_word(self) -> str:
        return re.findall(r"[\w+]+", self._new.format(self._number))[-1]

    def save(self) -> None:
        write(self._path, self._text.replace(self._old, self._new.format(self._number), 1))
        self._number += 1


def _deck(bench: Bench) -> tuple[Path, _Edits, Callable[[], Sample]]:
    """A deck of 180, the edits to one of its rows, and Chromium printing its cards."""
    root = deck_project(bench.scratch(), bench.seed, 180)
    row = f'\n  {random.Random(bench.seed).randint(1, 180)}: "**'
    edits = _Edits(root / "content/tables/crits.yaml", row, row + "Edit{}x ")
    return root, edits, partial(chromium, bench, same_cards(root))


def built(bench: Bench) -> None:
    """The site is rebuilt too, as it is for a user."""

    def rebuilding(root: Path, edits: _Edits, program: list[str] = CRITPRESS) -> Callable[[], Sample]:
        build = partial(timed, [*program, "build"], root, bench.scratch())
        build()
        return lambda: edits.save() or build()

    root, edits, printing = _deck(bench)
    ours, peer = bench.medians(rebuilding(root, edits), printing)
    report("One card changed in 180, through `build`, beside Chromium", ours, peer)
    for case, name, old, new in (
        ("row", "tables/wounds.yaml", "1d4 rounds", "{} rounds"),
        ("weapon", "weapons.yaml", "damage: 1d12", "damage: 1d12+{}"),
    ):
        both = zip(released.projects(bench), (CRITPRESS, released.program(bench)), strict=True)
        runs = [rebuilding(root, _Edits(root / "content" / name, old, new), each) for root, each in both]
        report(
            f"One {case} changed in the last release's content, beside that release", *bench.medians(*runs)
        )


@contextmanager
def _serving(root: Path, cache: Path) -> Iterator[tuple[Page, str]]:
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*CRITPRESS, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=root, env=environment(cache), **pipes) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            if not (said := server.stderr.readline()).startswith("Built"):
                raise SystemExit(f"serve failed: {said}")
            with sync_playwright() as playwright:
                flags = ["--disable-background-networking"]
                with playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
                    page = browser.new_page(viewport={"width": 1280, "height": 800})
                    page.set_default_timeout(120_000)
                    page.add_init_script(_WATCH)
                    yield page, url
        finally:
            server.terminate()


def _shown(page: Page, selector: str, edits: _Edits) -> Sample:
    page.wait_for_selector("main:not(:has([aria-busy=true]#sheets))")
    page.wait_for_timeout(_PAUSE * 1000)
    page.evaluate(
        "(awaited) => { sessionStorage.awaited = JSON.stringify(awaited); }", [selector, edits.next_word]
    )
    reloading = page.expect_event("load") if selector == _PAGE else nullcontext()
    with reloading, page.expect_console_message(lambda line: line.text.isdigit()) as seen:
        start = time.time()
        edits.save()
    return Sample(int(seen.value.text) / 1000 - start)


def served(bench: Bench) -> None:
    root, edits, printing = _deck(bench)
    (peer,) = bench.medians(printing)
    with _serving(root, bench.scratch()) as (page, url):
        page.goto(pdf := f"{url}print/crits-deck.pdf")
        for what, selector in (("that card", _CARD), ("all the sheets", _SHEETS)):
            (ours,) = bench.medians(partial(_shown, page, selector, edits))
            report(f"One card changed in 180, under `serve`, to {what}, beside Chromium", ours, peer)

        def printed() -> Sample:
            start = time.perf_counter()
            edits.save()
            page.request.get(pdf, timeout=0)
            return Sample(time.perf_counter() - start)

        report("The same, to the new PDF", *bench.medians(printed), peer)
    _shipped(bench)


def _shipped(bench: Bench) -> None:
    content = shutil.copytree(ROOT / "content", bench.scratch() / "content")
    wounds = "A row of a table", _Edits(content / "tables/wounds.yaml", "Half", "Half{}x")
    sixes = "A row of `sixes`", _Edits(content / "systems/sixes.yaml", "text: You act", "text: You act{}x")
    margin = (
        "A row of `margin`",
        _Edits(content / "systems/margin.yaml", "text: Rolled as", "text: Rolled as{}x"),
    )
    # By tens, since a card for 1d12+1 may already say 1d12+2.
    weapon = "A weapon's damage", _Edits(content / "weapons.yaml", "damage: 1d12", "damage: 1d12+{}0")
    with _serving(content.parent, bench.scratch()) as (page, url):
        for (what, edits), address, selector, where in (
            (wounds, "tables/wounds.html", _PAGE, "its page"),
            (wounds, "print/wounds-deck.pdf", _CARD, "its card"),
            (wounds, "print/wounds-screen.pdf", _SHEETS, "its screen"),
            (sixes, "systems/sixes.html", _PAGE, "its page"),
            (sixes, "print/sixes-deck.pdf", _CARD, "its card"),
            (margin, "systems/margin.html", _PAGE, "its page"),
            (margin, "print/margin-screen.pdf", _SHEETS, "its screen"),
            (margin, "print/booklet.pdf", _SHEETS, "the booklet"),
            (weapon, "weapons/great-axe.html", _PAGE, "its page"),
            (weapon, "print/margin-weapon-cards.pdf", _CARD, "its card"),
        ):
            page.goto(url + address)
            timing = partial(_shown, page, selector, edits)
            report(f"{what} in the shipped content, under `serve`, to {where}", *bench.medians(timing))
