"""This view lays out raw rolls under real damage, so that a player adds nothing up."""

from __future__ import annotations

from markupsafe import Markup

from critpress.problems import Fault
from critpress.rules import (
    Arrival,
    NotReached,
    RawRolls,
    Result,
    Row,
    Table,
    bands_text,
    only_arrival,
    show,
    signed,
)
from critpress.views.blocks.context import Context
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.words import say, say_html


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
        cells = [Cell(context.inline(bands_text(raw.bands(arrival, result)))) for result in raw.results]
        rows.append(GridRow(((Cell(label),) if block.down else ()) + tuple(cells)))
    key = [Column("key", context.heading(block.down))] if block.down else []
    over = say_html("Damage") if context.edition.system.deals_damage else EMPTY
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
    return say("{damage} and more", damage=heading) if arrivals[0].leads_to_more(row) else heading


def _reroll_note(row: Row, arrival: Arrival, table: Table, shifts: bool) -> str:
    faces = row.band.pretty() if row.band and row.natural else row.label
    top = table.endless_row
    parts = {"rolls": f"**{faces}:**", "plus": signed(row.again or 0)}
    if not row.again:
        return say("{rolls} roll again.", **parts)
    if not (top and top.more):
        if shifts:
            return say("{rolls} roll again, one column right, up to the last.", **parts)
        return say("{rolls} roll again, at a further {plus} each time.", **parts)
    parts |= {"damage": show(arrival.more_damage(top)), "step": str(top.more.size)}
    if shifts:
        return say("{rolls} roll again, one column right; past the last, add {damage} a column.", **parts)
    return say(
        "{rolls} roll again, at a further {plus} each time. "
        "Past the last column, add {damage} for each further {step}.",
        **parts,
    )
