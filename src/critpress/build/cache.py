"""The one cache: results kept between builds, in the user's own cache folder and never in a project.

A result is stored under its function, the whole of its arguments, the language and the program itself.
An entry is plain data with a checksum, so a damaged one is simply made again.
"""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from platformdirs import user_cache_path

from critpress.build.fingerprints import Fingerprints
from critpress.content.files import write_whole
from critpress.words import spoken
from critpress.work import Result, Team, Work, digest

_PACKAGE = Path(__file__).resolve().parent.parent
_KEPT_DAYS = 30
_DAY = 24 * 3600


def cache_folder() -> Path:
    return Path(os.environ.get("CRITPRESS_CACHE") or user_cache_path("critpress", appauthor=False))


@cache
def program_stamp() -> str:
    """Changes when critpress or any library beside it does."""
    import platformdirs

    installed = sorted(path.name for path in Path(platformdirs.__file__).parent.parent.glob("*.dist-info"))
    return digest(*installed, *(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py"))))


@cache
def _adapter(function: Callable[..., Any]) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    kind: Any = get_type_hints(function)["return"]
    config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants")
    return TypeAdapter(tuple[kind], config=config)


class Cache(Work):
    """Make one for each build."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._fingerprints = Fingerprints()

    def _path(self, *call: Any) -> Path:
        name = digest(program_stamp(), self._fingerprints.of((spoken(), call)))
        return cache_folder() / name[:2] / name[2:40]

    def recall(self, function: Callable[..., Result], *arguments: Any) -> Result | None:
        path = self._path(function, arguments)
        with suppress(OSError):
            stored = path.read_bytes()
            data: Any = stored[32:]
            if _checksum(path, data) == stored[:32]:
                result: Result = data if _gives_bytes(function) else _adapter(function).validate_json(data)[0]
                return result
        return None

    def keep(self, result: Result, function: Callable[..., Result], *arguments: Any) -> None:
        path = self._path(function, arguments)
        data: Any = result if _gives_bytes(function) else _adapter(function).dump_json((result,))
        with suppress(OSError):  # a cache that cannot be written only makes the next build slower
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, _checksum(path, data) + data)

    def team(self, function: Callable[[Any], Any], warm_up: Callable[[], None]) -> Team:
        from critpress.build.team import WithWorkers

        return WithWorkers(function, warm_up)


def _gives_bytes(function: Callable[..., Any]) -> bool:
    """Bytes are stored as they are, which spares a build with nothing to do from importing pydantic."""
    return bool(function.__annotations__["return"] == "bytes")


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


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
