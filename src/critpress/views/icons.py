"""A result has an icon and perhaps a severity, on the site and on paper alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from critpress.content.prose import plain
from critpress.rules import Row, Table
from critpress.views.data import Severity
from critpress.views.pictures.icon_words import icon_from_words
from critpress.words import say, spoken

if TYPE_CHECKING:
    from critpress.views.renderer import Renderer


def icon_for(
    renderer: Renderer, table: Table, row: Row, column: int | None = None, default: str = ""
) -> Markup:
    """Give `column`, counted from 0, for one of several results on a card. `default` is the last resort."""
    return renderer.icon(icon_name(table, row, column, spoken().code) or default)


def icon_name(table: Table, row: Row, column: int | None, language: str) -> str:
    if column is None:
        own, cells = row.icon, row.cells
    else:
        own, cells = row.icon or table.column_look(column)[0], row.cells[column : column + 1]
    name = plain(row.name or (row.own_label if table.kind == "reference" else ""))
    text = ". ".join(plain(" ".join(part for part in cell.parts if isinstance(part, str))) for cell in cells)
    return own or icon_from_words(name, text, language) or table.icon


def severity_of(table: Table, row: Row, column: int | None = None) -> Severity | None:
    """It is the row's own, or else the column's, or else the table's."""
    of_column = 0 if column is None else table.column_look(column)[1]
    return severity(row.severity or of_column or table.severity)


def severity(level: int) -> Severity | None:
    if not level:
        return None
    words = (
        say("severity of a wound|Light"),
        say("severity of a wound|Serious"),
        say("severity of a wound|Grievous"),
        say("severity of a wound|Mortal"),
    )
    return Severity(level, words[level - 1])
