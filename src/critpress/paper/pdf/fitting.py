"""Lays out flows, has WeasyPrint set them, and tries again with less on each face until all fit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from critpress.content.files import LOCAL
from critpress.paper.layout import frames, styles
from critpress.paper.layout.faces import Area, Face, Flow
from critpress.paper.pdf.art import Artist, Drawing
from critpress.paper.pdf.grounds import FINEST, with_picture
from critpress.paper.pdf.layers import Layer, Printed, SetLayer, batched, layers_of
from critpress.paper.pdf.typeset import STYLE_PLACE, Batch, typeset
from critpress.paper.text import hyphens
from critpress.problems import Fault, Problems
from critpress.views import theme
from critpress.views.templating import Templates
from critpress.words import spoken
from critpress.work import Work

_MOST_TRIES = 7
_DRAWINGS_IN_A_BATCH = 30
_IMAGE = re.compile(r'(?:src=|href=|url\()"(images/[^"]+)"')


class _Measured(NamedTuple):
    pdf: bytes
    page: int
    bottom: float
    foot: float
    fullest: float


def _accent(look: theme.Theme) -> str:
    if look.has_art:
        return look.colours["accent"]
    return "#000000" if look.ink_saver else theme.readable(look.accent, "#ffffff")


def style_sheet(look: theme.Theme, templates: Templates) -> str:
    accent = _accent(look)
    return templates.render(
        "print/print.css",
        fonts=[
            {"family": font.family, "weight": font.weight, "italic": font.italic, "address": font.key}
            for font in look.fonts
        ],
        hyphenation=(hyphens.SHORTEST_WORD, hyphens.SHORTEST_PART, hyphens.ZONE)
        if hyphens.wanted()
        else None,
        title_font=look.css_stack(theme.TITLE),
        text_font=look.css_stack(theme.TEXT),
        accent=accent,
        shade=theme.mixed(theme.mixed(accent, "#8a7a55", 0.65), "#ffffff", 0.89),
        tint=theme.mixed(accent, "#ffffff", 0.55),
        ink_saver=look.ink_saver,
        theme=look.folder,
        colour=look.colours,
        mixed=theme.mixed,
        lettering={
            role: {"font": look.css_stack(family), **look.lettering(family)._asdict()}
            for role, family in (("title", theme.TITLE), ("name", theme.NAME), ("label", theme.LABEL))
        },
        styles=styles.styles_of(look),
        measure={
            name: value
            for module in (styles, frames)
            for name, value in vars(module).items()
            if isinstance(value, float)
        },
    )


class Fitter:
    def __init__(
        self,
        look: theme.Theme,
        templates: Templates,
        images: Mapping[str, bytes],
        background: str,
        problems: Problems,
        work: Work,
    ) -> None:
        self.look, self.templates, self.images = look, templates, images
        self.background, self.problems, self.work = background, problems, work
        self.css = style_sheet(look, templates)
        self.fonts = tuple((font.key, str(font.path)) for font in look.fonts)
        self.artist = Artist(look, templates)
        self.has_complained = False  # a piece from the cache would hide the warning

    @property
    def made_from(self) -> object:
        return self.look, self.templates, self.images, self.background

    def fit(self, groups: Sequence[Sequence[Flow]]) -> dict[Flow, list[Printed]]:
        """Groups never share a batch, so an edit to one leaves the others' batches in the cache.

        A flow that cannot be made to fit is reported, and left out.
        """
        fitted: dict[Flow, list[Printed]] = {}
        shares = {flow: 1.0 for group in groups for flow in group}
        for _ in range(_MOST_TRIES):
            laid_out = [
                {
                    flow: faces
                    for flow in group
                    if flow in shares and (faces := self._lay_out(flow, shares[flow]))
                }
                for group in groups
            ]
            overfull = {}
            for flow, results in self._set(laid_out):
                if (fullest := max(fullness for _, fullness in results)) <= 1:
                    fitted[flow] = [printed for printed, _ in results]
                else:
                    overfull[flow] = shares[flow] / min(fullest + 0.02, 1.6)
            if not (shares := overfull):
                break
        for flow in shares:
            fix = "shorten its title, choose a larger size, or undo any change to the print templates"
            self.problems.error(flow.place, f"{flow.name} cannot be made to fit; {fix}")
        dressed = self._with_art(groups, fitted) if self.look.has_art else fitted
        picture = cache(self._picture)
        return {
            flow: [with_picture(each, self.background, picture) for each in faces]
            for flow, faces in dressed.items()
        }

    def _picture(self, address: str, width: float, height: float, edge: float) -> bytes:
        """It is set alone, so that every face that has it shares one copy."""
        html = self.templates.render(
            "print/picture.html", address=address, width=width, height=height, edge=edge
        )
        return self.work.result(typeset, Batch(html, 1, "", (), self._images(html), FINEST)).pdf

    def _with_art(
        self, groups: Sequence[Sequence[Flow]], fitted: dict[Flow, list[Printed]]
    ) -> dict[Flow, list[Printed]]:
        """Art is drawn last, to where the text really fell, and goes under it."""
        wanted = {
            flow: [self.artist.drawings(each.face, each.areas) if each.face.unit else [] for each in faces]
            for flow, faces in fitted.items()
        }
        # A piece's files may not depend on what else is being made, so each group has its own batches.
        runs = [
            _in_batches(each for flow in group for face in wanted.get(flow, []) for each, _ in face)
            for group in groups
        ]
        batches = {run: self._art_batch(run) for own in runs for run in own}
        done = dict(
            zip(batches, self.work.results(typeset, list(batches.values()), "Drawing art"), strict=True)
        )
        dressed = {}
        for group, own in zip(groups, runs, strict=True):
            pages = {
                drawing: (done[run].pdf, measure[0])
                for run in own
                for drawing, measure in zip(run, done[run].measures, strict=True)
            }
            for flow in filter(fitted.__contains__, group):
                dressed[flow] = [
                    replace(
                        face, layers=(*(SetLayer(*pages[each], down) for each, down in art), *face.layers)
                    )
                    for face, art in zip(fitted[flow], wanted[flow], strict=True)
                ]
        return dressed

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

    def _set(
        self, groups: list[dict[Flow, list[Face]]]
    ) -> Iterator[tuple[Flow, list[tuple[Printed, float]]]]:
        """Yields each flow's faces as they came out, and how full each is."""
        layers = {id(face): layers_of(face) for group in groups for faces in group.values() for face in faces}
        batches = [
            batched(layer for faces in group.values() for face in faces for layer in layers[id(face)])
            for group in groups
        ]
        in_order = [self.batch(batch) for own in batches for batch in own]
        distinct = sorted(dict.fromkeys(in_order), key=lambda batch: -len(batch.html))
        done = dict(zip(distinct, self.work.results(typeset, distinct, "Setting pages"), strict=True))
        results = [done[batch] for batch in in_order]
        for ignored in {each for result in results for each in result.ignored}:
            self.problems.warn(STYLE_PLACE, f"WeasyPrint says: {ignored}")
            self.has_complained = True
        following = iter(results)
        for group, own in zip(groups, batches, strict=True):
            measured = {
                layer: _Measured(result.pdf, *measure)
                for batch, result in zip(own, following, strict=False)
                for layer, measure in zip(batch, result.measures, strict=True)
            }
            for flow, faces in group.items():
                yield (
                    flow,
                    [_assembled(face, [measured[each] for each in layers[id(face)]]) for face in faces],
                )

    def _lay_out(self, flow: Flow, share: float) -> list[Face]:
        try:
            return flow.lay_out(share)
        except Fault as fault:
            self.problems.error(flow.place, f"{flow.name} cannot be made to fit: {fault.message}")
            return []

    def batch(self, layers: list[Layer]) -> Batch:
        faces = [layer.face for layer in layers]
        html = self.templates.render(
            "print/layers.html",
            layers=layers,
            accent=_accent(self.look),
            on_accent="#000000" if self.look.ink_saver else "#ffffff",
            language=spoken().code,
            width=round(max(face.trim.width + 2 * face.bleed for face in faces), 3),
            # Taller than any face, so that text that does not fit is measured, not moved to another page.
            height=round(max(face.trim.height + 2 * face.bleed for face in faces) * 1.7),
        ).replace(LOCAL, "")
        return Batch(html, len(faces), self.css, self.fonts, self._images(html))

    def _images(self, markup: str) -> tuple[tuple[str, bytes], ...]:
        addresses = dict.fromkeys(_IMAGE.findall(markup + self.css))
        return tuple((address, self.images[address]) for address in addresses if address in self.images)


