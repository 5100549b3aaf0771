"""Fetches what the studio ships but we did not write, through npm and pip as this machine has them set up.

Run by itself, it writes studio-pins.txt for the versions that are installed.
"""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[2]
CACHE = user_cache_path("critpress-studio", appauthor=False)
NODE_MODULES = ROOT / "node_modules"
PINS = ROOT / "studio-pins.txt"
PYTHON = "3.14"  # that of the Pyodide in package.json
_BROWSER = "--platform=pyemscripten_2026_0_wasm32"
# PyYAML and MarkupSafe have no wheel for a browser, but work without the compiled part of this one.
_STAND_IN = "--platform=manylinux_2_28_x86_64"
_COMMAND_LINE_ONLY = {
    "click",
    "filelock",
    "pikepdf",
    "pillow",
    "pypdfium2",
    "rich",
    "watchfiles",
    "weasyprint",
}
_DOWNLOAD = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--quiet", "--no-deps"]
_DOWNLOAD += ["--only-binary=:all:", f"--python-version={PYTHON}"]


def name_for(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def install_packages() -> None:
    """npm checks each against its hash in package-lock.json."""
    installed = NODE_MODULES / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        npm = shutil.which("npm") or sys.exit("The studio is built with Node and npm; run: make node")
        subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT, check=True)


def wheels() -> list[Path]:
    folder = CACHE / f"wheels-{name_for(PINS.read_bytes())}"
    if not folder.exists():
        draft = tempfile.mkdtemp(dir=CACHE)
        subprocess.run(
            [*_DOWNLOAD, _BROWSER, _STAND_IN, "--require-hashes", "-r", PINS, "-d", draft], check=True
        )
        Path(draft).rename(folder)
    return sorted(folder.glob("*.whl"))


def libraries() -> set[str]:
    """The names of those that critpress needs in a browser, and of all that they need."""

    def needed(requirements: Iterable[str]) -> Iterable[str]:
        for each in map(Requirement, requirements):
            name = canonicalize_name(each.name)
            if name not in _COMMAND_LINE_ONLY and (not each.marker or each.marker.evaluate({"extra": ""})):
                yield from (name, *needed(metadata.requires(name) or ()))

    return set(needed(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))


def write_pins() -> None:
    lines = [
        "# The wheels that the studio ships, at the versions in pins.txt. Written by: make studio-pins\n"
    ]
    for name in sorted(libraries()):
        with tempfile.TemporaryDirectory() as folder:
            # Only a numpy too new for our oldest Python has a wheel for a browser. Our figures are the same.
            wanted = name if name == "numpy" else f"{name}=={metadata.version(name)}"
            platform = _STAND_IN if name in ("markupsafe", "pyyaml") else _BROWSER
            subprocess.run([*_DOWNLOAD, platform, wanted, "-d", folder], check=True)
            [wheel] = Path(folder).iterdir()
            pin = f"{name}=={wheel.name.split('-')[1]}"
            lines.append(f"{pin} --hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}\n")
    PINS.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    write_pins()
