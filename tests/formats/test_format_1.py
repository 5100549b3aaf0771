"""The projects here are frozen: after `critpress upgrade`, every release must build them to the same odds."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest


@pytest.fixture
def upgraded(run, tmp_path):
    def copy(name):
        root = shutil.copytree(Path(__file__).parent / name, tmp_path / name)
        result = run("upgrade", "--project", root)
        assert result.exit_code == 0, result.output
        return root

    return copy


def test_it_builds_with_no_warning(run, upgraded, tmp_path):
    result = run("build", "--project", upgraded("1"), "-o", tmp_path / "output")
    assert result.exit_code == 0, result.output
    assert "warning" not in result.stderr
    home = (tmp_path / "output/index.html").read_text("utf-8")
    assert "A crit comes in 5% of attacks." in home
    assert "1d6*2 or 1d8*2" in home
    printed = " ".join(path.name for path in (tmp_path / "output/print").glob("*.pdf"))
    assert all(piece in printed for piece in ("screen", "cards", "deck", "handout"))


def test_its_odds_are_unchanged(run, upgraded):
    got = json.loads(run("odds", "duel", "--variant", "mild", "--json", "--project", upgraded("1")).stdout)
    # At +0, +2 and +4, the faces that land on `full` number 3, 1 and 0, and on `scar` 3, 3 and 2.
    full = Fraction(3, 8) + Fraction(1, 8**2)
    scar = Fraction(3, 8) + Fraction(3, 8**2) + Fraction(2, 8**3)
    deep = 1 - full - scar
    assert (got["hit"], got["crit"]) == ("1/2", "1/10")
    assert got["outcomes"] == {"full": str(full), "scar": str(scar), "deep": str(deep)}
    assert Fraction(got["mean_damage"]) == Fraction(8, 20) * Fraction(7, 2) + (6 + 6 * deep) / 10


def test_reworded_rows_keep_their_odds_and_their_words(run, upgraded, tmp_path):
    root = upgraded("1-reworded")
    for variant in ("none", "calm"):
        got = json.loads(run("odds", "salty", "--variant", variant, "--json", "--project", root).stdout)
        assert Fraction(got["mean_damage"]) == Fraction(2 + 2 + 8, 4)
    assert run("build", "--only", "site", "--project", root, "-o", tmp_path / "output").exit_code == 0
    site = " ".join(path.read_text("utf-8") for path in (tmp_path / "output").rglob("*.html"))
    assert all(words in site for words in ("A soaking.", "Rope burn, and a cut.", "Keelhauled."))
