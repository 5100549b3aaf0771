"""From a file's bytes to the entries of a project's party, foes or weapons."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from critpress.content.files import decode
from critpress.exchange.formats import WORKBOOKS
from critpress.exchange.grid.records import GridLine
from critpress.exchange.importing import import_tables
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.delimited import split_rows
from critpress.exchange.readers.pipe_tables import split_pipes
from critpress.exchange.rosters import sheets, stat_blocks
from critpress.exchange.rosters.entries import OF_A_BODY, Entry, all_facts, folded
from critpress.exchange.source import Source, check_file_size, check_row_count
from critpress.problems import ContentError, Fault, Place, Problems, located

KINDS = ("party", "foes", "weapons")
_FOES = re.compile(
    r"\b(foes?|monsters?|enem(y|ies)|npcs?|creatures?|bestiary|villains?|cr|hd|morale|gegner)\b"
)
_PARTY = re.compile(r"\b(party|pcs?|players?|characters?|hero(es)?|class|gruppe|klasse)\b")


def find_entries(name: str, data: bytes, kind: str, problems: Problems) -> dict[str, list[Entry]]:
    """By kind. With no kind asked for, it gives nothing for a file that is better read for its tables."""
    if kind:
        if found := _by_kind(name, data, kind):
            return found
        raise Fault(
            "no list or stat block was found; a sheet needs a header such as 'Name, AC, HP, Attack, Damage', "
            "and a stat block needs an armor class, and hit points or hit dice",
            Place(name),
        )
    try:
        found = _by_kind(name, data, "")
    except Fault:  # the reader of tables will say what is wrong
        return {}
    if found and _has_roll_tables(name, data, [entry for each in found.values() for entry in each]):
        for each, (first, *_) in found.items():
            problems.warn(
                first.place, f"'{first.name}' may be one of your {each}; to import those, give --as {each}"
            )
        return {}
    return found


def _has_roll_tables(name: str, data: bytes, entries: list[Entry]) -> bool:
    """A sheet's own rows do not count, as a column of levels can pass for a roll."""
    listed = {(entry.place.file, entry.place.line) for entry in entries if entry.heading is not None}
    with suppress(Fault, ContentError):
        return any(
            table.roll and listed.isdisjoint((row.place.file, row.place.line) for row in table.rows)
            for table in import_tables(name, data).tables
        )
    return False


def _by_kind(name: str, data: bytes, kind: str) -> dict[str, list[Entry]]:
    check_file_size(name, data)
    found: dict[str, list[Entry]] = {}
    with located(Place(name)):
        for title, entries in _lists(name, data, bool(kind)):
            if entries:
                check_row_count(len(entries), entries[-1].place)
                found.setdefault(kind or _kind_of(title, entries), []).extend(entries)
    return found


def _lists(name: str, data: bytes, asked_for: bool) -> Iterator[tuple[str, list[Entry]]]:
    """Each comes with a title that may tell its kind."""
    stem = PurePath(name).stem
    if data.startswith(WORKBOOKS):
        from critpress.exchange.readers import workbook

        for title, grid, is_hidden in workbook.sheets_in(name, data):
            named = _FOES.search(folded(title)) or _PARTY.search(folded(title))
            yield title if named else stem, [] if is_hidden else sheets.entries_in(grid, asked_for)
        return
    lines = Source(name, decode(data, name)).lines()
    for separator in "\t|;,":
        rows = split_pipes(lines) if separator == "|" else split_rows(lines, separator)
        grid = [GridLine.of(cells, place) for cells, place in rows if len(cells) > 1]
        if entries := sheets.entries_in(grid, asked_for):
            yield stem, entries
            return
    blocks = stat_blocks.entries_in(lines)
    for entry in blocks:
        entry.name = tidy(entry.name)
    yield "foes", blocks


def _kind_of(title: str, entries: list[Entry]) -> str:
    """When in doubt they are foes, who are secret until the GM says otherwise."""
    facts = all_facts(entries)
    if not any(fact.meaning in (*OF_A_BODY, "weapon") for fact in facts) and not _FOES.search(folded(title)):
        return "party" if _PARTY.search(folded(title)) else "weapons"
    headings = " ".join(
        {folded(fact.heading) for fact in facts if not fact.meaning} | {folded(entries[0].heading or "")}
    )
    for words in (folded(title), headings):
        if _FOES.search(words) or _PARTY.search(words):
            return "foes" if _FOES.search(words) else "party"
    return "foes"
