"""Markdown documents: plain, Obsidian and Homebrewery. Web pages and Word files are read as these too."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from critpress.content.pipes import has_cells, is_rule_row, split_cells
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.regroup import join_pieces
from critpress.exchange.grid.tables import tables_in
from critpress.exchange.headings import dice_in_prose, die_in
from critpress.exchange.markup.cells import headed, tidy
from critpress.exchange.numbered import Numbered, numbered
from critpress.exchange.odds import ends_of
from critpress.exchange.readers import pasted
from critpress.exchange.readers.delimited import rejoin_overflow
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Fault, Place

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=[A-Z]))(.*)")
_CAPTION = re.compile(
    r"(?:\*\*|__)(?:Table ?[-:–—] ?)?([^*]{1,100})(?:\*\*|__):?|Table ?[-:–—] ?(.{1,100})|\[!\w+\][-+]? (.+)"
)
_FOOTNOTE = re.compile(r"\\\*|[†‡¹²³]|<sup>|\[\^\w+\]:|\*[^*]+$")
# Fences, rules, block ids, and Homebrewery's page furniture.
_FURNITURE = re.compile(
    r"(?:```|~~~).*|[-*_=]{3,}|\+[-=+]{3,}|\^[\w-]+|\\(?:page|column)\w*|:+|\{\{[^{}]*|\}\}|\{:.*\}|</?div[^<>]*>"
)


_SPANS = re.compile(r"([^^]*)\^+")
_TALLEST_SPAN = 100
_ROLL_FIRST = re.compile(
    r"(?i)^(?:(?:on a )?(?:roll|result)(?: of)?:? )|^(?P<name>[^()]+) \((?P<roll>[\d +–-]+)\)$"
)


@dataclass
class _Section:
    heading: str
    level: int
    place: Place
    parent: _Section | None = None
    lines: list[Line] = field(default_factory=list)

    @cached_property
    def runs(self) -> list[tuple[bool, list[Line]]]:
        return _runs(self.lines)

    @cached_property
    def row(self) -> Numbered | None:
        """A heading may give a row's roll: `1-3 Arm`, `Roll 1-3: Arm` or `Arm (1-3)`."""
        return numbered(0, Line(_ROLL_FIRST.sub(r"\g<roll> \g<name>", self.heading), self.place))

    @cached_property
    def prose(self) -> str:
        return " ".join(line.text for is_table, run in self.runs if not is_table for line in run).strip()

    @cached_property
    def dice(self) -> tuple[str, ...]:
        """These are the dice that its opening text says to roll."""
        opening = (line.text for is_table, run in self.runs[:1] if not is_table for line in run)
        return dice_in_prose(" ".join(opening))


def read(lines: list[Line], roll: str = "") -> list[LooseTable]:
    piped: list[LooseTable] = []
    listed: list[LooseTable] = []
    sections = _sections(lines)
    for section in sections:
        prose = [[], *([] if is_table else _paragraphs(run) for is_table, run in section.runs), []]
        for at, (is_table, run) in enumerate(section.runs):
            if is_table:
                piped += _under(section, _pipe_table(run, section.heading, prose[at], prose[at + 2]))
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


def _under(section: _Section, tables: list[LooseTable]) -> list[LooseTable]:
    """A table that tells of no die may have one in a heading above it, or in the text under one."""
    for table in tables:
        above: _Section | None = section
        while above and table.rows and table.kind == "rolled" and not table.likely_rolls:
            # One die in a chapter's opening is as likely to be the attack roll.
            is_own = any(ends_of(die) == written_ends(table.bands) for die in above.dice)
            told = above.dice if above is section or is_own or len(above.dice) > 1 else ()
            table.likely_rolls = (die,) if (die := die_in(above.heading)) else told
            above = above.parent
    return tables


def _heading_rows(sections: list[_Section], level: int, are_alone: bool) -> list[LooseTable]:
    """The tables whose rows are headings of this level, each with its text below it."""
    runs: list[tuple[_Section, list[list[_Section]]]] = []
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


def _as_rows(opening: _Section, rows: list[list[_Section]], are_alone: bool) -> list[LooseTable]:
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
        opening, tables_in(records, opening.heading, tidy("".join(_paragraphs(opening.lines)[-1:])))
    )


