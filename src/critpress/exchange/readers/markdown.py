"""Markdown documents: plain, Obsidian and Homebrewery."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import groupby

from critpress.content.pipes import has_cells, is_rule_row, split_cells
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.regroup import join_pieces
from critpress.exchange.grid.tables import tables_in, titled
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers import pasted
from critpress.exchange.readers.delimited import rejoin_overflow
from critpress.exchange.source import Line, check_row_count
from critpress.exchange.table import LooseTable

_HEADING = re.compile(r" {0,3}#{1,6}(?:\s+|(?=[A-Z]))(.*)")
_CAPTION = re.compile(
    r"(?:\*\*|__)(?:Table ?[-:–—] ?)?([^*]{1,100})(?:\*\*|__):?|Table ?[-:–—] ?(.{1,100})|\[!\w+\][-+]? (.+)"
)
_FOOTNOTE = re.compile(r"\\\*|[†‡¹²³]|<sup>|\[\^\w+\]:|\*[^*]+$")
# Fences, rules, block ids, and Homebrewery's page furniture.
_FURNITURE = re.compile(
    r"(?:```|~~~).*|[-*_=]{3,}|\^[\w-]+|\\(?:page|column)\w*|:+|\{\{[^{}]*|\}\}|\{:.*\}|</?div[^<>]*>"
)


@dataclass
class _Section:
    heading: str
    lines: list[Line] = field(default_factory=list)


def read(lines: list[Line], roll: str = "") -> list[LooseTable]:
    piped: list[LooseTable] = []
    listed: list[LooseTable] = []
    for section in _sections(lines):
        runs = _runs(section.lines)
        prose = [[], *([] if is_table else _paragraphs(run) for is_table, run in runs), []]
        for at, (is_table, run) in enumerate(runs):
            if is_table:
                piped += _pipe_table(run, section.heading, prose[at], prose[at + 2])
            else:
                listed += pasted.read(run, section.heading, roll)
    for table in listed:
        if piped and table.doubt:
            table.refusal = (
                "it is a numbered list whose heading names no die; if it is rolled on, add one, as in (d6)"
            )
    return join_pieces(sorted(piped + listed, key=lambda table: table.place))


def _sections(lines: list[Line]) -> list[_Section]:
    title, lines = _without_front_matter(lines)
    sections = [_Section(title)]
    for line in lines:
        text = re.sub(r"^\s*(?:>(?:\s|$|(?=[|#>])))+", "", line.text)
        above = sections[-1].lines[-2:]
        underlines = re.fullmatch(r"={3,}|-{3,}", text.strip()) and above and above[-1].text[:1].isalpha()
        if heading := _HEADING.fullmatch(text):
            sections.append(_Section(tidy(re.sub(r" (?:#+|\{#[\w-]+\})$", "", heading[1].strip()))))
        elif underlines and (len(above) == 1 or not above[0].text.strip()):
            sections.append(_Section(tidy(sections[-1].lines.pop().text)))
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


def _pipe_table(lines: list[Line], heading: str, paragraphs: list[str], after: list[str]) -> list[LooseTable]:
    """Takes its caption and footnotes out of the paragraphs before and after it."""
    check_row_count(sum("|" in line.text for line in lines) - 2, lines[-1].place)
    rows = [
        ([cell for _, cell in split_cells(line.text)], line.place)
        for line in lines
        if line.text.strip() and not is_rule_row(line.text)
    ]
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
    for table in tables:
        table.likely_roll = table.likely_roll or titled(heading, table.place).roll
    for table in tables[:1]:
        table.remarks += remarks
    return tables
