"""An SVG keeps nothing but the drawing: nothing that runs, loads a file or describes it."""

from __future__ import annotations

import base64
import re
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from critpress.problems import Fault
from critpress.views.pictures.rasters import bare_raster

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_ACTIVE = ("script", "foreignObject", "handler", "iframe", "set", "animate")
_OUTSIDE = re.compile(r"@import|url\(\s*(?!['\"]?(#|data:))|\\", re.IGNORECASE)
_DESCRIPTIONS = ("metadata", "title", "desc")
_SHOWS_TEXT = ("text", "tspan", "textPath", "a", "style")
_KEPT_ATTRIBUTE = re.compile(
    rf"(?!data-|aria-)[\w-]+|\{{{_XLINK}\}}href|\{{.*/XML/1998/namespace\}}(space|lang)"
)
_EDITORS_CSS = re.compile(r"/\*.*?(?:\*/|\Z)|-inkscape-[\w-]+:[^;}]*;?", re.DOTALL)
_EMBEDDED = re.compile(r"data:([^,\"')]{0,200}),([^\"')]*)", re.IGNORECASE)
_REFERENCE = re.compile(r"#([\w.:-]+)")
_DEEPEST = 100


def bare_drawing(data: bytes, name: str) -> bytes:
    refusal = Fault(f"'{name}' holds a script or refers to another file; export it as a plain SVG or a PNG")
    if re.search(rb"<!ENTITY|<\?xml-stylesheet|\x00", data):
        raise refusal
    try:
        root = ElementTree.fromstring(data)  # which drops comments
        if any(map(_reaches_out, root.iter())):
            raise refusal
        if root.tag not in ("svg", f"{{{_SVG}}}svg"):
            raise ValueError("it does not start with <svg>")
        references = _REFERENCE.findall(unquote(ElementTree.tostring(root, "unicode")))
        _strip(root, name, {each for whole in references for each in (whole, re.split("[.:]", whole)[0])}, 0)
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError) as error:
        raise Fault(f"'{name}' cannot be read as an SVG ({error}); export it again") from None
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    return ElementTree.tostring(root, "unicode").encode()


def lettering(drawing: bytes) -> str:
    """A bare drawing shows these words."""
    texts = ElementTree.fromstring(drawing).iter(f"{{{_SVG}}}text")
    return " ".join(words for text in texts for words in text.itertext())


def _reaches_out(element: Element) -> bool:
    tag = element.tag.rpartition("}")[2]
    if tag in _ACTIVE or "xhtml" in element.tag:
        return True
    for key, value in element.attrib.items():
        attribute = key.rpartition("}")[2].lower()
        linked = attribute in ("href", "src") and not re.match(r"#|data:image/(png|jpeg|gif|webp)", value)
        if linked or attribute.startswith("on") or (("{" not in key) and _OUTSIDE.search(value)):
            return True
    return tag == "style" and bool(_OUTSIDE.search("".join(element.itertext())))


def _strip(element: Element, name: str, referred_to: set[str], depth: int) -> None:
    """Editors write the names of layers as ids, so only the ids that are used stay."""
    if depth > _DEEPEST:
        raise ValueError("its groups are nested too deeply")
    element.tag = element.tag.rpartition("}")[2]
    element.attrib = {
        key.replace(f"{{{_XLINK}}}", "xlink:"): _bare_value(value, name)
        for key, value in element.attrib.items()
        if _KEPT_ATTRIBUTE.fullmatch(key) and (key != "id" or value in referred_to)
    }
    kept: list[Element] = []
    for child in element:
        tag = child.tag.removeprefix(f"{{{_SVG}}}")
        if "{" not in tag and tag not in _DESCRIPTIONS:
            _strip(child, name, referred_to, depth + 1)
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            element.text = (element.text or "") + (child.tail or "")
    element[:] = kept
    if element.tag == "style":
        element.text = _bare_value(element.text or "", name)
    elif element.tag not in _SHOWS_TEXT:
        element.text = None
        for child in kept:
            child.tail = None


def _bare_value(value: str, name: str) -> str:
    def bare(match: re.Match[str]) -> str:
        if "font" in match[1]:
            return match[0]
        data = unquote_to_bytes(match[2])
        data, suffix = bare_raster(base64.b64decode(data + b"==") if "base64" in match[1] else data, name)
        return f"data:image/{suffix.replace('jpg', 'jpeg')};base64,{base64.b64encode(data).decode()}"

    # Taking out a comment could join two halves of an address, so a space is left in its place.
    return _EMBEDDED.sub(bare, _EDITORS_CSS.sub(" ", value))
