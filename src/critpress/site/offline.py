"""The service worker keeps a visited site working with no connection."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from critpress.views import addresses
from critpress.views.templating import Templates
from critpress.work import digest

_FIRST_VISIT_BYTES = 30_000_000


def service_worker(templates: Templates, files: Mapping[str, bytes], downloads: Iterable[str]) -> bytes:
    """The first visit saves files up to a budget. Downloads and the rest are saved once opened."""
    at_once, once_opened, size = list[str](), sorted(downloads), 0
    for address in sorted(files, key=_priority):
        fits = size + len(files[address]) <= _FIRST_VISIT_BYTES
        size += len(files[address]) if fits else 0
        (at_once if fits else once_opened).append(address)
    version = digest(*(part for address in sorted(files) for part in (address, files[address])))
    site = json.dumps({"version": version[:16], "atOnce": at_once, "onceOpened": once_opened})
    return templates.render("site/service-worker.js", site=site).encode()


def _priority(address: str) -> tuple[int, str]:
    if address == addresses.HOME or address.startswith("assets/"):
        return 0, address
    return 3 if address.startswith("pages/") else 1 if address.endswith(".html") else 2, address
