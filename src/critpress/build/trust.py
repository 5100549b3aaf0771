"""Which projects may run their own templates and scripts. The list is never in a project."""

from __future__ import annotations

import re
from pathlib import Path

from platformdirs import user_config_path

from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault, Place
from critpress.work import digest

_INERT = re.compile(r".*\.(md|txt|png|jpe?g|gif|webp|svg|woff2?|[ot]tf)", re.IGNORECASE)
_JINJA = re.compile(r"\{[{%]")


def code_in(project: Folder) -> list[str]:
    """The project's templates and scripts. A style counts only if it holds Jinja."""
    if project.root.resolve() == SHIPPED.root:
        return []
    return [
        name
        for folder in ("site", "print", "themes")  # any other file could only run through one of these
        for name in project.names(f"templates/{folder}")
        if not re.fullmatch(r"templates/themes/[^/]+/theme\.yaml", name)
        and (
            _JINJA.search(project.text(name)) if name.lower().endswith(".css") else not _INERT.fullmatch(name)
        )
    ]


def _entry(root: Path) -> Path:
    return user_config_path("critpress", appauthor=False) / "trusted" / digest(str(root.resolve()))[:32]


def set_trust(root: Path, trusted: bool) -> None:
    entry = _entry(root)
    try:
        if trusted:
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.write_bytes(bytes(root.resolve()))
        else:
            entry.unlink(missing_ok=True)
    except OSError as error:
        raise Fault(f"cannot write in {entry.parent}: {error.strerror}; build with --trust instead") from None


def require_trust(root: Path) -> None:
    if (code := code_in(Folder(root))) and not _entry(root).is_file():
        others = f", with {len(code) - 1} more in templates/," * (len(code) > 1)
        raise Fault(
            f"this file{others} can run code here and put scripts on your site; if you wrote it or trust its "
            "author, run 'critpress trust' once (in CI, add --trust), and otherwise delete it",
            Place(code[0]),
        )