def _sections(lines: list[Line]) -> list[_Section]:
    start = lines[0].place
    title, lines = _without_front_matter(lines)
    sections = [_Section(title, 0, start)]

    def begin(heading: str, level: int, place: Place) -> None:
        parent = sections[-1]
        while parent.parent and parent.level >= level:
            parent = parent.parent
        sections.append(_Section(tidy(heading), level, place, parent))

    for line in lines:
        text = re.sub(r"^\s*(?:>(?:\s|$|(?=[|#>])))+", "", line.text)
        text = text.replace(" ", "") if set(text) == set("|:- ") else text  # as in | : - : |
        above = sections[-1].lines[-2:]
        underlines = re.fullmatch(r"={3,}|-{3,}", text.strip()) and above and above[-1].text[:1].isalpha()
        if heading := _HEADING.fullmatch(text):
            begin(re.sub(r" (?:#+|\{#[\w-]+\})$", "", heading[2].strip()), len(heading[1]), line.place)
        elif underlines and (len(above) == 1 or not above[0].text.strip()):
            begin(sections[-1].lines.pop().text, 1 if "=" in text else 2, above[-1].place)
        else:
            sections[-1].lines.append(Line("" if _FURNITURE.fullmatch(text.strip()) else text, line.place))
    return sections


def _without_front_matter(lines: list[Line]) -> tuple[str, list[Line]]:
    fences = [index for index, line in enumerate(lines[:200]) if line.text.strip() == "---"]
    if len(fences) < 2 or any(line.text.strip() for line in lines[: fences[0]]):
        return "", lines
    matter = [line.text for line in lines[fences[0] + 1 : fences[1]]]
    if not matter or not re.match(r"[\w-]+:", matter[0]):
        return "", lines
    titles = [text[6:].strip().strip("\"'") for text in matter if text.lower().startswith("title:")]
    return tidy("".join(titles[:1])), lines[fences[1] + 1 :]


def _runs(lines: list[Line]) -> list[tuple[bool, list[Line]]]:
    """Alternating stretches of prose and pipe table. Blank lines inside a table do not end it."""
    in_table = [False] * len(lines)
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    for has_pipe, group in groupby(filled, key=lambda index: has_cells(lines[index].text)):
        run = list(group)
        texts = [lines[index].text.strip() for index in run]
        if has_pipe and (any(map(is_rule_row, texts)) or sum(text.startswith("|") for text in texts) > 1):
            in_table[run[0] : run[-1] + 1] = [True] * (run[-1] + 1 - run[0])
    runs: list[tuple[bool, list[Line]]] = []
    for index, line in enumerate(lines):
        after_blank = index and not lines[index - 1].text.strip()
        new_header = after_blank and index + 1 < len(lines) and is_rule_row(lines[index + 1].text)
        if (
            not runs
            or runs[-1][0] != in_table[index]
            or (in_table[index] and new_header and line.text.strip())
        ):
            runs.append((in_table[index], []))
        runs[-1][1].append(line)
    return runs


def _paragraphs(lines: list[Line]) -> list[str]:
    groups = groupby((line.text.strip() for line in lines), key=bool)
    return [" ".join(group) for has_text, group in groups if has_text]


def _join_spans(rows: list[tuple[list[str], Place]]) -> None:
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


def _pipe_table(lines: list[Line], heading: str, paragraphs: list[str], after: list[str]) -> list[LooseTable]:
    """Takes its caption and footnotes out of the paragraphs before and after it."""
    check_row_count(sum("|" in line.text for line in lines) - 2, lines[-1].place)
    rows = [
        ([cell for _, cell in split_cells(line.text)], line.place)
        for line in lines
        if line.text.strip() and not is_rule_row(line.text)
    ]
    _join_spans(rows)
    remarks = rejoin_overflow(rows, "|")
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
    records = [GridLine.of(cells, place) for cells, place in rows]
    tables = tables_in(records, title, tidy(" ".join(paragraphs[-1:] + footnotes)))
    for table in tables[:1]:
        table.remarks += remarks
    return tables
