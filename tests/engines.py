"""One test in three browsers. Import the fixtures `engine` and `tab`, and `browser` from browser.py.

A `tab` is a fresh Playwright page in Chromium. In Firefox and WebKit it is a `Tab`, which has the few
methods of that page that a main path needs. Those two keep their storage for a whole module, so give
each test its own `served` address. Playwright drives only its own builds of them, and Selenium would
download a driver, so they are sent WebDriver's commands directly.
"""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from browser import LOOPBACK, PHONE, watched_page

PATIENCE = 60  # seconds
# What each command is called in Firefox's Marionette, and its path in WebKit's WebDriver.
_COMMANDS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteAsyncScript": "execute/async",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "TakeScreenshot": "screenshot",
    "Print": "print",
}
_KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "ArrowDown": "\ue015"}
_EVALUATE = """const [given, done] = arguments;
(async () => { const found = (%s); return typeof found === 'function' ? found(given) : found; })()
  .then((value) => done(JSON.stringify({value})), (error) => done(JSON.stringify({error: `${error}`})));"""
# As a finger would, this waits until the element is on top at its own middle.
_MIDDLE = """async (selector) => {
  const element = document.querySelector(selector);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const box = element.getClientRects()[0];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  if (element.contains(document.elementFromPoint(x, y))) return {x, y};
  element.scrollIntoView({block: 'center', behavior: 'instant'});
}"""


class BrowserError(Exception):
    pass


def _until(attempt, what):
    """The first true result. A page that is between two addresses, or a port not yet open, is tried again."""
    deadline, fault = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if found := attempt():
                return found
        except (BrowserError, OSError) as error:
            fault = error
        time.sleep(0.05)
    raise TimeoutError(f"waited in vain for {what}") from fault


