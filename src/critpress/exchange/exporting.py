"""The formats that `export` writes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from critpress.content.files import slug
from critpress.exchange.files import distinct
from critpress.exchange.table import LooseTable
from critpress.exchange.writers import foundry, markdown, roll20, spreadsheet
from critpress.problems import NOWHERE, ContentError, Problem


class Format(NamedTuple):
    """`write` adds to each table's remarks whatever the format cannot express."""

    suffix: str
    write: Callable[[list[LooseTable]], str]
    needs_dice: bool = False

    def files(self, tables: list[LooseTable]) -> dict[str, str]:
        names = distinct(slug(table.title) for table in tables)
        return {name + self.suffix: self.write([table]) for name, table in zip(names, tables, strict=True)}


FORMATS = {
    "foundry": Format(".json", partial(foundry.write, version=13), needs_dice=True),
    "foundry-v13": Format(".json", partial(foundry.write, version=13), needs_dice=True),
    "foundry-v12": Format(".json", partial(foundry.write, version=12), needs_dice=True),
    "roll20": Format(".txt", roll20.write, needs_dice=True),
    "markdown": Format(".md", markdown.write),
    "obsidian": Format(".md", markdown.write_for_roller),
    "csv": Format(".csv", spreadsheet.write),
}


def exportable(tables: list[LooseTable]) -> tuple[list[LooseTable], list[Problem]]:
    """Those that can be written, and a warning for each of the rest."""
    skipped = [table.skipped() for table in tables if table.refusal]
    if len(skipped) == len(tables):
        raise ContentError(
            [*skipped, Problem(NOWHERE, "there is no table to export; add one with 'critpress import'")]
        )
    return [table for table in tables if not table.refusal], skipped
