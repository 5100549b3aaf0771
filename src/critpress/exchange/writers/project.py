"""A table as the YAML file that a project holds, laid out for editing."""

from __future__ import annotations

from critpress.content.loose_marks import escape_loose_marks
from critpress.content.yaml_writer import inline, scalar
from critpress.exchange.table import LooseTable
from critpress.exchange.writers.common import headings

_SCHEMA_LINE = "# yaml-language-server: $schema=../../.critpress/table.schema.json"


def write(table: LooseTable) -> str:
    title = escape_loose_marks(table.title)  # a project reads it as Markdown
    lines = [_SCHEMA_LINE, f"title: {scalar(title)}", f"roll: {scalar(table.roll)}"]
    if table.order:
        lines.append(f"order: {scalar(table.order)}")
    if table.note:
        lines.append(f"note: {scalar(table.note)}")
    if any(table.columns) or len(headings(table)) > 1:
        lines.append(f"columns: {inline(headings(table))}")
    lines.append("rows:")
    repeats = len(set(table.bands)) < len(table.rows)
    for row in table.rows:
        text = inline(row.cells) if len(row.cells) > 1 else scalar(row.text)
        lines.append(f"  - roll: {row.band}\n    text: {text}" if repeats else f"  {row.band}: {text}")
    return "\n".join(lines) + "\n"
