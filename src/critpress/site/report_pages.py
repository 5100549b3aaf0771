"""Sets the lethality report as pages of the site."""

from __future__ import annotations

from collections import defaultdict

from critpress.site.model import SitePage
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.work import Work

_STYLES = "assets/lethality.css"


def report_pages(
    renderer: Renderer, templates: Templates, work: Work, files: dict[str, bytes]
) -> dict[str, list[SitePage]]:
    """Pages go by their system's id, and the overview by the empty id. Their styles go in `files`."""
    pages: dict[str, list[SitePage]] = defaultdict(list)
    if renderer.problems.error_count or not renderer.project.systems:
        return pages
    from critpress.site.report.pages import lethality_pages

    with renderer.problems.at(renderer.project.settings.place):
        pages |= lethality_pages(renderer, templates, work)
        if pages:
            files[_STYLES] = templates.render("site/lethality.css").encode()
    return pages
