from pathlib import Path

import pytest

from critpress.build.pipeline import build

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, private_cache):
    """The shipped content's site, built once."""
    out = tmp_path_factory.mktemp("shipped") / "crits"
    build(ROOT, out, only="site")
    return out


@pytest.fixture
def site(project, tmp_path):
    """Writes files into a project, builds its site and returns the output folder."""

    def built(files):
        build(project(files), tmp_path / "crits", only="site", trusted=True)
        return tmp_path / "crits"

    return built
