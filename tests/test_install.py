"""The wheel, installed outside the checkout."""

import ast
import os
import re
import shlex
import signal
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

pytestmark = pytest.mark.slow
ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
OFFLINE = ["--no-deps", "--no-index"]
PATIENCE = 300  # a guard against hangs


def installed(wheel, folder):
    """The command from a new environment, which borrows this one's libraries but not its critpress."""
    venv.create(folder, symlinks=True)
    subprocess.run([*PIP, "--python", folder / "bin/python", "install", *OFFLINE, wheel], check=True)
    # A folder that a .pth file adds has its own .pth files ignored, so the editable install stays out.
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/critpress"


def call(*arguments, cwd, pasted=""):
    return subprocess.run(arguments, cwd=cwd, input=pasted, capture_output=True, text=True, timeout=PATIENCE)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *OFFLINE, "--no-build-isolation", "-w", folder, ROOT], check=True)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def critpress(wheel, tmp_path_factory):
    return installed(wheel, tmp_path_factory.mktemp("environment"))


def test_the_installed_copy_does_not_lean_on_the_checkout(critpress, tmp_path):
    where = "import sys, critpress.content.files as f; print(f.SHIPPED.root, *sys.path, sep='\\n')"
    shipped, *paths = call(critpress.with_name("python"), "-c", where, cwd=tmp_path).stdout.splitlines()
    assert Path(shipped).is_relative_to(critpress.parent.parent.resolve())
    assert str(ROOT / "src") not in paths


def test_new_and_then_build(critpress, tmp_path):
    assert call(critpress, "new", "demo", cwd=tmp_path).returncode == 0
    built = call(critpress, "build", cwd=tmp_path / "demo")
    assert (built.returncode, built.stderr) == (0, "")
    assert "Quick crits" in (tmp_path / "demo/output/index.html").read_text()
    names = " ".join(path.name for path in tmp_path.glob("demo/output/print/*.pdf"))
    assert all(kind in names for kind in ("screen", "deck", "handout"))


def home_page_served(critpress, folder):
    # Any free port, since the usual one may be taken.
    with subprocess.Popen(
        [critpress, "serve", "--port", "0"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            assert server.stderr.readline().startswith("Built")
            with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as response:
                return response.read().decode()
        finally:
            os.kill(server.pid, signal.SIGTERM)


def test_the_tutorial_word_for_word(critpress, tmp_path):
    """A text block is pasted if the words before it say so; otherwise it is part of the last output."""
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    blocks = re.findall(r"(?ms)([^\n]*)\n\n```(\w+)\n(.*?)^```", tutorial)
    assert len(blocks) * 2 == tutorial.count("```")
    folder, said = tmp_path, ""
    for (lead, kind, body), (next_lead, _, next_body) in zip(
        blocks, [*blocks[1:], ("", "", "")], strict=True
    ):
        if kind == "yaml":
            (folder / re.search(r"Save this as `(.*?)`", lead)[1]).write_text(body)
        elif kind == "text" and not lead.startswith("Paste"):
            assert all(" ".join(line.split()) in " ".join(said.split()) for line in body.splitlines()), said
        for program, *words in map(shlex.split, body.splitlines() if kind == "sh" else []):
            if program == "cd":
                folder = (folder / words[0]).resolve(strict=True)
            elif words == ["serve"]:
                assert "Downloads" in home_page_served(critpress, folder)
            else:
                pasted = next_body if next_lead.startswith("Paste") else ""
                done = call(
                    critpress if program == "critpress" else program, *words, cwd=folder, pasted=pasted
                )
                said = done.stdout + done.stderr
                assert done.returncode == (": error: " in next_body), said
    promised = re.findall(r"\| `(output/.*?)`", tutorial)
    assert promised and [name for name in promised if not (tmp_path / "my-crits" / name).is_file()] == []


def test_the_copy_for_github_pages_installs_and_builds(critpress, wheel, tmp_path):
    assert call(critpress, "new", ".", "--github-pages", cwd=tmp_path).returncode == 0
    [copy] = tmp_path.glob(".github/*.whl")
    with zipfile.ZipFile(wheel) as original, zipfile.ZipFile(copy) as packed:
        assert sorted(packed.namelist()) == sorted(original.namelist())
    assert call(installed(copy, tmp_path / "runner"), "build", "--only", "site", cwd=tmp_path).returncode == 0
    assert (tmp_path / "output/index.html").is_file()


def test_without_pango_there_is_one_message_and_the_site_still_builds(critpress, tmp_path, monkeypatch):
    monkeypatch.setenv("CRITPRESS_CACHE", str(tmp_path / "cache"))
    lacking = [critpress.with_name("python"), ROOT / "tests/authoring/without_pango.py"]
    assert call(*lacking, "new", ".", cwd=tmp_path).returncode == 0
    refused = call(*lacking, "build", cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.count("error:") == 1 and "Traceback" not in refused.stderr
    assert "Pango" in refused.stderr and "--only site" in refused.stderr
    for command in (["check"], ["build", "--only", "site"]):
        done = call(*lacking, *command, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "output/index.html").is_file()


def test_the_declared_dependencies_cover_every_import(wheel):
    modules = set()
    with zipfile.ZipFile(wheel) as archive:
        for name in filter(lambda name: name.endswith(".py"), archive.namelist()):
            for node in ast.walk(ast.parse(archive.read(name))):
                if isinstance(node, ast.Import):
                    modules |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    modules.add(node.module)
    [packed] = metadata.distributions(path=[str(wheel)])
    declared = {canonicalize_name(each.name) for each in map(Requirement, packed.requires) if not each.marker}
    foreign = {name.partition(".")[0] for name in modules} - {"critpress", *sys.stdlib_module_names}
    makers = metadata.packages_distributions()
    assert {canonicalize_name(makers[name][0]) for name in foreign} <= declared


def test_every_dependency_is_pinned_by_version_alone():
    lines = [line for line in (ROOT / "pins.txt").read_text().splitlines() if not line.startswith("#")]
    pins = dict(re.fullmatch(r"([a-z0-9-]+)==([\w.]+)", line).groups() for line in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    for needed in (Requirement(text) for group in groups for text in group):
        assert pins[canonicalize_name(needed.name)] in needed.specifier
