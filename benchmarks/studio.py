"""The studio in Chromium: what a first visit downloads, and how long a GM waits."""

from __future__ import annotations

import random
import statistics
import subprocess
import sys
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import BrowserType, Page, sync_playwright

from benchmarks.content import sentence
from benchmarks.phone import Host, compressed
from benchmarks.timing import CHROMIUM, ROOT, Bench

_KEYSTROKES = 15
_WATCH = """
window.when = (test) => new Promise(function look(resolve) {
  test() ? resolve(performance.now()) : setTimeout(look, 4, resolve);
});
window.onCard = (words) => when(() => [...document.querySelectorAll(".card[data-state=drawn] iframe")]
  .some((frame) => frame.contentDocument.documentElement?.textContent.includes(words)));
window.readyAt = when(() => document.querySelector(".loading[hidden]"));
addEventListener("keydown", (event) => { window.pressedAt = event.timeStamp; }, true);
"""
# Python is given whole sites to build, and each key is timed to the end of the frame that shows it.
_KEEP_BUSY = """async () => {
  const { call } = await import("./python.js");
  const build = () => window.isBusy && call("publishing.site").then(build);
  [window.isBusy, window.shownIn] = [true, []];
  build();
  window.onkeydown = ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => shownIn.push(performance.now() - timeStamp)));
}"""


class _CountingHost(Host):
    sent: ClassVar[list[Path]] = []

    def do_GET(self) -> None:
        self.sent.append(Path(self.translate_path(self.path)))
        super().do_GET()


def _first_visit(page: Page, url: str, seed: int) -> list[float]:
    rng = random.Random(seed)
    _CountingHost.sent.clear()
    page.goto(url)
    page.fill("#paste", "\n".join(f"{roll}\tWound {sentence(rng, 8, 16)}" for roll in range(1, 101)))
    page.click("#make")
    card = page.evaluate("onCard('Wound')")
    size = sum(len(compressed(path)) for path in _CountingHost.sent if path.is_file())
    paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    page.evaluate("import('./offline.js').then((module) => module.keepOffline())")
    return [paint / 1000, size / 10**6, card / 1000]


def _later_visit(page: Page, url: str) -> list[float]:
    page.goto(url)
    ready, card = page.evaluate("Promise.all([readyAt, onCard('Wound')])")
    page.locator("tbody textarea").first.press("Control+End")
    page.keyboard.type(" ")
    waits = []
    for count in range(1, _KEYSTROKES + 1):
        page.keyboard.press("q")
        waits.append(page.evaluate("async (typed) => await onCard(typed) - pressedAt", "q" * count))
    in_grid = _slowest_key(page)
    page.click(".rail [href='#files']")
    page.locator(".cm-content").press("Control+End")
    return [each / 1000 for each in (ready, card, statistics.median(waits), in_grid, _slowest_key(page))]


def _slowest_key(page: Page) -> float:
    page.evaluate(_KEEP_BUSY)
    page.keyboard.type("z" * _KEYSTROKES, delay=100)
    page.evaluate("(count) => when(() => shownIn.length >= count)", _KEYSTROKES)
    slowest: float = page.evaluate("(isBusy = false, Math.max(...shownIn))")
    return slowest


def _both_visits(chromium: BrowserType, url: str, bench: Bench) -> list[float]:
    """The browser is closed between them."""
    profile = bench.scratch()
    figures = []
    for visit in (partial(_first_visit, seed=bench.seed), _later_visit):
        flags = ["--disable-background-networking"]
        with chromium.launch_persistent_context(profile, executable_path=CHROMIUM, args=flags) as context:
            context.add_init_script(_WATCH)
            figures += visit(context.new_page(), url)
    return figures


def studio(bench: Bench) -> None:
    folder = bench.scratch()
    subprocess.run([sys.executable, "-m", "scripts.studio", folder], cwd=ROOT, check=True)
    host = partial(_CountingHost, directory=folder)
    with sync_playwright() as playwright, ThreadingHTTPServer(("127.0.0.1", 0), host) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/index.html"
        runs = [_both_visits(playwright.chromium, url, bench) for _ in range(bench.repeats)]
        server.shutdown()
    rows = [
        "First paint | {:.2f} s",
        "Downloaded before the first card, gzipped | {:.1f} MB",
        "First card on a first visit, with no delay on the line | {:.2f} s",
        "Ready on a later visit | {:.2f} s",
        "First card on a later visit | {:.2f} s",
        "From a keystroke to its card | {:.2f} s",
        "From a keystroke to its letter in the grid, at worst, while Python is busy | {:.3f} s",
        "The same in the text editor | {:.3f} s",
    ]
    print("\n| The studio, with a table of 100 rows | Measured |\n|---|---|")
    for row, figures in zip(rows, zip(*runs, strict=True), strict=True):
        print(f"| {row.format(statistics.median(figures))} |", flush=True)
