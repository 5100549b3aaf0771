"""A finished PDF shows how large each picture is printed, whichever template or style put it there."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from critpress.problems import Place, Problems
from critpress.views.pictures.images import Images
from critpress.work import Work

_COARSEST, SHARP = 110, 300  # pixels to the inch; a small picture in a page's text is set at 120


def warn_of_coarse_pictures(
    pdfs: Mapping[str, bytes], images: Images, problems: Problems, work: Work
) -> None:
    """A picture is known by its size in pixels, and is reported once, where it is printed largest."""
    from PIL import Image

    sizes = {
        file: Image.open(io.BytesIO(images.files[address])).size
        for address, file in images.sources().items()
        if not address.endswith(".svg")
    }
    printed = [
        (resolution, name, size)
        for name, pdf in (pdfs.items() if sizes else ())
        for size, resolution in work.result(_resolutions, pdf)
    ]
    for file, (width, height) in sizes.items():
        uses = [(resolution, name) for resolution, name, size in printed if size == sorted((width, height))]
        resolution, name = min(uses, default=(SHARP, ""))
        if warning := coarseness(width, height, resolution, f"in {name}"):
            problems.warn(Place(file), warning)


def coarseness(width: int, height: int, resolution: float, where: str, is_exact: bool = True) -> str:
    """Gives the warning, or nothing for a picture that is sharp enough."""
    if resolution >= _COARSEST:
        return ""
    figure = f", at {resolution:.0f} pixels to the inch" * is_exact
    return (
        f"this picture will look coarse {where}{figure}; "
        f"use one of about {width * SHARP / resolution:.0f} × {height * SHARP / resolution:.0f} "
        "pixels, or an SVG"
    )


def _resolutions(data: bytes) -> list[tuple[list[int], float]]:
    """The sides are sorted, since a photo may have been turned upright."""
    import pikepdf

    with pikepdf.open(io.BytesIO(data)) as pdf:
        return [found for page in pdf.pages for found in _drawn(page.obj, pikepdf.Matrix())]


def _drawn(holder: Any, start: Any) -> Iterator[tuple[list[int], float]]:
    import pikepdf

    resources = holder.get("/Resources", {})
    objects, patterns = resources.get("/XObject", {}), resources.get("/Pattern", {})
    steps: Iterable[Any] = (
        pikepdf.parse_content_stream(holder, "q Q cm Do scn") if objects or patterns else ()
    )
    stack = [start]
    for operands, operator in steps:
        match str(operator):
            case "q":
                stack.append(stack[-1])
            case "Q":
                stack.pop()
            case "cm":
                stack[-1] = pikepdf.Matrix(*map(float, operands)) @ stack[-1]
            case "Do" if (image := objects[operands[0]]).Subtype == "/Image":
                if inches := math.hypot(stack[-1].a, stack[-1].b) / 72:
                    yield sorted((int(image.Width), int(image.Height))), int(image.Width) / inches
            case "Do":
                yield from _within(objects[operands[0]], stack[-1])
            case "scn" if isinstance(pattern := patterns.get(str(operands[-1])), pikepdf.Stream):
                yield from _within(pattern, start)


def _within(inner: Any, outer: Any) -> Iterator[tuple[list[int], float]]:
    import pikepdf

    return _drawn(inner, pikepdf.Matrix(*map(float, inner.get("/Matrix", ()))) @ outer)
