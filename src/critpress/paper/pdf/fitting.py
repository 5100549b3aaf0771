"""Lays out flows, has WeasyPrint set them, and tries again with less on each face until all fit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from critpress.content.files import LOCAL
from critpress.paper.layout import frames, styles
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.pdf.layers import Layer, Printed, SetLayer, batched, layers_of
from critpress.paper.pdf.typeset import STYLE_PLACE, Batch, typeset
from critpress.paper.text import hyphens
from critpress.problems import Fault, Problems
from critpress.views import theme
from critpress.views.templating import Templates
from critpress.words import spoken
from critpress.work import Work

_MOST_TRIES = 7
_IMAGE = re.compile(r'src="(images/[^"]+)"')


class _Measured(NamedTuple):
    pdf: bytes
    page: int
    bottom: float
    foot: float


def _accent(look: theme.Theme) -> str:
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
        styles=styles.STYLES,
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
        problems: Problems,
        work: Work,
    ) -> None:
        self.look, self.templates, self.images = look, templates, images
        self.problems, self.work = problems, work
        self.css = style_sheet(look, templates)
        self.fonts = tuple((font.key, str(font.path)) for font in look.fonts)
        self.has_complained = False  # a piece from the cache would hide the warning

    @property
    def made_from(self) -> object:
        return self.look, self.templates, self.images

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
        return fitted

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
        files = self.images
        images = tuple(
            (address, files[address]) for address in dict.fromkeys(_IMAGE.findall(html)) if address in files
        )
        return Batch(html, len(faces), self.css, self.fonts, images)


def _assembled(face: Face, layers: list[_Measured]) -> tuple[Printed, float]:
    """Also gives the share that the text takes of the room in the surround. Above 1, it does not fit."""
    surround, *bodies = layers
    room, drop = surround.foot - surround.bottom, surround.bottom + face.top
    pages = (SetLayer(surround.pdf, surround.page), *(SetLayer(body.pdf, body.page, drop) for body in bodies))
    needed = sum(face.top + body.bottom for body in bodies)
    return Printed(face, pages), needed / room if room > 0 else 2.0 * bool(bodies or room < -1)
