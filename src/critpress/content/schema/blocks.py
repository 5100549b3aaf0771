"""Blocks, the parts that pages and printed pieces are made of, and the layout that places them."""

from __future__ import annotations

from typing import Annotated

from critpress.content.schema.annotations import (
    Key,
    limited,
)
from critpress.content.schema.base import NOTHING, Model, Names, Raw, Setting, Texts, Words


class BlockSpec(Model):
    """A block has one of: text, table, rolls, cell, columns, checklist, lookup, tracker or example."""

    shorthand = "text"

    title: Words | None = None
    """The heading. It may hold figures in braces."""
    intro: Words = NOTHING
    """Text above the table."""
    note: Words = NOTHING
    """Text below it."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    test: Annotated[Words | None, Key("if")] = None
    """Show the block only when this holds."""
    given: dict[Words, Setting] = {}
    """Inputs, or rolls and values to pin, for every figure in the block."""
    each: Raw = None
    """An axis: repeat the block for each value that the attack can reach."""
    text: Words | None = None
    """Markdown, with figures in braces."""
    table: Words | None = None
    """A table with its odds; one odds column for each value of `across`."""
    rolls: Words | None = None
    """A table as raw rolls under real damage; one line for each value of `down`."""
    down: Raw = None
    """The axis of a grid's lines, such as `{ac: 10 to 20}`."""
    key: Words = NOTHING
    """The heading of the `down` axis, in place of its input's label. In a table, what follows "Odds by"."""
    across: Raw = None
    """The axis of a grid's columns."""
    cell: Words | None = None
    """What each cell of a grid says, with `down`, `across` or both."""
    columns: dict[Words, Words] = {}
    """Each column's heading and what its cells say, in place of `across` and `cell`."""
    checklist: Words | None = None
    """A checklist's lines."""
    lookup: Words | None = None
    """A lookup's rows."""
    tracker: Texts = []
    """The headings of a blank table to write in."""
    lines: Annotated[int, limited(ge=1, le=40)] = 5
    """How many blank lines a tracker has."""
    example: Words | None = None
    """An example, worked step by step."""
    brief: bool = False
    """Show only the rows or lines that apply here, in their short text and without odds."""
    odds: bool = True
    """`no` leaves the odds off a table."""
    sideways: bool = False
    """Swap a lookup's lines and columns."""


class PlacedSpec(Model):
    """A block's name, or these keys."""

    shorthand = "block"

    block: Words = NOTHING
    """The block's name."""
    panel: Annotated[int, limited(ge=1, le=50)] | None = None
    """The screen panel to pin it to."""


class CardSpec(Model):
    """The blocks on a card."""

    front: Names = []
    """The blocks on the front."""
    back: Names = []
    """The blocks on the back."""


class LayoutSpec(Model):
    """Which blocks go where. Whatever is left out is chosen for you."""

    page: Names | None = None
    """The system's page on the site, and its chapter in the booklet."""
    screen: list[PlacedSpec] | None = None
    """The GM's side of the screen."""
    players: list[PlacedSpec] | None = None
    """The players' side of the screen."""
    handout: Names | None = None
    """The player handout."""
    weapon_card: CardSpec | None = None
    """The card for a weapon with no wielder."""
    character_card: CardSpec | None = None
    """The card for a party member's weapon."""
    resolver: Names | None = None
    """The inputs that a reader may change in the site's resolver."""
