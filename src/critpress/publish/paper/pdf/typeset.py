"""Runs WeasyPrint on one batch of faces, and measures how each came out. It may run in a worker process."""

from __future__ import annotations

import atexit
import contextlib
import gc
import io
import json
import logging
import mimetypes
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from critpress.problems import Fault

SCHEME = "critpress://project/"
_PIXEL = 0.75  # points
_OFF_THE_PAGE = 2.0
_NO_PANGO = (
    "PDFs need the Pango library, which is not installed. On Debian or Ubuntu, run "
    "'sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0'; "
    "on macOS, 'brew install pango'; "
    "on Windows, see docs/install.md. 'critpress build --only site' works without it"
)


@dataclass(frozen=True)
class Batch:
    html: str
    count: int  # of faces; face n has the anchors start-n, end-n and foot-n
    css: str
    fonts: tuple[tuple[str, str], ...]  # each one's address and path
    images: tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Typeset:
    pdf: bytes
    pages: list[int]  # where each face is
    fullness: list[float]  # each face's text as a share of its room; above 1, it does not fit
    complaints: list[str]

    def packed(self) -> bytes:
        return json.dumps([self.pages, self.fullness, self.complaints]).encode() + b"\n" + self.pdf

    @classmethod
    def unpacked(cls, data: bytes) -> Typeset:
        facts, _, pdf = data.partition(b"\n")
        return cls(pdf, *json.loads(facts))


def weasyprint() -> Any:
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # without HarfBuzz, fonts would carry the time
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            import weasyprint
    except OSError:
        raise Fault(_NO_PANGO) from None
    return weasyprint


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
    fetcher = _fetcher({address: Path(path) for address, path in fonts})
    with _Complaints() as complaints:
        sheet = library.CSS(string=css, base_url=SCHEME, font_config=configuration, url_fetcher=fetcher)
    return sheet, configuration, complaints


# WeasyPrint removes its copies of the fonts only if they are freed before Python shuts down.
atexit.register(_style.cache_clear)


def typeset(batch: Batch) -> bytes:
    """A packed `Typeset`."""
    sheet, fonts, about_style = _style(batch.css, batch.fonts)
    gc.disable()  # layout makes millions of objects and frees few, so collect once at the end
    try:
        with _Complaints() as complaints:
            source = weasyprint().HTML(
                string=batch.html, base_url=SCHEME, url_fetcher=_fetcher(dict(batch.images))
            )
            document = source.render(stylesheets=[sheet], font_config=fonts)
            anchors = {
                name: (at, box)
                for at, page in enumerate(document.pages)
                for name, box in page.anchors.items()
            }
            pdf = document.write_pdf()
        del source, document
    finally:
        gc.enable()
        gc.collect(0)
    pages = [anchors.get(f"foot-{face}", (0, ()))[0] for face in range(batch.count)]
    fullness = [_fullness(anchors, face) for face in range(batch.count)]
    return Typeset(pdf, pages, fullness, sorted({*about_style, *complaints})).packed()


def _fullness(anchors: dict[str, tuple[int, tuple[float, ...]]], face: int) -> float:
    found = [anchors.get(f"{name}-{face}") for name in ("start", "end", "foot")]
    if not (found[0] and found[1] and found[2]) or len({page for page, _ in filter(None, found)}) > 1:
        return _OFF_THE_PAGE
    top, end, floor = found[0][1][1], found[1][1][1], found[2][1][1]
    right = found[2][1][2] + 1 / _PIXEL
    if any(box[2] > right for name, (_, box) in anchors.items() if name.startswith(f"wide-{face}-")):
        return _OFF_THE_PAGE
    if end == top:  # only a footer, which must not have wrapped off the top of the face
        return 0.0 if floor >= top - 1 else _OFF_THE_PAGE
    return round((end - top) / (floor - top), 4) if floor > top else _OFF_THE_PAGE
