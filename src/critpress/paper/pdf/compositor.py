"""Answers the fitter's requests with WeasyPrint, in batches that workers can share and the cache can keep."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from critpress.content.files import LOCAL
from critpress.paper.fitting.art import Drawing
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.fitting.layers import Layer
from critpress.paper.fitting.markup import layers_html, pictures_in, style_sheet
from critpress.paper.fitting.requests import (
    Asking,
    Begin,
    DrawArt,
    FindEdgeColour,
    Measured,
    PlacePicture,
    Request,
    Result,
    SetText,
)
from critpress.paper.imposing import CardSides
from critpress.paper.layout.faces import Face
from critpress.paper.pdf.typeset import STYLE_PLACE, Batch, Typeset, typeset, warm_up
from critpress.work import Jobs, Work

_LAYERS_IN_A_BATCH = 20
_BOXES_IN_A_BATCH = 200
_BATCH_AREA = 1_500_000  # square points: about three pages
_DRAWINGS_IN_A_BATCH = 30
_FINEST = 450  # pixels to the inch
_Source = tuple[bytes, int]  # a PDF, and a page of it


class _Waiting(NamedTuple):
    asking: Asking[Any]
    batches: list[Batch]
    answer: Callable[[], Any]


class Compositor:
    def __init__(self, fitter: Fitter, images: Mapping[str, bytes], work: Work) -> None:
        self.fitter, self.templates, self.images, self.work = fitter, fitter.templates, images, work
        self.css = style_sheet(fitter.look, self.templates)
        self.fonts = tuple((font.key, str(font.path)) for font in fitter.look.fonts)
        self._text_batch = cache(self.batch)  # what was begun is then asked for
        self.has_complained = False  # a piece from the cache would hide the warning

    @property
    def made_from(self) -> object:
        return self.fitter, self.images

    def answered(self, askings: Iterable[Asking[Result]]) -> Generator[tuple[int, Result], None, None]:
        """Gives each one's place and result as it ends. While one waits for its batches, the rest go on."""
        with Jobs(self.work, typeset, "Setting pages", warm_up) as jobs:
            waiting = {at: _Waiting(asking, [], lambda: None) for at, asking in enumerate(askings)}
            while waiting:
                at = next((at for at, each in waiting.items() if jobs.are_done(each.batches)), None)
                if at is None:
                    jobs.help()
                    continue
                asking, _, answer = waiting[at]
                try:
                    request = asking.send(answer())
                except StopIteration as finished:
                    del waiting[at]
                    yield at, finished.value
                else:
                    waiting[at] = _Waiting(asking, *self._begun(request, jobs))

    def _begun(self, request: Request, jobs: Jobs[Batch, Typeset]) -> tuple[list[Batch], Callable[[], Any]]:
        """Gives the batches that the answer needs, and what then gives it."""
        match request:
            case Begin(later):
                self._begun(later, jobs)
                return [], lambda: None
            case SetText(groups):
                runs: list[Any] = [
                    [(run, self._text_batch(run)) for run in _batched(group)] for group in groups
                ]
                read: Callable[..., Any] = self._measured
            case DrawArt(groups):
                runs = [[(run, self._art_batch(run)) for run in _in_batches(group)] for group in groups]
                read = _sources
            case PlacePicture():
                html = self.templates.render("print/picture.html", **request._asdict())
                # It is set alone, so that every face that has it shares one copy.
                jobs.begin([alone := Batch(html, 1, "", (), self._images(html), _FINEST)])
                return [alone], lambda: (jobs[alone].pdf, 0)
            case FindEdgeColour(printed):
                from critpress.paper.pdf.services import Pictures

                return [], Pictures([CardSides(printed, printed)]).edge_colour
        batches = sorted((batch for own in runs for _, batch in own), key=lambda batch: -len(batch.html))
        jobs.begin(batches)
        return batches, lambda: [dict(chain(*(read(run, jobs[each]) for run, each in own))) for own in runs]

    def _measured(self, layers: Sequence[Layer], result: Typeset) -> Iterator[tuple[Layer, Measured]]:
        for ignored in result.ignored:
            self.fitter.problems.warn(STYLE_PLACE, f"WeasyPrint says: {ignored}")
            self.has_complained = True
        for layer, (page, *measure) in zip(layers, result.measures, strict=True):
            yield layer, Measured((result.pdf, page), *measure)

    def batch(self, layers: Sequence[Layer]) -> Batch:
        html = layers_html(self.fitter.look, self.templates, layers)
        return Batch(html, len(layers), self.css, self.fonts, self._images(html))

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

    def _images(self, markup: str) -> tuple[tuple[str, bytes], ...]:
        return pictures_in(markup + self.css, self.images)


def _sources(drawings: Sequence[Drawing], result: Typeset) -> Iterator[tuple[Drawing, _Source]]:
    return zip(drawings, ((result.pdf, page) for page, *_ in result.measures), strict=True)


def _batched(layers: Iterable[Layer]) -> list[tuple[Layer, ...]]:
    """No layer is set twice. In a large piece surrounds go apart, so that a new one moves no body."""
    distinct = list(dict.fromkeys(layers))
    kinds = [[layer for layer in distinct if layer.is_body == is_body] for is_body in (False, True)]
    batches: list[list[Layer]] = []
    for run in kinds if len(distinct) > _LAYERS_IN_A_BATCH else [distinct]:
        area = boxes = float("inf")
        for layer in run:
            own = layer.face.trim.width * layer.face.trim.height * layer.is_body
            if (
                area + own > _BATCH_AREA
                or boxes > _BOXES_IN_A_BATCH
                or len(batches[-1]) == _LAYERS_IN_A_BATCH
            ):
                batches.append([])
                area = boxes = 0
            batches[-1].append(layer)
            area, boxes = area + own, boxes + _boxes(layer.face)
    return list(map(tuple, batches))


def _boxes(face: Face) -> int:
    """This is a measure of the work of setting it, which most edits of its words leave the same."""
    stacks = [*chain(*face.bands), *(area.text for area in face.areas if area.text)]
    return sum(1 + len(ink.cells) for stack in stacks for run in stack.runs for ink in run.inks)


def _in_batches(drawings: Iterable[Drawing]) -> list[tuple[Drawing, ...]]:
    distinct = tuple(dict.fromkeys(drawings))
    return [distinct[at : at + _DRAWINGS_IN_A_BATCH] for at in range(0, len(distinct), _DRAWINGS_IN_A_BATCH)]
