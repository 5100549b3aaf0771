"""The site and the printed pieces both say who made the icons."""

from __future__ import annotations

from collections.abc import Iterable

from critpress.content.files import SHIPPED


def icon_authors(names: Iterable[str]) -> list[str]:
    """Each author comes once, in order. Names of icons that are not built in are passed over."""
    lines, wanted = SHIPPED.text("templates/icons/CREDITS.md").splitlines(), set(names)
    _heading, _rule, *rows = [line.strip("|").split("|") for line in lines if line.startswith("|")]
    return sorted(
        {author.strip() for author, icons in rows if wanted & set(map(str.strip, icons.split(",")))}
    )
