"""Numbered lists, and text pasted from a book or a web page."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from critpress.exchange.grid.regroup import join_pieces
from critpress.exchange.headings import die_in, is_sum, starts_with_die
from critpress.exchange.markup.cells import tidy
from critpress.exchange.numbered import Numbered, follows, is_next_row, numbered_lines
from critpress.exchange.odds import ends_of, is_one_for_each_face
from critpress.exchange.readers.pasted_heading import introduced, is_heading
from critpress.exchange.readers.pasted_rows import fill
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable

_LOOK_AHEAD = 4
_INTRODUCTION = 60  # lines
_BULLET = re.compile(r"^\s*[-*+•] +")
_ORNAMENT = re.compile(r"\s*(?:/\*+|\*+/|(?:[-=_*~#+<>/\\─-◿✀-➿] ?){3,})\s*")
_FOOTNOTE = re.compile(r"[†‡¹²³]|\\?\*+(?=[^*]+$)")


def read(lines: list[Line], heading: str = "", roll: str = "") -> list[LooseTable]:
    """`heading` stands above the lines; `roll` is the user's die, for lines that have no numbers."""
    lines = [Line("", line.place) if _ORNAMENT.fullmatch(line.text) else line for line in lines]
    check_row_count(sum(line.text[:1].isdigit() for line in lines), lines[-1].place)
    starts = numbered_lines(lines)
    check_row_count(len(starts), lines[-1].place)
    tables, done, at = [], 0, 0
    while at < len(starts):
        first = lines[starts[at].index]
        above = lines[max(done, starts[at].index - _INTRODUCTION) : starts[at].index]
        table = introduced(above, heading, first)
        rows, used = _run_of_rows(lines, starts, at, ends_of(table.roll or roll)[1])
        if len(rows) < 2:
            at += 1
            continue
        limit = starts[used].index if used < len(starts) else len(lines)
        for index in range(rows[-1].index + (1 if rows[-1].text else 2), limit):
            if is_sum(text := lines[index].text) and not text.islower():
                lines[index] = Line("", lines[index].place)
        stop = _end_of_rows(lines, rows, limit)
        footnotes = _start_of_footnotes(lines, rows, stop)
        fill(table, lines, rows, footnotes)
        named = introduced(above, heading, first, len(table.rows[0].cells))
        tables.append(replace(named, rows=table.rows, remarks=table.remarks))
        for line in lines[footnotes:stop]:
            tables[-1].keep_in_note(line.place, tidy(line.text), "this line is read as a footnote")
        done, at = stop, used
    for line in lines[done:] if tables else []:
        if line.text.strip():
            tables[-1].keep_in_note(line.place, tidy(line.text), "this line comes after the last row")
    return join_pieces(tables) or _unnumbered(lines, heading, roll)


def _run_of_rows(
    lines: list[Line], starts: list[Numbered], at: int, top: float
) -> tuple[list[Numbered], int]:
    """The rows of the table that begins at `starts[at]`, and the first of `starts` that is past it."""
    rows = [starts[at]]
    for position in range(at + 1, len(starts)):
        line, later = starts[position], starts[position + 1 : position + 1 + _LOOK_AHEAD]
        all_ones = line.roll == rows[0].roll == rows[-1].roll == "1" and line.style == rows[0].style != ""
        if all_ones and not (later and follows(line, later[0])):
            rows.append(line)
            continue
        between = lines[starts[position - 1].index + 1 : line.index]
        if _starts_again(rows, line, later, between) or (len(rows) == 1 and position > at + _LOOK_AHEAD):
            return rows, position
        ends_bare = not line.text and not any(
            below.text.strip() for below in lines[line.index + 1 : line.index + 9]
        )
        if is_next_row(rows, line, later, top) and (follows(rows[-1], line) or not ends_bare):
            rows.append(line)
    return rows, len(starts)


def _starts_again(rows: list[Numbered], line: Numbered, later: list[Numbered], between: list[Line]) -> bool:
    if line.indent > rows[-1].indent + 1 or line.low > rows[-1].high:
        return False
    if len(rows) > 1 and rows[0].low > rows[-1].low and follows(line, rows[-1]):
        return False  # counting down
    if not later or not (follows(line, later[0]) or line.low < later[0].low <= rows[-1].high):
        return False
    headed = any(is_heading(above.text) and line.low <= ends_of(die_in(above.text))[0] for above in between)
    carries_on = follows(rows[-1], later[0])
    return (line.low <= max(rows[0].low, 1) or headed) and (headed or not (line.reads_on or carries_on))


def _end_of_rows(lines: list[Line], rows: list[Numbered], limit: int) -> int:
    """The last row runs on to a blank line, but has as many lines as every other row does."""
    spans = [lines[above.index + 1 : below.index] for above, below in pairwise(rows)]
    owed = min(sum(bool(line.text.strip()) for line in span) for span in spans)
    for index in range(rows[-1].index + 1, limit):
        text = lines[index].text.strip()
        titles_next = limit < len(lines) and _introduces_next(text, limit - index)
        if owed <= 0 and (not text or titles_next):
            return index
        owed -= bool(text)
    return limit


def _start_of_footnotes(lines: list[Line], rows: list[Numbered], stop: int) -> int:
    """A star is a bullet instead if it is indented, follows a colon, or starts a line of another row."""
    last = rows[-1]
    starred = any(line.text.startswith("*") for line in lines[rows[0].index : last.index + 1])
    for index in range(last.index + (1 if last.text else 2), stop):
        text = lines[index].text
        if text.startswith("* ") and (starred or lines[index - 1].text.rstrip().endswith(":")):
            starred = True
        elif _FOOTNOTE.match(text):
            return index
    return stop


def _introduces_next(text: str, lines_to_go: int) -> bool:
    is_title = lines_to_go <= 2 and text[:1].isupper() and text[-1] not in ".,;"
    return is_title or (is_heading(text) and starts_with_die(text))


def _unnumbered(lines: list[Line], heading: str, roll: str) -> list[LooseTable]:
    """A list with exactly one line for each face of its die."""
    filled = [line for line in lines if line.text.strip()]
    bullets = [line for line in filled if _BULLET.match(line.text)]
    items = bullets or filled[bool(filled and is_heading(filled[0].text)) :]
    if len(items) < 2:
        return []
    table = introduced(filled[: filled.index(items[0])], heading, items[0])
    if is_one_for_each_face(roll or table.roll, len(items)):
        table.add_counted(
            [(tidy(_BULLET.sub("", line.text) if bullets else line.text), line.place) for line in items]
        )
        return [table]
    table.refusal = f"it has {len(items)} items without numbers; write the roll before each"
    return [table] if table.roll and bullets else []
