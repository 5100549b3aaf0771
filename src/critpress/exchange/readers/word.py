"""Word documents, as web pages with a line for each paragraph or row."""

from __future__ import annotations

import io
import re
import zipfile
from xml.etree import ElementTree

import mammoth  # type: ignore[import-untyped]

from critpress.exchange.readers.workbook_size import check_size
from critpress.exchange.source import Source
from critpress.problems import Fault, Place

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES = "p:ordered-list(1) => p:fresh\np[style-name='Title'] => h1:fresh"


def as_page(name: str, data: bytes) -> Source:
    try:
        check_size(data, Place(name))
        page = mammoth.convert_to_html(
            _with_numbers_typed(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        ).value
    except Fault:
        raise
    except Exception as error:  # the library has no error of its own for a damaged file
        message = f"this is not a Word file that can be read ({error}); copy its table, and paste it"
        raise Fault(message, Place(name)) from None
    return Source(name, re.sub(r"(</tr>|</h\d>|</li>|</p>(?!</t[dh]>))", r"\1\n", page))


def _value(element: ElementTree.Element | None, path: str) -> str:
    found = None if element is None else element.find(re.sub(r"(\w+)", _W + r"\1", path))
    return "" if found is None else found.get(f"{_W}val", "")


def _with_numbers_typed(data: bytes) -> io.BytesIO:
    """Automatic numbers may be the rolls, and the library keeps neither where they start nor empty items."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    if {"word/numbering.xml", "word/document.xml"} <= parts.keys():
        document = ElementTree.fromstring(parts["word/document.xml"])
        _type_numbers(document, ElementTree.fromstring(parts["word/numbering.xml"]))
        parts["word/document.xml"] = ElementTree.tostring(document)
    with zipfile.ZipFile(typed := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return typed


def _type_numbers(document: ElementTree.Element, numbering: ElementTree.Element) -> None:
    """Lists with one definition count on from each other, unless one is told to start again."""
    levels = {
        each.get(f"{_W}abstractNumId"): each.find(f"{_W}lvl") for each in numbering.iter(f"{_W}abstractNum")
    }
    lists = {each.get(f"{_W}numId"): each for each in numbering.iter(f"{_W}num")}
    by_style = {_value(level, "pStyle"): key for key, level in levels.items() if _value(level, "pStyle")}
    restarts = {key: _value(each, "lvlOverride/startOverride") for key, each in lists.items()}
    counts: dict[str | None, int] = {}
    for paragraph in list(document.iter(f"{_W}p")):
        own, style = _value(paragraph, "pPr/numPr/numId"), _value(paragraph, "pPr/pStyle")
        key = _value(lists.get(own), "abstractNumId") if own else by_style.get(style, "")
        is_inner = _value(paragraph, "pPr/numPr/ilvl") not in ("", "0")
        if is_inner or not _value(levels.get(key), "numFmt").startswith("decimal"):
            continue
        start = int(_value(levels[key], "start") or 0)
        counts[key] = int(restarts.pop(own, "") or counts.get(key, start - 1) + 1)
        run = ElementTree.Element(f"{_W}r")
        ElementTree.SubElement(run, f"{_W}t").text = f"{counts[key]}. "
        paragraph.insert(1, run)
