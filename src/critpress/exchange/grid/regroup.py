"""Splits a table whose ranges restart, and joins the pieces of one that was folded or continued."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import accumulate

from critpress.content.files import slug
from critpress.content.prose import plain
from critpress.exchange.grid.records import GridLine
from critpress.exchange.headings import die_in, without_die
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseRow, LooseTable, written_ends
from critpress.rules import Band

_CONTINUED = re.compile(r"(?i)[ ,(]+cont(?:inued|'d|\.)?\W*$")


def split_at_breaks(table: LooseTable, breaks: dict[int, list[GridLine]]) -> list[LooseTable]:
    """A blank or title line starts a table if the ranges start again after it."""
    first = table.rows[0].band
    starts = [0, *(at for at in breaks if 0 < at < len(table.rows) and table.rows[at].band.lo == first.lo)]
    parts = []
    for start, stop in zip(starts, [*starts[1:], len(table.rows)], strict=True):
        part = replace(table, rows=table.rows[start:stop], remarks=[] if start else table.remarks)
        labels = [record for record in breaks.get(start, []) if record.cells] if len(starts) > 1 else []
        if labels:
            label = plain(labels[0].text)
            part.title, part.roll = without_die(label), die_in(label) or part.roll
        if start:
            part.place = part.rows[0].place
            part.remark(part.place, "the ranges start again here, so this is read as another table")
        for at in range(start, stop + (stop == len(table.rows))):
            for record in breaks.get(at, []):
                if record.cells and record not in labels[:1]:
                    part.keep_in_note(record.place, record.text, "this line has no roll")
        parts.append(part)
    return parts


def split_on_key(table: LooseTable) -> list[LooseTable]:
    """Split on the column with the fewest values that each get their own run of the ranges."""
    lowest = min(table.bands, key=lambda band: (band.lo is not None, band.lo)).lo
    count = sum(band.lo == lowest for band in table.bands)
    width = len(table.rows[0].cells)
    if count < 2 or 3 * count > 2 * len(table.rows) or width < 2:
        return [table]
    for column in range(width):
        groups: dict[str, list[LooseRow]] = {}
        # A key is often written only on its first row.
        written = [row.cells[column] for row in table.rows]
        keys = list(accumulate(written, lambda above, key: key or above, initial=""))[1:]
        spellings = {slug(key): key for key in reversed(keys)}
        for key, row in zip(keys, table.rows, strict=True):
            groups.setdefault(spellings[slug(key)], []).append(row)
        if all(sum(row.band.lo == lowest for row in rows) == 1 for rows in groups.values()):
            name = f"'{table.columns[column]}'" if any(table.columns) else f"result column {column + 1}"
            table.remark(table.place, f"the ranges start again as {name} changes, so this is {count} tables")
            return [_keyed_part(table, column, key, rows) for key, rows in groups.items()]
    return [table]


def _keyed_part(table: LooseTable, column: int, key: str, rows: list[LooseRow]) -> LooseTable:
    name = key if any(map(str.isalpha, key)) else f"{table.columns[column]} {key}"
    return replace(
        table,
        title=f"{table.title}: {plain(name)}".strip(": "),
        rows=[replace(row, cells=row.cells[:column] + row.cells[column + 1 :]) for row in rows],
        columns=table.columns[:column] + table.columns[column + 1 :],
        remarks=list(table.remarks),
    )


def join_pieces(tables: list[LooseTable], side_by_side: bool = False) -> list[LooseTable]:
    """Pieces that stand side by side may name their columns differently."""
    groups: list[list[LooseTable]] = []
    seen: set[Band] = set()
    for table in tables:
        is_new = 2 * len(seen.intersection(table.bands)) < len(table.rows)
        if not (groups and is_new and _carries_on(groups[-1][0], table, side_by_side)):
            groups.append([])
            seen = set()
        groups[-1].append(table)
        seen.update(table.bands)
    return [_joined(pieces) if len(pieces) > 1 else pieces[0] for pieces in groups]


def _joined(pieces: list[LooseTable]) -> LooseTable:
    rows = sorted((row for piece in pieces for row in piece.rows), key=lambda row: written_ends([row.band]))
    check_row_count(len(rows), pieces[-1].place)
    note = " ".join(dict.fromkeys(piece.note for piece in pieces if piece.note))
    return replace(
        pieces[0], rows=rows, note=note, remarks=[remark for piece in pieces for remark in piece.remarks]
    )


def _carries_on(first: LooseTable, later: LooseTable, side_by_side: bool) -> bool:
    if not (first.rows and later.rows) or {"reference", "deck"} & {first.kind, later.kind}:
        return False
    if len(first.rows[0].cells) != len(later.rows[0].cells):
        return False
    same_title = _CONTINUED.sub("", later.title) in (first.title, "")
    same_columns = not any(later.columns) or str(later.columns).casefold() == str(first.columns).casefold()
    same_roll = later.roll.casefold() in (first.roll.casefold(), "")
    starts_higher = written_ends(later.bands)[0] > written_ends([first.rows[0].band])[0]
    return same_title and (same_columns or side_by_side) and same_roll and starts_higher
