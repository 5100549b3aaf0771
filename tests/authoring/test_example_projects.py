"""An example project is copied whole, and the crit deck keeps its promises."""

import re

import pytest
import yaml
from loading import ROOT

from critpress.authoring.starter import example_projects
from critpress.build.pipeline import check

TABLES = ROOT / "examples/telling-blows/content/tables"


@pytest.mark.parametrize("name", example_projects())
@pytest.mark.slow
def test_a_copy_is_whole_and_has_no_fault(name, run, tmp_path):
    assert name in run("new", "--list").stdout.split()
    assert run("new", tmp_path, "--from", name).exit_code == 0
    source = ROOT / "examples" / name
    for path in source.glob("content/**/*.*"):
        assert (tmp_path / path.relative_to(source)).read_bytes() == path.read_bytes()
    assert list(check(tmp_path)) == []


def test_a_project_cannot_be_used_without_copying(run, tmp_path):
    result = run("new", tmp_path, "--use", "telling-blows")
    assert result.exit_code and "--from telling-blows" in result.output


def test_the_deck_has_208_short_results_in_the_screens_own_terms():
    cards = yaml.safe_load((TABLES / "crits.yaml").read_bytes())["cards"]
    conditions = {name.lower() for name in yaml.safe_load((TABLES / "conditions.yaml").read_bytes())["rows"]}
    wounds = {f"lasting {part} wound" for part in ("head", "body", "arm", "leg")}
    results = dict(re.match(r"\*\*(.+?)\*\* (.+)", text).groups() for card in cards for text in card["text"])
    assert (len(cards), len(results)) == (52, 208)
    assert all(6 <= len(text.split()) <= 14 for text in results.values())
    assert set(re.findall(r"\*\*(.+?)\*\*", " ".join(results.values()))) == conditions | wounds
