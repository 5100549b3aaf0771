"""Grids of figures, checklists, lookups and trackers are all laid out as tables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from critpress import limits
from critpress.problems import Fault
from critpress.rules import Figures, NotReached, Value, Wording, as_label, die_text, signed
from critpress.rules.building import NONE, Keys
from critpress.views.blocks.context import Context
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.words import say_html

_FEWEST_SHADED = 3  # lines, columns and values


def _cell(context: Context, wording: Wording) -> Cell:
    try:
        return Cell(context.filled(wording))
    except NotReached:
        return Cell()


def _shaded(grid: Grid, values: Sequence[Sequence[Value | None]]) -> Grid:
    """`values` are those of each row's cells after its key. Only whole numbers are shaded."""
    found = {value for line in values for value in line if value is not None}
    numbers = [value for value in found if type(value) is int]
    if len(numbers) < len(found) or min(len(numbers), len(values), len(grid.columns) - 1) < _FEWEST_SHADED:
        return grid
    low, span = min(numbers), max(numbers) - min(numbers)
    heats: dict[object, int] = {value: min(3 * (value - low) // span + 1, 3) for value in numbers}
    rows = []
    for row, line in zip(grid.rows, values, strict=True):
        key, *cells = row.cells
        shaded = (replace(cell, heat=heats.get(value, 0)) for cell, value in zip(cells, line, strict=True))
        rows.append(replace(row, cells=(key, *shaded)))
    return replace(grid, rows=tuple(rows))


def grid_view(context: Context) -> BlockView:
    """Lines and columns that the attack never reaches are left out."""
    block = context.block
    lines, across = list(context.points(block.down)), list(context.points(block.across))
    if len(lines) * len(across) > limits.GRID_CELLS:
        raise Fault(f"this grid passes the limit of {limits.GRID_CELLS:,} cells; narrow an axis")
    if block.columns:
        columns = [Column("number", context.filled(heading)) for heading, _ in block.columns]
        body = [[_cell(context.at(line.scene), cell) for _, cell in block.columns] for line in lines]
    else:
        columns = [Column("number", point.label, point.sub) for point in across]
        scenes = [[point.scene for point in context.at(line.scene).points(block.across)] for line in lines]
        body = [[_cell(context.at(scene), block.text) for scene in line] for line in scenes]
    if any(len(cells) != len(columns) for cells in body):
        raise Fault("'across' must have the same values on every line; do not base it on 'down'")
    kept = [at for at in range(len(columns)) if any(cells[at].html for cells in body)]
    if not kept:
        raise NotReached("the attack never reaches any cell of this grid")
    rows = [
        GridRow(((Cell(line.one_line),) if block.down else ()) + tuple(cells[at] for at in kept))
        for line, cells in zip(lines, body, strict=True)
        if any(cell.html for cell in cells)
    ]
    headed = any(columns[at].html for at in kept)
    key = [Column("key", context.heading(block.down) if headed else EMPTY)] if block.down else []
    named = block.across and (
        any(label for label, _ in block.across.listed) or (not block.across.ends and not block.across.listed)
    )
    over = context.heading(block.across) if block.across and not named else EMPTY
    grid = Grid((*key, *(columns[at] for at in kept)), tuple(rows), over, len(kept) if over else 0)
    if block.down and not block.columns and len(figures := block.text.expressions) == 1:
        values = [
            [figures[0].evaluate(Figures(line[at])) if cells[at].html else None for at in kept]
            for line, cells in zip(scenes, body, strict=True)
            if any(cell.html for cell in cells)
        ]
        grid = _shaded(grid, values)
    return BlockView(block.id, "grid", grid=grid)


def checklist_view(context: Context) -> BlockView:
    checklist = context.edition.system.checklists[context.block.subject]
    lines = checklist.lines
    given = context.edition.system.inputs.get(context.edition.system.roles.weapon_tags)
    if context.block.brief and given and given.kind == "tags":
        tags = frozenset().union(*(scene.starting[given.name] for _, scene in context.subject.modes))
        lines = tuple(line for line in lines if line.touches(tags))
    if not lines:
        raise NotReached("no line of the checklist applies")
    rows = tuple(
        GridRow((Cell(context.inline(line.text)), Cell(context.inline(signed(line.change)))))
        for line in lines
    )
    columns = (
        (Column("text"), Column("number"))
        if context.block.brief
        else (
            Column("text", say_html("checklist heading|When")),
            Column("number", say_html("checklist heading|Add")),
        )
    )
    title = context.inline(checklist.title)
    return BlockView(context.block.id, "checklist", title, checklist.ours, grid=Grid(columns, rows))


def lookup_view(context: Context) -> BlockView:
    system = context.edition.system
    lookup = system.lookups[context.block.subject]
    options = {
        word: text
        for given in system.inputs.values()
        if given.kind == "option"
        for word, text in given.words.items()
    }

    def headings(keys: Keys) -> list[str]:
        if keys.bands:
            return [re.sub(r"(?<=\d)-(?=\d)", "–", label).replace("-", "−") for label in keys.labels]
        return [options.get(word) or (as_label(word) if word.islower() else word) for word in keys.labels]

    def shown(value: Value) -> str:
        if isinstance(value, str):
            return "—" if value in (NONE, "-") else value
        return signed(value) if lookup.signed and isinstance(value, int) else die_text(value)

    keys = [lookup.key, lookup.column_key]
    corner, over = keys[::-1] if context.block.sideways and lookup.column_key else keys
    table = [[corner, *(headings(lookup.columns) or [lookup.title])]]
    table += [
        [key, *map(shown, cells)] for key, cells in zip(headings(lookup.rows), lookup.cells, strict=True)
    ]
    header, *body = [list(line) for line in zip(*table, strict=True)] if context.block.sideways else table
    columns = tuple(
        Column("number" if at else "key", context.inline(heading)) for at, heading in enumerate(header)
    )
    rows = tuple(GridRow(tuple(Cell(context.inline(text)) for text in line)) for line in body)
    grid = Grid(columns, rows, context.inline(over), len(columns) - 1) if over else Grid(columns, rows)
    grid = _shaded(grid, list(zip(*lookup.cells, strict=True)) if context.block.sideways else lookup.cells)
    return BlockView(context.block.id, "lookup", context.inline(lookup.title), lookup.ours, grid=grid)


def tracker_view(context: Context) -> BlockView:
    columns = tuple(Column("blank", context.filled(heading)) for heading, _ in context.block.columns)
    blank = GridRow((Cell(),) * len(columns))
    return BlockView(context.block.id, "tracker", grid=Grid(columns, (blank,) * context.block.lines))
