"""A slip is blamed on its own line, and the line that is offered works when pasted."""

import pytest

from critpress.content.yaml_reader import read_yaml
from critpress.problems import Problems

LINES = ["title: Wounds", "roll: d6", "rows:", "  1-3: Winded.", "  4-5: Down.", '  6: "**Out**."']
COLD = "**Out cold** for 1d4 rounds."


def read(lines):
    problems = Problems()
    return read_yaml("\n".join(lines) + "\n", "f.yaml", problems), list(problems)


def pasted(lines, problem):
    typed = lines[problem.place.line - 1]
    fix = problem.message.partition("; ")[2].partition(": ")[2]
    indent = typed[: len(typed) - len(typed.lstrip())]
    return [*lines[: problem.place.line - 1], indent + fix, *lines[problem.place.line :]]


@pytest.mark.parametrize("at", [3, 4, 5])
@pytest.mark.parametrize(
    ("typed", "cause", "meant"),
    [
        (':"Knocked down."', "a space must follow", "Knocked down."),
        (":Knocked down.", "a space must follow", "Knocked down."),
        (":**Down**", "a space must follow", "**Down**"),
        (" Knocked down.", "a colon must follow", "Knocked down."),
        (". Knocked down.", "a colon must follow", "Knocked down."),
        (f': "{COLD}', 'this " is never closed', COLD),
        (f": '{COLD}", "this ' is never closed", COLD),
        (f': "{COLD}”', 'this " is never closed', COLD),
        (f': "{COLD}  # too harsh?', 'this " is never closed', COLD),
        (": {text: Winded., damage: 1", "this { is never closed", {"text": "Winded.", "damage": "1"}),
        (": {text: Winded.,", "this { is never closed", {"text": "Winded."}),
        (": {steps: [{mark: hit}", "this { is never closed", {"steps": [{"mark": "hit"}]}),
        (": [Arm, A week", "this [ is never closed", ["Arm", "A week"]),
        (': {text: "Winded., damage: 1}', 'this " is never closed', {"text": "Winded.", "damage": "1"}),
        (": {text: Down, then out", "this { is never closed", {"text": "Down, then out"}),
        (": {text: Down, out, name: **Ow**}", "in quotes", {"text": "Down, out", "name": "**Ow**"}),
        (": [**Arm**, *A week*]", "in quotes", ["**Arm**", "*A week*"]),
        (': "He says "ow" twice"', "in quotes", 'He says "ow" twice'),
        (": 'It's broken'", "in quotes", "It's broken"),
        (": **Down**  # too harsh?", "in quotes", "**Down**"),
    ],
)
def test_a_slip_in_any_row(at, typed, cause, meant):
    key = LINES[at].partition(":")[0]
    lines = [*LINES[:at], key + typed, *LINES[at + 1 :]]
    _, (problem,) = read(lines)
    assert problem.place.line == at + 1
    assert cause in problem.message
    value, problems = read(pasted(lines, problem))
    assert problems == []
    assert value["rows"] == {"1-3": "Winded.", "4-5": "Down.", "6": "**Out**.", key.strip(): meant}


@pytest.mark.parametrize(
    ("at", "typed"), [(2, "rows"), (2, "rows;"), (1, "roll d6"), (1, "roll:d6"), (0, "title Wounds")]
)
def test_a_slip_above_the_rows(at, typed):
    lines = [*LINES[:at], typed, *LINES[at + 1 :]]
    _, (problem,) = read(lines)
    assert problem.place.line == at + 1
    assert pasted(lines, problem) == LINES


def test_an_open_quote_does_not_swallow_a_row_in_silence():
    value, (problem,) = read(['1: "Winded.', '2: Pushed back 6"'])
    assert (value, problem.place.line) == ({"1": "Winded.", "2": 'Pushed back 6"'}, 1)


def test_values_that_run_over_several_lines_are_not_blamed():
    lines = ['a: "one', '  two: 2"', "b: {x: 1,", "  y: 2}", "c: |", "  roll d6", "d:e", "f: g"]
    value, (problem,) = read(lines)
    assert problem.place.line == 7
    assert value == {"a": "one two: 2", "b": {"x": "1", "y": "2"}, "c": "roll d6\n", "d": "e", "f": "g"}


@pytest.mark.parametrize(
    ("at", "typed"), [(1, "  - roll a = d6"), (3, "  - {mark: hit, as: x"), (4, "  - when")]
)
def test_a_slip_in_a_list_of_steps(at, typed):
    right = ["attack:", "  - roll: a = d6", "    as: A", "  - {mark: hit, as: x}", "  - when:", "      a: b"]
    lines = [*right[:at], typed, *right[at + 1 :]]
    _, (problem,) = read(lines)
    assert (problem.place.line, pasted(lines, problem)) == (at + 1, right)


@pytest.mark.parametrize("at", [3, 4, 5])
@pytest.mark.parametrize("indent", [" ", "   "])
def test_a_row_that_is_one_space_out(at, indent):
    _, (problem,) = read([*LINES[:at], indent + LINES[at].strip(), *LINES[at + 1 :]])
    assert problem.place.line == at + 1
    assert "not indented like its neighbours" in problem.message
