"""Pipe tables with the header and block id that Obsidian's Dice Roller looks for."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress.content.files import slug
from critpress.exchange.faults import flaws_in
from critpress.exchange.files import distinct
from critpress.exchange.markup.cells import entity, guarded, outside_code
from critpress.exchange.onward import onward
from critpress.exchange.table import COLUMN_BREAK, LooseRow, LooseTable, is_closed, written_ends
from critpress.exchange.writers.common import headings, note_losses
from critpress.exchange.writers.reshape import as_weights, spelled_out, with_closed_ends
from critpress.problems import NOWHERE

_LIVE = re.compile(r"<(?=[/!?a-zA-Z])|(?<=\])\((?!https?://|mailto:)")
_ROLLER = "Obsidian's Dice Roller"
# The roller has no `ro`, `min` or `max`, does not round `/`, and stops after one reroll or explosion.
_TERM = r"\(*\d+(?:dF|d\d+(?:k[hl]\d+)?)?\)*"
_ROLLER_DICE = re.compile(rf"{_TERM}(?:[-+*]{_TERM})*")


def write(tables: list[LooseTable]) -> str:
    for table in tables:
        note_losses(table, "Markdown", has_columns=True)
        if table.roll and (obstacle := _obstacle(table)):
            message = f"{_ROLLER} cannot {obstacle}, so '{table.title}' is not marked for it"
            table.remark(table.place, f"{message}; 'critpress export obsidian' rewrites the table")
    return _document(tables)


def write_for_roller(tables: list[LooseTable]) -> str:
    """The roller wants one result column, and ranges of two plain numbers."""
    return _document([_for_roller(table) if table.roll else table for table in tables])


def _obstacle(table: LooseTable) -> str:
    """What would make the roller give other odds than the table's, if anything."""
    is_one_die = table.roll in ("1d(66)", "1d(666)")
    # Within a longer roll, the roller's spelling of 66 sides would be imported as tens and units.
    if not _ROLLER_DICE.fullmatch(spelled_out(table.roll)) or ("d(" in table.roll and not is_one_die):
        return f"roll {table.roll}"
    if not is_closed(table.bands) or written_ends(table.bands)[0] < 0:
        return "look up open or negative ranges"
    return "look up rows that overlap" if any(flaw.kind == "overlap" for flaw in flaws_in(table)) else ""


def _for_roller(table: LooseTable) -> LooseTable:
    note_losses(table, _ROLLER)
    table = with_closed_ends(table, _ROLLER)
    if obstacle := _obstacle(table):
        table.remark(table.place, f"{_ROLLER} cannot {obstacle}, so '{table.title}' has its odds on one die")
        table = as_weights(table)
    rows = [replace(row, cells=[row.text]) for row in table.rows]
    return replace(table, rows=rows, columns=[COLUMN_BREAK.join(headings(table))])


def _document(tables: list[LooseTable]) -> str:
    ids = distinct(_block_id(table.title) for table in tables)
    if len(tables) > 1 and any(row.leads_to for table in tables for row in table.rows):
        tables[0].remark(
            NOWHERE, "a row that rolls on another table names its note; give -o FOLDER to get those"
        )
    return "\n".join(_section(table, block_id) for table, block_id in zip(tables, ids, strict=True))


def _block_id(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", slug(title)).strip("-") or "table"


def _link(title: str) -> str:
    return f"{_text(title)}: `dice: [[{slug(title)}^{_block_id(title)}]]`"


def _cells(row: LooseRow) -> list[str]:
    *cells, last = map(_text, row.cells)
    return [*cells, (last + onward(row, _link)).strip()]


def _section(table: LooseTable, block_id: str) -> str:
    names, for_roller = list(map(_text, headings(table))), table.roll and not _obstacle(table)
    lines = [f"## {_text(table.title)}", ""]
    if table.note:
        lines += [re.sub(r"^[#>+|-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", entity, _text(table.note)), ""]
    if table.roll:
        names.insert(0, f"`dice: {spelled_out(table.roll)}`" if for_roller else f"`{table.roll}`")
    lines += [_row(names), _row(["---"] * len(names))]
    lines += [_row([str(row.band)] * bool(table.roll) + _cells(row)) for row in table.rows]
    return "\n".join([*lines, "", f"^{block_id}", ""] if for_roller else [*lines, ""])


def _text(text: str) -> str:
    return outside_code(guarded(text), lambda part: _LIVE.sub(entity, part))


def _row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
