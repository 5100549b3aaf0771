"""Takes in a GM's picture. Any that would need Pillow is first redrawn by the browser."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from critpress import limits
from critpress.problems import Fault
from critpress.views.pictures.drawings import bare_drawing
from critpress.views.pictures.raster_formats import header
from critpress.views.pictures.rasters import MOST_PIXELS, bare_raster, size_to_redraw


def most_pixels(root: Path, data: bytes) -> int | None:
    """What a picture must be redrawn within, or None if it is not to be redrawn."""
    try:
        picture = header(data)
    except ValueError:
        return MOST_PIXELS  # the browser may know its format
    is_refused = picture.width * picture.height > limits.IMAGE_PIXELS
    return MOST_PIXELS if size_to_redraw(picture) and not is_refused else None


def bare(root: Path, data: bytes, name: str) -> dict[str, Any]:
    """Even the project's own copy loses its metadata, since projects get passed round."""
    if len(data) > limits.IMAGE_BYTES:
        raise Fault(f"'{name}' is past the limit of {limits.IMAGE_BYTES // 10**6} MB; make it smaller")
    data, suffix = (
        (bare_drawing(data, name), "svg") if name.lower().endswith(".svg") else bare_raster(data, name)
    )
    return {"bytes": data, "suffix": suffix}
