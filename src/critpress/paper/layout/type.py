"""One size of type, and paragraphs set in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from critpress.paper.layout.atoms import Atom, Ink
from critpress.paper.layout.styles import CELL_PAD, HEADING_ICON, ICON_GAP, LIST_INDENT, Style
from critpress.paper.text.rich import BOLD, markup, rejoined
from critpress.paper.text.ruler import Ruler
from critpress.paper.text.sections import Paragraph
from critpress.views.data import EMPTY

_FEWEST_LINES = 2  # on either side of a cut
_DEEPEST = 4
_MOST_DIGITS = 2  # on a disc
_HEADING_END = 0.5  # ems, which a theme may cut or notch


@dataclass(frozen=True)
class TypeSize:
    text: Ruler
    title: Ruler
    size: float
    smallest: float
    styles: Mapping[str, Style] = field(compare=False)
    rulers: Mapping[str, Ruler] = field(compare=False)  # by a style's font
    tiles: bool = False  # whether the theme colours each cell of a grid
    folds: bool = True  # whether a long, thin grid is set in two halves
    bars: bool = True  # whether odds have them
    dressed: bool = False  # a page with art has icons, discs and shaded figures

    def drawn(self, icon: Markup) -> Markup:
        return icon if self.dressed else EMPTY

    def scaled(self, scale: float) -> float:
        return max(round(self.size * scale, 2), self.smallest)

    def paragraph(self, paragraph: Paragraph, width: float) -> Atom:
        number = paragraph.marker.removesuffix(".")
        if self.dressed and number.isdigit() and len(number) <= _MOST_DIGITS and not paragraph.depth:
            paragraph = replace(paragraph, style="numbered", marker=number)
        style = self.styles[paragraph.style]
        size = self.scaled(style.scale)
        wider = 0 if paragraph.style == "numbered" else self.text.measure(paragraph.marker[1:], BOLD)
        marker_room = (style.indent + wider) * size
        # Text lines up with the cells of tables, clear of the edge of a theme's plate.
        inset = CELL_PAD * self.size * (self.dressed and paragraph.style != "title")
        indent = marker_room + LIST_INDENT * min(paragraph.depth, _DEEPEST) * size
        if icon := self.drawn(paragraph.icon):
            indent += (HEADING_ICON + ICON_GAP) * size
        end = _HEADING_END if self.dressed and paragraph.style == "title" else 0.12 * bool(style.indent)
        lines = self.rulers.get(style.font, self.title if style.title_font else self.text).wrap(
            paragraph.text, (width - 2 * inset - indent - end * size) / size
        )
        spacing = (style.above + style.below) * size

        def cut(room: float) -> tuple[Atom, Atom] | None:
            count = min(int((room - spacing) / (style.line * size)), len(lines) - _FEWEST_LINES)
            if count < _FEWEST_LINES:
                return None
            first, rest = (
                replace(paragraph, text=rejoined(lines[:count])),
                replace(paragraph, text=rejoined(lines[count:])),
            )
            return self.paragraph(first, width), self.paragraph(replace(rest, marker="", icon=EMPTY), width)

        html = markup(paragraph.text, BOLD if style.title_font else 0)
        ink = Ink(
            "text",
            paragraph.style,
            html,
            size,
            paragraph.marker,
            round(indent, 2),
            round(marker_room, 2),
            round(inset, 2),
            icon=icon,
        )
        return Atom(
            ink, len(lines) * style.line * size + spacing, style.keeps_with_next and len(lines) < 6, cut=cut
        )


def ladder(largest: float, smallest: float, step: float = 0.5) -> list[float]:
    """Lists the sizes of type to try, largest first."""
    return [smallest + step * rung for rung in range(max(int((largest - smallest) / step), 0), -1, -1)]
