"""Every file of the site, by its address."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from critpress.publish.publisher import Download, Publisher


def build_site(
    publisher: Publisher, downloads: Sequence[Download], progress: Callable[[str, int, int], None]
) -> dict[str, bytes]:
    return {}
