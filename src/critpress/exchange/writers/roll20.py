"""Chat commands for Roll20's TableExport script."""

from __future__ import annotations

import re

from critpress.content.prose import plain
from critpress.exchange.files import distinct
from critpress.exchange.markup.cells import entity, guarded, outside_code
from critpress.exchange.onward import onward
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.common import note_losses, width_of
from critpress.exchange.writers.reshape import as_weights
from critpress.problems import NOWHERE

ESCAPES = {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>", " --": "[TABLEEXPORT:ESCAPE]"}

# Chat would act on these as it is pasted: attributes, abilities, queries and macros.
_LIVE = re.compile(r"[@%?&$](?=\{)|(?<![&\w])#(?=[^\W\d])|<(?=[%/a-zA-Z])")
_BACKSLASHED = re.compile(r"\\([!-%'-/:;=-@\[-`{-~])")


def write(tables: list[LooseTable]) -> str:
    names = distinct(_name(table.title) for table in tables)
    tables[0].remark(
        NOWHERE, "a second paste adds every row again; first delete any Roll20 table of the same name"
    )
    return "\n".join(_commands(table, name) for table, name in zip(tables, names, strict=True))


def _name(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", plain(title))) or "Table"


def _link(title: str) -> str:
    return f"{_text(title)}: {_escaped(f'[[1t[{_name(title)}]]]')}"


def _commands(table: LooseTable, name: str) -> str:
    note_losses(table, "Roll20")
    if any(row.leads_to for row in table.rows):
        table.remark(table.place, f"Roll20 needs the RecursiveTable script to roll on from '{table.title}'")
    even = as_weights(table)
    if even.bands != table.bands:
        table.remark(
            table.place,
            f"Roll20 has weights and no ranges; '{table.title}' keeps its odds but not its numbers",
        )
    if table.note:
        table.remark(table.place, f"Roll20 has no place for the note of '{table.title}', so it is left out")
    lines = [f"!import-table --{name} --show"]
    for row in even.rows:
        text = (_text(row.text) + onward(row, _link)).strip()
        lines.append(f"!import-table-item --{name} --{text} --{width_of(row.band)} --")
    return "\n".join(lines) + "\n"


def _text(markdown: str) -> str:
    """Roll20 shows a backslash as it is. An entity keeps two brackets from opening an inline roll."""
    text = _LIVE.sub(entity, guarded(markdown)).replace("\\[\\[", "[\\[")
    text = outside_code(text, lambda part: _BACKSLASHED.sub(lambda mark: f"&#{ord(mark[1])};", part))
    return _escaped(text)


def _escaped(text: str) -> str:
    return re.sub(r"[\[\]]|--", lambda mark: ESCAPES[mark[0]], text)
