import os
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from critpress.cli.main import cli
from critpress.gc_tuning import collect_seldom

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
collect_seldom()

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the real cache, or the real list of trusted projects."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))
    own = tmp_path_factory.getbasetemp()
    whole_run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ["CRITPRESS_CACHE"] = str(whole_run / "cache")


@pytest.fixture
def project(tmp_path):
    """Writes files, named from the project's top, and returns the project's folder."""

    def write(files):
        root = tmp_path / "project"
        (root / "content").mkdir(parents=True, exist_ok=True)
        for name, body in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(body if isinstance(body, bytes) else textwrap.dedent(body).encode())
        return root

    return write


@pytest.fixture
def run():
    """Runs the command line. A traceback fails the test."""

    def invoke(*arguments, **options):
        return CliRunner().invoke(cli, [str(each) for each in arguments], catch_exceptions=False, **options)

    return invoke
