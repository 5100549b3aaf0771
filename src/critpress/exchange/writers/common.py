"""What several formats need."""

from __future__ import annotations

from critpress.exchange.table import COLUMN_BREAK, LooseTable
from critpress.rules import Band


def headings(table: LooseTable) -> list[str]:
    """A name for every result column."""
    width = max(len(row.cells) for row in table.rows)
    named = [*table.columns, *[""] * width][: max(width, len(table.columns))]
    return [name or ("Result" if width == 1 else f"Result {number}") for number, name in enumerate(named, 1)]


def width_of(band: Band) -> int:
    return (band.hi or 0) - (band.lo or 0) + 1


def note_losses(table: LooseTable, tool: str, has_columns: bool = False, has_draws: bool = False) -> None:
    """No tool holds a modifier, but some hold several columns, or draw without putting back."""
    if table.modifier:
        table.remark(table.place, f"{tool} cannot hold the modifier of '{table.title}'; add it when you roll")
    if not (has_draws or table.puts_back):
        table.add_note("Results are not put back.")
        table.remark(table.place, f"{tool} cannot keep the results of '{table.title}' from coming up twice")
    if not has_columns and len(headings(table)) > 1:
        names = COLUMN_BREAK.join(headings(table))
        table.remark(table.place, f"{tool} has one text for a row, so '{table.title}' reads '{names}'")
