"""A table as the YAML file that a project holds, laid out for editing."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from critpress.content.files import slug
from critpress.content.loose_marks import escape_loose_marks
from critpress.content.yaml_writer import entry_lines
from critpress.exchange.files import distinct
from critpress.exchange.names import as_name, name_column
from critpress.exchange.rolls import bands_in
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers.common import headings, width_of

_SCHEMA_LINE = "# yaml-language-server: $schema=../../.critpress/table.schema.json"
# This is how a project prints a row's name, so the words stay the same.
_NAMED = re.compile(r"\*\*([^*_`\[\\<&]{1,60}?)(?:(?<!\.)\.|(?<=[!?:]))\*\* (.+)")
_LONGEST_KEY = 80


def files(tables: list[LooseTable], taken: Sequence[str] = ()) -> dict[str, str]:
    """Each table's YAML, by its file's name. A row that rolls on another table uses that name."""
    names = distinct((slug(table.title) for table in tables), taken)
    by_title = {table.title: name for table, name in zip(tables, names, strict=True)}
    return {f"{name}.yaml": _write(table, by_title) for table, name in zip(tables, names, strict=True)}


def _write(table: LooseTable, by_title: Mapping[str, str]) -> str:
    table, names = _names_apart(table)
    columns, first = headings(table), int(table.kind == "reference")
    rows = [_row(row, name, first, by_title) for row, name in zip(table.rows, names, strict=True)]
    modifier = table.modifier
    keys: dict[str, object] = {
        "title": escape_loose_marks(table.title),  # a project reads it as Markdown
        "roll": table.kind == "rolled" and table.roll,
        "look_up": not table.roll and (columns[0] if first else table.key or "Total"),
        "modifier": modifier and f"{modifier.lo} to {modifier.hi:+}",
        "order": table.order,
        "note": table.note,
        "columns": (any(table.columns) or len(columns) > 1) and columns[first:],
    }
    if table.kind == "deck":
        keys["cards"] = [
            own | {"copies": width_of(band)} for band, own in zip(table.bands, rows, strict=True)
        ]
    elif first:
        keys["rows"] = _by_words([row.cells[0] for row in table.rows], rows)
    else:
        keys["rows"] = _keyed([str(band) for band in table.bands], rows)
    lines = entry_lines({key: value for key, value in keys.items() if value})
    lines[1:1] = [] if table.puts_back else ["put_back: no"]
    return "\n".join([_SCHEMA_LINE, *lines]) + "\n"


def _names_apart(table: LooseTable) -> tuple[LooseTable, list[str]]:
    if (at := name_column(table)) is None:
        return table, [""] * len(table.rows)
    rows = [replace(row, cells=row.cells[:at] + row.cells[at + 1 :]) for row in table.rows]
    rest = replace(table, rows=rows, columns=table.columns[:at] + table.columns[at + 1 :])
    return rest, [as_name(row.cells[at]) for row in table.rows]


def _row(row: LooseRow, name: str, first: int, by_title: Mapping[str, str]) -> dict[str, object]:
    cells = row.cells[first:]
    if first and not any(cells):
        cells = ["–"]  # a project takes an empty row for a slip
    named = _NAMED.fullmatch(cells[0]) if len(row.cells) == 1 and not name else None
    keys: dict[str, object] = {"text": cells if len(cells) > 1 else "".join(cells)}
    keys = {"name": named[1], "text": named[2]} if named else keys
    if name:
        keys = {"name": name} | (keys if any(cells) else {})
    if row.leads_to:
        names = [by_title[title] for title in row.leads_to]
        keys = (keys if row.text or name else {}) | {"roll_on": names if len(names) > 1 else names[0]}
    return keys


def _by_words(labels: list[str], rows: list[dict[str, object]]) -> object:
    """Labels that repeat, or that a project would check as ranges, cannot be the rows' keys."""
    are_words = all(0 < len(label) <= _LONGEST_KEY and not bands_in(label) for label in labels)
    if are_words and len(set(map(slug, labels))) == len(labels):
        return _keyed(labels, rows)
    labelled = enumerate(zip(labels, rows, strict=True), 1)
    return {f"row {at}": {"label": label or "–"} | row for at, (label, row) in labelled}


def _keyed(keys: list[str], rows: list[dict[str, object]]) -> object:
    pairs = list(zip(keys, rows, strict=True))
    if len(set(keys)) < len(keys):
        return [{"roll": key} | row for key, row in pairs]
    return {key: row["text"] if row.keys() == {"text"} else row for key, row in pairs}
