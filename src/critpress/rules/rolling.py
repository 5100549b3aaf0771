"""The solver, traced rolls and the survey all learn here what follows from a roll on a table.

`Table.land` picks the rows. Each then runs in the order written, the top row's `more` after it. If
any has `again`, the first such adds to the modifier, and the table is rolled once more.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from critpress.rules.dice import arithmetic, tail
from critpress.rules.dice.distribution import distribution
from critpress.rules.dice.terms import Dice, span
from critpress.rules.interpreter import Frame
from critpress.rules.program import DICE, PLUS, Program
from critpress.rules.tables import TOTAL, Landing, More, Row, Table

_NEGLIGIBLE = 1e-40
# A fold errs with that chance each time. This allows for the largest damage, times ten billion folds.
FOLD_ERROR = Fraction(1, 10**20)

Call = tuple[Row | More | Table, Frame]  # what runs next, and the variables that it sees


def land(table: Table, natural: tail.Outcome, frame: Frame) -> tuple[Landing, list[Call]]:
    total = tail.as_named(arithmetic.apply("+", natural, frame[PLUS]))
    landing, with_total = table.land(natural, total, frame), {**frame, TOTAL: total}
    calls: list[Call] = [(part, with_total) for part in landing.parts]
    if landing.again is not None:
        calls.append((table, {**frame, PLUS: frame[PLUS] + landing.again}))
    return landing, calls


def folded(program: Program, calls: Iterable[Call]) -> Iterator[Call]:
    """These calls have the same effect, but no modifier in them grows for ever.

    Once every face lands past the last edge, and rerolls only push further, a larger modifier
    changes nothing but how often the top row's `more` applies. That is taken out here. Where
    rerolls go both ways, the same is done only so far out that the way back is negligible.
    """
    for part, frame in calls:
        if isinstance(part, Table) and part.edges and part not in program.reading_total:
            extras, plus = _fold(part, frame[DICE], frame[PLUS])
            frame = {**frame, PLUS: plus}
            yield from ((more, frame) for more in extras)
        yield part, frame


def _fold(table: Table, dice: Dice | int, plus: int) -> tuple[list[More], int]:
    agains = [row.again or 0 for row in table.rerolls]
    up, down = max([0, *agains]), -min([0, *agains])
    run, period = 0, 1
    if up and down:
        if not table.wanders or not (run := _longest_run(table, dice)):
            return [], plus
        period = math.gcd(*agains)  # a fold must not put new totals within reach
    low, high = span(dice)
    if up and (past := plus + low - table.edges[-1] - run * down) > 0:
        more = table.endless_row.more if table.endless_row else None
        removed = int(past - past % math.lcm(period, more.size if more else 1))
        return [more] * more.times(removed) if more else [], plus - removed
    if down and (short := table.edges[0] - 1 - run * up - plus - high) > 0:
        return [], plus + int(short - short % period)
    return [], plus


def _longest_run(table: Table, dice: Dice | int) -> int:
    """More natural rerolls in a row than this are negligible. It is 0 if they never come, or never end."""
    rolled, bands = distribution(dice), [row.band for row in table.rerolls if row.natural and row.band]
    weight = sum(share for face, share in rolled.listed.items() if any(face in band for band in bands))
    chance = float(Fraction(weight, rolled.total) + rolled.remainder)
    return math.ceil(math.log(_NEGLIGIBLE, chance)) if 0 < chance < 1 else 0
