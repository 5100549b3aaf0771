"""The formats that `export` writes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from critpress.exchange.table import LooseTable
from critpress.exchange.writers import foundry, markdown, roll20, spreadsheet


class Format(NamedTuple):
    """`write` adds to each table's remarks whatever the format cannot express."""

    suffix: str
    write: Callable[[list[LooseTable]], str]
    needs_dice: bool = False


FORMATS = {
    "foundry": Format(".json", partial(foundry.write, version=13), needs_dice=True),
    "foundry-v13": Format(".json", partial(foundry.write, version=13), needs_dice=True),
    "foundry-v12": Format(".json", partial(foundry.write, version=12), needs_dice=True),
    "roll20": Format(".txt", roll20.write, needs_dice=True),
    "markdown": Format(".md", markdown.write),
    "obsidian": Format(".md", markdown.write_for_roller),
    "csv": Format(".csv", spreadsheet.write),
}
