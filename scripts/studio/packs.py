"""A pack is files laid end to end and cut into gzipped chunks, which templates/studio/packs.js reads.

We compress them ourselves, since some hosts would not. A chunk is named after its content.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable
from typing import TypedDict

from critpress.content.files import write_whole
from scripts.studio.supplies import CACHE, name_for

# Any other group is fetched when it is first read, or else in the background.
AT_START, WHEN_NEEDED, ICONS = "at start", "when needed", "icons"
Files = dict[str, bytes]
_SMALL_CHUNK, _LARGE_CHUNK = 2**17, 2**22
_ICONS_CHUNK = 2**15  # a table's few icons lie all over the set, and each costs its whole chunk


class Pack(TypedDict):
    atStart: bool
    savedAhead: bool
    chunkSize: int
    chunks: list[tuple[str, int]]  # the name and the compressed size
    files: list[tuple[str, int]]  # the path and the size


def packed(group: str, files: Files) -> Pack:
    names, at_start = sorted(files), group.startswith(AT_START)
    whole = b"".join(files[name] for name in names)
    size = _LARGE_CHUNK if at_start else _ICONS_CHUNK if group == ICONS else _SMALL_CHUNK
    return Pack(
        atStart=at_start,
        savedAhead=group != WHEN_NEEDED,
        chunkSize=size,
        chunks=[chunk(whole[at : at + size]) for at in range(0, len(whole), size)],
        files=[(name, len(files[name])) for name in names],
    )


def chunk(data: bytes) -> tuple[str, int]:
    path = CACHE / f"{name_for(data)}.bin"  # some hosts would unpack a .gz on the way
    if not path.exists():
        write_whole(path, gzip.compress(data, 7, mtime=0))
    return path.name, path.stat().st_size


def cached_packs(key: str, make: Callable[[], list[Pack]]) -> list[Pack]:
    path = CACHE / f"packs-{key}.json"
    if not path.exists():
        write_whole(path, json.dumps(make()).encode())
    packs: list[Pack] = json.loads(path.read_bytes())
    return packs
