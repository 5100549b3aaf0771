"""Past a limit, the refusal names the limit and the place. Each case runs under a cap on memory."""

import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from loading import PAGE, SYSTEM, TABLE

from critpress import limits

resource = pytest.importorskip("resource")
MEMORY = 1500 * 2**20
ROLL = "roll: d2\nrows:\n  1-2: Hit.\n"
ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)
GROWS = "[{set: n = n + 1}, {roll: x = d2}, {damage: n}, {when: {x is 1: {do: attack}}}]"
PRODUCT = "(d1000 + x) * d1000"
CARRIES = "[{roll: x = d200}, {damage: 1}, {when: {x > 1 or n > 200: [{set: n = x}, {do: attack}]}}]"


def critpress(*arguments):
    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    command = [sys.executable, "-m", "critpress", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, preexec_fn=cap)


def rule(steps, more=""):
    return {SYSTEM: f"inputs: {{n: 0, hp: 20}}\nrules:\n  attack: {steps}\n{more}"}


def rows(count):
    return f"roll: d{count}\nrows:\n" + "".join(f"  {face}: Wound {face}.\n" for face in range(1, count + 1))


def chain(count):
    files = {f"content/systems/s{n}.yaml": f"extends: s{n + 1}" for n in range(count)}
    return files | {SYSTEM: "extends: s0"}


CHECK, ODDS = ["check"], ["odds", "s"]
PAST = {
    "file": (CHECK, {TABLE: b"#" * (limits.FILE_BYTES + 1)}, "5 MB"),
    "nesting": (CHECK, {TABLE: "rows: " + "[" * 100_000}, limits.NESTING),
    "extends": (ODDS, chain(60), limits.NESTING),
    "aliases": (CHECK, {TABLE: ALIASES}, limits.YAML_VALUES),
    "rows": (CHECK, {TABLE: rows(limits.ROWS + 1)}, limits.ROWS),
    "overlaps": (CHECK, {TABLE: "overlaps: yes\n" + rows(5000).replace("\n  ", "\n  1-")}, limits.OVERLAPS),
    "tested rows": (CHECK, {TABLE: rows(5000).replace("\n  ", "\n  natural ")}, limits.TESTED_ROWS),
    "modifier": (CHECK, {TABLE: ROLL + "modifier: 0 to 999999999"}, limits.MODIFIER_RANGE),
    "dice": (CHECK, {PAGE: "| 999999d999999 | x |\n|-|-|\n| 1+ | a |"}, limits.DICE),
    "sides": (ODDS, rule("{damage: 1d999999}"), limits.SIDES),
    "dice work": (ODDS, rule("{damage: 200d1000kh100}"), limits.DICE_WORK),
    "number": (ODDS, rule("{damage: 99999 * 99999 * 99999}"), limits.NUMBER),
    "depth": (ODDS, rule(f"{{damage: {'(' * 400}1{')' * 400}}}"), limits.EXPRESSION_DEPTH),
    "length": (ODDS, rule(f"{{damage: {'1+' * 100_000}1}}"), limits.EXPRESSION_LENGTH),
    "values": (
        ODDS,
        rule(
            "{damage: v39}",
            "values:\n  v0: n\n" + "".join(f"  v{n + 1}: v{n}{'+n' * 50}\n" for n in range(39)),
        ),
        limits.VALUE_DEPTH,
    ),
    "states": (CHECK, rule(GROWS), limits.SOLVER_STATES),
    "steps": (ODDS, rule("[{roll: x = d1000}, {roll: y = d1000}, {damage: x * y}]"), limits.SOLVER_STEPS),
    "dice in all": (ODDS, rule(f"[{{roll: x = d1000}}, {{damage: {PRODUCT}}}]"), limits.SOLVER_DICE_WORK),
    "rolls in all": (
        CHECK,
        rule(f"[{{roll: x = d1000}}, {{roll: y = {PRODUCT} / 999999}}, {{damage: y}}]"),
        limits.SOLVER_DICE_WORK,
    ),
    "work": (ODDS, rule(CARRIES), limits.SOLVER_WORK),
    "repeats": (
        ODDS,
        rule(
            "{roll_on: t, plus: 999999999}",
            "tables: {t: {roll: d6, rows: {1+: {damage: 1, more: {every: 1, damage: 1}}}}}",
        ),
        limits.REPEATS,
    ),
    "hit points": ([*ODDS, "--set", "hp=999999"], rule("{damage: 1}"), limits.HIT_POINTS),
    "trace": (["roll", "s"], rule("{when: {n is 0: {do: attack}}}"), limits.TRACE_STEPS),
    "throw": (["roll", "s", "--seed", 1], rule("{damage: 200d200000!>2}"), limits.TRACE_STEPS),
    "axis": (
        CHECK,
        rule("{damage: n}", "claims: {c: {text: x, test: n > 0, over: {n: 1 to 999999999}}}"),
        limits.AXIS_VALUES,
    ),
    "claim": (
        CHECK,
        rule("{damage: n}", "claims: {c: {text: x, test: n > 0, over: {n: 1 to 999, hp: 1 to 999}}}"),
        limits.CLAIM_CASES,
    ),
    "grid": (
        CHECK,
        rule("{damage: n}", "blocks: {b: {cell: x, down: {n: 1 to 999}, across: {hp: 1 to 999}}}"),
        limits.GRID_CELLS,
    ),
}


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
