"""Makes and names the files that the studio edits as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from critpress.authoring import starter
from critpress.authoring.editing.edits import edited
from critpress.authoring.studio import archive, starting
from critpress.content.files import decode, slug
from critpress.content.library import shipped_systems
from critpress.content.loose_marks import escape_loose_marks
from critpress.problems import Fault

# Some disks refuse these, and a build passes over a hidden file.
_UNFIT = re.compile(r'[<>:"|?*\\]|(?:^|/)[.~# ]|[.~ ](?:/|$)|/$|^$')
_ANCHOR = "content/.keep"  # which makes any list of names a project


def new(root: Path, kind: str, name: str, others: Sequence[str]) -> dict[str, Any]:
    """`name` is the title of a page, a system or a table, and the path of any other kind."""
    if kind == "table":
        return starting.blank(root, name, add=True)
    title = escape_loose_marks(name)
    if kind == "page":
        path, text = f"content/pages/{_free(name, others)}.md", f"# {title}\n\n"
    elif kind == "system":
        path = f"content/systems/{_free(name, [*others, *shipped_systems()])}.yaml"
        text = edited(starter.own_system(), ["title"], title)
    else:
        path, text = checked_path(root, name, others), ""
    return {"files": {path: text}, "file": path}


def _free(title: str, others: Sequence[str]) -> str:
    taken = {slug(PurePosixPath(each).stem) for each in others}
    stem = slug(title)
    names = (stem, *(f"{stem[:54]}-{number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if slug(each) not in taken)


def checked_path(root: Path, path: str, others: Sequence[str]) -> str:
    """A path that can stand beside the others on any disk, and that comes back in from a zip."""
    if _UNFIT.search(path):
        raise Fault(
            f"{path!r} cannot be a file's name; use letters, digits and hyphens, with / after a folder"
        )
    if not re.match("(content|templates)/", path):
        raise Fault(
            "a project reads only the files in content/ and templates/; start the name with one of them"
        )
    kept = dict(archive.chosen(root, [(each, 0) for each in (path, _ANCHOR, *others)]))
    if 0 not in kept:
        raise Fault(f"{path!r} is a name that computers keep for their own files; choose another")
    return kept[0]


def as_utf8(root: Path, file: str, data: bytes) -> dict[str, Any]:
    return {"files": {file: decode(data, file)}}
