"""5etools tables, wherever in a book or homebrew file they sit."""

from __future__ import annotations

from critpress.content.yaml_reader import List
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.structured import Entry
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseTable


def is_table(entry: Entry) -> bool:
    if "diceexpression" in entry:  # an encounter or name table
        return isinstance(entry.get("table"), list)
    return isinstance(entry.get("rows"), list) and ("collabels" in entry or entry.get("type") == "table")


def read(entry: Entry) -> list[LooseTable]:
    labels = entry.get("collabels") if "rows" in entry else [entry.text("diceexpression"), "Result"]
    rows = entry["table"] if "diceexpression" in entry else entry["rows"]
    check_row_count(len(rows), entry.place)
    records = [GridLine.of(map(_text, labels), entry.place)] if isinstance(labels, list) else []
    records += [
        GridLine.of(_cells(row), row.place if isinstance(row, Entry | List) else entry.place) for row in rows
    ]
    note = _text([entry.get("intro"), entry.get("footnotes"), entry.get("outro")])
    return tables_in(records, tidy(entry.text("caption", "name", "option")), tidy(note))


def _cells(row: object) -> list[str]:
    if isinstance(row, Entry) and "result" in row:
        return [_roll(row), _text(row["result"])]
    cells = row.get("row") if isinstance(row, Entry) else row
    return [_text(cell) for cell in cells] if isinstance(cells, list) else [_text(row)]


def _roll(roll: Entry) -> str:
    low, high = roll.text("exact", "min"), roll.text("exact", "max")
    if high == "0" and (roll.get("pad") is True or low.isdigit()) and (low != "0" or roll.get("pad")):
        low, high = ("00" if low == "0" else low), "00"
    if not low or not high:
        return f"{low}+" if low else f"{high} or less"
    return low if low == high else f"{low} to {high}"


def _text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_text, value))
    if not isinstance(value, Entry):
        return value if isinstance(value, str) else ""
    if isinstance(value.get("roll"), Entry):
        return _roll(value["roll"])
    name = f"**{value.text('name')}**" if value.text("name") else ""
    items = value.get("items") or value.get("rows")
    listed = "; ".join(map(_text, items)) if isinstance(items, list) else ""
    return _text([name, *(value.get(key) for key in ("caption", "text", "entry", "entries")), listed])
