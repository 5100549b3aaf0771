"""The project's images and icons, checked before they go anywhere near a page."""

from __future__ import annotations

import hashlib
import io
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath
from xml.etree import ElementTree

from markupsafe import Markup

from critpress import limits
from critpress.content.files import SHIPPED, Folder, read_bytes
from critpress.content.prose import LOCAL
from critpress.problems import Fault, Text, unknown

FOLDER = "images"
_FORMATS = {"PNG": "png", "JPEG": "jpg", "GIF": "gif", "WEBP": "webp"}
_ACTIVE = ("script", "foreignObject", "handler", "iframe", "set", "animate")
_OUTSIDE = re.compile(r"@import|url\(\s*(?!['\"]?(#|data:))|\\", re.IGNORECASE)


@cache
def built_in_icons() -> dict[str, str]:
    return {
        PurePosixPath(name).stem: name for name in SHIPPED.names("templates/icons") if name.endswith(".svg")
    }


@dataclass
class Images:
    folder: Folder
    files: dict[str, bytes] = field(default_factory=dict)  # by address; each is named after its content
    _addresses: dict[str, str] = field(default_factory=dict)

    def address(self, name: str, beside: str) -> str:
        """`name` is relative to the file `beside`, or else to the content folder."""
        if re.match(r"[a-z][a-z0-9+.-]*:|//", name, re.IGNORECASE):
            raise Fault(
                f"the image '{name}' is not in the project; save it beside this file and give its name"
            )
        folder = (
            "content"
            if name.startswith("/") or not beside.startswith("content/")
            else PurePosixPath(beside).parent
        )
        near = [f"{folder}/{name}", f"content/{name}"]
        found = next((path for path in near if self.folder.content_path(path).is_file()), None)
        if found is None:
            raise Fault(f"the image '{name}' is missing; put it beside this file, or correct its name")
        if found not in self._addresses:
            try:
                data = read_bytes(self.folder.path(found), found, limits.IMAGE_BYTES)
            except Fault as fault:
                raise Fault(f"{name}: {fault.message}") from None
            suffix = _svg_suffix(data, name) if found.lower().endswith(".svg") else _raster_suffix(data, name)
            self._addresses[found] = f"{FOLDER}/{hashlib.sha256(data).hexdigest()[:16]}.{suffix}"
            self.files[self._addresses[found]] = data
        return self._addresses[found]

    def icon(self, name: Text | str) -> Markup:
        """A built-in icon, drawn in the colour of the text around it, or the author's own image."""
        if "." in name:
            beside = name.place.file if isinstance(name, Text) else "content/"
            return Markup('<img class="icon" alt="" src="{}{}">').format(LOCAL, self.address(name, beside))
        if name not in built_in_icons():
            raise Fault(unknown("icon", name, built_in_icons()))
        return _built_in(name)


@cache
def _built_in(name: str) -> Markup:
    return Markup(
        SHIPPED.text(built_in_icons()[name]).strip().replace("<svg ", '<svg class="icon" aria-hidden="true" ')
    )


def _raster_suffix(data: bytes, name: str) -> str:
    from PIL import Image

    too_large = Fault(
        f"'{name}' is past the limit of {limits.IMAGE_PIXELS // 10**6} million pixels; scale it down"
    )
    Image.MAX_IMAGE_PIXELS = None  # the size is checked here, before anything is decoded
    try:
        with Image.open(io.BytesIO(data), formats=list(_FORMATS)) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise too_large
            image.load()
            return _FORMATS.get(image.format or "", "jpg")
    except (OSError, ValueError, SyntaxError):
        raise Fault(f"'{name}' cannot be read as an image; save it as PNG, JPEG, GIF, WebP or SVG") from None


def _svg_suffix(data: bytes, name: str) -> str:
    """An SVG is published as it is, so it may hold nothing that runs or that loads another file."""
    refusal = Fault(f"'{name}' holds a script or refers to another file; export it as a plain SVG or a PNG")
    if re.search(rb"<!ENTITY|<\?xml-stylesheet|\x00", data):
        raise refusal
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Fault(f"'{name}' cannot be read as an SVG ({error}); export it again") from None
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        if (
            tag in _ACTIVE
            or "xhtml" in element.tag
            or (tag == "style" and _OUTSIDE.search("".join(element.itertext())))
        ):
            raise refusal
        for key, value in element.attrib.items():
            attribute = key.rpartition("}")[2].lower()
            linked = attribute in ("href", "src") and not re.match(r"#|data:image/(png|jpeg|gif|webp)", value)
            if linked or attribute.startswith("on") or (("{" not in key) and _OUTSIDE.search(value)):
                raise refusal
    return "svg"
