"""A worker compiles the templates while the pieces are planned, when it would otherwise stand idle."""

from __future__ import annotations

from concurrent.futures import Future
from pathlib import Path

from critpress.build.pool import POOL
from critpress.content.files import Folder
from critpress.views.templating import Templates


def compile_ahead(root: Path, templates: Templates, theme: str) -> None:
    """Nothing waits for it: a template that is needed sooner is compiled where it is needed."""

    def adopt(future: Future[bytes]) -> None:
        if not (future.cancelled() or future.exception()):
            templates.adopt(future.result())

    for folders in (["print", theme], ["site"]):
        if future := POOL.submit(_compiled, root, folders):
            future.add_done_callback(adopt)


def _compiled(root: Path, folders: list[str]) -> bytes:
    return Templates(Folder(root)).compiled(folders)
