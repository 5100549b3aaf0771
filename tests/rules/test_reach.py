"""Which rows can come up: the solver, the survey and the warnings, against plain enumeration."""

from itertools import product

import pytest
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st
from loading import SYSTEM, faults_in, figure, ruleset_in, scene_of

INPUTS = "inputs:\n  job: {options: {a: A, b: B, c: C}}\n  luck: {default: 0, range: 0 to 3}\n"
ROWS = "tables:\n  t: {roll: d4, rows: {4 or less: a, 5-7: b, 8+: c}}\n"


def unreached(root):
    return [fault.message.split(",")[0].removeprefix("no roll reaches ") for fault in faults_in(root)]


@pytest.mark.parametrize(
    ("more_inputs", "steps", "dead"),
    [
        ("", "{when: {job is b: {roll_on: t, plus: luck}}}", ["8+"]),
        ("", "{roll_on: t, plus: 4 if luck is 2 and job is c else 0}", []),
        ("", "{when: {luck < 1: {roll_on: t, plus: luck}}}", ["5-7", "8+"]),
        ("", "[{roll: x = d3}, {set: y = x}, {roll_on: t, plus: y}]", ["8+"]),
        ("", "[{roll: x = d2!}, {roll_on: t, plus: 'min(x, 3)'}]", ["8+"]),
        ("  any: 0\n", "{roll_on: t, plus: any}", []),
        ("  any: 0\n", "{when: {any is 77: {roll_on: t, plus: luck}}}", ["8+"]),
        ("  gear: {tags: {p: P, q: Q}}\n", "{roll_on: t, plus: 4 if gear has p and gear has q else 0}", []),
    ],
)
def test_a_warning_holds_for_every_combination_of_inputs(project, more_inputs, steps, dead):
    assert unreached(project({SYSTEM: f"{INPUTS}{more_inputs}rules:\n  attack: {steps}\n{ROWS}"})) == dead


@pytest.mark.parametrize(
    "first",
    [
        "natural 6: {again: +5}, 1-5: a, 6+: {steps: {roll_on: deep, plus: luck}}",
        "1-5: a, 6: {steps: {roll_on: first, plus: 1}}, 7+: {steps: {roll_on: deep, plus: luck}}",
        "1-4: a, 5+: {text: b, more: {every: 1, steps: {roll_on: deep, plus: luck}}}",
    ],
)
def test_a_table_behind_a_reroll_or_more_is_reached(project, first):
    tables = f"  first: {{roll: d6, rows: {{{first}}}}}\n"
    tables += "  deep: {roll: d4, rows: {1-2: a, 3+: {id: hi, damage: 9}}}"
    root = project({SYSTEM: f"{INPUTS}tables:\n{tables}"})
    assert (faults_in(root), figure(ruleset_in(root), "deals(hi)")) == ([], 9)


@pytest.mark.parametrize(
    ("step", "roll", "row"),
    [
        ("{roll: x = d8 if gear has keen else d6}", "d4", ""),
        ("{roll_on: t, plus: 1 if gear has keen else 0}", "d4", ""),
        ("{roll_on: t}", "d8 if gear has keen else d6", ""),
        ("{roll_on: t}", "d4", "if gear has keen: b, "),
        ("{say: 'Push {2 if gear has keen else 1}.'}", "d4", ""),
    ],
)
def test_a_tag_counts_as_read_wherever_it_is_named(project, step, roll, row):
    text = f"inputs:\n  gear: {{tags: {{keen: K, dull: D}}}}\nrules:\n  attack: {step}\n"
    text += f"tables:\n  t: {{roll: {roll}, rows: {{{row}1+: a}}}}"
    assert scene_of(ruleset_in(project({SYSTEM: text}))).system.words_read & {"keen", "dull"} == {"keen"}


BANDS = {"2 or less": range(-99, 3), "3-4": range(3, 5), "5": [5], "6-8": range(6, 9), "9+": range(9, 99)}
TABLES = st.tuples(
    st.integers(2, 6),
    st.sampled_from([None, 0, 2, 5, -3]),
    st.lists(st.sampled_from([None, None, -2, 0, 3]), min_size=5, max_size=5),
)


@fuzz(40, cost=20)
@given(st.tuples(TABLES, TABLES, TABLES), st.sampled_from("abc"), st.integers(0, 3))
def test_random_systems_against_enumeration(tmp_path_factory, tables, job, least):
    """A table has a die, what a natural 1 adds to a reroll, and each row's modifier on the next table."""

    def reached(index, plus):
        sides, again, onward = tables[index]
        found = set() if again is None else {(index, "natural-1")}
        totals = {
            face + plus + (again or 0) * times
            for face in range(1 + len(found), sides + 1)
            for times in range(12)
        }
        for (band, covered), then in zip(BANDS.items(), onward, strict=True):
            if totals.intersection(covered):
                found.add((index, band.replace(" ", "-")))
                found |= reached(index + 1, then) if then is not None and index < 2 else set()
        return found

    test = f"job is {job} and luck >= {least}"
    text = f"{INPUTS}rules:\n  attack: {{when: {{{test}: {{roll_on: t0, plus: luck}}}}}}\n"
    text += "tables:\n"
    for index, (sides, again, onward) in enumerate(tables):
        text += f"  t{index}:\n    roll: d{sides} + luck * 0\n    rows:\n"
        text += "" if again is None else f"      natural 1: {{again: {again}}}\n"
        for band, then in zip(BANDS, onward, strict=True):
            steps = f"{{roll_on: t{index + 1}, plus: {then}}}" if then is not None and index < 2 else ""
            text += f"      {band}: {{text: x, steps: [{steps}]}}\n"
    root = tmp_path_factory.mktemp("reach")
    (root / SYSTEM).parent.mkdir(parents=True)
    (root / SYSTEM).write_text(text)
    ruleset, ever = ruleset_in(root), set()
    for own_job, luck in product("abc", range(4)):
        scene = scene_of(ruleset, job=own_job, luck=luck)
        expected = reached(0, luck) if own_job == job and luck >= least else set()
        assert {
            (int(table.id[1]), row.id) for table, rows in scene.reachable.items() for row in rows
        } == expected
        assert set(scene.survey.arrivals) == set(scene.reachable)
        for table, rows in scene.reachable.items():
            likely = [row for row, chance in scene.outcomes(table).items() if chance]
            assert likely == [row for row in rows if row.again is None]
        ever |= expected
    rolled = [0, *(index + 1 for index in (0, 1) if any(then is not None for then in tables[index][2]))]
    dead = [band for index in rolled for band in BANDS if (index, band.replace(" ", "-")) not in ever]
    assert [band for band in unreached(root) if band in BANDS] == dead
