"""Runs WeasyPrint on one batch of layers, and measures how each came out. It may run in a worker process."""

from __future__ import annotations

import atexit
import contextlib
import gc
import io
import logging
import mimetypes
import os
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from critpress.paper.pdf.stack import with_room
from critpress.problems import Fault, Place

SCHEME = "critpress://project/"
STYLE_PLACE = Place("templates/print/print.css")
_PIXEL = 0.75  # points
_FAR_TOO_TALL = 1e6
_SLACK = 0.2  # points, for rounding
_FOREIGN_NAME = re.compile(r"^lib|-[01]$|-0\.0$")
_NO_PANGO = (
    "PDFs need the Pango library, which is not installed. On Debian or Ubuntu, run "
    "'sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0'; "
    "on macOS, 'brew install pango'; "
    "on Windows, see docs/install.md. 'critpress build --only site' works without it"
)


@dataclass(frozen=True)
class Batch:
    html: str
    count: int  # of layers; layer n has the anchor layer-n, and if it is a surround, foot-n
    css: str
    # Each font's address and path. The address is a hash of the font, and the style sheet holds it.
    fonts: tuple[tuple[str, str], ...] = field(compare=False)
    images: tuple[tuple[str, bytes], ...]
    finest: int | None = None  # pixels to the inch, past which a picture is scaled down


@dataclass(frozen=True)
class Typeset:
    pdf: bytes
    # For each layer: its page, how far down its content goes, and where its footer starts (if it has one),
    # and the largest share that the text of any area takes of it.
    measures: list[tuple[int, float, float, float]]
    ignored: list[str]  # what WeasyPrint did not understand of the style sheet


def weasyprint() -> Any:
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # without HarfBuzz, fonts would carry the time
    try:
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
            _no_search_for_other_systems(),
        ):
            import weasyprint
    except OSError:
        raise Fault(_NO_PANGO) from None
    weasyprint.html.HTML_HANDLERS["{http://www.w3.org/2000/svg}svg"] = _svg_in_text
    return weasyprint


@contextlib.contextmanager
def _no_search_for_other_systems() -> Iterator[None]:
    """For each Windows name that WeasyPrint tries first, Linux would run a compiler and a linker."""
    import ctypes.util

    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None if _FOREIGN_NAME.search(name) else search(name)
    try:
        yield
    finally:
        ctypes.util.find_library = search


def _svg_in_text(element: Any, box: Any, *others: Any) -> Any:
    """WeasyPrint does not pass the text's colour on to an SVG, as a browser does."""
    from weasyprint.html import handle_svg

    red, green, blue = (round(level * 255) for level in box.style["color"].to("srgb").coordinates)
    element.set("color", f"rgb({red}, {green}, {blue})")
    return handle_svg(element, box, *others)


def warm_up() -> None:
    """A worker does this while the content is still being read."""
    with contextlib.suppress(Fault):
        weasyprint()


def _fetcher(files: Mapping[str, bytes | Path]) -> Any:
    """Serves the given files and nothing else: no other file, and nothing from a network."""
    urls = weasyprint().urls

    def fetch(self: Any, url: str, headers: object = None) -> Any:
        if url.startswith("data:"):
            return urls.URLFetcher.fetch(self, url)
        found = files.get(url.removeprefix(SCHEME))
        if found is None:
            raise ValueError("a print style can only use the project's own fonts and the images in its text")
        body = found.read_bytes() if isinstance(found, Path) else found
        return urls.URLFetcherResponse(
            url, body, {"Content-Type": mimetypes.guess_type(url)[0] or "font/ttf"}
        )

    return type("Fetcher", (urls.URLFetcher,), {"fetch": fetch})(allowed_protocols=["data"])


