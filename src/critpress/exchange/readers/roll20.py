"""Roll20 rollable tables: exported JSON, and the TableExport script's `!import-table` commands."""

from __future__ import annotations

import re

from critpress.content.prose import plain
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.structured import Entry, whole_number
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.roll20 import ESCAPES
from critpress.problems import Place

COMMAND = re.compile(r"(?im)^[ \t]*!import-table(-item)?[ \t]")


def _items(entry: Entry) -> list[object]:
    items = entry.get("items") or entry.get("tableitems")
    return list(items.values()) if isinstance(items, Entry) else items if isinstance(items, list) else []


def is_table(entry: Entry) -> bool:
    items = _items(entry)
    weighted = (
        isinstance(item, Entry) and {"weight", "name"} <= item.keys() and "type" not in item for item in items
    )
    return "showplayers" in entry or any(weighted)


def read(entry: Entry) -> LooseTable:
    table = _named(entry.text("name"), entry.place)
    for item in _items(entry):
        if isinstance(item, Entry):
            _add_item(table, item.text("name"), item.text("weight"), item.place)
        elif isinstance(item, str):
            _add_item(table, item, "1", entry.place)
    return table


def read_commands(lines: list[Line]) -> list[LooseTable]:
    tables: dict[str, LooseTable] = {}
    for line in lines:
        if command := COMMAND.match(line.text):
            _, name, text, weight, *_ = [*re.split(r"\s--", line.text.strip()), "", "", ""]
            table = tables.setdefault(name.strip(), _named(_unescaped(name), line.place))
            if command[1]:
                _add_item(table, _unescaped(text), weight, line.place)
        elif tables and line.text.strip():
            last = tables[next(reversed(tables))]
            last.remark(line.place, "this line is no !import-table command, so it is left out")
    return list(tables.values())


def _unescaped(text: str) -> str:
    for meaning, escape in reversed(ESCAPES.items()):
        text = text.replace(escape, meaning)
    return text


def _named(name: str, place: Place) -> LooseTable:
    """Roll20 names cannot hold spaces, so people write dashes."""
    title = plain(tidy(name))
    return LooseTable(title if " " in title else re.sub(r"[-_]+", " ", title).strip(), place)


def _add_item(table: LooseTable, text: str, written: str, place: Place) -> None:
    check_row_count(len(table.rows) + 1, place)
    weight = whole_number(re.sub(r"\.\d*$", "", written.strip()))
    if weight is None or weight < 1 or whole_number(written) is None:
        weight = max(weight or 1, 1)
        table.remark(place, f"the weight '{written[:20]}' counts as {weight}, as it does in Roll20")
    table.add_weighted(weight, [tidy(text, place)], place)
