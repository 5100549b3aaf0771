"""A PDF put together from faces that are already set."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

import pikepdf
from pikepdf import Array, Dictionary, Name

from critpress.paper.document import Bookmark, Document, Page, Placement
from critpress.paper.fitting.layers import SetLayer

_TURNS = {0: (1, 0, 0, 1), 90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in values)


def as_pdf(document: Document) -> bytes:
    writer = _Writer(document.title, document.language, document.credit)
    if document.duplex:
        writer.pdf.Root.ViewerPreferences.Duplex = Name(f"/DuplexFlip{document.duplex.capitalize()}Edge")
    for page in document.pages:
        writer.add_page(page)
    if document.bookmarks:
        writer.add_bookmarks(document.bookmarks)
    return writer.finish()


class _Writer:
    def __init__(self, title: str, language: str, credit: str) -> None:
        self.pdf = pikepdf.new()
        self.pdf.docinfo[Name.Title] = title
        self.pdf.docinfo[Name.Creator] = "critpress"
        self.pdf.docinfo[Name.Subject] = credit
        self.pdf.Root.Lang = language
        self.pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
        self._sources: dict[bytes, pikepdf.Pdf] = {}
        self._forms: dict[tuple[bytes, int], tuple[str, pikepdf.Object, float]] = {}
        self._art: dict[str, pikepdf.Object] = {}

    def _form(self, layer: SetLayer) -> tuple[str, pikepdf.Object, float]:
        """Gives the layer's name, the layer as a form, and the height of the page that it was set on."""
        pdf, number = key = layer.source
        if key not in self._forms:
            if pdf not in self._sources:
                self._sources[pdf] = pikepdf.open(io.BytesIO(pdf))
            page = self._sources[pdf].pages[number]
            form = self.pdf.copy_foreign(page.as_form_xobject(handle_transformations=False))
            self._forms[key] = f"/Layer{len(self._forms)}", form, float(page.mediabox[3])
        return self._forms[key]

    def _without_text(self, name: str, form: pikepdf.Object) -> pikepdf.Object:
        from critpress.paper.pdf.pdfx.redrawing import Redrawer

        if name not in self._art:
            self._art[name] = Redrawer(self.pdf, "art").form(form)
        return self._art[name]

    def _draw(self, placement: Placement, forms: dict[str, pikepdf.Object]) -> Iterator[str]:
        face, box, clip = placement.printed.face, placement.trim, placement.clip or placement.trim
        middle = box.x + box.width / 2, box.y + box.height / 2
        right, top = (side / 2 + face.bleed for side in face.trim)
        yield f"q {_numbers(*clip)} re W n {_numbers(*_TURNS[placement.turn], *middle)} cm"
        copies = placement.reflections()
        for copy in copies:
            yield f"q {_numbers(copy.across, 0, 0, copy.up, copy.right, copy.higher)} cm"
            if len(copies) > 1:
                yield f"{_numbers(-right, -top, 2 * right, 2 * top)} re W n"
            for layer in placement.printed.layers:
                name, form, tall = self._form(layer)
                if copy.is_mirrored:
                    name, form = f"{name}Art", self._without_text(name, form)
                forms[name] = form
                yield "q"
                for hole in layer.holes:  # one at a time, since they may overlap
                    cut = hole.moved(face.bleed - right, face.bleed - top)
                    yield f"{_numbers(-right, -top, 2 * right, 2 * top)} re {_numbers(*cut)} re W* n"
                yield f"1 0 0 1 {_numbers(-right, top - tall - layer.drop)} cm {name} Do Q"
            yield "Q"
        yield "Q"

    def add_page(self, sheet: Page) -> None:
        size, placements, strokes, trim, ground = sheet
        forms: dict[str, pikepdf.Object] = {}
        commands = []
        if ground:
            boxes = " ".join(f"{_numbers(*box)} re" for box in ground.boxes)
            commands.append(f"q {_numbers(*(level / 255 for level in ground.colour))} rg {boxes} f Q")
        commands += [command for placement in placements for command in self._draw(placement, forms)]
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
            page.TrimBox = Array([round(end, 3) for end in (trim.x, trim.y, trim.right, trim.top)])
        self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(page)))

    def add_bookmarks(self, bookmarks: Sequence[Bookmark]) -> None:
        with self.pdf.open_outline() as outline:
            for title, page, children in bookmarks:
                outline.root.append(item := pikepdf.OutlineItem(title, page))
                item.children.extend(pikepdf.OutlineItem(*child) for child in children)
        self.pdf.Root.PageMode = Name.UseOutlines

    def finish(self) -> bytes:
        written = io.BytesIO()
        self.pdf.save(written, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
        return written.getvalue()
