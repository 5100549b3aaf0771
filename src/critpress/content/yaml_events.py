"""Parses YAML. Without libyaml that is slow, and a text that has just been edited is read next."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import yaml

from critpress.content.yaml_slips import LOADER


@lru_cache(maxsize=4)
def _parsed(text: str) -> list[Any]:
    return []


def events_of(text: str) -> Iterator[Any]:
    """They come one at a time, so that a reader can stop at a limit. Only a whole parse is kept."""
    if kept := _parsed(text):
        yield from kept
        return
    events = []
    for event in yaml.parse(text, LOADER):
        events.append(event)
        yield event
    kept[:] = events
