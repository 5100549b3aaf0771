"""The licence of each work that the studio ships, and a page that lists them."""

from __future__ import annotations

import html
import json
import re
import sysconfig
import zipfile
from pathlib import Path

from scripts.studio.packs import Files
from scripts.studio.supplies import ROOT, wheels

_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|credits|authors|README_hyph")
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<link rel="icon" href="data:,">
<title>Licences</title>
<h1>Licences</h1>
<ul>
{links}</ul>
"""
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
It is shipped unchanged, but for its standard library being compiled.
Its source, and the licences of the libraries built into it: https://github.com/pyodide/pyodide
"""


def licences() -> Files:
    texts = {"critpress": (ROOT / "LICENSE").read_bytes(), "pyodide": _PYODIDE.encode()}
    texts["python"] = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_bytes()
    for wheel in wheels():
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if _LICENCE.search(name)]
            names = names or [name for name in archive.namelist() if name.endswith("/METADATA")]
            texts[wheel.name.partition("-")[0]] = b"\n\n".join(map(archive.read, names))
    for folder, package in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if folder and not package.get("dev"):
            for file in (ROOT / folder).glob("LICEN[CS]E*"):
                texts[folder.removeprefix("node_modules/").lstrip("@").replace("/", "-")] = file.read_bytes()
    for file in (ROOT / "templates").rglob("*-LICENSE.*"):
        texts[file.name.partition("-")[0]] = file.read_bytes()
    texts["game-icons"] = b"\n".join(
        (ROOT / "templates/icons" / name).read_bytes() for name in ("CREDITS.md", "authors.txt")
    )
    links = "".join(
        f'<li><a href="{name}.txt">{name}</a>\n' for name in map(html.escape, sorted(texts, key=str.lower))
    )
    page = _PAGE.format(links=links)
    return {f"licences/{name}.txt": text for name, text in texts.items()} | {
        "licences/index.html": page.encode()
    }
