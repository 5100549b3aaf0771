"""A crit system's file."""

from __future__ import annotations

from typing import Annotated

from critpress.content.schema.annotations import (
    Key,
)
from critpress.content.schema.base import NOTHING, Model, Names, Raw, Setting, Texts, Words, one_of
from critpress.content.schema.blocks import BlockSpec, LayoutSpec
from critpress.content.schema.steps import Steps
from critpress.content.schema.tables import TableSpec
from critpress.rules import Roles


class InputSpec(Model):
    """Something that the odds depend on: its default, or these keys."""

    shorthand = "default"

    default: Setting = NOTHING
    """A number, dice, yes or no, an option, tags, or an expression over other inputs."""
    label: Words = NOTHING
    """What readers see it called."""
    in_sentence: Words = NOTHING
    """The label in the middle of a sentence, such as `attack bonus`. By default, the label as it is typed."""
    text: Words = NOTHING
    """A sentence that explains it."""
    range: Words | None = None
    """The numbers allowed, such as `-5 to +20`. A sign on either end prints every value with one."""
    options: dict[Words, Words] = {}
    """Each word that it can be, with a description."""
    tags: dict[Words, Words] = {}
    """Each tag that it can hold, with a description."""
    dice: bool = False
    """It holds dice, though its default is a plain number or an expression."""
    role: Annotated[str, one_of(*(role.replace("_", "-") for role in Roles._fields), "defence")] = ""
    """The part that it plays on cards and in reports, if it does not have that part's usual name."""
    attack: dict[Words, Words] = {}
    """For a yes or no: what it adds to the attack of whoever has it, for the whole of a fight."""
    defense: dict[Words, Words] = {}
    """For a yes or no: what it adds to their defense, such as `ac: +2`."""


class LookupSpec(Model):
    """Numbers, dice or words that are found by one or two keys. It is used like a function."""

    title: Words = NOTHING
    """Its heading."""
    key: Words = NOTHING
    """What the rows are found by."""
    columns: Texts = []
    """A word or a range for each column. With several, the second value in the call picks one."""
    column_key: Words = NOTHING
    """What the columns are found by."""
    gives: Names = []
    """A name for each value in a cell such as `12 B slash`. Rules call these in place of the lookup."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    rows: dict[Words, Texts] = {}
    """Each range or word, with its number, dice or word (or a list, one for each column)."""


class TurnSpec(Model):
    """Several attacks in a turn: their number, or these keys."""

    shorthand = "attacks"

    attacks: Words = NOTHING
    """How many attacks a turn has: a number, an input or any expression."""
    once: Names = []
    """Inputs that count once a turn. After an attack hits, they are 0 or no."""


class LineSpec(Model):
    """A checklist line. It applies when all of its conditions hold."""

    text: Words = NOTHING
    """The line in words."""
    change: Words = NOTHING
    """What it adds, such as `+10`."""
    weapon: Names = []
    """The weapon has any of these tags."""
    target: Names = []
    """The target has any of these tags."""
    not_target: Names = []
    """The target has none of these tags."""
    test: Annotated[Words | None, Key("if")] = None
    """Any other test."""
    off: bool = False
    """Switch the line off."""


class ChecklistSpec(Model):
    """Lines that add up to one value, named after the checklist."""

    title: Words = NOTHING
    """Its heading."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    lines: dict[Words, LineSpec] = {}
    """The lines, each under a name of its own."""


class VariantSpec(Model):
    """An optional change to the system."""

    title: Words = NOTHING
    """Its name for readers."""
    text: Words = NOTHING
    """What it changes."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    excludes: Names = []
    """Variants that cannot be used with it."""
    changes: Raw = None
    """Any keys of a system, laid over the system's own."""

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        belongs = key in SystemSpec.fields()
        return (
            ("changes", f"a variant's '{key}' belongs under 'changes:'; indent it there") if belongs else None
        )


class ExampleSpec(Model):
    """An attack whose result `check` confirms."""

    text: Words = NOTHING
    """The situation, in words."""
    variants: Names = []
    """The variants that it uses."""
    given: dict[Words, Setting] = {}
    """Its inputs."""
    dice: Names = []
    """The face of each die, in the order thrown."""
    expect: dict[Words, Setting] = {}
    """`damage`, `row` or `marks` for those dice; or any figure, with its value."""


class ClaimSpec(Model):
    """A statement that `check` tests for every combination of inputs."""

    text: Words = NOTHING
    """The claim, in words."""
    variants: Names = []
    """The variants that it is about."""
    given: dict[Words, Setting] = {}
    """Inputs that stay fixed."""
    over: Raw = None
    """Each input to vary, with its values."""
    test: Words = NOTHING
    """A figure that must be true in every case."""
    show: Words = NOTHING
    """Text with figures, shown as evidence."""
    holds: bool = True
    """`no` for a claim that you publish as false, with its counter-example."""


class SystemSpec(Model):
    """A crit system."""

    title: Words = NOTHING
    """The system's name."""
    extends: Words | None = None
    """A system, yours or a built-in one, that this file changes."""
    base: bool = False
    """This file only exists to be extended, and is not published."""
    secret: bool = False
    """Keep it out of what players get."""
    summary: Words = NOTHING
    """One sentence on how it plays."""
    credit: Words = NOTHING
    """Where it comes from."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    stats: Words | None = None
    """The line under a weapon's name on its card, such as `{blow} damage`."""
    trigger: Words = NOTHING
    """When a crit happens."""
    steps: Texts = []
    """What to do then, for people to read."""
    rulings: dict[Words, Words] = {}
    """Each point that the source leaves open, under a name of its own."""
    inputs: dict[Words, InputSpec] = {}
    """What the odds depend on."""
    values: dict[Words, Words] = {}
    """Named expressions, worked out before the first step."""
    lookups: dict[Words, LookupSpec] = {}
    """Values found by a number or a word."""
    checklists: dict[Words, ChecklistSpec] = {}
    """Lists of modifiers that add up."""
    rules: dict[Words, Steps] = {}
    """Named lists of steps. `attack`, or else the first, is one attack."""
    turn: TurnSpec | None = None
    """Several attacks in a turn, and what counts only once in it."""
    tables: dict[Words, TableSpec] = {}
    """Roll tables. The first is the crit table."""
    variants: dict[Words, VariantSpec] = {}
    """Optional changes."""
    without_crits: Raw = None
    """Changes, written as a variant's are, that take crits out. By default, worked out from the rules."""
    examples: dict[Words, ExampleSpec] = {}
    """Attacks with known results, each under a name."""
    claims: dict[Words, ClaimSpec] = {}
    """Statements to prove, each under a name."""
    blocks: dict[Words, BlockSpec] = {}
    """Parts for pages and printed pieces."""
    layout: LayoutSpec | None = None
    """Which blocks go where."""
