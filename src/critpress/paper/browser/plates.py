"""Answers the fitter's requests with a browser's help. Each layer is a plate: a piece of HTML."""

from __future__ import annotations

import mimetypes
import re
from base64 import b64encode
from collections.abc import Collection, Generator, Iterable, Mapping
from functools import cache
from typing import Any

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
from critpress.paper.text import hyphens
from critpress.words import spoken

Message = dict[str, Any]  # JSON, for templates/studio/press/client.js
Talking = Generator[Message, Any, Result]
_TEXT = re.compile(r"<style\b.*?</style>|<[^>]*>|&\w+;|([^<&]+)", re.DOTALL)


class Platemaker:
    """`known` are the addresses of the fonts and pictures that the browser already has."""

    def __init__(self, fitter: Fitter, images: Mapping[str, bytes], known: Collection[str]) -> None:
        self.fitter, self.images, self.known = fitter, images, set(known)
        self.css = style_sheet(fitter.look, fitter.templates)
        self._breaks = hyphens.break_finder()
        self._text, self._art = cache(self._text_plate), cache(self._art_plate)

    def answered(self, asking: Asking[Result]) -> Talking[Result]:
        answer = None
        while True:
            try:
                request = asking.send(answer)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            answer = yield from self._answer(request)

    def message(self, plates: Iterable[str], **more: object) -> Message:
        """It carries all that the browser needs to draw the plates."""
        plates = list(plates)
        fonts = {font.key: font.web_path for font in self.fitter.look.fonts if font.key not in self.known}
        files = {key: data_url(path.name, path.read_bytes()) for key, path in fonts.items()}
        for address, data in pictures_in("".join([*plates, self.css]), self.images):
            if address not in self.known:
                files[address] = data_url(address, data)
        self.known.update(files)
        return {"css": self.css, "language": spoken().code, "files": files, "plates": plates, **more}

    def _answer(self, request: Request) -> Talking[Any]:
        match request:
            case SetText(groups):
                plates = {layer: self._text(layer) for group in groups for layer in group}
                measures = yield self.message(plates.values(), ask="measures")
                measured = {
                    layer: Measured(plate, *measure)
                    for (layer, plate), measure in zip(plates.items(), measures, strict=True)
                }
                return [measured] * len(groups)
            case DrawArt(groups):
                return [{each: self._art(each) for each in group} for group in groups]
            case Begin():
                return None
            case PlacePicture():
                return self.fitter.templates.render("print/picture.html", **request._asdict())
            case FindEdgeColour(printed):
                face, sources = printed.face, (each.source for each in printed.layers)
                strip = face.bleed / 2, face.bleed, face.bleed / 2, face.trim.height
                drops = [each.drop for each in printed.layers]
                return (yield self.message(sources, ask="colour", strip=strip, drops=drops))

    def _text_plate(self, layer: Layer) -> str:
        html = layers_html(self.fitter.look, self.fitter.templates, [layer])
        return _TEXT.sub(self._with_soft_hyphens, html) if hyphens.wanted() else html

    def _with_soft_hyphens(self, match: re.Match[str]) -> str:
        """A browser may have other places to break a word than the plan had, or none."""
        text = match[0]
        for at in reversed(self._breaks(text)) if match[1] else ():
            text = f"{text[:at]}\u00ad{text[at:]}"
        return text

    def _art_plate(self, drawing: Drawing) -> str:
        """As an image, a drawing keeps its ids to itself, but must hold its own pictures."""
        # Without a size of its own, Firefox leaves it off a canvas.
        sized = f'<svg width="{drawing.width}pt" height="{drawing.height}pt" '
        svg = drawing.svg.replace(LOCAL, "").replace("<svg ", sized, 1)
        for address, data in pictures_in(svg, self.images):
            svg = svg.replace(address, data_url(address, data))
        size = f"width:{drawing.width}pt;height:{drawing.height}pt"
        return f'<img alt="" src="{data_url("art.svg", svg.encode())}" style="display:block;{size}">'


def data_url(name: str, data: bytes) -> str:
    return f"data:{mimetypes.guess_type(name)[0] or ''};base64,{b64encode(data).decode()}"
