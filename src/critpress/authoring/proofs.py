"""A PDF's pages as pictures. Unlike a browser's PDF viewer, a page of them keeps its place on a reload."""

from __future__ import annotations

import io
from contextlib import closing

import pypdfium2

_SCALE = 2  # 144 dpi, so that 7 pt type is readable
_LONGEST_SIDE = 4000


def page_sizes(pdf: bytes) -> list[tuple[int, int]]:
    """In CSS pixels. Empty if this is no PDF."""
    try:
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            sizes = [document.get_page_size(index) for index in range(len(document))]
    except pypdfium2.PdfiumError:
        return []
    return [(round(width * 96 / 72), round(height * 96 / 72)) for width, height in sizes]


def page_picture(pdf: bytes, number: int) -> bytes | None:
    """A PNG of the page, counted from 1, if there is one."""
    picture = io.BytesIO()
    try:
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            page = document[number - 1]
            with closing(page.render(scale=min(_SCALE, _LONGEST_SIDE / max(page.get_size())))) as bitmap:
                bitmap.to_pil().save(picture, "PNG", compress_level=1)
    except pypdfium2.PdfiumError:
        return None
    return picture.getvalue()
