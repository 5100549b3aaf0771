"""Draws a page of WeasyPrint's again: in inks, or with only its text, or with only the rest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

import pikepdf
from pikepdf import Dictionary, Name, Operator

from critpress.paper.pdf.pdfx.inks import flat_inks, inks_of, separated, text_inks

Step = tuple[list[Any], str]  # operands and operator
_SHOWS_TEXT = {"Tj", "TJ", "'", '"'}
_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_RESOURCES = {"Do": "/XObject", "sh": "/Shading", "gs": "/ExtGState", "Tf": "/Font", "cs": "/ColorSpace"}
_GRADIENT_STEPS = 256


class NeedsFlattening(Exception):
    """Something on the page is see-through, or has a colour that only a renderer can work out."""


@dataclass(frozen=True)
class _State:
    fill: tuple[float, ...] | None = (0, 0, 0)  # None for a pattern, or a colour that is not RGB
    veils: frozenset[str] = frozenset()  # the settings in force that let the ground show through

    def after(self, settings: Any) -> _State:
        opaque = {"/ca": 1, "/CA": 1, "/SMask": Name("/None"), "/BM": Name.Normal}
        named = {key for key in opaque if key in settings}
        veils = {key for key in named if settings[key] != opaque[key]}
        return replace(self, veils=self.veils - named | veils)


class Redrawer:
    """`all` and `text` come out in inks. `art` is all but the opaque text, as it was, for a renderer."""

    def __init__(self, pdf: pikepdf.Pdf, part: Literal["all", "text", "art"]) -> None:
        self.pdf, self.part = pdf, part
        self._done: dict[object, pikepdf.Object] = {}

    def page(self, page: pikepdf.Page) -> tuple[bytes, Dictionary]:
        return self._content(page.obj, _State())

    def form(self, form: pikepdf.Object) -> pikepdf.Object:
        return self._drawing(form, _State())

    def _content(self, owner: Any, state: _State) -> tuple[bytes, Dictionary]:
        """Only the resources that are used are kept, since a batch of faces shares one set."""
        used: dict[str, dict[str, Any]] = {}
        steps = [(operands, Operator(name)) for operands, name in self._steps(owner, state, used)]
        resources = Dictionary({kind: Dictionary(named) for kind, named in used.items()})
        return pikepdf.unparse_content_stream(steps), resources

    def _steps(self, owner: Any, state: _State, used: dict[str, dict[str, Any]]) -> Iterator[Step]:
        saved: list[_State] = []
        in_inks = self.part != "art"
        for instruction in pikepdf.parse_content_stream(owner):
            operands, name = list(instruction.operands), str(instruction.operator)
            is_pattern = name in ("scn", "SCN") and isinstance(operands[0], Name)
            kind = "/Pattern" if is_pattern else _RESOURCES.get("cs" if name == "CS" else name)
            found: Any = owner.Resources.get(kind, {}).get(str(operands[0])) if kind else None
            if name == "q":
                saved.append(state)
            elif name == "Q":
                state = saved.pop()
            elif name == "gs":
                state = state.after(found)
            elif name in ("rg", "cs"):
                state = replace(state, fill=tuple(map(float, operands)) if name == "rg" else None)
            is_form = name == "Do" and found.Subtype == Name.Form
            is_text = name in _SHOWS_TEXT and state.fill is not None and not state.veils - {"/CA"}
            paints = not is_form and name in {"Do", "sh", *_SHOWS_TEXT, *_FILLS, *_STROKES}
            if paints and self.part == "all":
                unused = {"/CA"} if name not in _STROKES else {"/ca"} if name not in _FILLS else set()
                if state.veils - unused:
                    raise NeedsFlattening
            if paints and self.part == ("art" if is_text else "text"):
                yield from [([], "n")] if name in _FILLS | _STROKES else []
            elif in_inks and is_text and state.fill:
                yield from (_colour(text_inks(state.fill), "k"), (operands, name))
                yield _colour(flat_inks(state.fill), "k")
            elif in_inks and name in ("rg", "RG"):
                yield _colour(flat_inks(tuple(map(float, operands))), "k" if name == "rg" else "K")
            elif self.part == "all" and name in ("cs", "CS") and operands[0] != Name.Pattern:
                raise NeedsFlattening
            elif (in_inks and name in ("gs", "BMC", "BDC", "EMC")) or (
                self.part == "text" and name.lower() in ("cs", "scn")
            ):
                continue
            else:
                if kind and found is not None:
                    used.setdefault(kind, {})[str(operands[0])] = self._resource(kind, found, state)
                yield operands, name

    def _resource(self, kind: str, found: Any, state: _State) -> Any:
        is_form = kind == "/XObject" and found.Subtype == Name.Form
        if not is_form and (self.part == "art" or kind == "/Font"):
            return found
        if kind == "/Shading":
            return self._gradient(found)
        # A group's own settings do not undo those that it is drawn through.
        inner = _State(state.fill, frozenset({"group"} if state.veils - {"/CA"} else ()))
        key = found.objgen, inner if is_form else None
        if key not in self._done:
            if kind == "/XObject" and not is_form:
                self._done[key] = self._picture(found)
            else:
                self._done[key] = self._drawing(found, inner if is_form else _State())
        return self._done[key]

    def _drawing(self, found: Any, state: _State) -> pikepdf.Object:
        """Redraws a form or a pattern's tile."""
        content, resources = self._content(found, state)
        left_out = {"/Length", "/Filter", "/DecodeParms", "/Group" if self.part != "art" else ""}
        kept = {key: value for key, value in found.items() if key not in left_out}
        return self.pdf.make_stream(content, kept | {"/Resources": resources})

    def _picture(self, found: Any) -> pikepdf.Object:
        if "/SMask" in found or found.ColorSpace not in (Name.DeviceRGB, Name.DeviceGray):
            raise NeedsFlattening
        return inked_picture(self.pdf, pikepdf.PdfImage(found).as_pil_image())

    def _gradient(self, shading: Any) -> Dictionary:
        """It is sampled, since a blend of two inks is not the ink of the blend."""
        start, end = map(float, shading.Domain)
        places = (start + (end - start) * step / (_GRADIENT_STEPS - 1) for step in range(_GRADIENT_STEPS))
        colours = [_colour_at(shading.Function, place) for place in places]
        if shading.ColorSpace != Name.DeviceRGB:
            raise NeedsFlattening
        function = self.pdf.make_stream(
            inks_of(colours),
            FunctionType=0,
            Domain=[start, end],
            Range=[0, 1] * 4,
            Size=[_GRADIENT_STEPS],
            BitsPerSample=8,
        )
        return Dictionary(dict(shading.items()) | {"/ColorSpace": Name.DeviceCMYK, "/Function": function})


def inked_picture(pdf: pikepdf.Pdf, picture: Any) -> pikepdf.Object:
    return pdf.make_stream(
        separated(picture).tobytes(),
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=picture.width,
        Height=picture.height,
        ColorSpace=Name.DeviceCMYK,
        BitsPerComponent=8,
    )


@lru_cache(maxsize=1024)
def _colour(inks: bytes, operator: str) -> Step:
    return [round(Decimal(ink) / 255, 3) for ink in inks], operator


def _colour_at(function: Any, place: float) -> list[float]:
    """A gradient is a row of stretches, each of which runs from one colour to another."""
    if function.FunctionType == 2:
        share = place ** float(function.N)
        return [
            float(low) + share * float(high - low) for low, high in zip(function.C0, function.C1, strict=True)
        ]
    ends = [float(each) for each in (function.Domain[0], *function.Bounds, function.Domain[1])]
    at = sum(place >= bound for bound in ends[1:-1])
    share = (place - ends[at]) / (ends[at + 1] - ends[at] or 1)
    return _colour_at(function.Functions[at], min(max(share, 0), 1))
