"""Random systems, solved and also rolled with every sequence of dice, likeliest first."""

import heapq
import tempfile
from collections import Counter
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from fuzzing import fuzz
from hypothesis import assume, example, given
from hypothesis import strategies as st
from loading import SYSTEM, ruleset_in, scene_of

from critpress.problems import Fault
from critpress.rules.bounds import ends

VALUES = st.sampled_from(["1", "x", "y", "x + y", "x - y", "min(x + 1, 3)"])
SIMPLE = st.one_of(
    st.builds("{{roll: {} = {}}}".format, st.sampled_from("xy"), st.sampled_from(["d2", "d3"])),
    st.builds("{{set: '{} = min(3, max(0, {}))'}}".format, st.sampled_from("xy"), VALUES),
    st.builds("{{damage: '{}'}}".format, VALUES | st.sampled_from(["d2 + x", "d2!"])),
    st.sampled_from(["{mark: hit}", "{mark: own}"]),
)
CALLS = st.sampled_from(
    [
        *("{do: attack}", "{do: other}"),
        *("{roll_on: t}", "{roll_on: t, plus: x}", "{use_row: t.low}"),
        *("{roll_on: u}", "{roll_on: u, plus: x}", "{use_row: u.near}"),
    ]
)
RARELY = CALLS.map("{{roll: z = d4}}, {{when: {{z is 1: {}}}}}".format)
STEP = (
    SIMPLE | RARELY | st.builds("{{when: {{x > y: [{}], otherwise: [{}]}}}}".format, SIMPLE | RARELY, SIMPLE)
)
STEPS = st.lists(STEP, min_size=1, max_size=3).map(", ".join)
TEXT = """
values: {{x: 1, y: 2}}
rules:
  attack: [{}, {{roll_on: t, plus: y}}]
  other: [{}]
tables:
  t:
    roll: d4
    rows:
      natural 4: {}
      3 or less: {{id: low, steps: [{}]}}
      4+: {{id: high, damage: 1, {}}}
  u:
    roll: d3
    rows:
      if total is y: {{id: match, steps: {{mark: own}}}}
      2 or less: {{id: near, damage: 1}}
      3+: {{id: far, text: a}}
"""
SYSTEMS = st.builds(
    TEXT.format,
    STEPS,
    STEPS,
    st.sampled_from(["{again: +2}", "{again: -1}", "{again: 0, damage: 1}", "{damage: total}"]),
    STEP,
    st.sampled_from(["text: a", "more: {every: 3, damage: 2}", "steps: {mark: own}"]),
)


class NeedsDie(Exception):
    pass


def next_face(left, pool):
    if not left:
        raise NeedsDie(pool.faces)
    return left.pop(0)


def likeliest_traces(scene, count):
    waiting = [(Fraction(-1), ())]
    for _ in range(count):
        if not waiting:
            return
        chance, faces = heapq.heappop(waiting)
        try:
            yield -chance, scene.roll(partial(next_face, list(faces)))
        except NeedsDie as needed:
            for face in needed.args[0]:
                heapq.heappush(waiting, (chance / len(needed.args[0]), (*faces, face)))


@fuzz(25, cost=10)
@given(SYSTEMS)
@example(  # a row that is used, after a die of its own, by a rule that never rolls on the table
    TEXT.format(
        "{roll: z = d4}, {when: {z is 1: {do: other}}}",
        "{roll: z = d4}, {when: {z is 1: {use_row: t.low}}}",
        "{damage: total}",
        "{roll: x = d2}",
        "text: a",
    )
)
@pytest.mark.slow
def test_the_odds_hold_every_way_of_rolling(text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / SYSTEM).parent.mkdir(parents=True)
        (Path(folder) / SYSTEM).write_text(text)
        scene = scene_of(ruleset_in(Path(folder)))
    try:
        curve, outcomes = scene.damage(8), scene.outcomes(scene.system.tables["t"])
        further = scene.outcomes(scene.system.tables["u"])
        marks = {mark: scene.chance(mark) for mark in scene.system.marks}
    except Fault as fault:
        assume(not any(cause in fault.message for cause in ("no end", "branches too often", "calls itself")))
        raise
    damages, rows, marked = Counter(), Counter(), Counter()
    for chance, trace in likeliest_traces(scene, 500):
        damages[trace.damage] += chance
        for table in scene.system.tables.values():
            rows[next((row for row in trace.rows if row in table.rows), None)] += chance
        marked.update(dict.fromkeys(trace.marks, chance))
    unseen = 1 - sum(damages.values())
    pairs = [(damages[amount], curve.within(amount, amount)) for amount in range(8)]
    if "do: attack" not in text:  # a trace also holds the marks and rows of extra attacks
        pairs += [(rows[row], chance) for row, chance in outcomes.items()]
        pairs += [(marked[mark], chance) for mark, chance in marks.items()]
        reached = sum(rows[row] for row in scene.system.tables["u"].rows)
        assert further or not reached
        for row, chance in further.items():  # these are given that the table is reached
            assert chance * reached - unseen <= rows[row] <= chance * (reached + unseen)
    for seen, solved in pairs:
        assert seen <= ends(solved)[1]
        assert ends(solved)[0] <= seen + unseen
    assert sum(outcomes.values()) == 1
    assert sum(damage * chance for damage, chance in damages.items()) <= ends(scene.mean_damage)[1]


def test_a_rule_that_calls_itself_before_a_table_is_refused_with_a_fix_that_works(project):
    def rows_with(*steps):
        text = f"""
            rules:
              attack: [{{do: other}}]
              other: [{{roll: a = d4}}, {", ".join(steps)}]
            tables: {{t: {{roll: d4, rows: {{1: Low., 2-4: High.}}}}}}
        """
        scene = scene_of(ruleset_in(project({SYSTEM: text})))
        return list(scene.outcomes(scene.system.crit_table).values())

    again = "{when: {a is 1: {do: other}}}"
    table = "{roll: c = d4}, {when: {c is 1: {roll_on: t}}}"
    with pytest.raises(Fault, match=r"calls itself.*make that 'do' its last step"):
        rows_with(again, table)
    assert rows_with(table, again) == [Fraction(1, 4), Fraction(3, 4)]
