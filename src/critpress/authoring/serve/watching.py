"""Notices saves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

_FOLDERS = ("content", "templates")
_QUIET_MS = 4  # a save whose writes lie further apart counts twice, which costs little
_LONGEST_MS = 300
_LOOK_AGAIN_MS = 250


def _folders(root: Path) -> dict[Path, int]:
    """Each with its inode, since a watch does not follow a folder that is replaced."""
    found = {}
    for name in _FOLDERS:
        with suppress(OSError):
            found[root.resolve() / name] = (root / name).stat().st_ino
    return found


def _matters(_: watchfiles.Change, path: str) -> bool:
    return not Path(path).name.startswith(".")


def saves(root: Path, is_due: Callable[[], bool]) -> Iterator[None]:
    """Yields at the start, after each save, even one while the caller was busy, and when `is_due`."""
    polling = None
    while True:
        folders, started = _folders(root), False
        try:
            # Not the whole project: it may hold a huge .git or .venv, and it holds the output.
            for changes in watchfiles.watch(
                *folders,
                watch_filter=_matters,
                step=_QUIET_MS,
                debounce=_LONGEST_MS,
                rust_timeout=_LOOK_AGAIN_MS,
                yield_on_timeout=True,
                force_polling=polling,
                ignore_permission_denied=True,
            ):
                if _folders(root) != folders:
                    break
                if changes or not started or is_due():
                    started = True
                    yield
        except (OSError, RuntimeError):  # a folder has just gone, or the system is out of watches
            if polling and _folders(root) == folders:
                raise
            polling = True
