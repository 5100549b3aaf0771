"""This view lays out raw rolls under real damage, so that a player adds nothing up."""

from __future__ import annotations

from markupsafe import Markup

from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.figures import signed
from critpress.rules.language.values import show
from critpress.rules.queries import NotReached, only_arrival
from critpress.rules.raw_rolls import RawRolls, Result
from critpress.rules.survey import Arrival
from critpress.rules.tables import Row, Table
from critpress.views.context import Context
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow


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
    raw = RawRolls(table, arrivals)

    columns = [Column("number", context.inline(_heading(arrivals, result))) for result in raw.results]
    rows = []
    for label, arrival in lines:
        cells = [
            Cell(context.inline(", ".join(map(Band.pretty, raw.bands(arrival, result)))))
            for result in raw.results
        ]
        rows.append(GridRow(((Cell(label),) if block.down else ()) + tuple(cells)))
    key = [Column("key", context.heading(block.down))] if block.down else []
    over = Markup("Damage") if context.edition.system.deals_damage else EMPTY
    grid = Grid((*key, *columns), tuple(rows), over, len(columns) if over else 0)
    note = " ".join(_reroll_note(row, arrivals[0], table, raw.shifts) for row in table.rerolls)
    return BlockView(block.id, "rolls", context.inline(table.title), grid=grid, note=context.inline(note))


def _heading(arrivals: list[Arrival], result: Result) -> str:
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
