"""The one door from the studio's worker into Python. Values cross it as JSON, with their bytes beside it."""

from __future__ import annotations

import dataclasses
import importlib
import json
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from critpress.build.trust import code_in
from critpress.content.files import Folder
from critpress.problems import ContentError, Fault, Problem

_FUNCTION = re.compile(r"([a-z][\w.]*)\.([a-z]\w*)")
_BYTES = "$bytes"


def answer(root: Path, request: str, attached: Sequence[bytes]) -> tuple[str, list[bytes]]:
    """Brings `root` up to date with the open project, then calls the function that the request names."""
    returned: list[bytes] = []

    def plain(value: Any) -> Any:
        if isinstance(value, bytes):
            returned.append(value)
            return {_BYTES: len(returned) - 1}
        if isinstance(value, Problem):
            return described(value)
        if dataclasses.is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return dict(value) if isinstance(value, Mapping) else list(value)

    asked = json.loads(request, object_hook=lambda each: attached[each[_BYTES]] if _BYTES in each else each)
    if asked["afresh"]:
        shutil.rmtree(root, ignore_errors=True)
    reply: dict[str, Any] = {}
    try:
        reply["setAside"] = _mirror(root, asked["changes"], asked["trusted"])
        reply["value"] = _function(asked["name"])(root, **asked["arguments"])
    except (ContentError, Fault) as error:
        reply["problems"] = error.problems
    return json.dumps(reply, default=plain, allow_nan=False), returned


def described(problem: Problem) -> dict[str, Any]:
    where = {"file": problem.place.file, "line": problem.place.line, "column": problem.place.column}
    return {**where, "message": problem.message, "severity": problem.severity}


def _function(name: str) -> Any:
    if not (parts := _FUNCTION.fullmatch(name)):
        raise ValueError(f"{name} is not a function of the studio's")
    return getattr(importlib.import_module(f"critpress.authoring.studio.{parts[1]}"), parts[2])


def _mirror(root: Path, changes: Iterable[tuple[str, bytes | None]], trusted: bool) -> list[str]:
    """Templates and scripts are left out until the project is trusted, so nothing can run them.

    Gives the names of those among the changes.
    """
    (root / "content").mkdir(parents=True, exist_ok=True)
    project = Folder(root)
    for name, data in sorted(changes, key=lambda change: change[1] is not None):
        path = project.path(name)
        if data is None:
            path.unlink(missing_ok=True)
            _drop_empty_folders(path, root)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    try:
        code = [] if trusted else code_in(project)
    except Fault:  # a style cannot be read, so nothing beside it is known to be safe
        code = project.names("templates")
    for name in code:
        project.path(name).unlink()
    return code


def _drop_empty_folders(above: Path, root: Path) -> None:
    with suppress(OSError):
        for folder in above.relative_to(root.resolve()).parents[:-1]:
            if folder.as_posix() != "content":
                (root / folder).rmdir()
