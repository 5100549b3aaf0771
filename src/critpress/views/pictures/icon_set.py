"""The built-in icons lie in one archive, which is read an icon at a time."""

from __future__ import annotations

import atexit
import re
import zipfile
from collections.abc import Iterable
from functools import cache

from critpress.content.files import SHIPPED, slug
from critpress.problems import Fault, nearest

_COMPARED = 60
EMS_IN_TEXT = 1.0  # any taller, and an icon would spread the lines
ICON_IN_TEXT = re.compile(r'<svg data-icon="([a-z0-9-]+)".*?</svg>')


@cache
def _archive() -> zipfile.ZipFile:
    """The buffer is small, since the studio downloads whatever is read ahead."""
    file = SHIPPED.path("templates/icons/game-icons.zip").open("rb", buffering=4096)
    atexit.register(file.close)
    return zipfile.ZipFile(file)


@cache
def icon_names() -> dict[str, int]:
    """Each name comes with its number in the set."""
    return {name.removesuffix(".svg"): at for at, name in enumerate(_archive().namelist())}


def drawing(name: str) -> str:
    """The SVG is 512 units square, and is one path in `currentColor`."""
    if name not in icon_names():
        guess = _likeliest(slug(name))
        fix = f"did you mean '{guess}'?" if guess else "use a name from game-icons.net, or a picture's file"
        raise Fault(f"unknown icon '{name}'; {fix}")
    return _unpacked(name)


@cache
def _unpacked(name: str) -> str:
    return _archive().read(f"{name}.svg").decode()


def outline(icon: str) -> str:
    """Gives the path of a drawn icon. An author's own picture has none."""
    return " ".join("M0 0" * (path[0] == "m") + path for path in re.findall(r' d="([^"]+)"', icon))


def icon_in_text(name: str) -> str:
    """Its size is its own, so that no style sheet can make it differ from what was measured."""
    style = f"display:inline;width:{EMS_IN_TEXT}em;height:{EMS_IN_TEXT}em;vertical-align:-0.15em"
    label = name.replace("-", " ")
    return drawing(name).replace(
        "<svg ", f'<svg data-icon="{name}" role="img" aria-label="{label}" style="{style}" '
    )


def _likeliest(name: str) -> str | None:
    """A close comparison with thousands of names is slow, so shared pairs of letters make a short list."""
    pairs = {name[at : at + 2] for at in range(len(name) - 1)}
    ranked = sorted(icon_names(), key=lambda known: len(known) / 4 - sum(pair in known for pair in pairs))
    holders = (known for known in ranked if name in known.split("-"))
    return nearest(name, ranked[:_COMPARED], 0.85) or next(holders, None) or nearest(name, ranked[:_COMPARED])


@cache
def _icons_by_author() -> dict[str, set[str]]:
    lines = SHIPPED.path("templates/icons/authors.txt").read_text("utf-8").splitlines()
    return {author: set(icons.split()) for author, icons in (line.split(": ") for line in lines)}


def icon_authors(names: Iterable[str]) -> list[str]:
    """Each author comes once, in order. Names of icons that are not built in are passed over."""
    wanted = set(names)
    return sorted(author for author, icons in _icons_by_author().items() if wanted & icons)
