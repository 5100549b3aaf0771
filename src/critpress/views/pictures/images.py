"""The project's images and icons are checked and stripped of metadata before they go near a page."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from markupsafe import Markup

from critpress import limits
from critpress.content.files import LOCAL, Folder, read_bytes
from critpress.problems import Fault, Text
from critpress.views.pictures.drawings import bare_drawing
from critpress.views.pictures.icon_set import drawing, icon_authors, icon_in_text, icon_names
from critpress.views.pictures.rasters import bare_raster

FOLDER = "images"
NO_ICON = Markup()  # what `icon: none` gives; it is told by identity from an icon that is not yet chosen
# Code, tags and addresses are matched first, so that nothing inside them is taken for an icon.
_NAMED_ICON = re.compile(
    r"<code\b.*?</code>|<[^>]*>|://[^\s<]*|(?<![^\W\d]):([a-z0-9-]+):(?![^\W\d])", re.DOTALL
)


def picture_as_icon(address: str) -> Markup:
    return Markup('<img class="icon" alt="" src="{}{}">').format(LOCAL, address)


@dataclass
class Images:
    folder: Folder
    files: dict[str, bytes] = field(default_factory=dict)  # by address; each is named after its content
    authors: set[str] = field(default_factory=set)  # of the built-in icons drawn so far
    _addresses: dict[str, str] = field(default_factory=dict)

    def address(self, name: str, beside: str, home: str = "beside this file") -> str:
        """`name` is relative to the file `beside`, or else to the content folder."""
        if re.match(r"[a-z][a-z0-9+.-]*:|//", name, re.IGNORECASE):
            raise Fault(f"the image '{name}' is not in the project; save it {home} and give its name")
        folder = (
            "content"
            if name.startswith("/") or not beside.startswith("content/")
            else PurePosixPath(beside).parent
        )
        near = [f"{folder}/{name}", f"content/{name}"]
        found = next((path for path in near if self.folder.content_path(path).is_file()), None)
        if found is None:
            raise Fault(f"the image '{name}' is missing; put it {home}, or correct its name")
        if found not in self._addresses:
            try:
                data = read_bytes(self.folder.path(found), found, limits.IMAGE_BYTES)
            except Fault as fault:
                raise Fault(f"{name}: {fault.message}") from None
            is_drawing = found.lower().endswith(".svg")
            data, suffix = (bare_drawing(data, name), "svg") if is_drawing else bare_raster(data, name)
            self._addresses[found] = f"{FOLDER}/{hashlib.sha256(data).hexdigest()[:16]}.{suffix}"
            self.files[self._addresses[found]] = data
        return self._addresses[found]

    def icon(self, name: Text | str) -> Markup:
        """An icon is a built-in one, drawn in the colour of the text around it, or the author's own image."""
        if name == "none":
            return NO_ICON
        if "." in name:
            beside = name.place.file if isinstance(name, Text) else ""
            return picture_as_icon(self.address(name, beside))
        svg = drawing(name)
        self.authors.update(icon_authors([name]))
        return Markup(svg.replace("<svg ", '<svg class="icon" aria-hidden="true" '))

    def with_icons(self, markup: str) -> str:
        """Draws each `:name:` that is a built-in icon's. Any other stays as it was typed."""

        def drawn(match: re.Match[str]) -> str:
            if not match[1] or match[1] not in icon_names():
                return match[0]
            self.authors.update(icon_authors([match[1]]))
            return icon_in_text(match[1])

        return _NAMED_ICON.sub(drawn, markup) if ":" in markup else markup

    def sources(self) -> dict[str, str]:
        """Gives the project's file for each address."""
        return {address: file for file, address in self._addresses.items()}
