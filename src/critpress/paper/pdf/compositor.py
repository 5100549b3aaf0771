"""Answers the fitter's requests with WeasyPrint, in batches that workers can share and the cache can keep."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from critpress.content.files import LOCAL
from critpress.paper.fitting.art import Drawing
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.layers import Layer
from critpress.paper.fitting.markup import layers_html, pictures_in, style_sheet
from critpress.paper.fitting.requests import (
    Asking,
    DrawArt,
    FindEdgeColour,
    Measured,
    PlacePicture,
    Request,
    Result,
    SetText,
)
from critpress.paper.imposing import CardSides
from critpress.paper.pdf.typeset import STYLE_PLACE, Batch, typeset
from critpress.work import Work

_LAYERS_IN_A_BATCH = 20
_BATCH_AREA = 1_500_000  # square points: about three pages
_DRAWINGS_IN_A_BATCH = 30
_FINEST = 450  # pixels to the inch
_Source = tuple[bytes, int]  # a PDF, and a page of it


class Compositor:
    def __init__(self, fitter: Fitter, images: Mapping[str, bytes], work: Work) -> None:
        self.fitter, self.templates, self.images, self.work = fitter, fitter.templates, images, work
        self.css = style_sheet(fitter.look, self.templates)
        self.fonts = tuple((font.key, str(font.path)) for font in fitter.look.fonts)
        self.picture = cache(self._picture)
        self.has_complained = False  # a piece from the cache would hide the warning

    @property
    def made_from(self) -> object:
        return self.fitter, self.images

    def answered(self, asking: Asking[Result]) -> Result:
        answer = None
        while True:
            try:
                request = asking.send(answer)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            answer = self._answer(request)

    def _answer(self, request: Request) -> Any:
        match request:
            case SetText(groups):
                return self._set(groups)
            case DrawArt(groups):
                return self._draw(groups)
            case PlacePicture():
                return self.picture(request)
            case FindEdgeColour(printed):
                from critpress.paper.pdf.services import Pictures

                return Pictures([CardSides(printed, printed)]).edge_colour()

    def _set(self, groups: Sequence[Sequence[Layer]]) -> list[dict[Layer, Measured]]:
        batches = [_batched(group) for group in groups]
        in_order = [self.batch(batch) for own in batches for batch in own]
        distinct = sorted(dict.fromkeys(in_order), key=lambda batch: -len(batch.html))
        done = dict(zip(distinct, self.work.results(typeset, distinct, "Setting pages"), strict=True))
        results = [done[batch] for batch in in_order]
        for ignored in {each for result in results for each in result.ignored}:
            self.fitter.problems.warn(STYLE_PLACE, f"WeasyPrint says: {ignored}")
            self.has_complained = True
        following = iter(results)
        return [
            {
                layer: Measured((result.pdf, page), *measure)
                for batch, result in zip(own, following, strict=False)
                for layer, (page, *measure) in zip(batch, result.measures, strict=True)
            }
            for own in batches
        ]

    def batch(self, layers: Sequence[Layer]) -> Batch:
        html = layers_html(self.fitter.look, self.templates, layers)
        return Batch(html, len(layers), self.css, self.fonts, self._images(html))

    def _draw(self, groups: Sequence[Sequence[Drawing]]) -> list[dict[Drawing, _Source]]:
        """A piece's files may not depend on what else is being made, so each group has its own batches."""
        runs = [_in_batches(group) for group in groups]
        batches = {run: self._art_batch(run) for own in runs for run in own}
        done = dict(
            zip(batches, self.work.results(typeset, list(batches.values()), "Drawing art"), strict=True)
        )
        return [
            {
                drawing: (done[run].pdf, measure[0])
                for run in own
                for drawing, measure in zip(run, done[run].measures, strict=True)
            }
            for own in runs
        ]

    def _art_batch(self, drawings: Sequence[Drawing]) -> Batch:
        """Each is a file of its own, since WeasyPrint would otherwise style every shape as HTML."""
        html = self.templates.render(
            "print/drawings.html",
            drawings=drawings,
            width=max(each.width for each in drawings),
            height=max(each.height for each in drawings),
        )
        svgs = [each.svg.replace(LOCAL, "") for each in drawings]
        files = [(f"drawing-{at}.svg", svg.encode()) for at, svg in enumerate(svgs)]
        return Batch(html, len(drawings), self.css, self.fonts, (*files, *self._images("".join(svgs))))

    def _picture(self, request: PlacePicture) -> _Source:
        """It is set alone, so that every face that has it shares one copy."""
        html = self.templates.render("print/picture.html", **request._asdict())
        return self.work.result(typeset, Batch(html, 1, "", (), self._images(html), _FINEST)).pdf, 0

    def _images(self, markup: str) -> tuple[tuple[str, bytes], ...]:
        return pictures_in(markup + self.css, self.images)


def _batched(layers: Iterable[Layer]) -> list[list[Layer]]:
    """No layer is set twice. In a large piece surrounds go apart, so that a new one moves no body."""
    distinct = list(dict.fromkeys(layers))
    kinds = [[layer for layer in distinct if layer.is_body == is_body] for is_body in (False, True)]
    batches: list[list[Layer]] = []
    for run in kinds if len(distinct) > _LAYERS_IN_A_BATCH else [distinct]:
        area = float("inf")
        for layer in run:
            own = layer.face.trim.width * layer.face.trim.height * layer.is_body
            if area + own > _BATCH_AREA or len(batches[-1]) == _LAYERS_IN_A_BATCH:
                batches.append([])
                area = 0
            batches[-1].append(layer)
            area += own
    return batches


def _in_batches(drawings: Iterable[Drawing]) -> list[tuple[Drawing, ...]]:
    distinct = tuple(dict.fromkeys(drawings))
    return [distinct[at : at + _DRAWINGS_IN_A_BATCH] for at in range(0, len(distinct), _DRAWINGS_IN_A_BATCH)]
