"""A document's pages as HTML, with a numbered place for each plate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from critpress.paper.browser.plates import Message, Platemaker
from critpress.paper.document import Document, Page, Placement
from critpress.paper.fitting.layers import Printed
from critpress.paper.sheets import Box, Stroke


def face_pages(faces: Sequence[Printed]) -> list[Page]:
    document = Document("", "")
    for face in faces:
        document.add_face(face)
    return document.pages


def drawn(maker: Platemaker, pages: Sequence[Page]) -> Message:
    """The elements have names of their own, so that no print style applies to them."""
    numbers: dict[str, int] = {}
    sheets = [{**page.size._asdict(), "html": "".join(_page(page, numbers))} for page in pages]
    return maker.message(numbers, pages=sheets)


def _page(page: Page, numbers: dict[str, int]) -> Iterator[str]:
    width, height = page.size
    if page.ground:
        colour = f"background:#{bytes(page.ground.colour).hex()}"
        yield from (_box(f"{_place(box, height)};{colour}", "") for box in page.ground.boxes)
    for placement in page.placements:
        clip = placement.clip or placement.trim
        yield _box(_place(clip, height), "".join(_copies(placement, clip, numbers)))
    if paths := "".join(_path(stroke, height) for stroke in page.strokes if stroke.lines):
        size = f"position:absolute;width:{width}pt;height:{height}pt"
        yield f'<svg style="{size}" viewBox="0 0 {width} {height}" fill="none">{paths}</svg>'


def _copies(placement: Placement, clip: Box, numbers: dict[str, int]) -> Iterator[str]:
    face, trim = placement.printed.face, placement.trim
    width, height = face.with_bleed
    left, top = trim.x - clip.x + (trim.width - width) / 2, clip.top - trim.top + (trim.height - height) / 2
    plates = ""
    for layer in placement.printed.layers:
        number = numbers.setdefault(layer.source, len(numbers))
        plate = f'<press-plate data-plate="{number}" style="top:{layer.drop}pt"></press-plate>'
        for hole in layer.holes:  # one at a time, since they may overlap
            plate = _box(f"inset:0;{_without(hole.moved(face.bleed, face.bleed), height)}", plate)
        plates += plate
    for copy in placement.reflections():
        style = f"left:{left:.3f}pt;top:{top:.3f}pt;width:{width:.3f}pt;height:{height:.3f}pt"
        if placement.turn or copy.is_mirrored:
            moved = f"translate({copy.right:.3f}pt,{-copy.higher:.3f}pt)"
            style += f";transform:rotate({-placement.turn}deg) {moved} scale({copy.across},{copy.up})"
        yield _box(style + ";-webkit-text-fill-color:transparent" * copy.is_mirrored, plates)


def _box(style: str, inside: str) -> str:
    return f'<press-box style="{style}">{inside}</press-box>'


def _place(box: Box, height: float) -> str:
    return (
        f"left:{box.x:.3f}pt;top:{height - box.top:.3f}pt;width:{box.width:.3f}pt;height:{box.height:.3f}pt"
    )


def _without(hole: Box, height: float) -> str:
    corners = (hole.x, hole.y), (hole.right, hole.y), (hole.right, hole.top), (hole.x, hole.top)
    inner = ",".join(f"{x:.3f}pt {height - y:.3f}pt" for x, y in (*corners, corners[0]))
    return f"clip-path:polygon(evenodd,0 0,100% 0,100% 100%,0 100%,0 0,{inner},0 0)"


def _path(stroke: Stroke, height: float) -> str:
    lines = "".join(f"M{a:.3f} {height - b:.3f}L{c:.3f} {height - d:.3f}" for a, b, c, d in stroke.lines)
    pen = f'stroke="hsl(0,0%,{stroke.grey:.0%})" stroke-width="{stroke.weight}"'
    return f'<path d="{lines}" {pen} stroke-dasharray="{2 * stroke.dashed}"/>'
