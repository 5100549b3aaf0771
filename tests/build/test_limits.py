"""Past a limit, the refusal names the limit and the place. Each case runs under a cap on memory."""

import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from benchmarks.past_limits import ODDS, PAGE, PAST, TABLE, rows, rule
from critpress import limits

resource = pytest.importorskip("resource")
MEMORY = 1500 * 2**20


def critpress(*arguments):
    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    command = [sys.executable, "-m", "critpress", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, preexec_fn=cap)


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(project, name):
    arguments, files, limit = PAST[name]
    result = critpress(*arguments, "--project", project(files))
    shown = f"{limit:,}" if isinstance(limit, int) else limit
    assert result.returncode == 1
    assert re.match(rf"content/\S+:\d+:\d+: error: (?=.*limit).*\b{shown}\b", result.stderr), result.stderr


@pytest.mark.parametrize("dice", ["1d6" + "!" * 900 + "a", "1d6" + "r" * 900 + "_"], ids=["bangs", "rs"])
def test_a_run_of_modifiers_does_not_backtrack(dice):
    assert critpress("dice", dice).returncode == 2


def test_floods_of_markup_are_read_in_one_pass(project):
    gap = " " * 200_000
    page = f"---\n{gap}x\n---\n# a{gap}b\n\n![[a]]{gap}]\n\n| d6{gap}( | b |\n|-|-|\n\n" + "![a](" * 40_000
    page += "\n\n" + "```a\n" * 40_000
    table = f"roll: d2\nrows:\n  1: '{'[a](' * 40_000}'\n  2: a{gap}b: c: d\n"
    result = critpress("check", "--project", project({PAGE: page, TABLE: table}))
    assert result.stdout == "1 error, 0 warnings.\n"


def test_the_most_rows(project):
    result = critpress("odds", "t", "--json", "--project", project({TABLE: rows(limits.ROWS)}))
    assert json.loads(result.stdout)["outcomes"] == {str(face): "1/10000" for face in range(1, 10_001)}


def test_a_hundred_dice_against_five_hundred_hit_points(project):
    files = rule("[{roll: x = d2}, {damage: 100d6}, {when: {x is 1: {do: attack}}}]")
    got = json.loads(critpress(*ODDS, "--json", "--set", "hp=500", "--project", project(files)).stdout)
    assert got["mean_damage"] == "700"
    assert float(Fraction(got["drop"])) == pytest.approx(0.5)  # two blows nearly always do, and one never


def test_exploding_dice_around_a_rolled_bonus_against_five_hundred_hit_points(project):
    files = rule("[{roll: x = d20}, {damage: 1d8! + x + 1d6!}]")
    got = json.loads(critpress(*ODDS, "--json", "--set", "hp=500", "--project", project(files)).stdout)
    assert Fraction(got["mean_damage"]) == Fraction(36, 7) + Fraction(21, 2) + Fraction(21, 5)
