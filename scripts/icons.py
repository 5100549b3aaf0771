"""Rebuilds templates/icons/game-icons.zip.

    npm pack @iconify-json/game-icons
    python scripts/icons.py iconify-json-game-icons-1.2.4.tgz

The package names no authors, so an icon is left out until templates/icons/authors.txt has it.
"""

from __future__ import annotations

import json
import sys
import tarfile
import zipfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "templates" / "icons"


def main(package: str) -> None:
    with tarfile.open(package) as packed:
        file = packed.extractfile("package/icons.json")
        assert file
        icons = json.load(file)["icons"]
    lines = (FOLDER / "authors.txt").read_text("utf-8").splitlines()
    credited = {name for line in lines for name in line.partition(": ")[2].split()}
    with zipfile.ZipFile(FOLDER / "game-icons.zip", "w") as archive:
        for name in sorted(icons.keys() & credited):
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{icons[name]["body"]}</svg>'
            archive.writestr(zipfile.ZipInfo(f"{name}.svg"), svg, zipfile.ZIP_DEFLATED, 9)
    print("Left out for want of an author:", ", ".join(sorted(icons.keys() - credited)) or "none")


if __name__ == "__main__":
    main(*sys.argv[1:])