class Tab:
    """Selectors are plain CSS. Give `wait_for_function` an arrow function, or a page's policy refuses it."""

    def __init__(self, send):
        self._send = send

    def goto(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def evaluate(self, expression, arg=None):
        answer = json.loads(
            self._send("ExecuteAsyncScript", script=_EVALUATE % expression, args=[arg]) or "{}"
        )
        if "error" in answer:
            raise BrowserError(answer["error"])
        return answer.get("value")

    def wait_for_function(self, expression, arg=None):
        return _until(lambda: self.evaluate(expression, arg), f"{expression} of {arg!r}")

    def wait_for_selector(self, selector):
        self.wait_for_function("(s) => document.querySelector(s)?.checkVisibility()", selector)

    def inner_text(self, selector):
        self.wait_for_selector(selector)
        return self.evaluate("(s) => document.querySelector(s).innerText", selector)

    def click(self, selector):
        move = {"type": "pointerMove", **self.wait_for_function(_MIDDLE, selector)}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def fill(self, selector, text):
        self.wait_for_selector(selector)
        self.evaluate("(s) => document.querySelector(s).select()", selector)
        self.press(selector, *(text or ["Backspace"]))

    def press(self, selector, *keys):
        self.evaluate("(s) => document.querySelector(s).focus()", selector)
        steps = [{"type": way, "value": _KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def set_viewport_size(self, size):
        across, down = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("SetWindowRect", width=size["width"] + across, height=size["height"] + down)
        self.wait_for_function("(width) => innerWidth === width", size["width"])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._send("TakeScreenshot", full=False)))

    def pdf(self, prefer_css_page_size=True, print_background=False):
        """Firefox always follows `@page`. WebKit cannot print."""
        return base64.b64decode(self._send("Print", background=print_background, shrinkToFit=False))


@contextmanager
def _running(*command, home):
    """The program and all that it starts, with a home of its own."""
    if not shutil.which(command[0]):
        pytest.fail(f"these tests need {command[0]}; install it with: make test-slow")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _firefox(home, dead_end):
    settings = {"marionette.port": 0, "network.proxy.type": 1, "network.dns.disabled": True}
    settings |= {"network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
    settings |= {"toolkit.legacyUserProfileCustomizations.stylesheets": True}
    settings |= {"dom.ipc.processPrelaunch.enabled": False, "ui.useOverlayScrollbars": 1}
    for scheme in ("http", "ssl"):
        settings |= {f"network.proxy.{scheme}": LOOPBACK, f"network.proxy.{scheme}_port": dead_end}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items()]
    (home / "user.js").write_text("".join(lines))
    # The toolbar would keep the window wider than a phone.
    (home / "chrome").mkdir()
    (home / "chrome/userChrome.css").write_text(
        ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"
    )
    program = shutil.which("firefox-esr") or "firefox"
    with _running(program, "--headless", "--marionette", "--no-remote", "--profile", home, home=home):
        port = int(_until((home / "MarionetteActivePort").read_text, "Firefox to start"))
        with socket.create_connection((LOOPBACK, port), 3 * PATIENCE) as line, line.makefile("rb") as reader:

            def receive():
                length = b""
                while (digit := reader.read(1)).isdigit():
                    length += digit
                return json.loads(reader.read(int(length)))

            def send(command, **arguments):
                message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
                line.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise BrowserError(error["message"])
                return (result or {}).get("value")

            receive()
            send("NewSession", timeouts={"script": PATIENCE * 1000})
            yield send


@contextmanager
def _webkit(home, dead_end):
    if not shutil.which("WebKitWebDriver") and not shutil.which("apt-get"):
        pytest.skip("only apt is known to have WebKit's driver")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]

    def ask(path, body=None, patience=3 * PATIENCE):
        connection = HTTPConnection(LOOPBACK, port, timeout=patience)
        connection.request(
            "GET" if body is None else "POST", path, None if body is None else json.dumps(body)
        )
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise BrowserError(value)
        return value

    # The toolbar would keep the window wider than a phone.
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; border: 0 }")
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24 -noreset"]
    with _running(*screen, "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}", home=home):
        _until(lambda: ask("/status"), "WebKit to start")
        proxy = {"proxyType": "manual", "noProxy": [LOOPBACK]}
        proxy |= dict.fromkeys(("httpProxy", "sslProxy"), f"{LOOPBACK}:{dead_end}")
        wanted = {"proxy": proxy, "timeouts": {"script": PATIENCE * 1000}}
        session = ask("/session", {"capabilities": {"alwaysMatch": wanted}}, PATIENCE / 2)["sessionId"]
        yield lambda command, **arguments: ask(
            f"/session/{session}/{_COMMANDS[command]}", None if command == "TakeScreenshot" else arguments
        )


@contextmanager
def launched(name):
    """A `Tab` in "firefox" or "webkit". Requests for other hosts go to a port of ours that never listens."""
    with ExitStack() as stack:
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind((LOOPBACK, 0))
        start = {"firefox": _firefox, "webkit": _webkit}[name]
        # WebKit's driver now and then waits for ever on a browser that never came up.
        for tries_left in (2, 1, 0):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            try:
                send = stack.enter_context(start(home, dead_end.getsockname()[1]))
                break
            except TimeoutError:
                if not tries_left:
                    raise
        yield Tab(send)


_OTHERS = [pytest.param(name, marks=pytest.mark.slow) for name in ("firefox", "webkit")]


@pytest.fixture(scope="module", params=["chromium", *_OTHERS])
def engine(request):
    """The browser's name, and its one tab if Playwright does not drive it."""
    if request.param == "chromium":
        yield request.param, None
    else:
        with launched(request.param) as opened:
            yield request.param, opened


@pytest.fixture
def tab(request, engine):
    """A blank page as wide as a phone. With the indirect parameter True, files may fail to load."""
    _, opened = engine
    if opened is None:
        with watched_page(request.getfixturevalue("browser"), getattr(request, "param", False)) as page:
            yield page
    else:
        opened.goto("about:blank")
        opened.set_viewport_size(PHONE)
        yield opened
