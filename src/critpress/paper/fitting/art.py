"""Draws a theme's ornament. Each distinct drawing is set once, and stamped on every face that has it."""

from __future__ import annotations

import math
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from jinja2.runtime import Macro
from markupsafe import Markup

from critpress.paper.layout.faces import Area, Face
from critpress.paper.sizes import UNPRINTABLE
from critpress.problems import Fault, Place
from critpress.views.colours import mixed
from critpress.views.pictures.icon_set import outline
from critpress.views.templating import Templates
from critpress.views.theme import Theme
from critpress.work import digest

_CUT = re.compile(r"<!--layer ([-\d.]+)-->")
Point = tuple[float, float]


class Drawing(NamedTuple):
    svg: str
    width: float
    height: float


@dataclass(frozen=True)
class Canvas:
    """A face as its art sees it. The units shrink and grow with the face, so one drawing suits any size."""

    kind: str
    width: float
    height: float
    edge: float  # how far in from the trim the art stops; with bleed it is negative
    areas: tuple[Area, ...]

    def all(self, role: str) -> list[Area]:
        return [area for area in self.areas if area.role == role]

    def first(self, role: str) -> Area | None:
        return next(iter(self.all(role)), None)


class Artist:
    def __init__(self, theme: Theme, templates: Templates) -> None:
        self.theme, self.templates = theme, templates
        self._stamps: dict[tuple[object, ...], str] = {}
        self._drawn = cache(self._draw)

    def drawings(self, face: Face, areas: Iterable[Area]) -> list[tuple[Drawing, float]]:
        """They come from the bottom up, each with how far down the face it goes."""
        unit, (width, height), bleed = face.unit, face.trim, face.bleed
        if not unit:
            return []

        def units(*lengths: float) -> list[float]:
            return [round(length / unit, 2) for length in lengths]

        def scaled(area: Area) -> Area:
            x, y, wide, tall, used = units(area.x, area.y, area.width, area.height, area.used)
            return replace(area, x=x, y=y, width=wide, height=tall, used=used, text=None)

        wide, tall, edge = units(width, height, -bleed or UNPRINTABLE)
        drawn = self._drawn(Canvas(face.frame_kind, wide, tall, edge, tuple(map(scaled, areas))))
        size = [round(side, 3) for side in face.with_bleed]
        box = " ".join(f"{each / unit:.3f}" for each in (-bleed, -bleed, *size))
        start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">'
        parts = ["0", *_CUT.split(drawn)]
        return [
            (Drawing(f"{start}{svg.strip()}</svg>", *size), round(float(down) * unit, 2))
            for down, svg in zip(parts[::2], parts[1::2], strict=True)
            if svg.strip()
        ]

    def _draw(self, face: Canvas) -> str:
        theme = self.theme
        look = {"theme": theme.folder, "colour": theme.colours, "ink_saver": theme.ink_saver}
        drawn = self.templates.render("print/art.html", face=face, stamp=self._stamp, **look, **_TOOLS)
        try:
            ElementTree.fromstring(f'<svg xmlns:xlink="x">{drawn}</svg>')
        except ElementTree.ParseError as error:
            line = drawn.split("\n")[error.position[0] - 1].strip()[:80]
            message = f"the {face.kind} macro draws broken SVG, at '{line}'; check its brackets and quotes"
            raise Fault(message, Place(f"templates/{theme.folder}/art.html")) from None
        return drawn

    def _stamp(self, macro: Macro, *arguments: object, down: float = 0) -> Markup:
        if (key := (macro.name, repr(arguments))) not in self._stamps:
            self._stamps[key] = macro(*arguments)
        return Markup("<!--layer {:.2f}-->{}<!--layer 0-->").format(down, self._stamps[key])


def _polar(x: float, y: float, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2)


def _path(points: Sequence[Point], closed: bool = True) -> str:
    return "M" + "L".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points) + "Z" * closed


def _chance(low: float, high: float, *seed: object) -> float:
    """The same seed gives the same number, so a build is repeatable."""
    return round(random.Random(repr(seed)).uniform(low, high), 2)


def _picture(icon: str) -> str:
    return "".join(re.findall(r' src="([^"]+)"', icon))


_TOOLS = {
    "polar": _polar,
    "path": _path,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "chance": _chance,
    "mixed": mixed,
    "outline": outline,
    "picture": _picture,
    "id_of": lambda text: "a" + digest(str(text))[:10],
}
