"""The tables that one attacker can come to, what they roll on each, and where each roll lands."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from critpress.analysis.defaults import ever, never_crits, only_on_a_crit
from critpress.analysis.glance import is_heavy
from critpress.content.edition import Edition
from critpress.problems import Fault
from critpress.rules import Arrival, Row, Scene, Table, Value, span, table_uses
from critpress.rules.building import TOTAL, Expression, RollOn, flattened, names_in, rollable, whole

_MOST_FACES = 1_000


@dataclass(frozen=True)
class OwnTable:
    table: Table
    rolls: list[tuple[Value, int | None]]  # the dice and what is added; None where it is not known
    steps: list[RollOn]  # those that make the rolls
    rows: list[Row]
    faces: dict[int, Row]  # where each raw roll lands, if that is always the same


def own_tables(
    edition: Edition, scene: Scene, known: Collection[str], unknown: Collection[str]
) -> Iterator[OwnTable]:
    """A table or row is left out only if no target, and no value of a name not known, brings it up."""

    def value(expression: Expression | None) -> Value:
        with suppress(Fault):
            if all(name in known for name in names_in(expression)):
                return expression.evaluate(scene.starting) if expression else 0
        return None

    def roll(step: RollOn, table: Table) -> tuple[Value, int | None]:
        dice, plus = value(step.dice or table.dice), value(step.plus)
        return None if dice is None else rollable(dice), None if plus is None else whole(plus)

    is_barred = not is_heavy(scene) and never_crits(edition, scene, unknown)
    barred = only_on_a_crit(edition.system) if is_barred else set()
    for table, uses in table_uses(scene, known).items():
        if barred.issuperset(uses) and not _reached(table, scene):
            continue
        # Trying every target would take too long under heavy rules, so there a table is kept in doubt.
        if not (is_heavy(scene) or ever(edition, scene, unknown, partial(_reached, table))):
            continue
        rolls = {step: roll(step, table) for step in uses if isinstance(step, RollOn)}
        inner = set(flattened(step for row in table.rows for step in row.steps))
        first = list(dict.fromkeys(each for step, each in rolls.items() if step not in inner))
        rows, faces = list(table.rows), {}
        tested = names_in(*(row.test for row in table.rows)) - {TOTAL}
        if len(rolls) == len(uses) and len(set(rolls.values())) == 1 and tested <= set(known):
            dice, plus = next(iter(rolls.values()))
            if dice is not None and plus is not None:
                with suppress(Fault):
                    faces = _faces(Arrival(scene.program, table, scene.frame, dice, plus))
                    rows = _reached(table, scene) or rows
        elif not rolls:
            used = {getattr(step, "row", "") for step in uses}
            rows = [row for row in rows if row.id in used]
        yield OwnTable(table, first, [step for step in rolls if step not in inner], rows, faces)


def _reached(table: Table, scene: Scene) -> list[Row]:
    """The table may be one column of another, which `Scene.reachable` would count as the whole."""
    reached = scene.solver.rows_reached(scene.start)
    return [row for row in table.rows if row in reached]


def _faces(arrival: Arrival) -> dict[int, Row]:
    """A table that adds to its own rerolls, or gives more than one row for a roll, is read by its totals."""
    assert arrival.dice is not None
    low, high = span(arrival.dice)
    if (
        math.isinf(high)
        or high - low >= _MOST_FACES
        or any(row.again or row.more for row in arrival.table.rows)
    ):
        return {}
    if any(len(landing.rows) > 1 for landing in arrival.direct.values()):
        return {}
    return {face: landing.rows[0] for face, landing in sorted(arrival.direct.items())}
