"""Finds a list of creatures or weapons in rows of cells, whichever way round it lies."""

from __future__ import annotations

import re
from collections.abc import Sequence

from critpress.exchange.grid.records import GridLine
from critpress.exchange.rosters.entries import OF_A_BODY, OF_AN_ATTACK, Entry, Fact, meaning_of

_DIE = re.compile(r"(?i)\d*[dw](\d+|%)|roll\b.*")
_POINT_NOUGHT = re.compile(r"(?<=\d)[.,]0+$")
_SUMS = ("total", "totals", "sum", "average")
_STATS = {*OF_A_BODY, *OF_AN_ATTACK} - {"weapon", "tags"}


def entries_in(rows: Sequence[GridLine], asked_for: bool) -> list[Entry]:
    """Unless a roster is asked for, a sheet with a die in its header is left to be a roll table."""
    rows = [row for row in rows if row.filled and not re.fullmatch(r"[-:\s]+", row.text)]
    width = max((len(row.cells) for row in rows), default=0)
    upright = [[(_POINT_NOUGHT.sub("", row[at]), row.place) for at in range(width)] for row in rows]
    for grid in (upright, [list(column) for column in zip(*upright, strict=True)]):
        for top, cells in enumerate(grid[:10]):
            headings = [text for text, _ in cells]
            if not _is_header(headings, asked_for, grid is upright):
                continue
            if not asked_for and any(map(_DIE.fullmatch, headings)):
                return []
            below = [
                [Fact(at, *cell) for at, cell in zip(headings, row, strict=True)] for row in grid[top + 1 :]
            ]
            return _entries(below, _name_column(headings, below))
    return []


def _is_header(headings: list[str], asked_for: bool, is_upright: bool) -> bool:
    meanings = {meaning_of(heading) for heading in headings}
    if asked_for and is_upright and "name" in meanings:
        return True
    return len(meanings & _STATS) > 1 or {"weapon", "damage"} <= meanings or {"name", "defense"} <= meanings


def _name_column(headings: list[str], rows: list[list[Fact]]) -> int:
    """A character's name goes before a player's, and a list of weapons is named by them."""
    meanings = [meaning_of(heading) for heading in headings]
    if named := [at for at, meaning in enumerate(meanings) if meaning == "name"]:
        return min(named, key=lambda at: headings[at].casefold() == "name")
    if "weapon" in meanings and not set(meanings) & set(OF_A_BODY):
        return meanings.index("weapon")
    return next(
        (at for at in range(len(headings)) if any(re.search(r"[^\W\d]", row[at].text) for row in rows)), 0
    )


def _entries(rows: list[list[Fact]], name_column: int) -> list[Entry]:
    """A row with no name, or with the name above, is another weapon of the same creature."""
    entries: list[Entry] = []
    for row in rows:
        name = row[name_column]
        if name.text == name.heading != "" or name.text.casefold() in _SUMS:
            continue
        facts = [fact for fact in row if fact is not name]
        body = [fact for fact in facts if fact.text and fact.meaning not in OF_AN_ATTACK]
        known = {fact[:2] for fact in entries[-1].facts} if entries else set()
        goes_on = entries and name.text in ("", entries[-1].name) and {fact[:2] for fact in body} <= known
        if not goes_on:
            entries.append(Entry(name.text, name.place, body, heading=name.heading))
        entries[-1].attacks += _attacks([fact for fact in facts if fact.meaning in OF_AN_ATTACK])
    return entries


def _attacks(facts: list[Fact]) -> list[list[Fact]]:
    """A heading that comes again starts another attack."""
    attacks: list[list[Fact]] = [[]]
    for fact in facts:
        if fact.meaning == "skill" and fact.text[:1].isalpha():  # "Attack" can head the weapon's name
            fact = fact._replace(heading="Attack name")
        if fact.meaning in {each.meaning for each in attacks[-1]}:
            attacks.append([])
        attacks[-1].append(fact)
    return [filled for attack in attacks if (filled := [fact for fact in attack if fact.text])]
