"""`url()` in a project's own styles names a picture in its content folder."""

from __future__ import annotations

import re
from urllib.parse import unquote

from critpress.problems import Fault, Place, Problems
from critpress.views.pictures.images import Images

# Comments, strings and rules that load other things are matched first, so that nothing in them is taken.
_ADDRESS = re.compile(
    r"""/\*.*?\*/|\{#.*?#\}|"[^"\n]*"|'[^'\n]*'|@(?:import|namespace)[^;]*|@font-face[^}]*"""
    r"""|\burl\([ \t]*("[^"\n]*"|'[^'\n]*'|[^)\n]*)[ \t]*\)""",
    re.DOTALL | re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"^(data:|#)|\{[{%]", re.IGNORECASE)
_ON_THE_WEB = re.compile(r"(https?:)?/", re.IGNORECASE)


def with_pictures(images: Images, problems: Problems, style: str, file: str) -> str:
    """Each name becomes its picture's address. No line moves, so any other fault is still found."""
    for_site = file.startswith("templates/site/") or file.endswith("/site.css")

    def addressed(match: re.Match[str]) -> str:
        name = unquote((match[1] or "").strip("\"' \t"))
        if not name or _NOT_A_NAME.search(name) or (for_site and _ON_THE_WEB.match(name)):
            return match[0]
        try:
            address = images.address(re.sub(r"^(\.\./)*content/", "", name), "", "in content/")
        except Fault as fault:
            before = style[: match.start()].split("\n")
            place = Place(file, len(before), len(before[-1]) + 1, style.split("\n")[len(before) - 1])
            # A site may be published beside files that are not the project's.
            (problems.warn if for_site else problems.error)(place, fault.message)
            return match[0] if for_site else "none"
        return f'url("{"../" * for_site}{address}")'

    return _ADDRESS.sub(addressed, style)
