"""The site and the printed pieces both say who made the icons."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from critpress.content.files import SHIPPED


@cache
def _author_by_icon() -> dict[str, str]:
    lines = SHIPPED.text("templates/icons/CREDITS.md").splitlines()
    _heading, _rule, *rows = [line.strip("|").split("|") for line in lines if line.startswith("|")]
    return {name.strip(): author.strip() for author, names in rows for name in names.split(",")}


def icon_authors(names: Iterable[str]) -> list[str]:
    """Each author comes once, in order. Names of icons that are not built in are passed over."""
    authors = _author_by_icon()
    return sorted({authors[name] for name in names if name in authors})
