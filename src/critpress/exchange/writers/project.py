"""A table as the YAML file that a project holds, laid out for editing."""

from __future__ import annotations

import json
import re

from critpress.content.loose_marks import escape_loose_marks
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.common import headings

_SCHEMA_LINE = "# yaml-language-server: $schema=../../.critpress/table.schema.json"
_PLAIN = re.compile(r"(?!.*(?:: | #|:$))[\w(+].*")
# An editor would take these for something other than text, and mark them against the schema.
_NOT_TEXT = re.compile(r"(?i)true|false|yes|no|on|off|null|[-+\d._:eox]+")


def write(table: LooseTable) -> str:
    title = escape_loose_marks(table.title)  # a project reads it as Markdown
    lines = [_SCHEMA_LINE, f"title: {_scalar(title)}", f"roll: {_scalar(table.roll)}"]
    if table.order:
        lines.append(f"order: {_scalar(table.order)}")
    if table.note:
        lines.append(f"note: {_scalar(table.note)}")
    if any(table.columns) or len(headings(table)) > 1:
        lines.append(f"columns: {_list(headings(table))}")
    lines.append("rows:")
    repeats = len(set(table.bands)) < len(table.rows)
    for row in table.rows:
        text = _list(row.cells) if len(row.cells) > 1 else _scalar(row.text)
        lines.append(f"  - roll: {row.band}\n    text: {text}" if repeats else f"  {row.band}: {text}")
    return "\n".join(lines) + "\n"


def _list(cells: list[str]) -> str:
    return f"[{', '.join(_scalar(cell, in_list=True) for cell in cells)}]"


def _scalar(text: str, in_list: bool = False) -> str:
    breaks_list = in_list and re.search(r"[,\[\]{}?:]", text)
    if text.isprintable() and _PLAIN.fullmatch(text) and not _NOT_TEXT.fullmatch(text) and not breaks_list:
        return text
    if "'" not in text and ('"' in text or "\\" in text):
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)
