import json
from fractions import Fraction
from pathlib import Path

import pytest
from loading import ROOT, SYSTEM, TABLE

CASES = json.loads((Path(__file__).parent / "odds-reference.json").read_text())
QUICK = "title: Quick crits\nroll: 2d6\nrows:\n  2-9: 1d6*2 or 1d8*2\n  10-11: '**Down.**'\n  12: Out.\n"


@pytest.mark.parametrize("case", CASES, ids=[f"{at}-{case['system']}" for at, case in enumerate(CASES)])
def test_reference_odds(run, case):
    arguments = [word for name in case["variants"] for word in ("--variant", name)]
    for name, value in case["set"].items():
        arguments += ["--set", f"{name}={','.join(value) if isinstance(value, list) else value}"]
    got = json.loads(run("odds", case["system"], "--project", ROOT, "--json", *arguments).stdout)
    for key, expected in case["odds"].items():
        if key == "outcomes":
            assert {row: p for row, p in got[key].items() if p != "0"} == {
                row: p for row, p in expected.items() if p != "0"
            }
        elif key == "mean_damage" and case.get("approximate"):
            assert round(Fraction(got[key]), 12) == Fraction(expected)
        else:
            assert got[key] == expected
    assert sum(map(Fraction, got["distribution"].values())) + Fraction(got["remainder"]) == 1


def test_a_plain_table_shows_its_words_and_honest_chances(run, project):
    lines = run("odds", "t", "--project", project({TABLE: QUICK})).stdout.splitlines()
    words = [line.replace("█", "").split() for line in lines if line.strip()]
    assert words[0] == ["Quick", "crits"]
    assert words[1] == ["2–9", "83.3%", "1d6*2", "or", "1d8*2"]
    assert words[2][:2] + words[2][-1:] == ["10–11", "13.9%", "Down."]
    assert words[3][:5] == ["12", "2.8%", "1", "in", "36"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["margn"], "did you mean 'margin'?"),
        (["margin", "--variant", "softr"], "did you mean 'softer'?"),
        (["margin", "--variant", "softer", "--variant", "uncapped"], "exclude each other"),
        (["margin", "--set", "bonsu=1"], "did you mean 'bonus'?"),
        (["margin", "--set", "ac=99"], "its range is 5-30"),
        (["margin", "--set", "ac"], "needs a name and a value"),
        (["margin", "--set", "weapon_tags=swrod"], "did you mean 'sword'?"),
        (["margin", "--set", "damage=d"], "write them like d20"),
    ],
)
def test_wrong_usage(run, arguments, message):
    result = run("odds", *arguments, "--project", ROOT)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_fault_in_the_content_is_shown_with_its_line(run, project):
    result = run("odds", "t", "--project", project({TABLE: QUICK.replace("10-11", "11")}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[:2] == [
        f"{TABLE}:4:3: error: nothing covers 10; add a row for it, or widen 2-9 to 2-10",
        "      2-9: 1d6*2 or 1d8*2",
    ]


def test_bounded_odds_are_flagged(run, project):
    text = "rules:\n  attack: {roll_on: t}\ntables:\n  t:\n    roll: d6\n    rows:\n"
    text += "      1-5: {damage: 1}\n      6: {steps: [{roll_on: t}, {roll_on: t}]}\n"
    got = json.loads(run("odds", "s", "--json", "--project", project({SYSTEM: text})).stdout)
    assert (got["mean_damage"], got["approximate"]) == ("5/4", True)


@pytest.mark.parametrize("command", [["odds"], ["roll"], ["roll", "--json"]])
def test_escape_codes_never_reach_the_terminal(run, project, command):
    text = 'title: "A\\e[2Jb"\nroll: d1\nrows:\n  1: {label: "\\e]0;x\\a", text: "Ёж\\x9b31m &#27;[0m"}\n'
    output = run(*command, "t", "--project", project({TABLE: text})).output
    assert "Ёж" in output or "\\u0401" in output
    assert not {"\x1b", "\x9b", "\a"} & set(output)
