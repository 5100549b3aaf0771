"""A PDF put together from faces that are already set."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name

from critpress.paper.pdf.layers import Printed, SetLayer
from critpress.paper.sheets import Box, Stroke
from critpress.paper.sizes import Size

_TURNS = {0: (1, 0, 0, 1), 90: (0, 1, -1, 0), 180: (-1, 0, 0, -1)}


class Placement(NamedTuple):
    printed: Printed
    trim: Box  # where the face's trim lands
    clip: Box | None = None  # by default, the trim
    turn: int = 0  # degrees, anticlockwise


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in values)


class Document:
    def __init__(self, title: str, language: str, credit: str = "") -> None:
        self.pdf = pikepdf.new()
        self.pdf.docinfo[Name.Title] = title
        self.pdf.docinfo[Name.Creator] = "critpress"
        self.pdf.docinfo[Name.Subject] = credit
        self.pdf.Root.Lang = language
        self.pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
        self._sources: dict[bytes, pikepdf.Pdf] = {}
        self._forms: dict[tuple[bytes, int], tuple[str, pikepdf.Object, float]] = {}

    def ask_for_duplex(self, edge: str) -> None:
        """Print dialogs that read this start with the right flip."""
        self.pdf.Root.ViewerPreferences.Duplex = Name(f"/DuplexFlip{edge.capitalize()}Edge")

    def _form(self, layer: SetLayer) -> tuple[str, pikepdf.Object, float]:
        """Gives the layer's name, the layer as a form, and the height of the page that it was set on."""
        key = layer.pdf, layer.number
        if key not in self._forms:
            if layer.pdf not in self._sources:
                self._sources[layer.pdf] = pikepdf.open(io.BytesIO(layer.pdf))
            page = self._sources[layer.pdf].pages[layer.number]
            form = self.pdf.copy_foreign(page.as_form_xobject(handle_transformations=False))
            self._forms[key] = f"/Layer{len(self._forms)}", form, float(page.mediabox[3])
        return self._forms[key]

    def add_page(
        self,
        size: Size,
        placements: Sequence[Placement],
        strokes: Sequence[Stroke] = (),
        trim: Box | None = None,
    ) -> None:
        commands, forms = [], {}
        for placement in placements:
            face, box, clip = placement.printed.face, placement.trim, placement.clip or placement.trim
            middle = box.x + box.width / 2, box.y + box.height / 2
            commands.append(f"q {_numbers(*clip)} re W n {_numbers(*_TURNS[placement.turn], *middle)} cm")
            for layer in placement.printed.layers:
                name, forms[name], tall = self._form(layer)
                corner = (
                    -face.bleed - face.trim.width / 2,
                    face.bleed + face.trim.height / 2 - tall - layer.drop,
                )
                commands.append(f"q 1 0 0 1 {_numbers(*corner)} cm {name} Do Q")
            commands.append("Q")
        for stroke in strokes:
            pen = f"{_numbers(stroke.grey)} G {_numbers(stroke.weight)} w [{'2 2' * stroke.dashed}] 0 d"
            path = " ".join(f"{_numbers(*line[:2])} m {_numbers(*line[2:])} l" for line in stroke.lines)
            commands += [f"q {pen} {path} S Q"] if path else []
        whole = Array([0, 0, round(size.width, 3), round(size.height, 3)])
        page = Dictionary(
            Type=Name.Page,
            MediaBox=whole,
            Resources=Dictionary(XObject=Dictionary(forms)),
            Contents=self.pdf.make_stream("\n".join(commands).encode()),
        )
        if trim:
            page.BleedBox = Array(list(whole.as_list()))
            page.TrimBox = Array(
                [round(end, 3) for end in (trim.x, trim.y, trim.x + trim.width, trim.y + trim.height)]
            )
        self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(page)))

    def add_face(self, printed: Printed, *overlays: Placement) -> None:
        """The face gets a page of its own size."""
        self.add_page(printed.face.trim, [Placement(printed, Box(0, 0, *printed.face.trim)), *overlays])

    def add_bookmarks(self, bookmarks: Sequence[tuple[str, int, Sequence[tuple[str, int]]]]) -> None:
        with self.pdf.open_outline() as outline:
            for title, page, children in bookmarks:
                outline.root.append(item := pikepdf.OutlineItem(title, page))
                item.children.extend(pikepdf.OutlineItem(*child) for child in children)
        self.pdf.Root.PageMode = Name.UseOutlines

    def finish(self) -> bytes:
        written = io.BytesIO()
        self.pdf.save(written, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
        return written.getvalue()
