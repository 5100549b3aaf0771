"""Quicker ways to the same answers. Most are given one of WeasyPrint's functions, and fall back on it."""

from __future__ import annotations

import copy
import re
from functools import cache
from types import SimpleNamespace
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.matrix import Matrix
from weasyprint.text.ffi import pango
from weasyprint.text.line_break import Layout

from critpress.paper.pdf.shortcuts.styles import MARGINS, Function, for_each_style

_PARAGRAPH_END = re.compile("[\n\r\u2029]")


def style_attributes(parse: Function) -> Function:
    """The same text gives the very same declarations, so that elements can share a style."""
    parsed = cache(lambda text: tuple(parse(text)))
    return lambda source, **options: parsed(source) if type(source) is str else parse(source, **options)


def declarations(check: Function) -> Function:
    checked = cache(lambda *arguments: tuple(check(*arguments)))
    return lambda url, given, *others: (checked if type(given) is tuple else check)(url, given, *others)


def unmarked(selectors: list[Any]) -> list[Any]:
    """Every element is given six more styles, in case it should be a list's item, a note or a footnote."""
    return [each for each in selectors if each[3] is None]


def lengths(resolve: Function) -> Function:
    @for_each_style
    def found(style: Any, width: float, height: float) -> dict[str, Any]:
        resolve(blank := SimpleNamespace(style=style), (width, height))
        del blank.style
        return vars(blank)

    def resolved(box: Any, containing_block: Any) -> None:
        if type(box) is boxes.PageBox or box.style["border_collapse"] == "collapse":
            resolve(box, containing_block)
        elif isinstance(containing_block, boxes.Box):
            vars(box).update(found(box.style, containing_block.width, containing_block.height))
        else:
            vars(box).update(found(box.style, *containing_block))

    return resolved


class KeptLayout(Layout):  # type: ignore[misc]
    """A line is drawn from the glyphs that were measured, where WeasyPrint would shape its text again."""

    def set_text(self, text: str, justify: bool = False) -> None:
        # Drawing asks for this mode, and a change of it drops the glyphs.
        pango.pango_layout_set_single_paragraph_mode(self.layout, not _PARAGRAPH_END.search(text))
        super().set_text(text, justify)

    def deactivate(self) -> None:
        return None

    def reactivate(self, style: Any) -> None:
        is_spaced = self.justification_spacing or style["word_spacing"]
        if style is not self.style or is_spaced or self.get_first_line()[1] is not None:
            super().reactivate(style)


def margin_boxes(make: Function) -> Function:
    """Sixteen are laid out for each page, though no style sheet has given them anything to hold."""

    def made(context: Any, page: Any, state: Any) -> Any:
        is_asked = any(context.style_for(page.page_type, name) is not None for name in MARGINS)
        return make(context, page, state) if is_asked else ()

    return made


def svg_size(size: Function) -> Function:
    def number(text: Any, *others: Any) -> Any:
        try:
            return float(text) if text else 0
        except ValueError:
            return size(text, *others)

    return number


def svg_point(point: Function) -> Function:
    def first(svg: Any, text: str, font_size: float) -> Any:
        try:
            x, y, *rest = text.split(" ", 2)
            return float(x), float(y), "".join(rest)
        except ValueError:
            return point(svg, text, font_size)

    return first


def svg_path(draw: Function) -> Function:
    """Art has many a path twice: mirrored, or as an edge and a filling."""
    known: dict[str, tuple[list[bytes], list[Any]]] = {}

    def drawn(svg: Any, node: Any, font_size: float) -> None:
        steps, commands = node.get("d", ""), svg.stream.stream
        if steps in known:
            commands += known[steps][0]
            node.vertices += known[steps][1]
        else:
            commands_before, vertices_before = len(commands), len(node.vertices)
            draw(svg, node, font_size)
            known[steps] = commands[commands_before:], list(node.vertices)[vertices_before:]

    return drawn


def product(left: Any, right: Any) -> Any:
    (a, b, c), (d, e, f), (g, h, i) = right
    rows = [[x * a + y * d + z * g, x * b + y * e + z * h, x * c + y * f + z * i] for x, y, z in left]
    return Matrix(matrix=rows)


def arrays(ffi: Any) -> Any:
    """A list of glyphs is left to give its own length, since each new length would be parsed as C."""
    quicker = copy.copy(ffi)
    quicker.new = lambda kind, *items: ffi.new(re.sub(r"(?<=hb_codepoint_t\[)\d+", "", kind), *items)
    return quicker


class Runs(dict[tuple[Any, bool], re.Pattern[str]]):
    """The HTML parser files each pattern under the wrong key, and so makes it anew for every attribute."""

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, wanted = key
        self[key] = re.compile(f"[{'' if wanted else '^'}{re.escape(''.join(characters))}]+")
        return self[key]
