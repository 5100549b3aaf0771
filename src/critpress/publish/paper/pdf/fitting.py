"""Lays out flows, has WeasyPrint set them, and tries again with less on each face until all fit."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from critpress.content.prose import LOCAL
from critpress.problems import Fault, Place
from critpress.publish import theme
from critpress.publish.paper.layout import frames, styles
from critpress.publish.paper.layout.faces import Face, Flow
from critpress.publish.paper.pdf.typeset import Batch, Typeset
from critpress.publish.paper.pdf.workers import Workers
from critpress.publish.publisher import Publisher

_MOST_TRIES = 7
_FACES_IN_A_BATCH = 20
_BATCH_AREA = 1_000_000  # square points: about two pages
_IMAGE = re.compile(r'src="(images/[^"]+)"')
STYLE_SHEET = "print/print.css"


@dataclass(frozen=True)
class Printed:
    """A face that is known to fit. It stands at the top left of a taller page."""

    face: Face
    pdf: bytes
    page: int


def _accent(look: theme.Theme) -> str:
    return "#000000" if look.ink_saver else theme.readable(look.accent, "#ffffff")


def style_sheet(publisher: Publisher) -> str:
    look = publisher.theme
    accent = _accent(look)
    return publisher.templates.render(
        STYLE_SHEET,
        fonts=[
            {"family": face.family, "weight": face.weight, "italic": face.italic, "address": face.key}
            for face in look.faces
        ],
        title_font=look.css_stack(theme.TITLE),
        text_font=look.css_stack(theme.TEXT),
        accent=accent,
        shade=theme.mixed(theme.mixed(accent, "#8a7a55", 0.65), "#ffffff", 0.89),
        tint=theme.mixed(accent, "#ffffff", 0.55),
        ink_saver=look.ink_saver,
        styles=styles.STYLES,
        measure={
            name: value
            for module in (styles, frames)
            for name, value in vars(module).items()
            if isinstance(value, float)
        },
    )


class Fitter:
    def __init__(self, publisher: Publisher, workers: Workers, progress: Callable[[int, int], None]) -> None:
        self.publisher, self.workers, self.progress = publisher, workers, progress
        self.css = style_sheet(publisher)
        self.fonts = tuple((face.key, str(face.path)) for face in publisher.theme.faces)

    def fit(self, groups: Sequence[Sequence[Flow]]) -> dict[Flow, list[Printed]]:
        """Groups never share a batch, so an edit to one leaves the others' batches in the cache.

        A flow that cannot be made to fit is reported, and left out.
        """
        fitted: dict[Flow, list[Printed]] = {}
        shares = {flow: 1.0 for group in groups for flow in group}
        for _ in range(_MOST_TRIES):
            laid_out = {
                flow: faces for flow, share in shares.items() if (faces := self._lay_out(flow, share))
            }
            chunks = [
                chunk
                for group in groups
                for chunk in _chunks([face for flow in group for face in laid_out.get(flow, ())])
            ]
            results = self.workers.typeset([self._batch(chunk) for chunk in chunks], self.progress)
            outcome = {
                id(face): (result, at)
                for chunk, result in zip(chunks, results, strict=True)
                for at, face in enumerate(chunk)
            }
            self._report(results)
            overfull = {}
            for flow, faces in laid_out.items():
                found = [outcome[id(face)] for face in faces]
                fullest = max(result.fullness[at] for result, at in found)
                if fullest <= 1:
                    fitted[flow] = [
                        Printed(face, result.pdf, result.pages[at])
                        for face, (result, at) in zip(faces, found, strict=True)
                    ]
                else:
                    overfull[flow] = shares[flow] / min(fullest + 0.02, 1.6)
            if not (shares := overfull):
                break
        for flow in shares:
            fix = "shorten its title, choose a larger size, or undo any change to the print templates"
            self.publisher.problems.error(flow.place, f"{flow.name} cannot be made to fit; {fix}")
        return fitted

    def _lay_out(self, flow: Flow, share: float) -> list[Face]:
        try:
            return flow.lay_out(share)
        except Fault as fault:
            self.publisher.problems.error(flow.place, f"{flow.name} cannot be made to fit: {fault.message}")
            return []

    def _batch(self, faces: list[Face]) -> Batch:
        html = self.publisher.templates.render(
            "print/faces.html",
            faces=faces,
            accent=_accent(self.publisher.theme),
            on_accent="#000000" if self.publisher.theme.ink_saver else "#ffffff",
            language=self.publisher.language,
            width=round(max(face.trim.width + 2 * face.bleed for face in faces), 3),
            # Taller than any face, so that text that does not fit is measured, not moved to another page.
            height=round(max(face.trim.height + 2 * face.bleed for face in faces) * 1.7),
        ).replace(LOCAL, "")
        files = self.publisher.images.files
        images = tuple(
            (address, files[address]) for address in dict.fromkeys(_IMAGE.findall(html)) if address in files
        )
        return Batch(html, len(faces), self.css, self.fonts, images)

    def _report(self, results: list[Typeset]) -> None:
        for complaint in {complaint for result in results for complaint in result.complaints}:
            place = Place(f"templates/{STYLE_SHEET}")
            if complaint.startswith("Ignored"):
                self.publisher.problems.warn(place, f"WeasyPrint says: {complaint}")
            else:
                self.publisher.problems.error(
                    place, f"something would be missing from the print; WeasyPrint says: {complaint}"
                )


def _chunks(faces: list[Face]) -> list[list[Face]]:
    chunks: list[list[Face]] = []
    area = 0.0
    for face in {id(face): face for face in faces}.values():
        area += face.trim.width * face.trim.height
        if not chunks or len(chunks[-1]) == _FACES_IN_A_BATCH or area > _BATCH_AREA:
            chunks.append([])
            area = face.trim.width * face.trim.height
        chunks[-1].append(face)
    return chunks
