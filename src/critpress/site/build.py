"""The site is built as a file for each address."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from critpress.problems import Fault
from critpress.site import hosting, offline, search
from critpress.site.assets import assets
from critpress.site.contents import PagesByKind
from critpress.site.downloads import previews_of
from critpress.site.pages import site_pages
from critpress.site.sources import PageSources
from critpress.site.text_pages import credits_page
from critpress.site.writer import PageWriter
from critpress.views.addresses import SERVICE_WORKER
from critpress.views.data import Download
from critpress.views.pictures import images
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.views.theme import Theme
from critpress.work import Work


def build_site(
    renderer: Renderer, theme: Theme, templates: Templates, downloads: Sequence[Download], work: Work
) -> tuple[dict[str, bytes], PagesByKind]:
    """Faults are recorded, and the rest of the site is still worked out, so that one run finds them all."""
    sources, settings = PageSources(renderer), renderer.project.settings
    files, licences = assets(theme, templates, renderer.problems)
    with previews_of(downloads, work) as previews:
        home_page, by_kind = site_pages(sources, templates, work, downloads, previews, files)
    pages = [home_page, *chain(*by_kind.values()), credits_page(sources, licences)]
    renderer.links.check_fragments()

    writer = PageWriter(renderer, templates, home_page, by_kind)
    searched = []
    for done, page in enumerate(pages, 1):
        with renderer.problems.at(settings.place):
            if page.address in files:
                raise Fault(f"two pages would be published as {page.address}; rename '{page.title}'")
            files[page.address], lines = writer.file(page)
            searched.append((page, lines))
        work.progress("Setting pages", done, len(pages))

    files |= _shown(renderer.images.files, files)
    files |= search.search_files(searched) | hosting.home_screen_files(home_page.title, theme)
    with renderer.problems.at(settings.place):
        files[SERVICE_WORKER] = offline.service_worker(
            templates, files, downloads, writer.html(offline.unsaved_page())
        )
        if settings.site_url:
            listed = [
                hosting.public_address(settings.site_url, each)
                for each in sorted(page.address for page in pages)
            ]
            files["sitemap.xml"] = templates.render("site/sitemap.xml", urls=listed).encode()
            files[hosting.PICTURE] = hosting.picture(hosting.PICTURE, theme)
    return files, by_kind


def _shown(pictures: Mapping[str, bytes], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The other pictures are only for print."""
    address = re.compile(rf"{images.FOLDER}/\w+\.\w+".encode())
    named = {each.decode() for data in files.values() for each in address.findall(data)} if pictures else ()
    return {each: data for each, data in pictures.items() if each in named}
