import os
import subprocess
import sys
from pathlib import Path

import pytest
from browser import served

ROOT = Path(__file__).resolve().parents[3]
# Taken before the tests move the folder of settings, which is where pip finds its own.
_ENVIRONMENT = dict(os.environ)


@pytest.fixture(scope="session")
def studio_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "studio"
    subprocess.run([sys.executable, "-m", "scripts.studio", folder], cwd=ROOT, env=_ENVIRONMENT, check=True)
    return folder


@pytest.fixture
def studio(studio_folder):
    """Its address, which is a new one for each test, so that storage starts empty in any browser."""
    with served(studio_folder) as address:
        yield address
