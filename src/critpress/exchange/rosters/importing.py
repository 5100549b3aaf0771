"""From a file's bytes to the entries of a project's party, foes or weapons."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from critpress import limits
from critpress.content.files import decode, slug
from critpress.content.pipes import split_cells
from critpress.content.project import Project
from critpress.exchange.files import distinct
from critpress.exchange.grid.records import GridLine
from critpress.exchange.importing import import_tables
from critpress.exchange.markup.cells import tidy
from critpress.exchange.rosters import sheets, stat_blocks
from critpress.exchange.rosters.entries import OF_A_BODY, Entry, folded
from critpress.exchange.rosters.inputs import Inputs, Translator
from critpress.exchange.source import Source, check_row_count
from critpress.problems import ContentError, Fault, Place, Problems, located

KINDS = ("party", "foes", "weapons")
_KEYWORDS = ("replace", "remove", "secret")  # no entry can go by one of these
_FOES = re.compile(
    r"\b(foes?|monsters?|enem(y|ies)|npcs?|creatures?|bestiary|villains?|cr|hd|morale|gegner)\b"
)
_PARTY = re.compile(r"\b(party|pcs?|players?|characters?|hero(es)?|class|gruppe|klasse)\b")


@dataclass
class Roster:
    kind: str
    entries: dict[str, Inputs]  # by id, as they go in the project's file
    used: dict[str, str]  # each heading, and the input that it became
    left: list[str]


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
    if len(data) > limits.FILE_BYTES:
        raise Fault(f"this file is past the limit of {limits.FILE_BYTES:,} bytes; split it up", Place(name))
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
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from critpress.exchange.readers import workbook

        for title, grid, is_hidden in workbook.sheets_in(name, data):
            named = _FOES.search(folded(title)) or _PARTY.search(folded(title))
            yield title if named else stem, [] if is_hidden else sheets.entries_in(grid, asked_for)
        return
    lines = Source(name, decode(data, name)).lines()
    csv.field_size_limit(limits.FILE_BYTES)
    for separator in "\t|;,":
        if separator == "|":
            rows = [
                ([text for _, text in split_cells(line.text)], line.place)
                for line in lines
                if "|" in line.text
            ]
        else:
            reader = csv.reader(
                (f"{line.text}\n" for line in lines), delimiter=separator, skipinitialspace=True
            )
            rows = [(cells, lines[reader.line_num - 1].place) for cells in reader]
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
    facts = [fact for entry in entries for some in (entry.facts, *entry.attacks) for fact in some]
    if not any(fact.meaning in (*OF_A_BODY, "weapon") for fact in facts) and not _FOES.search(folded(title)):
        return "party" if _PARTY.search(folded(title)) else "weapons"
    headings = " ".join(
        {folded(fact.heading) for fact in facts if not fact.meaning} | {folded(entries[0].heading or "")}
    )
    for words in (folded(title), headings):
        if _FOES.search(words) or _PARTY.search(words):
            return "foes" if _FOES.search(words) else "party"
    return "foes"


def roster_of(kind: str, entries: list[Entry], project: Project, problems: Problems) -> Roster:
    for entry in entries:
        if not entry.name:
            problems.warn(entry.place, "this has no name, so it is left out; give it one")
    if not any(entry.name for entry in entries):
        raise Fault("nothing here has a name; add a column of names, or a name above each", entries[0].place)
    entries = [entry for entry in entries if entry.name]
    translator = Translator(project, entries, problems)
    made = map(translator.weapon if kind == "weapons" else translator.combatant, entries)
    by_id = dict(
        zip(
            distinct([*_KEYWORDS, *(slug(entry.name) for entry in entries)])[len(_KEYWORDS) :],
            made,
            strict=True,
        )
    )
    return Roster(
        kind, by_id, translator.used, [each for each in translator.left if each not in translator.used]
    )
