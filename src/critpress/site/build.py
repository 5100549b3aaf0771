"""The site is built as a file for each address."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from critpress.content.files import LOCAL
from critpress.problems import Fault
from critpress.site import hosting, offline, search
from critpress.site.assets import assets
from critpress.site.contents import menu
from critpress.site.lines import with_lines
from critpress.site.model import SitePage
from critpress.site.pages import site_pages
from critpress.site.sources import PageSources
from critpress.site.text_pages import credits_page
from critpress.views.addresses import SERVICE_WORKER
from critpress.views.data import Download
from critpress.views.direction import directed, direction
from critpress.views.pictures import images
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.views.theme import Theme
from critpress.words import spoken
from critpress.work import Work


def build_site(
    renderer: Renderer, theme: Theme, templates: Templates, downloads: Sequence[Download], work: Work
) -> dict[str, bytes]:
    """Faults are recorded, and the rest of the site is still worked out, so that one run finds them all."""
    sources, settings = PageSources(renderer), renderer.project.settings
    files, licences = assets(theme, templates, renderer.problems)
    home_page, by_kind = site_pages(sources, templates, work, downloads, files)
    pages = [home_page, *chain(*by_kind.values()), credits_page(sources, licences)]
    urls = {page.address: hosting.public_address(settings.site_url, page.address) for page in pages}
    renderer.links.check_fragments()

    site = {
        "title": home_page.title,
        "description": home_page.description,
        "language": spoken().code,
        "direction": direction(spoken().code),
        "for_gm": renderer.project.for_gm,
        "emblem": renderer.icon(""),
        "menu": menu(by_kind),
        "picture": hosting.public_address(settings.site_url, hosting.PICTURE),
    }

    def rendered(page: SitePage) -> str:
        shared = {"site": site, "page": page, "top": LOCAL, "url": urls.get(page.address, "")}
        return directed(
            templates.render(f"site/{page.template}", **shared, **page.data), direction(spoken().code)
        )

    searched = []
    for done, page in enumerate(pages, 1):
        with renderer.problems.at(settings.place):
            if page.address in files:
                raise Fault(f"two pages would be published as {page.address}; rename '{page.title}'")
            html, lines = with_lines(rendered(page))
            files[page.address] = html.replace(LOCAL, "../" * page.address.count("/")).encode(
                errors="replace"
            )
            searched.append((page, lines))
        work.progress("Setting pages", done, len(pages))

    files |= _shown(renderer.images.files, files)
    files |= search.search_files(searched) | hosting.home_screen_files(home_page.title, theme)
    with renderer.problems.at(settings.place):
        files[SERVICE_WORKER] = offline.service_worker(
            templates, files, downloads, rendered(offline.unsaved_page())
        )
        if settings.site_url:
            listed = [urls[address] for address in sorted(urls)]
            files["sitemap.xml"] = templates.render("site/sitemap.xml", urls=listed).encode()
            files[hosting.PICTURE] = hosting.picture(hosting.PICTURE, theme)
    return files


def _shown(pictures: Mapping[str, bytes], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The other pictures are only for print."""
    address = re.compile(rf"{images.FOLDER}/\w+\.\w+".encode())
    named = {each.decode() for data in files.values() for each in address.findall(data)} if pictures else ()
    return {each: data for each, data in pictures.items() if each in named}