def _in_batches(drawings: Iterable[Drawing]) -> list[tuple[Drawing, ...]]:
    distinct = tuple(dict.fromkeys(drawings))
    return [distinct[at : at + _DRAWINGS_IN_A_BATCH] for at in range(0, len(distinct), _DRAWINGS_IN_A_BATCH)]


def _frame_areas(face: Face, top: float, foot: float) -> tuple[Area, ...]:
    """`top` and `foot` are where the text's room was measured to start and end."""
    left, width = face.margin, face.trim.width - 2 * face.margin
    areas = [
        Area("text", left, top, width, foot - top),
        Area("note", left, foot, width, face.trim.height - left - foot),
    ]
    if header := face.header:
        y, size = left - face.rise, header.icon_size
        areas.append(Area("title", left, y, width, top - face.gap - y, used=header.used))
        areas += [Area("emblem", left, y + header.icon_top, size, size, icon=header.icon)] * bool(header.icon)
    return tuple(areas)


def _assembled(face: Face, layers: list[_Measured]) -> tuple[Printed, float]:
    """Also gives the share that the text takes of the room in the surround. Above 1, it does not fit."""
    surround, *bodies = layers
    if face.areas:
        return Printed(face, (SetLayer(surround.pdf, surround.page),), face.areas), surround.fullest
    room, drop = surround.foot - surround.bottom, surround.bottom + face.top
    pages = (SetLayer(surround.pdf, surround.page), *(SetLayer(body.pdf, body.page, drop) for body in bodies))
    needed = sum(face.top + body.bottom for body in bodies)
    areas = _frame_areas(face, surround.bottom - face.bleed, surround.foot - face.bleed) if face.unit else ()
    return Printed(face, pages, areas), needed / room if room > 0 else 2.0 * bool(bodies or room < -1)
