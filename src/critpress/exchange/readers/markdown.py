"""Markdown documents: plain, Obsidian and Homebrewery. Web pages and Word files are read as these too."""

from __future__ import annotations

import re
from itertools import pairwise

from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.regroup import join_pieces
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.headings import die_in
from critpress.exchange.markup.cells import headed, tidy
from critpress.exchange.odds import ends_of
from critpress.exchange.readers import pasted, pipe_tables
from critpress.exchange.readers.sections import Section, paragraphs_in, sections_in
from critpress.exchange.source import Line
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Fault


def read(lines: list[Line], roll: str = "") -> list[LooseTable]:
    piped: list[LooseTable] = []
    listed: list[LooseTable] = []
    sections = sections_in(lines)
    for section in sections:
        prose = [[], *([] if is_table else paragraphs_in(run) for is_table, run in section.runs), []]
        for at, (is_table, run) in enumerate(section.runs):
            if is_table:
                piped += _under(section, pipe_tables.read(run, section.heading, prose[at], prose[at + 2]))
            else:
                listed += _under(section, _lists(run, section.heading, roll))
    if any(table.rows and table.kind != "reference" for table in piped):
        for table in (table for table in listed if table.doubt):
            table.refusal = (
                "it is a numbered list whose heading names no die; if it is rolled on, add one, as in (d6)"
            )
    tables = piped + listed
    for level in range(6, 0, -1):
        tables += _heading_rows(sections, level, are_alone=not tables)
    tables = join_pieces(sorted(tables, key=lambda table: table.place))
    above = 0
    for line in (line for line in lines if re.fullmatch(r"\^[\w-]+\s*", line.text) and tables):
        while above + 1 < len(tables) and tables[above + 1].place < line.place:
            above += 1
        tables[above].names = (line.text.strip("^ "),)
    return tables


def _lists(lines: list[Line], heading: str, roll: str) -> list[LooseTable]:
    """Long prose that only looks like a list must not cost the document its tables."""
    try:
        return pasted.read(lines, heading, roll)
    except Fault as fault:
        return [LooseTable(heading, lines[0].place, refusal=fault.message)]


def _under(section: Section, tables: list[LooseTable]) -> list[LooseTable]:
    """A table that tells of no die may have one in a heading above it, or in the text under one."""
    for table in tables:
        above: Section | None = section
        while above and table.rows and table.kind == "rolled" and not table.likely_rolls:
            # One die in a chapter's opening is as likely to be the attack roll.
            is_own = any(ends_of(die) == written_ends(table.bands) for die in above.dice)
            told = above.dice if above is section or is_own or len(above.dice) > 1 else ()
            table.likely_rolls = (die,) if (die := die_in(above.heading)) else told
            above = above.parent
    return tables


def _heading_rows(sections: list[Section], level: int, are_alone: bool) -> list[LooseTable]:
    """The tables whose rows are headings of this level, each with its text below it."""
    runs: list[tuple[Section, list[list[Section]]]] = []
    is_open = False
    for above, section in pairwise(sections):
        if section.level > level:
            if is_open:
                runs[-1][1][-1].append(section)
        elif section.level == level and section.row:
            runs += [] if is_open else [(above, [])]
            runs[-1][1].append([section])
            is_open = True
        else:
            is_open = False
    return [table for opening, rows in runs if len(rows) > 1 for table in _as_rows(opening, rows, are_alone)]


def _as_rows(opening: Section, rows: list[list[Section]], are_alone: bool) -> list[LooseTable]:
    starts = [own.row for own, *_ in rows if own.row]
    is_told = die_in(opening.heading) or any(ends_of(die)[1] == starts[-1].high for die in opening.dice)
    if not (are_alone or is_told or any(start.low != start.high for start in starts)):
        why = "its headings are numbered, but no die is named; if they are rows, add one above, as in (d6)"
        return [LooseTable(opening.heading, rows[0][0].place, refusal=why)]
    records = []
    for start, (own, *inside) in zip(starts, rows, strict=True):
        texts = [headed(start.text, own.prose), *(headed(each.heading, each.prose) for each in inside)]
        records.append(GridLine.of([start.roll, " ".join(texts)], own.place))
    return _under(
        opening, tables_in(records, opening.heading, tidy("".join(paragraphs_in(opening.lines)[-1:])))
    )
