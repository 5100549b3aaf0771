"""critpress itself, in packs by when its files are needed."""

from __future__ import annotations

import re
from collections import defaultdict

from critpress.content.files import SHIPPED, Folder
from critpress.content.schema.settings import ThemeSpec
from critpress.views.templating import PRECOMPILED, Templates
from scripts.studio.compiling import PACKAGES, compiled
from scripts.studio.packs import AT_START, ICONS, Files, Pack, packed
from scripts.studio.supplies import ROOT

_COMMAND_LINE = re.compile(r"critpress/(cli/|paper/pdf/|build/(compiling|locking|pool)|authoring/serve/)")
_FOR_A_CARD = re.compile(rf"print/|themes/{ThemeSpec.name}/")


def source() -> Files:
    folder = Folder(ROOT / "src")
    names = (name for name in folder.names("critpress") if "__pycache__" not in name)
    return {
        f"{PACKAGES}/{name}": folder.path(name).read_bytes()
        for name in names
        if not _COMMAND_LINE.match(name)
    }


def own_packs() -> list[Pack]:
    groups: dict[str, Files] = defaultdict(dict)
    for top in ("content", "examples", "locales", "templates"):
        for name in SHIPPED.names(top):
            if not name.startswith("templates/studio/"):
                groups[_group_of(name)][f"{PACKAGES}/critpress/shipped/{name}"] = (ROOT / name).read_bytes()
    groups[AT_START] |= compiled(source())
    templates = _templates()
    for name, data in compiled({name: text for name, (_, text) in templates.items()}).items():
        groups[AT_START if _FOR_A_CARD.match(templates[name[:-1]][0]) else "templates"][name] = data
    return [packed(group, files) for group, files in sorted(groups.items())]


def _templates() -> dict[str, tuple[str, bytes]]:
    """Each built-in template that is markup, by the path of its module, with its name and its source."""
    jinja, found = Templates(SHIPPED), {}
    for name in (each.removeprefix("templates/") for each in SHIPPED.names("templates")):
        if name.endswith(".html") and not name.startswith("studio/"):
            module, text = jinja.as_module(name)
            found[f"{PACKAGES}/critpress/views/{PRECOMPILED.name}/{module}"] = name, text.encode()
    return found


def _group_of(shipped: str) -> str:
    if shipped.endswith(".woff2"):
        return "web fonts"
    if shipped.endswith(".ttf"):
        theme = re.match(r"templates/themes/([^/]+)", shipped)
        return theme[0] if theme and theme[1] != ThemeSpec.name else f"{AT_START} fonts"
    return ICONS if shipped.endswith(".zip") else AT_START
