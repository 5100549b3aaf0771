"""Prints from a browser, and holds what comes out against the command line's PDF.

tab.evaluate(HOLD_PRINT); …whatever prints…; assert_like_command_line(printed_pdf(tab), data)
"""

import json
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import LOOPBACK
from printed import INCH

from critpress.authoring.studio import printing
from critpress.content.files import SHIPPED
from critpress.problems import ContentError, Fault

POKER = 2.5 * INCH, 3.5 * INCH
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
    tab.wait_for_function("Boolean(window.printedFrame)")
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
