"""Sets the lethality report as pages of the site."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from critpress.site.model import SitePage
from critpress.site.workshop import Workshop

_STYLES = "assets/lethality.css"


def report_pages(
    shop: Workshop, files: dict[str, bytes], progress: Callable[[str, int, int], None]
) -> dict[str, list[SitePage]]:
    """Pages go by their system's id, and the overview by the empty id. Their styles go in `files`."""
    pages: dict[str, list[SitePage]] = defaultdict(list)
    if shop.problems.error_count or not shop.systems:
        return pages
    from critpress.site.report.pages import lethality_pages

    with shop.problems.at(shop.project.settings.place):
        pages |= lethality_pages(shop.renderer, shop.templates, shop.work)
        if pages:
            files[_STYLES] = shop.templates.render("site/lethality.css").encode()
    return pages
