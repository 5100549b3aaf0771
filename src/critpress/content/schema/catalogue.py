"""Weapons, party members, foes, encounters and glossary terms."""

from __future__ import annotations

from typing import Annotated

from critpress.content.schema.annotations import (
    before,
)
from critpress.content.schema.base import NOTHING, Model, Setting, Texts, Words, split_at_commas
from critpress.problems import nearest
from critpress.rules import USUAL


class BundleSpec(Model):
    """Inputs by name, such as `damage: 1d8`."""

    takes_inputs = True
    expected = "inputs are needed here, each with its name, as in 'damage: 1d8'"

    inputs: dict[Words, Setting] = {}
    tags: Setting | None = None
    """Its tags: `weapon_tags` for an attack, `target_tags` for a defense."""


class ModeSpec(BundleSpec):
    """One way to use a weapon. Its inputs replace the weapon's, and its tags add to them."""

    name: Words = NOTHING
    """The mode's name."""
    secret: bool = False
    """Keep it out of what players get."""


class WeaponSpec(BundleSpec):
    """A weapon. Any other key sets an input."""

    name: Words = NOTHING
    """The weapon's name."""
    text: Words = NOTHING
    """A sentence about it."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    modes: dict[Words, ModeSpec] = {}
    """Ways to use it, of which the wielder picks one for each attack."""
    secret: bool = False
    """Keep it out of what players get."""


class WieldedSpec(BundleSpec):
    """A weapon's id, or these keys. Any other key sets an input for this weapon alone."""

    shorthand = "weapon"

    weapon: Words = NOTHING
    """The weapon's id. An attack of their own, such as a bite, has only a name."""
    name: Words = NOTHING
    """A name for this one, such as `Longsword +1`."""
    secret: bool = False
    """Keep it out of what players get."""


class CombatantSpec(Model):
    """A party member or a foe."""

    name: Words = NOTHING
    """The name."""
    text: Words = NOTHING
    """A few words about them."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    attack: BundleSpec | None = None
    """Inputs for when they attack."""
    defense: BundleSpec | None = None
    """Inputs for when they are the target."""
    weapons: Annotated[list[WieldedSpec], before(split_at_commas, list[WieldedSpec] | str)] = []
    """The weapons that they carry."""
    secret: bool = False
    """Keep them out of what players get. Your own foes are secret unless this is `no`."""

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        name = key.strip().casefold()
        if name in (*USUAL.of_the_target, "tags"):
            return (
                "defense",
                f"'{key}' cannot stand here; put it under defense, as in 'defense: {{{name}: …}}'",
            )
        if name in USUAL.of_the_attacker:
            return "attack", f"'{key}' cannot stand here; put it under attack, as in 'attack: {{{name}: …}}'"
        if nearest(key, cls.keys()):
            return None
        return "attack", (
            f"unknown key '{key}'; if it is an input, put it under attack (or defense, if it is a target's), "
            f"and otherwise choose from {', '.join(sorted(cls.keys()))}"
        )


Fighters = Annotated[list[Words], before(split_at_commas, list[str] | str)]


class EncounterSpec(Model):
    """An encounter: its foes, or these keys."""

    shorthand = "foes"

    name: Words = NOTHING
    """What the report calls it."""
    party: Fighters = []
    """The party members who fight. By default, everyone."""
    foes: Fighters = []
    """The foes, with a star and a count for several: `orc*4, ogre`."""
    secret: bool = False
    """Keep it out of what players get. One that names anyone secret is secret anyway."""


class TermSpec(Model):
    """A glossary term: its meaning, or these keys."""

    shorthand = "text"

    text: Words = NOTHING
    """What it means."""
    also: Texts = []
    """Other spellings that count as a use of it."""
    secret: bool = False
    """Keep it out of what players get."""
