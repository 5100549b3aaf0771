"""Shares batches out between this process and the workers, skipping those that the cache holds."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import wait

from critpress.publish import cache
from critpress.publish.paper.pdf.typeset import Batch, Typeset, typeset
from critpress.publish.pool import POOL, result_of

_WORTH_AN_IMPORT = 60_000  # characters of HTML: about what a worker sets while WeasyPrint is imported here


def _key(batch: Batch) -> str:
    # Fonts and images are addressed by their content, so the HTML and CSS say it all.
    return cache.digest("batch", batch.html, batch.css)


def typeset_all(batches: Sequence[Batch], progress: Callable[[int, int], None]) -> list[Typeset]:
    keys = [_key(batch) for batch in batches]
    done = {key: cache.load(key) for key in keys}
    missing = {key: batch for key, batch in zip(keys, batches, strict=True) if done[key] is None}
    largest_first = sorted(missing, key=lambda key: -len(missing[key].html))
    joins_in = (
        "weasyprint" in sys.modules or sum(len(each.html) for each in missing.values()) > _WORTH_AN_IMPORT
    )
    # The workers start at one end of the queue, and this process at the other.
    futures = {key: POOL.submit(typeset, missing[key]) for key in largest_first[: -1 if joins_in else None]}
    if not joins_in:
        wait(filter(None, futures.values()))
    for count, key in enumerate(reversed(largest_first), 1):
        done[key] = data = result_of(futures.get(key)) or typeset(missing[key])
        if not Typeset.unpacked(data).complaints:  # which may have had a passing cause
            cache.store(key, data)
        progress(count, len(missing))
    return [Typeset.unpacked(done[key] or b"") for key in keys]
