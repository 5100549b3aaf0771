"""Installs what pip cannot, if it is missing: `system_setup.py pango chromium`.

This runs before there is a virtual environment, and must get as far as its message on an old Python.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PROGRAMS = {
    "chromium": BROWSERS,
    "chromium-headless-shell": ("chromium-headless-shell",),
    "firefox": ("firefox-esr", "firefox"),
    "ghostscript": ("gs",),
    "npm": ("npm",),
    "webkit": ("WebKitWebDriver",),
    "xvfb": ("xvfb-run",),
}
# What each package manager calls a need, unless it is a program that goes by the same name.
# Only apt and Homebrew are run; the rest are advice.
PACKAGES = {
    "apt-get": {
        "venv": f"python{sys.version_info[0]}.{sys.version_info[1]}-venv",
        "pango": "libpango-1.0-0 libpangoft2-1.0-0",
        "harfbuzz-subset": "libharfbuzz-subset0",
        "firefox": "firefox-esr",
        "webkit": "webkit2gtk-driver",
        "xvfb": "xvfb xauth",
    },
    "brew": {"pango": "pango", "harfbuzz-subset": "harfbuzz", "npm": "node"},
    "dnf": {"pango": "pango", "harfbuzz-subset": "harfbuzz"},
    "pacman": {"pango": "pango", "harfbuzz-subset": "harfbuzz"},
    "apk": {"pango": "pango", "harfbuzz-subset": "harfbuzz-subset"},
}
INSTALL = {
    "apt-get": [["update"], ["install", "-y", "--no-install-recommends"]],
    "brew": [["install"]],
    "dnf": [["install"]],
    "pacman": [["-S"]],
    "apk": [["add"]],
}


def has_library(name: str) -> bool:
    if sys.platform == "darwin":
        return any(Path(top, f"lib/lib{name}.0.dylib").exists() for top in ("/opt/homebrew", "/usr/local"))
    try:
        ctypes.CDLL(f"lib{name}.so.0")
    except OSError:
        return False
    return True


def is_present(need: str) -> bool:
    if need == "venv":
        return importlib.util.find_spec("ensurepip") is not None
    if need.startswith("chromium") and os.environ.get("CRITPRESS_CHROMIUM"):
        return True
    if need in ("chromium-headless-shell", "webkit", "xvfb") and not shutil.which("apt-get"):
        return True  # Only apt is known to have these, so the tests do without them elsewhere.
    if need in PROGRAMS:
        return any(map(shutil.which, PROGRAMS[need]))
    return has_library("pangoft2-1.0" if need == "pango" else need)


def commands(manager: str, needs: list[str]) -> list[list[str]]:
    sudo = ["sudo"] if manager != "brew" and os.geteuid() != 0 else []
    steps = [[*sudo, manager, *arguments] for arguments in INSTALL[manager]]
    names = {program: program for program in PROGRAMS} | PACKAGES[manager]
    steps[-1] += [package for need in needs for package in names.get(need, "").split()]
    return steps


def provide(needs: list[str]) -> str | None:
    """None if all is in place; else what the user must do."""
    if sys.version_info < OLDEST_PYTHON:
        return f"This is Python {sys.version.split()[0]}; name 3.11 or later, as in: make PYTHON=python3.12"
    missing = [need for need in needs if not is_present(need)]
    if not missing:
        return None
    names = ", ".join(missing)
    manager = next(filter(shutil.which, PACKAGES), None)
    if manager is None and sys.platform == "darwin":
        step = shlex.join(commands("brew", missing)[0])
        return f"Missing: {names}. Install Homebrew (https://brew.sh), then run:\n  {step}"
    if manager is None:
        return f"Missing: {names}. Install with your system's package manager; see docs/install.md."
    steps = commands(manager, missing)
    shown = "".join(f"\n  {shlex.join(step)}" for step in steps)
    if manager in ("apt-get", "brew") and shutil.which(steps[0][0]):
        print(f"Missing: {names}. Installing with:{shown}", file=sys.stderr, flush=True)
        for step in steps:  # one stale source fails an update, yet the install may still work
            subprocess.run(step, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}, check=False)
        importlib.invalidate_caches()
        if all(map(is_present, missing)):
            return None
    return f"Missing: {names}. Run this, then make again:{shown}"


if __name__ == "__main__":
    sys.exit(provide(sys.argv[1:]))
