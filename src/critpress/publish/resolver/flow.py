"""Which steps can have given each variable its value, at each point that an attack can reach."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from critpress.rules.program import Node, Program
from critpress.rules.steps import Roll, RollOn, Set, UseRow
from critpress.rules.tables import TOTAL, Row, Table

Point = Node | Row
Origins = dict[str, frozenset[Node | None]]  # None stands for the starting value


def origins_by_point(program: Program) -> dict[Point, Origins]:
    """In the order in which the points are first reached."""
    assert program.start
    found: dict[Point, Origins] = {
        program.start: dict.fromkeys([*program.system.assigned, TOTAL], frozenset([None]))
    }
    waiting: deque[Point] = deque(found)
    while waiting:
        point = waiting.popleft()
        for onward, assigned in _onward(program, point):
            if onward is None:
                continue
            origins = found[point]
            if assigned and isinstance(point, Node):
                origins = {**origins, assigned: frozenset([point])}
            if known := found.get(onward):
                origins = {name: nodes | origins[name] for name, nodes in known.items()}
            if origins != known:
                found[onward] = origins
                waiting.append(onward)
    return found


def _onward(program: Program, point: Point) -> Iterator[tuple[Point | None, str]]:
    """Each point that follows, with the variable that is assigned on the way."""
    if isinstance(point, Row):
        yield from ((program.rows[part], "") for part in (point, point.more) if part)
        return
    step = point.step
    if isinstance(step, Table):
        yield from ((row, "") for row in step.rows)
    elif isinstance(step, UseRow):
        yield program.system.tables[step.table].by_id[step.row], ""
    else:
        yield from ((callee, TOTAL if isinstance(step, RollOn) else "") for callee in point.calls)
    yield from ((branch, "") for branch in point.branches)
    yield point.next, step.name if isinstance(step, Roll | Set) else ""
