"""The sample files, each with its right reading."""

import json
from pathlib import Path

import pytest

TYPED = Path(__file__).parent / "typed"
AWKWARD = Path(__file__).parent / "awkward"
PUBLIC = Path(__file__).parents[3] / "shared" / "tables" / "public"


def samples(folder):
    if not folder.is_dir():
        return [
            pytest.param(None, None, marks=pytest.mark.skip(reason="no shared samples beside the repository"))
        ]
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return [pytest.param(folder / name, reading["tables"], id=name) for name, reading in expected.items()]


SAMPLES = [*samples(TYPED), *samples(PUBLIC)]
