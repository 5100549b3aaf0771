"""Lays out flows, asks to have them set, and tries again with less on each face until all fit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from critpress.paper.fitting.art import Artist, Drawing
from critpress.paper.fitting.grounds import with_picture
from critpress.paper.fitting.layers import Printed, SetLayer, layers_of
from critpress.paper.fitting.requests import Asking, Begin, DrawArt, Measured, SetText
from critpress.paper.layout.faces import Area, Face, Flow
from critpress.problems import Fault, Problems
from critpress.views.templating import Templates
from critpress.views.theme import Theme

_MOST_TRIES = 7
Fitted = dict[Flow, list[Printed]]


class Fitter:
    def __init__(self, look: Theme, templates: Templates, background: str, problems: Problems) -> None:
        self.look, self.templates, self.background, self.problems = look, templates, background, problems
        self.artist = Artist(look, templates)

    @property
    def made_from(self) -> object:
        return self.look, self.templates, self.background

    def fit(self, groups: Sequence[Sequence[Flow]]) -> Asking[Fitted]:
        """Groups never share a batch, so an edit to one leaves the others' batches in the cache.

        A flow that cannot be made to fit is reported, and left out.
        """
        fitted: Fitted = {}
        shares = {flow: 1.0 for group in groups for flow in group}
        for tries in range(_MOST_TRIES):
            laid_out = [
                {
                    flow: faces
                    for flow in group
                    if flow in shares and (faces := self._lay_out(flow, shares[flow]))
                }
                for group in groups
            ]
            overfull = {}
            for flow, results in (yield from self._set(laid_out, is_first_try=not tries)).items():
                if (fullest := max(fullness for _, fullness in results)) <= 1:
                    fitted[flow] = [printed for printed, _ in results]
                else:
                    overfull[flow] = shares[flow] / min(fullest + 0.02, 1.6)
            if not (shares := overfull):
                break
        for flow in shares:
            fix = "shorten its title, choose a larger size, or undo any change to the print templates"
            self.problems.error(flow.place, f"{flow.name} cannot be made to fit; {fix}")
        if self.look.has_art:
            yield from self._add_art([[fitted[flow] for flow in own if flow in fitted] for own in groups])
        for printed in fitted.values():
            for at, face in enumerate(printed):
                printed[at] = yield from with_picture(face, self.background)
        return fitted

    def _lay_out(self, flow: Flow, share: float) -> list[Face]:
        try:
            return flow.lay_out(share)
        except Fault as fault:
            self.problems.error(flow.place, f"{flow.name} cannot be made to fit: {fault.message}")
            return []

    def _set(
        self, groups: list[dict[Flow, list[Face]]], is_first_try: bool
    ) -> Asking[dict[Flow, list[tuple[Printed, float]]]]:
        """Gives each flow's faces as they came out, and how full each is."""
        faces = [list(chain(*group.values())) for group in groups]
        layers = {id(face): layers_of(face) for face in chain(*faces)}
        text = SetText([[each for face in own for each in layers[id(face)]] for own in faces])
        if self.look.has_art and is_first_try:
            yield Begin(text)
            yield Begin(DrawArt([self._art_of_areas(own) for own in faces]))
        return {
            flow: [_assembled(face, [measured[each] for each in layers[id(face)]]) for face in own]
            for group, measured in zip(groups, (yield text), strict=True)
            for flow, own in group.items()
        }

    def _art_of_areas(self, faces: Iterable[Face]) -> list[Drawing]:
        """This art follows from the plan alone, so it need not wait for the text to be measured."""
        return [each for face in faces if face.areas for each, _ in self.artist.drawings(face, face.areas)]

    def _add_art(self, groups: Sequence[Sequence[list[Printed]]]) -> Asking[None]:
        """Art goes under the text. That of a frame is drawn last, to where the text really fell."""
        printed = [list(chain(*group)) for group in groups]
        art = {id(each): self.artist.drawings(each.face, each.areas) for each in chain(*printed)}
        drawn = yield DrawArt(
            [
                [drawing for each in own if bool(each.face.areas) == of_areas for drawing, _ in art[id(each)]]
                for own in printed
                for of_areas in (True, False)
            ]
        )
        for group, of_areas, of_frames in zip(groups, drawn[::2], drawn[1::2], strict=True):
            sources = of_frames | of_areas
            for faces in group:
                under = [
                    [SetLayer(sources[drawing], down) for drawing, down in art[id(each)]] for each in faces
                ]
                faces[:] = [
                    replace(each, layers=(*own, *each.layers)) for each, own in zip(faces, under, strict=True)
                ]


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


def _assembled(face: Face, layers: list[Measured]) -> tuple[Printed, float]:
    """Also gives the share that the text takes of the room in the surround. Above 1, it does not fit."""
    surround, *bodies = layers
    if face.areas:
        return Printed(face, (SetLayer(surround.source),), face.areas), surround.fullest
    room, drop = surround.foot - surround.bottom, surround.bottom + face.top
    pages = (SetLayer(surround.source), *(SetLayer(body.source, drop) for body in bodies))
    needed = sum(face.top + body.bottom for body in bodies)
    areas = _frame_areas(face, surround.bottom - face.bleed, surround.foot - face.bleed) if face.unit else ()
    if face.is_dense:
        areas += (replace(areas[0], role="spare", y=areas[0].y + needed, height=room - needed),)
    return Printed(face, pages, areas), needed / room if room > 0 else 2.0 * bool(bodies or room < -1)
