"""The parts that a system's inputs can play on cards and in reports. Only this module knows their names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Roles(NamedTuple):
    """The name of the input in each role. A system may have no input of that name."""

    skill: str = "bonus"
    defense: str = "ac"
    health: str = "hp"
    damage: str = "damage"
    weapon_tags: str = "weapon_tags"
    target_tags: str = "target_tags"

    @classmethod
    def declared(cls, by_role: Mapping[str, str]) -> Roles:
        """A role that is not declared keeps its usual input, unless that plays another."""
        free = {role: "" if name in by_role.values() else name for role, name in USUAL._asdict().items()}
        return cls(**(free | dict(by_role)))

    @property
    def of_the_target(self) -> frozenset[str]:
        return frozenset([self.defense, self.health, self.target_tags])

    @property
    def of_the_attacker(self) -> frozenset[str]:
        return frozenset([self.skill, self.damage, self.weapon_tags])

    def own(self, name: str) -> str:
        """A bundle's tags arrive under the usual names, whatever this system calls them."""
        return {USUAL.weapon_tags: self.weapon_tags, USUAL.target_tags: self.target_tags}.get(name) or name

    def is_armor_class(self, name: str) -> bool:
        """Only the usual defense is called AC, and can be printed as descending."""
        return name == self.defense == USUAL.defense

    def is_hit_points(self, name: str) -> bool:
        return name == self.health == USUAL.health


USUAL = Roles()
