"""Many small results under one cache entry, so that an edit keeps those that it does not touch."""

from __future__ import annotations

import json
from typing import Any

from critpress.publish import cache


class Ledger:
    """What is not asked for in a build is dropped when it is saved, so a stored entry never grows."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._stored: dict[str, Any] = json.loads(cache.load(key) or "{}")
        self._used: dict[str, Any] = {}

    def recall(self, name: str) -> Any:
        """None if no earlier build kept it."""
        if name in self._stored:
            self._used[name] = self._stored[name]
        return self._stored.get(name)

    def keep(self, name: str, data: Any) -> None:
        self._used[name] = data

    def save(self) -> None:
        if self._used.keys() - self._stored.keys():
            cache.store(self._key, json.dumps(self._used).encode())