class _Complaints(logging.Handler):
    """WeasyPrint only logs what it could not do, and then carries on."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "HarfBuzz" not in record.getMessage():  # only says that subsetting will be slower
            self.messages.append(record.getMessage())

    def __enter__(self) -> list[str]:
        logging.getLogger("weasyprint").addHandler(self)
        return self.messages

    def __exit__(self, *_: object) -> None:
        logging.getLogger("weasyprint").removeHandler(self)


@lru_cache(maxsize=2)
def _style(css: str, fonts: tuple[tuple[str, str], ...]) -> tuple[Any, Any, list[str]]:
    library = weasyprint()
    configuration = library.text.fonts.FontConfiguration()
    # Pango looks past the style sheet for an emoji or an SVG's text, so it is left no other font to find.
    fontconfig = library.text.ffi.fontconfig
    fontconfig.FcConfigGetFonts(configuration._config, fontconfig.FcSetSystem).nfont = 0
    fetcher = _fetcher({address: Path(path) for address, path in fonts})
    try:
        with _Complaints() as complaints:
            sheet = library.CSS(string=css, base_url=SCHEME, font_config=configuration, url_fetcher=fetcher)
    except OSError as error:  # WeasyPrint copies each font to a temporary file
        raise Fault(
            f"PDFs need a few megabytes in this computer's temporary folder, which cannot be written to "
            f"({error.strerror}); free some space, or set TMPDIR to another folder"
        ) from None
    return sheet, configuration, complaints


# WeasyPrint removes its copies of the fonts only if they are freed before Python shuts down.
atexit.register(_style.cache_clear)


def typeset(batch: Batch) -> Typeset:
    return with_room(_typeset, batch)


def _typeset(batch: Batch) -> Typeset:
    sheet, fonts, about_style = _style(batch.css, batch.fonts)
    from critpress.paper.pdf.shortcuts.taking import shortcuts

    gc.disable()  # layout makes millions of objects and frees few
    try:
        with _Complaints() as complaints, shortcuts(batch.html + batch.css):
            source = weasyprint().HTML(
                string=batch.html, base_url=SCHEME, url_fetcher=_fetcher(dict(batch.images))
            )
            document = source.render(stylesheets=[sheet], font_config=fonts, dpi=batch.finest)
            measures = _measures([page.anchors for page in document.pages], batch.count)
            pdf = document.write_pdf()
        del source, document  # or the next collection would find them alive, and keep them for long
    finally:
        gc.enable()
    complaints = sorted({*about_style, *complaints})
    if failures := "; ".join(each for each in complaints if not each.startswith("Ignored")):
        _style.cache_clear()  # the cause may pass, so nothing of this is kept
        raise Fault(f"something would be missing from the print; WeasyPrint says: {failures}", STYLE_PLACE)
    return Typeset(pdf, measures, complaints)


def _measures(pages: list[dict[str, tuple[float, ...]]], count: int) -> list[tuple[int, float, float, float]]:
    """A layer that is missing, runs on to another page or sticks out sideways counts as far too tall."""
    starts = [next((at for at, page in enumerate(pages) if f"layer-{n}" in page), 0) for n in range(count)]
    measures = []
    for number, (start, end) in enumerate(pairwise([*starts, len(pages)])):
        anchors = pages[start]
        _, _, right, bottom = anchors.get(f"layer-{number}", (0, 0, 0, _FAR_TOO_TALL))
        sticks_out = any(box[2] > right + 1 for name, box in anchors.items() if name.startswith("wide-"))
        bottom = _FAR_TOO_TALL if sticks_out or end != start + 1 else bottom
        foot = anchors.get(f"foot-{number}", (0, 0))[1]
        shares = (
            ((box[3] - box[1]) * _PIXEL - _SLACK) / max(float(name.rpartition("_")[2]), _SLACK)
            for name, box in anchors.items()
            if name.startswith("area-")
        )
        fullest = 2.0 if bottom == _FAR_TOO_TALL else round(max(shares, default=0), 3)
        measures.append((start, round(bottom * _PIXEL, 3), round(foot * _PIXEL, 3), fullest))
    return measures
