"""Results kept between builds, in the user's own cache folder and never in a project.

An entry is plain bytes under a hash of all that went into it, with a checksum. So a project
cannot bring entries with it, and a damaged one is simply made again.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parent.parent
FOLDER_VARIABLE = "CRITPRESS_CACHE"
_KEPT_DAYS = 30
_DAY = 24 * 3600


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("critpress", appauthor=False))


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8) + data)
    return hasher.hexdigest()


def file_digest(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def program_stamp() -> str:
    """Changes when critpress or any library beside it does."""
    import platformdirs

    installed = sorted(path.name for path in Path(platformdirs.__file__).parent.parent.glob("*.dist-info"))
    return digest(*installed, *(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py"))))


def write_whole(path: Path, data: bytes) -> None:
    """No reader, and no crash, ever sees half of the file."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _path(key: str) -> Path:
    name = digest(program_stamp(), key)
    return cache_folder() / name[:2] / name[2:40]


def load(key: str) -> bytes | None:
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    return stored[32:] if hashlib.sha256(key.encode() + stored[32:]).digest() == stored[:32] else None


def store(key: str, data: bytes) -> None:
    with suppress(OSError):  # a cache that cannot be written only makes the next build slower
        _path(key).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(key), hashlib.sha256(key.encode() + data).digest() + data)


def remembered(key: str, make: Callable[[], bytes]) -> bytes:
    if (data := load(key)) is None:
        store(key, data := make())
    return data


def remembered_json(key: str, make: Callable[[], Any]) -> Any:
    """The result always comes through JSON, so that a first build and a later one see the same."""
    return json.loads(remembered(key, lambda: json.dumps(make()).encode()))


def prune() -> None:
    """Once a day, drop the entries that have grown old."""
    marker = cache_folder() / "pruned"
    with suppress(OSError):
        if marker.exists() and time.time() - marker.stat().st_mtime < _DAY:
            return
        marker.touch()
        for entry in cache_folder().glob("[0-9a-f][0-9a-f]/" + "[0-9a-f]" * 38):
            if time.time() - entry.stat().st_mtime > _KEPT_DAYS * _DAY:
                entry.unlink()
