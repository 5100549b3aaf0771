"""Every file of the site, by its address."""

from __future__ import annotations

from collections.abc import Sequence

from critpress.content.prose import LOCAL
from critpress.problems import Fault
from critpress.publish.direction import directed, direction
from critpress.publish.output import SERVICE_WORKER
from critpress.publish.publisher import Download, Publisher
from critpress.publish.site import offline, search, sharing
from critpress.publish.site.assets import assets
from critpress.publish.site.model import SitePage
from critpress.publish.site.pages import Progress, site_contents
from critpress.publish.site.text_pages import credits_page
from critpress.publish.site.workshop import Workshop


def build_site(publisher: Publisher, downloads: Sequence[Download], progress: Progress) -> dict[str, bytes]:
    """Faults are recorded, and the rest of the site is still worked out, so that one run finds them all."""
    shop, place = Workshop(publisher), publisher.project.settings.place
    files, licences = assets(publisher)
    home, contents = site_contents(shop, downloads, files, progress)
    pages = [home, *contents, credits_page(shop, licences)]
    publisher.links.check_fragments()

    site = {
        "title": home.title,
        "description": home.description,
        "language": publisher.language,
        "direction": direction(publisher.language),
        "for_gm": publisher.project.for_gm,
        "emblem": publisher.icon(""),
        "menu": contents.menu(),
        "picture": sharing.public_address(publisher, sharing.PICTURE),
    }
    for done, page in enumerate(pages, 1):
        with publisher.problems.at(place):
            if page.address in files:
                raise Fault(f"two pages would be published as {page.address}; rename '{page.title}'")
            files[page.address] = _rendered(publisher, site, page)
        progress("Setting pages", done, len(pages))

    files |= publisher.images.files
    files[search.ADDRESS] = search.search_index(pages, shop.glossary.meanings.values())
    with publisher.problems.at(place):
        files[SERVICE_WORKER] = offline.service_worker(publisher, files, (each.address for each in downloads))
        files |= sharing.sharing_files(publisher, home.title, (page.address for page in pages))
    return files


def _rendered(publisher: Publisher, site: object, page: SitePage) -> bytes:
    url = sharing.public_address(publisher, page.address)
    html = publisher.templates.render(
        f"site/{page.template}", site=site, page=page, top=LOCAL, url=url, **page.data
    )
    html = directed(html, direction(publisher.language))
    return html.replace(LOCAL, "../" * page.address.count("/")).encode(errors="replace")
