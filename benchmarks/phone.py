"""First paint and first search on a slow phone: Chromium with a quarter of the speed, on slow 4G."""

from __future__ import annotations

import gzip
import shutil
import threading
import time
from contextlib import suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.content import markdown_pages
from benchmarks.timing import CHROMIUM, ROOT, Bench, Sample

_SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_RESULTS = (".search-results li", '.search-results[aria-busy="false"]:has(li)')
compressed = cache(lambda path: gzip.compress(path.read_bytes(), 6))


class Host(SimpleHTTPRequestHandler):
    """Compresses what it sends, as any static host does."""

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(ConnectionError):  # a page may close before all of its files have come
            self.wfile.write(compressed(path))

    def log_message(self, *_: object) -> None:
        pass


def _visit(browser: Browser, url: str, word: str | None, awaited: str = "") -> Sample:
    with browser.new_context(viewport={"width": 360, "height": 740}, service_workers="block") as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _SLOW_4G)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url)
        if word is None:
            while not (painted := page.evaluate(_FIRST_PAINT)):
                time.sleep(0.05)
            return Sample(painted / 1000)
        start = time.perf_counter()
        page.keyboard.press("/")
        page.keyboard.insert_text(word)
        page.wait_for_function("(css) => document.querySelector(css)", arg=awaited, timeout=120_000)
        return Sample(time.perf_counter() - start)


def phone(bench: Bench) -> None:
    print("\n| Site, on a slow phone with nothing cached | First paint | First result | All results |")
    print("|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        for pages in (0, 200, 2000):
            root = bench.scratch()
            if pages:
                markdown_pages(root / "content/pages", bench.seed, pages)
            else:
                shutil.copytree(ROOT / "content", root / "content")
            bench.cold(root, "build", "--only", "site")
            with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=root / "output")) as server:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                address = "pages/page-1.html" if pages else "systems/margin.html"
                url = f"http://127.0.0.1:{server.server_port}/{address}"
                visit = partial(_visit, browser, url)
                times = bench.medians(
                    partial(visit, None), *(partial(visit, "bleed", each) for each in _RESULTS)
                )
                server.shutdown()
            name = f"{pages:,} pages" if pages else "The shipped content"
            print(f"| {name} |", *(f"{each.seconds:.2f} s |" for each in times), flush=True)
