"""A page that is worked out becomes a file here, with the menu and all else that pages share."""

from __future__ import annotations

from critpress.content.files import LOCAL
from critpress.site import hosting
from critpress.site.contents import PagesByKind, menu
from critpress.site.lines import Line, with_lines
from critpress.site.model import SitePage
from critpress.views.direction import directed, direction
from critpress.views.own_art import read_own_art
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import spoken


class PageWriter:
    def __init__(self, renderer: Renderer, templates: Templates, home: SitePage, pages: PagesByKind) -> None:
        self._templates, self._site_url = templates, renderer.project.settings.site_url
        self._site = {
            "title": home.title,
            "description": home.description,
            "language": spoken().code,
            "direction": direction(spoken().code),
            "for_gm": renderer.project.for_gm,
            "emblem": read_own_art(renderer).logo_icon or renderer.icon(""),
            "menu": menu(pages),
            "picture": hosting.public_address(self._site_url, hosting.PICTURE),
        }

    def html(self, page: SitePage) -> str:
        """Its addresses still start with `LOCAL`."""
        url = hosting.public_address(self._site_url, page.address) if page.address else ""
        shared = {"site": self._site, "page": page, "top": LOCAL, "url": url}
        html = self._templates.render(f"site/{page.template}", **shared, **page.data)
        return directed(html, direction(spoken().code))

    def file(self, page: SitePage) -> tuple[bytes, list[Line]]:
        """The lines are for search."""
        html, lines = with_lines(self.html(page))
        return html.replace(LOCAL, "../" * page.address.count("/")).encode(errors="replace"), lines
