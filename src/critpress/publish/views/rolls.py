"""A table turned round for play: raw rolls under real damage, so that nothing is added up."""

from __future__ import annotations

from markupsafe import Markup

from critpress.problems import Fault
from critpress.publish.views.context import Context
from critpress.publish.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.rules.bands import Band, runs
from critpress.rules.figures import signed
from critpress.rules.language.values import show
from critpress.rules.queries import NotReached, only_arrival
from critpress.rules.survey import Arrival
from critpress.rules.tables import Landing, Row, Table

_Result = tuple[Row, int]  # a row, and how many times its `more` applies


def rolls_view(context: Context) -> BlockView:
    block = context.block
    table = context.edition.system.tables[block.subject]
    lines: list[tuple[Markup, Arrival]] = []
    for point in context.points(block.down):
        try:
            lines.append((point.one_line, only_arrival(point.scene, table)))
        except NotReached:
            continue
    if not lines:
        raise NotReached(f"the attack never reaches '{table.id}' here")
    arrivals = [arrival for _, arrival in lines]
    results = _results(table, arrivals)
    rerolls = [row for row in table.rows if row.again is not None]
    shifts = all(_shifts_one_column(arrival, row, results) for arrival in arrivals for row in rerolls)
    adds = not shifts and any(row.again for row in rerolls)
    if adds and not all(row.natural for row in rerolls):
        raise Fault("raw rolls cannot show a reroll that depends on the total; use a 'table' block")

    columns = [Column("number", context.inline(_heading(arrivals, result))) for result in results]
    rows = []
    for label, arrival in lines:
        cells = [Cell(context.inline(_raw_range(arrival, result, adds))) for result in results]
        rows.append(GridRow(((Cell(label),) if block.down else ()) + tuple(cells)))
    key = [Column("key", context.heading(block.down))] if block.down else []
    over = Markup("Damage") if context.edition.system.deals_damage else EMPTY
    grid = Grid((*key, *columns), tuple(rows), over, len(columns) if over else 0)
    note = " ".join(_reroll_note(row, arrivals[0], table, shifts) for row in rerolls)
    return BlockView(block.id, "rolls", context.inline(table.title), grid=grid, note=context.inline(note))


def _of(landing: Landing) -> list[_Result]:
    return [(row, landing.extras if row.more else 0) for row in landing.rows if row.again is None]


def _results(table: Table, arrivals: list[Arrival]) -> list[_Result]:
    """The columns: every result of a first roll, and every row that rerolls lead on to."""
    found = {result for arrival in arrivals for landing in arrival.direct.values() for result in _of(landing)}
    order = {row: index for index, row in enumerate(table.rows)}
    for again in (row.again for row in table.rows if row.again):
        reached = [order[row] for row, _ in found]
        onward = table.rows[min(reached) :] if again > 0 else table.rows[: max(reached) + 1]
        found |= {(row, 0) for row in onward if row.again is None}
    return sorted(found, key=lambda result: (order[result[0]], result[1]))


def _heading(arrivals: list[Arrival], result: _Result) -> str:
    row, extras = result
    if not arrivals[0].program.system.deals_damage:
        return row.name or row.label
    dealt = {arrival.damage(row, extras) for arrival in arrivals}
    if len(dealt) > 1:
        raise Fault(
            f"the damage of row {row.id} differs from line to line, so it cannot head a column; use a grid"
        )
    heading = show(dealt.pop()).replace(")×", ") ×")  # so that a narrow column can break it in two
    return f"{heading} and more" if arrivals[0].leads_to_more(row) else heading


def _shifts_one_column(arrival: Arrival, reroll: Row, results: list[_Result]) -> bool:
    """Whether each reroll moves every raw roll exactly one column right, however often it happens."""
    if not reroll.again or not reroll.natural:
        return False
    last_row, last_extras = results[-1]
    beyond = [(last_row, last_extras + step if last_row.more else 0) for step in range(1, len(results) + 1)]
    ladder = [*results, *beyond]
    for times in range(1, len(results) + 1):
        for natural, landing in arrival.landings(reroll.again * times).items():
            before = _of(arrival.direct[natural])
            if before and _of(landing) != [ladder[results.index(before[0]) + times]]:
                return False
    return True


def _raw_range(arrival: Arrival, result: _Result, past_the_die: bool) -> str:
    """With `past_the_die`, ranges run on above the top face, for a reroll that adds to the roll."""
    row, extras = result
    naturals = list(arrival.direct)
    if not past_the_die or row.band is None:
        faces = [natural for natural in naturals if result in _of(arrival.direct[natural])]
        return ", ".join(band.pretty() for band in runs(faces, naturals))
    low, high = row.band.lo, row.band.hi
    if row.more and low is not None:
        low, high = low + extras * row.more.size, low + (extras + 1) * row.more.size - 1
    floor = naturals[0] if all((other.again or 0) >= 0 for other in arrival.table.rows) else None
    low, high = (None if end is None else end - arrival.plus for end in (low, high))
    if floor is not None and high is not None and high < floor:
        return ""
    return Band(low if floor is None else floor if low is None else max(floor, low), high).pretty()


def _reroll_note(row: Row, arrival: Arrival, table: Table, shifts: bool) -> str:
    faces = row.band.pretty() if row.band and row.natural else row.label
    if not row.again:
        return f"**{faces}:** roll again."
    top = table.endless_row
    more = show(arrival.more_damage(top)) if top else ""
    if shifts:
        end = f"; past the last, add {more} a column" if top else ", up to the last"
        return f"**{faces}:** roll again, one column right{end}."
    end = f" Past the last column, add {more} for each further {top.more.size}." if top and top.more else ""
    return f"**{faces}:** roll again, at a further {signed(row.again)} each time.{end}"
