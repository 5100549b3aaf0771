"""One pipe table in a document, with its caption and footnotes."""

from __future__ import annotations

import re

from critpress.content.pipes import is_rule_row, split_cells
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.delimited import Rows, tables_in_rows
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable

_CAPTION = re.compile(
    r"(?:\*\*|__)(?:Table ?[-:–—] ?)?([^*]{1,100})(?:\*\*|__):?|Table ?[-:–—] ?(.{1,100})|\[!\w+\][-+]? (.+)"
)
_FOOTNOTE = re.compile(r"\\\*|[†‡¹²³]|<sup>|\[\^\w+\]:|\*[^*]+$")
_SPANS = re.compile(r"([^^]*)\^+")
_TALLEST_SPAN = 100


def split_pipes(lines: list[Line]) -> Rows:
    filled = (line for line in lines if line.text.strip() and not is_rule_row(line.text))
    return [([cell for _, cell in split_cells(line.text)], line.place) for line in filled]


def _join_spans(rows: Rows) -> None:
    """In Homebrewery, a cell that ends in `^` is one with the cell above. Each row gets all the words."""
    last: dict[int, list[list[str]]] = {}
    spans = []
    for cells, _ in rows[1:]:
        continues = bool(cells and 0 in last and _SPANS.fullmatch(cells[0]) and bands_in(last[0][0][0]))
        for column, cell in enumerate(cells):
            if not (span := _SPANS.fullmatch(cell)) or not 0 < len(last.get(column, ())) < _TALLEST_SPAN:
                last[column] = [cells]
                spans.append((column, last[column]))
            else:
                cells[column] = span[1].strip()
                last[column] += [] if continues else [cells]  # where the roll spans, this is all one row
    for column, group in spans:
        whole = " ".join(filter(None, (cells[column] for cells in group)))
        for cells in group:
            cells[column] = whole


def read(lines: list[Line], heading: str, paragraphs: list[str], after: list[str]) -> list[LooseTable]:
    """Takes its caption and footnotes out of the paragraphs before and after it."""
    check_row_count(sum("|" in line.text for line in lines) - 2, lines[-1].place)
    rows = split_pipes(lines)
    _join_spans(rows)
    footnotes = []
    while after and _FOOTNOTE.match(after[0]):
        footnotes.append(after.pop(0))
    title = heading
    if paragraphs and (caption := _CAPTION.fullmatch(paragraphs[-1])):
        title = tidy(caption[1] or caption[2] or caption[3])
        paragraphs.pop()
    elif paragraphs and not heading and re.fullmatch(r"[^.]{1,80}", paragraphs[0]):
        title = tidy(paragraphs.pop(0))
    elif len(after) == 1 and after[0].startswith("Table: ") and not heading:
        title = tidy(after[0].removeprefix("Table: "))
    return tables_in_rows(rows, "|", title, tidy(" ".join(paragraphs[-1:] + footnotes)))
