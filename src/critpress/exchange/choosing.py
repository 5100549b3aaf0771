"""The `--table` option of both commands."""

from __future__ import annotations

from collections.abc import Sequence

from critpress.content.files import slug
from critpress.exchange.table import LooseTable
from critpress.problems import Fault, unknown


def chosen(tables: list[LooseTable], wanted: Sequence[str]) -> list[LooseTable]:
    """Each name is a title or an id, in any spelling that gives the same file name, or a position from 1."""
    picked: set[int] = set()
    for name in wanted:
        matches = {
            at
            for at, table in enumerate(tables)
            if slug(name) in (slug(table.title), *map(slug, table.names), str(at + 1))
        }
        if not matches:
            raise Fault(unknown("table", name, (table.title for table in tables)))
        picked |= matches
    return [tables[at] for at in sorted(picked)]
