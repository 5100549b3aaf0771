"""The title, die, column names and note in the lines above a pasted table."""

from __future__ import annotations

import re

from critpress.exchange.grid.tables import titled
from critpress.exchange.headings import die_in, is_roll_heading, starts_with_die, without_die
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.pasted_rows import COLUMN_GAP
from critpress.exchange.source import Line
from critpress.exchange.table import LooseTable

_LONGEST = 80
_ANY_RESULT = ("result", "results", "effect", "effects", "outcome")


def is_heading(line: str) -> bool:
    """Whether the line names a table's die, and is not a sentence that happens to hold dice."""
    text = line.strip()
    if len(text) > _LONGEST or not die_in(text):
        return False
    if starts_with_die(text) or is_roll_heading(text):
        return not re.match(r"\d+d\d+ [a-z].*[^.…:?]$|\d+d\d+ [a-z].*\w\.$", text)
    if text[0].islower() or re.search(r"\w[.,;]$", text):
        return False
    return len(text.split()) < 6 or without_die(text) != text.strip(" :")


def introduced(above: list[Line], heading: str, first_row: Line, width: int = 1) -> LooseTable:
    """An empty table. `heading` is the document's own, and `width` counts the result columns."""
    texts = [line.text.strip() for line in above if line.text.strip()]
    at = max((index for index, text in enumerate(texts) if is_heading(text)), default=len(texts))
    before, header, after = texts[:at], "".join(texts[at : at + 1]), texts[at + 1 :]
    columns = COLUMN_GAP.split(header)[1:]
    last = after if header else before
    if len(columns) == width > 1:
        header = COLUMN_GAP.split(header)[0]
    elif 1 < width <= len(last) and not any(text.endswith(".") for text in last[-width:]):
        columns, last[-width:] = last[-width:], []
    else:
        columns = []
    name = "" if is_roll_heading(header) else titled(tidy(header), first_row.place).title
    title = heading
    if name and not starts_with_die(header):
        title, name = tidy(header), ""
    elif not heading and before and len(before[0]) < _LONGEST and not before[0].endswith("."):
        title = tidy(before.pop(0))
    table = titled(title, first_row.place, tidy(" ".join(before + after)))
    table.roll = die_in(tidy(header)) or table.roll or die_in(heading)
    table.columns = list(map(tidy, columns))
    if name.casefold() not in (*_ANY_RESULT, "", table.title.casefold()):
        table.title = f"{table.title}: {name}".removeprefix(": ")
    table.doubt = "" if table.roll else "its heading names no die"
    return table
