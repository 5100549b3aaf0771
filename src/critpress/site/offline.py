"""The service worker keeps a visited site working with no connection."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping

from critpress.content.files import LOCAL
from critpress.site.model import SitePage
from critpress.views import addresses
from critpress.views.data import Download
from critpress.views.templating import Templates
from critpress.words import say, say_html
from critpress.work import digest

_FIRST_VISIT_BYTES = 30_000_000


def unsaved_page() -> SitePage:
    """It has no address: the worker shows it in place of anything that it cannot get."""
    why = say_html(
        "The site cannot be reached, and this was not saved. Open it once with a connection to keep it."
    )
    return SitePage("", "unsaved.html", say("Not saved on this device"), why)


def service_worker(
    templates: Templates, files: Mapping[str, bytes], downloads: Iterable[Download], unsaved: str
) -> bytes:
    """The first visit saves files up to a budget. Downloads and the rest are saved once opened."""
    at_once, size = dict[str, str](), 0
    once_opened = {each.address: _hash(each.data) for each in downloads}
    for address in sorted(files, key=_priority):
        fits = size + len(files[address]) <= _FIRST_VISIT_BYTES
        size += len(files[address]) if fits else 0
        (at_once if fits else once_opened)[address] = _hash(files[address])
    site = {"atOnce": at_once, "onceOpened": once_opened, "unsaved": unsaved, "top": LOCAL}
    site["version"] = digest(json.dumps(site))[:16]
    return templates.render("site/service-worker.js", site=json.dumps(site)).encode()


def _hash(data: bytes) -> str:
    """The worker works out the same from what it is sent."""
    return hashlib.sha256(data).hexdigest()[:12]


def _priority(address: str) -> tuple[int, str]:
    if address == addresses.HOME or address.startswith("assets/"):
        return 0, address
    return 3 if address.startswith("pages/") else 1 if address.endswith(".html") else 2, address
