"""The service worker, which keeps a visited site working with no connection."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from critpress.views import addresses
from critpress.views.templating import Templates
from critpress.work import digest

_SAVED_AHEAD_BYTES = 30_000_000


def service_worker(templates: Templates, files: Mapping[str, bytes], downloads: Iterable[str]) -> bytes:
    """The first visit saves files up to a budget. Downloads and the rest are saved once opened."""
    ahead, later, size = list[str](), sorted(downloads), 0
    for address in sorted(files, key=_need):
        fits = size + len(files[address]) <= _SAVED_AHEAD_BYTES
        size += len(files[address]) if fits else 0
        (ahead if fits else later).append(address)
    version = digest(*(part for address in sorted(files) for part in (address, files[address])))
    site = json.dumps({"version": version[:16], "ahead": ahead, "later": later})
    return templates.render("site/service-worker.js", site=site).encode()


def _need(address: str) -> tuple[int, str]:
    if address == addresses.HOME or address.startswith("assets/"):
        return 0, address
    return 3 if address.startswith("pages/") else 1 if address.endswith(".html") else 2, address
