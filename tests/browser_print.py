"""Prints from a browser, and holds what comes out against the command line's PDF.

tab.evaluate(HOLD_PRINT); …whatever prints…; assert_like_command_line(printed_pdf(tab), data)
"""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unicodedata import normalize

import pytest
from browser import LOOPBACK
from printed import INCH, MM, Rect, cut_out, inked, pages

from critpress.authoring.studio import printing
from critpress.content.files import SHIPPED
from critpress.problems import ContentError, Fault

POKER = 2.5 * INCH, 3.5 * INCH
CLOSE = 0.2 * MM
_RULER_LETTERS = 70
_UNNAMED = "\ufffd"
# No driver can answer a print dialog, so the frame that asks for one is noted.
HOLD_PRINT = """() => Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
  configurable: true,
  get() { return { print: () => { window.printedFrame = this; } }; },
}) && null"""
_TAKE_OVER = """async () => {
  const copy = document.importNode(printedFrame.contentDocument.documentElement, true);
  window.printedFrame = null;
  document.documentElement.replaceWith(copy);
  copy.getBoundingClientRect();
  await Promise.all([...document.fonts].map((font) => font.load()));
  await Promise.all([...document.images].map((image) => image.decode()));
}"""
_PAGE = b"""<!doctype html><link rel=icon href="data:,"><div id=view style="width: 340px"></div>
<script type=module>
import { createPress } from "./press/client.js";
window.press = createPress(async (name, given) => {
  const { value, error } = await (await fetch(name, { method: "POST", body: JSON.stringify(given) })).json();
  if (error) throw new Error(error);
  return value;
});
</script>"""


def printed_pdf(tab):
    """The printed frame takes the page's place, since a driver can print only a page. Reload afterwards."""
    tab.wait_for_function("() => Boolean(window.printedFrame)")
    tab.evaluate(_TAKE_OVER)
    return tab.pdf(prefer_css_page_size=True)


@contextmanager
def pressing(tab, root):
    """Opens a page whose `press` talks to this Python. Gives the list of all that the server is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=SHIPPED.path("templates/studio"))

        def log_message(self, *_):
            asked.append(self.path)

        def reply(self, body, kind):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self):
            return self.reply(_PAGE, "text/html") if self.path == "/" else super().do_GET()

        def do_POST(self):
            given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                answer = {"value": getattr(printing, self.path[1:])(root, **given)}
            except (ContentError, Fault) as fault:
                answer = {"error": str(fault)}
            self.reply(json.dumps(answer).encode(), "application/json")

    with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            tab.goto(f"http://{LOOPBACK}:{server.server_port}/")
            tab.wait_for_function("Boolean(window.press)")
            yield asked
        finally:
            server.shutdown()


def print_piece(tab, piece, file=None):
    tab.reload()
    tab.wait_for_function("Boolean(window.press)")
    tab.evaluate(HOLD_PRINT)
    tab.evaluate("([piece, file]) => press.print(piece, { file })", [piece, file])
    return printed_pdf(tab)


def letters(page, rect=None):
    """Each with where it starts, in points from the bottom left. A ligature counts as its first letter."""
    return [
        (normalize("NFKC", char["text"])[0], *char["matrix"][4:])
        for char in inked(page)
        if char["text"] != "\u00ad" and (rect is None or rect.holds(char))
    ]


def strays(some, others):
    """Those of some letters that have no twin within 0.2 mm. Firefox leaves a few figures unnamed."""
    places = defaultdict(list)
    for letter, x, y in others:
        places[letter].append((x, y))
    anywhere = [place for found in places.values() for place in found]

    def has_twin(letter, x, y):
        near = anywhere if letter == _UNNAMED else places[letter] + places[_UNNAMED]
        return any(abs(x - across) <= CLOSE and abs(y - up) <= CLOSE for across, up in near)

    return [each for each in some if not has_twin(*each)]


def assert_like_command_line(from_browser, from_command_line, card=POKER):
    """Every letter and cut is within 0.2 mm of its place, and the browser adds only its ruler's words.

    With `card`, the sheets are fronts and backs in turn, to be flipped on the long edge.
    """
    ours, theirs = pages(from_browser), pages(from_command_line)
    assert len(ours) == len(theirs)
    for number, (page, peer) in enumerate(zip(ours, theirs, strict=True)):
        assert (page.width, page.height) == pytest.approx((peer.width, peer.height), abs=1)
        # A browser rounds the paper's size, and keeps the top left corner in place.
        lifted = [(letter, x, y + float(page.height - peer.height)) for letter, x, y in letters(peer)]
        assert not strays(lifted, letters(page))
        assert len(strays(letters(page), lifted)) <= (0 if number else _RULER_LETTERS)
        rects = cut_out(page, *card) if card else []
        assert rects == [pytest.approx(rect, abs=CLOSE) for rect in (cut_out(peer, *card) if card else [])]
        for rect in rects:
            behind = Rect(page.width - rect.right, rect.top, page.width - rect.left, rect.bottom)
            if page.width > page.height:
                behind = Rect(rect.left, page.height - rect.bottom, rect.right, page.height - rect.top)
            for side, box in ((page, rect), (ours[number + 1], behind)):
                assert letters(side, box.inset(2 * MM)) == letters(side, box.inset(-MM)), "cut through a word"
                assert letters(side, box), "a card has a blank side"
    assert not card or cut_out(ours[0], *card), "there are no cards"
