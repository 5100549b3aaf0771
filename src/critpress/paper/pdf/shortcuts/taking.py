"""Puts the shortcuts in place for one batch. Nothing is remembered after it, so no batch affects another."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import weasyprint

CHECKED = "70.0"
_MARKED = re.compile(r"<li|<summary|list-item|footnote|note\(")


class _Shortcut(NamedTuple):
    name: str
    holders: list[Any]
    original: Any
    shorten: Callable[[Any], Any]


def _shortcut(owner: Any, name: str, shorten: Callable[[Any], Any]) -> _Shortcut:
    """A function is replaced in each of WeasyPrint's modules that has imported it."""
    original = getattr(owner, name, None)
    modules = [module for each, module in sys.modules.copy().items() if each.startswith("weasyprint.")]
    others = [module for module in modules if callable(original) and vars(module).get(name) is original]
    return _Shortcut(name, [owner, *others], original, shorten)


@cache
def _shortcuts(has_marks: bool) -> list[_Shortcut]:
    import tinycss2
    from weasyprint import css, html, matrix, pdf, svg
    from weasyprint.layout import page, percent
    from weasyprint.text import fonts, line_break

    from critpress.paper.pdf.shortcuts import steps, styles

    return [
        _shortcut(weasyprint.tinyhtml5.inputstream, "characters_until_regex", lambda _: steps.Runs()),
        _shortcut(tinycss2, "parse_blocks_contents", steps.style_attributes),
        _shortcut(css, "preprocess_declarations", steps.declarations),
        _shortcut(css, "StyleFor", lambda _: styles.SharedStyles),
        _shortcut(percent, "resolve_percentages", steps.lengths),
        _shortcut(page, "make_margin_boxes", steps.margin_boxes),
        _shortcut(line_break, "Layout", lambda _: steps.KeptLayout),
        _shortcut(line_break, "strut", styles.for_each_style),
        _shortcut(fonts, "get_font_description", styles.for_each_style),
        _shortcut(svg.utils, "size", steps.svg_size),
        _shortcut(svg.utils, "point", steps.svg_point),
        _shortcut(svg.utils, "normalize", cache),
        _shortcut(svg, "TAGS", lambda tags: tags | {"path": steps.svg_path(tags["path"])}),
        _shortcut(matrix.Matrix, "__matmul__", lambda _: steps.product),
        _shortcut(pdf.fonts, "ffi", steps.arrays),
        _shortcut(line_break.pyphen, "language_fallback", cache),
        *[_shortcut(html.UA_STYLESHEET.matcher, "other_selectors", steps.unmarked)] * (not has_marks),
    ]


@contextmanager
def shortcuts(markup: str) -> Iterator[None]:
    """`markup` is all the HTML and CSS that will be set."""
    taken = _shortcuts(bool(_MARKED.search(markup.lower()))) if weasyprint.__version__ == CHECKED else []
    try:
        for each in taken:
            _put(each, each.shorten(each.original))
        yield
    finally:
        for each in taken:
            _put(each, each.original)


def _put(shortcut: _Shortcut, value: Any) -> None:
    for holder in shortcut.holders:
        setattr(holder, shortcut.name, value)
