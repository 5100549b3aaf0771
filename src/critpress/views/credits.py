"""The site and the printed pieces both say who made the icons."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from critpress.content.files import SHIPPED


@cache
def _icons_by_author() -> dict[str, set[str]]:
    lines = SHIPPED.path("templates/icons/authors.txt").read_text("utf-8").splitlines()
    return {author: set(icons.split()) for author, icons in (line.split(": ") for line in lines)}


def icon_authors(names: Iterable[str]) -> list[str]:
    """Each author comes once, in order. Names of icons that are not built in are passed over."""
    wanted = set(names)
    return sorted(author for author, icons in _icons_by_author().items() if wanted & icons)
