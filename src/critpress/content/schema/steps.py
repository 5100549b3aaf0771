"""The steps of a rule or a row."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from critpress.content.schema.base import NOTHING, Model, Words, as_list


class StepSpec(Model):
    """One step. It has one verb: roll, set, when, damage, say, mark, choose, do, roll_on or use_row."""

    expected = "a step is a verb, a colon and a value, as in 'roll: natural = d20' or '{damage: 1d8}'"

    roll: Words | None = None
    """Roll dice and name the result: `natural = d20`."""
    set: Words | None = None
    """Name a value: `margin = natural + bonus - ac`."""
    when: dict[Words, Steps] | None = None
    """Tests, each with its steps. The first that holds runs; `otherwise` always holds."""
    damage: Words | None = None
    """Deal this much damage: a number or dice."""
    say: Words | None = None
    """Tell the player something. Braces hold a value: `Bleeds {level} a round.`"""
    mark: Words | None = None
    """Record `hit`, `crit` or a word of your own, so that its chance can be given."""
    choose: Words | None = None
    """Let the player pick one of this input's options."""
    do: Words | None = None
    """Run another rule. `do: attack` is an extra attack."""
    roll_on: Words | None = None
    """Roll on this table, or on the one that an input, a value or a lookup names."""
    use_row: Words | None = None
    """Apply a row with no roll: `table.row`."""
    plus: Words | None = None
    """With roll_on: what is added to the roll."""
    dice: Words | None = None
    """With roll_on: dice in place of the table's own."""
    look_up: Words | None = None
    """With roll_on: the number to find in the table, with no roll."""
    column: Words | None = None
    """With roll_on: the column to use, or an input, a value or a lookup that gives it."""
    label: Words = Field(NOTHING, alias="as")
    """With roll or set: what traces and headings call the value. `hidden` keeps a set out of traces."""


Steps = Annotated[list[StepSpec], as_list(list[StepSpec] | StepSpec)]
