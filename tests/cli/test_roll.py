import json

import pytest
from loading import ROOT

FIGHTER = ["roll", "margin", "--project", ROOT, "--set", "bonus=7", "--set", "ac=15"]


def test_given_dice_are_traced_step_by_step(run):
    assert run(*FIGHTER, "--dice", "20,20,9,2").stdout.splitlines() == [
        "Attack roll: 1d20 rolls 20",
        "Margin: 12",
        "Hit",
        "Crit",
        "Severity: 1d20 rolls 20, +12 makes 32",
        "Natural 20: Roll again at a further +10",
        "Severity: 1d20 rolls 9, +22 makes 31",
        "30–39: Maximum × 3",
        "Damage: 24",
        "Attack again.",
        "Attack roll: 1d20 rolls 2",
        "Margin: −6",
        "A miss.",
        "Total damage: 24",
    ]


def test_a_long_chain_of_crits_is_followed_to_its_end(run):
    got = json.loads(run(*FIGHTER, "--json", "--dice", "20,1," * 300 + "1").stdout)
    assert (got["damage"], got["rows"]) == (300 * 8, ["max"] * 300)


def test_a_seed_repeats_and_its_dice_replay(run):
    rolls = [json.loads(run(*FIGHTER, "--json", "--seed", seed).stdout) for seed in (5, 5, 6)]
    assert rolls[0] == rolls[1] != rolls[2]
    assert (
        json.loads(run(*FIGHTER, "--json", "--dice", ",".join(map(str, rolls[0]["dice"]))).stdout) == rolls[0]
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--dice", "20"], "the dice ran out after 1; add one more, for a d20"),
        (["--dice", "15,9"], "die number 2 is a d8, which cannot show 9"),
        (["--dice", "x"], "needs a whole number"),
        (["--dice", "1", "--seed", "1"], "not both"),
    ],
)
def test_dice_that_do_not_fit(run, arguments, message):
    result = run(*FIGHTER, *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_spare_dice_are_named(run):
    assert "not used: 4, 5" in run(*FIGHTER, "--dice", "1,4,5").stderr
