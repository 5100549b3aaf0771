"""Makes two builds into one folder take turns. The system frees a lock when its process dies."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from critpress.build.cache import cache_folder
from critpress.work import digest


@contextmanager
def turn_to_write(folder: Path) -> Iterator[None]:
    """Leaves nothing in the folder, which must exist."""
    with ExitStack() as held:
        with suppress(OSError):  # a disk or a cache that cannot hold locks must not stop every build
            if sys.platform != "win32":
                import fcntl

                descriptor = os.open(folder, os.O_RDONLY)
                held.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            else:  # Windows cannot lock a folder
                held.enter_context(FileLock(cache_folder() / "locks" / digest(str(folder.resolve()))[:24]))
        yield
