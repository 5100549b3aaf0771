"""The solver, traced rolls and the survey all learn here what follows from a roll on a table.

`Table.land` picks the rows. Each then runs in the order written, the top row's `more` after it. If
any has `again`, the first such adds to the modifier, and the table is rolled once more.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from critpress.rules.dice import arithmetic, tail
from critpress.rules.dice.terms import span
from critpress.rules.interpreter import Frame
from critpress.rules.program import DICE, PLUS, Program
from critpress.rules.tables import TOTAL, Landing, More, Row, Table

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
    changes nothing but how often the top row's `more` applies. That is taken out here.
    """
    for part, frame in calls:
        if isinstance(part, Table) and part.edges and part not in program.reading_total:
            (low, high), plus = span(frame[DICE]), frame[PLUS]
            agains = [row.again for row in part.rerolls if row.again] or [0]
            if min(agains) > 0 and plus + low > part.edges[-1]:
                past = int(plus + low - part.edges[-1])
                more = part.endless_row.more if part.endless_row else None
                frame = {**frame, PLUS: plus - past + (past % more.size if more else 0)}
                yield from [(more, frame)] * more.times(past) if more else ()
            elif max(agains) < 0 and plus + high < part.edges[0]:
                frame = {**frame, PLUS: int(part.edges[0] - 1 - high)}
        yield part, frame
