"""Every file of the site, by its address."""

from __future__ import annotations

from collections.abc import Sequence

from critpress.content.files import LOCAL
from critpress.problems import Fault
from critpress.site import offline, search, sharing
from critpress.site.assets import assets
from critpress.site.model import SitePage
from critpress.site.pages import site_contents
from critpress.site.text_pages import credits_page
from critpress.site.workshop import Workshop
from critpress.views.addresses import SERVICE_WORKER
from critpress.views.data import Download
from critpress.views.direction import directed, direction
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.views.theme import Theme
from critpress.words import spoken
from critpress.work import Work


def build_site(
    renderer: Renderer, theme: Theme, templates: Templates, downloads: Sequence[Download], work: Work
) -> dict[str, bytes]:
    """Faults are recorded, and the rest of the site is still worked out, so that one run finds them all."""
    shop, place = Workshop(renderer, templates, work), renderer.project.settings.place
    files, licences = assets(theme, templates, renderer.problems)
    home, contents = site_contents(shop, downloads, files, work.progress)
    pages = [home, *contents, credits_page(shop, licences)]
    renderer.links.check_fragments()

    site = {
        "title": home.title,
        "description": home.description,
        "language": spoken().code,
        "direction": direction(spoken().code),
        "for_gm": renderer.project.for_gm,
        "emblem": renderer.icon(""),
        "menu": contents.menu(),
        "picture": sharing.public_address(renderer, sharing.PICTURE),
    }
    for done, page in enumerate(pages, 1):
        with renderer.problems.at(place):
            if page.address in files:
                raise Fault(f"two pages would be published as {page.address}; rename '{page.title}'")
            files[page.address] = _rendered(shop, site, page)
        work.progress("Setting pages", done, len(pages))

    files |= renderer.images.files
    files[search.ADDRESS] = search.search_index(pages, shop.glossary.meanings.values())
    with renderer.problems.at(place):
        files[SERVICE_WORKER] = offline.service_worker(templates, files, (each.address for each in downloads))
        files |= sharing.sharing_files(shop, theme, home.title, (page.address for page in pages))
    return files


def _rendered(shop: Workshop, site: object, page: SitePage) -> bytes:
    url = sharing.public_address(shop.renderer, page.address)
    html = shop.templates.render(
        f"site/{page.template}", site=site, page=page, top=LOCAL, url=url, **page.data
    )
    html = directed(html, direction(spoken().code))
    return html.replace(LOCAL, "../" * page.address.count("/")).encode(errors="replace")
