"""The steps of a rule or a row."""

from __future__ import annotations

import re
from typing import Annotated, Any, Self

from critpress.content.schema.annotations import (
    Key,
)
from critpress.content.schema.base import NOTHING, Model, Words, as_list, one_of
from critpress.problems import Problems, Text, nearest, place_of


class EffectSpec(Model):
    """What an attack does to the rest of a fight."""

    expected = "an effect is a few keys, as in '{bleed: 1}', '{stunned: yes}' or '{attack: {bonus: -1}}'"

    who: Annotated[str, one_of("target", "attacker")] = "target"
    """Whom it falls on. By default, the target."""
    down: bool = False
    """They are out of the fight at once, whatever health they have left."""
    bleed: Words = NOTHING
    """Damage at the start of each later round. It adds up."""
    stunned: bool = False
    """They cannot act."""
    acts: Annotated[str, one_of("first", "last")] = ""
    """They act before everyone else, or after."""
    attack: dict[Words, Words] = {}
    """What is added to their inputs when they attack, such as `bonus: -1`."""
    defense: dict[Words, Words] = {}
    """What is added to their inputs when they are the target, such as `ac: -2`."""
    against: Annotated[str, one_of("target", "attacker")] = ""
    """The attack or defense changes against this one opponent alone."""
    rounds: Words = NOTHING
    """How many rounds it lasts after this one, or `all`. By default, 1, but all for bleeding."""
    starts: Annotated[str, one_of("next-round", "now")] = ""
    """With `now`, it also holds for the rest of this round."""

    # Keys that are nothing like an effect's, with their values. The compiler knows what they may mean.
    strays = dict[Text, Any]()

    @classmethod
    def read(cls, data: Any, problems: Problems) -> Self:
        if not isinstance(data, dict):
            return super().read(data, problems)
        known = [*cls.keys(), "secret", "draft"]
        strays = {key: value for key, value in data.items() if not nearest(key, known)}
        unread = set(strays)
        if rounds := re.match(r"[2-9]\d*|1\d+", str(data.get("stunned"))):
            fix = f"write 'stunned: yes, rounds: {rounds[0]}'"
            problems.error(place_of(data["stunned"]), f"stunned needs yes or no here; {fix}")
            unread.add("stunned")
        spec = super().read({key: value for key, value in data.items() if key not in unread}, problems)
        return spec.but(place=place_of(data), unread=spec.unread | unread, strays=strays)


Effects = Annotated[list[EffectSpec], as_list(list[EffectSpec] | EffectSpec)]


def misplaced_effect(key: str) -> tuple[str, str] | None:
    name = key.strip().casefold()
    message = f"'{key}' cannot stand here; put it under effect, as in 'effect: {{{name}: …}}'"
    return ("effect", message) if name in EffectSpec.fields() else None


class StepSpec(Model):
    """A step has one verb: roll, set, when, damage, say, mark, effect, choose, do, roll_on or use_row."""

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
    effect: Effects | None = None
    """Change the rest of a fight: `{bleed: 1}`, or a list of such effects."""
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
    label: Annotated[Words, Key("as")] = NOTHING
    """With roll or set: what traces and headings call the value. `hidden` keeps a set out of traces."""

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        return misplaced_effect(key)


Steps = Annotated[list[StepSpec], as_list(list[StepSpec] | StepSpec)]
