"""Real Chromium for tests. Import the fixtures that a test module needs: `browser` and `page`."""

import atexit
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, sync_playwright

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
LOOPBACK = "127.0.0.1"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]


def chromium_path() -> str:
    # The shell is the same engine with no window round it, at half the cost.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CRITPRESS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.fail("these tests need Chromium; put it on PATH, or name it in CRITPRESS_CHROMIUM")
    return found


@cache
def _launched() -> Browser:
    """Only one Playwright can run in a thread, and each module that imports a fixture gets its own copy."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)


@pytest.fixture(scope="module")
def browser() -> Browser:
    return _launched()


@contextmanager
def watched_page(browser: Browser, may_fail_to_load: bool = False, **options: Any) -> Iterator[Page]:
    """A page in a fresh context, which fails on any console error or any request to another host."""
    context = browser.new_context(**{"viewport": PHONE, **options})
    context.set_default_timeout(20_000)
    faults: list[str] = []

    def check_host(url: str) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("file", "data", "blob", "about") and parts.hostname != LOOPBACK:
            faults.append(f"request to {url}")

    def check_line(line: ConsoleMessage) -> None:
        if line.type == "error" and not (may_fail_to_load and "Failed to load resource" in line.text):
            faults.append(line.text)

    context.on("request", lambda request: check_host(request.url))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", check_line)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults, faults


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    with watched_page(browser) as opened:
        yield opened


@dataclass
class Host:
    """Lets a test see what was asked for, and cut the connection."""

    asked: list[str] = field(default_factory=list)
    is_down: bool = False


class _QuietHandler(SimpleHTTPRequestHandler):
    def __init__(self, host: Host, *args: Any, **options: Any) -> None:
        self.host = host
        super().__init__(*args, **options)

    def do_GET(self) -> None:
        self.host.asked.append(urlsplit(self.path).path)
        del self.headers["If-Modified-Since"]  # A test may change a file twice in one second.
        if not self.host.is_down:
            super().do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        return None


@contextmanager
def served(folder: Path, host: Host | None = None) -> Iterator[str]:
    """The address of the folder, on a loopback server that puts it under a sub-path."""
    handler = partial(_QuietHandler, host or Host(), directory=folder.parent)
    with ThreadingHTTPServer((LOOPBACK, 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()
