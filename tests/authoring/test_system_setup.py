"""The script that make runs first, against stand-ins for the package managers."""

import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/system_setup.py"


@pytest.fixture
def provide(tmp_path, monkeypatch):
    def with_programs(*needs, **programs):
        for name, body in {"sudo": '"$@"', **programs}.items():
            path = tmp_path / name.replace("_", "-")
            path.write_text(f'#!/bin/sh\necho "ran {path.name} $*" >&2\n{body}\n')
            path.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.delenv("CRITPRESS_CHROMIUM", raising=False)
        return runpy.run_path(str(SCRIPT))["provide"](list(needs))

    return with_programs


def test_nothing_is_installed_when_all_is_there(provide, capfd):
    assert provide("venv", "pango", "chromium", apt_get="", chromium="") is None
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("manager", ["apt_get", "brew"])
def test_it_says_so_and_then_installs(provide, capfd, manager):
    assert provide("chromium", **{manager: '/bin/cp "$0" "$PATH/chromium"'}) is None
    said = capfd.readouterr().err.splitlines()
    assert said[0] == "Missing: chromium. Installing with:"
    assert said[-1].startswith("ran ") and " install " in said[-1] and said[-1].endswith(" chromium")


def test_a_failed_install_gives_the_step(provide):
    assert provide("chromium", apt_get="exit 1").endswith(
        "apt-get install -y --no-install-recommends chromium"
    )


def test_the_other_browsers_go_by_their_names_in_apt(provide):
    assert provide("firefox", "webkit", "xvfb", apt_get="").endswith(
        " firefox-esr webkit2gtk-driver xvfb xauth"
    )


def test_another_package_manager_is_only_named(provide, capfd):
    assert provide("chromium", "webkit", dnf="").endswith("dnf install chromium")
    assert capfd.readouterr().err == ""


def test_an_old_python_is_explained(provide, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    assert "3.11 or later" in provide("venv")
