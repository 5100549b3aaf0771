"""From a file's bytes to tables that each have a title, a die and rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from critpress import limits
from critpress.content.prose import plain
from critpress.exchange.choosing import chosen
from critpress.exchange.die import settle_die
from critpress.exchange.faults import describe_faults, flaws_in
from critpress.exchange.formats import tables_in_file
from critpress.exchange.markup.cells import one_line
from critpress.exchange.markup.symbols import SYMBOL
from critpress.exchange.odds import is_one_for_each_face, table_odds
from critpress.exchange.onward import link_rows, onward
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import check_file_size
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers import project
from critpress.problems import ContentError, Fault, Place, Problem, located

_MOST_OUTCOMES = 5 * limits.SIDES
PASTED = "<stdin>"
_NOTHING_FOUND = (
    "no roll table was found; each row needs its roll (such as 1, 2-5 or 6+) and then its text. "
    "For a plain list with one line for each face, give its die with --roll"
)


@dataclass
class Imported:
    tables: list[LooseTable]
    problems: list[Problem]

    def as_json(self) -> dict[str, object]:
        return {"tables": [_as_json(table) for table in self.tables]}

    def files(self) -> dict[str, str]:
        return project.files(self.tables)


def import_tables(name: str, data: bytes, roll: str = "", wanted: Sequence[str] = ()) -> Imported:
    """Raises `Fault` or `ContentError` if the file gives no table."""
    check_file_size(name, data)
    with located(Place(name)):
        found = tables_in_file(name, data, roll)
    if not found:
        raise Fault(_NOTHING_FOUND, Place(name))
    for number, table in enumerate(found, 1):
        table.title = table.title or _title_from(name)
        table.option = f"--table {number} " if len(found) > 1 else ""
        table.refusal = table.refusal or ("" if table.rows else "it has no rows")
    if wanted:
        found = chosen(found, wanted)
    elif any(not table.doubt and not table.refusal for table in found):
        for table in found:
            if table.doubt and not table.refusal:
                table.refusal = f"{table.doubt}; to import it anyway, give {table.option.strip()}"
    candidates = [table for table in found if not table.refusal]
    _settle_dice(candidates, roll)
    for table in candidates:
        _name_symbols(table)
    tables = [table for table in found if not table.refusal]
    skipped = [table.skipped("warning" if tables else "error") for table in found if table.refusal]
    remarks = [remark for table in candidates for remark in table.remarks]
    if not tables:
        raise ContentError(skipped + remarks)
    for number, table in enumerate(tables if len(tables) > 1 else [], 1):
        table.order = f"{_title_from(name)} {number}"
    link_rows(tables)
    faults = [fault for table in tables for fault in describe_faults(table)]
    return Imported(tables, sorted({*skipped, *remarks, *faults}))


def _title_from(name: str) -> str:
    words = one_line(re.sub(r"[-_]+", " ", PurePath(name).stem))
    return "Pasted table" if name == PASTED or not words else words[0].upper() + words[1:]


def _name_symbols(table: LooseTable) -> None:
    texts = [(table.place, " ".join(table.columns)), *((row.place, row.text) for row in table.rows)]
    if found := [(place, mark) for place, text in texts for mark in SYMBOL.findall(text)]:
        marks = ", ".join(list(dict.fromkeys(mark for _, mark in found))[:5])
        message = f"the page has pictures in place of words, kept as {marks}; retype them in the new file"
        table.remark(found[0][0], message)


def _settle_dice(tables: list[LooseTable], roll: str) -> None:
    """The user's die goes to the tables that name none; if all name one, it replaces theirs."""
    for table in (table for table in tables if table.kind == "reference"):
        if is_one_for_each_face(roll, len(table.rows)):
            table.count_rows()
            continue
        message = f"'{table.title}' has no rolls, so it is a reference table, with no odds"
        if len(table.rows) > 1 and not any(bands_in(cell) for cell in table.rows[0].cells):
            message += f"; to draw its rows evenly, give {table.option}--roll 1d{len(table.rows)}"
        table.remark(table.place, message)
    tables = [table for table in tables if table.kind != "reference"]
    are_all_named = all(table.roll for table in tables)
    outcomes: dict[str, int] = {}
    for table in tables:
        if is_given := bool(roll) and (are_all_named or not table.roll):
            if table.roll:
                table.remark(table.place, f"the file's roll, {table.roll}, is replaced by {roll}")
            table.roll, table.kind = roll, "rolled"
        settle_die(table, is_given)
        if table.roll and not table.refusal and table.roll not in outcomes:
            outcomes[table.roll] = min(len(table_odds(table).rolls), limits.SIDES)
            if sum(outcomes.values()) > _MOST_OUTCOMES:
                message = f"this file's dice pass the limit of {_MOST_OUTCOMES:,} outcomes; split it up"
                raise Fault(message, table.place)


def _as_json(table: LooseTable) -> dict[str, object]:
    rows = [_row_as_json(table, row) for row in table.rows]
    faults = list(map(str, flaws_in(table)))
    return {"title": table.title, "die": table.roll or None, "rows": rows, "faults": faults}


def _row_as_json(table: LooseTable, row: LooseRow) -> dict[str, object]:
    lo, hi = (None, None) if table.kind == "reference" else (row.band.lo, row.band.hi)
    chance = str(table_odds(table).chance(row.band)) if table.roll else None
    return {"lo": lo, "hi": hi, "p": chance, "text": f"{plain(row.text)}{onward(row)}".strip()}
