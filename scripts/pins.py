"""Writes pins.txt: the newest release of all that the project and its extras need, and no URLs."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

HEADING = "# The versions that make installs. Written by: make pins\n"


def main(pip_options: list[str]) -> None:
    resolve = ["install", "--dry-run", "--ignore-installed", "--quiet", "--report", "-", *pip_options]
    report = subprocess.check_output([sys.executable, "-m", "pip", *resolve, ".[dev,bench]", "editables"])
    packages = [entry["metadata"] for entry in json.loads(report)["install"]]
    versions = {re.sub(r"[-_.]+", "-", each["name"]).lower(): each["version"] for each in packages}
    del versions["critpress"]
    lines = [f"{name}=={version}\n" for name, version in sorted(versions.items())]
    Path("pins.txt").write_text(HEADING + "".join(lines), encoding="ascii")


if __name__ == "__main__":
    main(sys.argv[1:])
