"""A set of blocks is about anyone, a weapon with no wielder, or someone's weapon."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from critpress.content.catalogue import Mode
from critpress.content.edition import Edition
from critpress.rules import Scene, describe


@dataclass(frozen=True)
class Subject:
    modes: tuple[tuple[str, Scene], ...]  # each mode's name and scene; one, unnamed, for most
    assumed: frozenset[str] = frozenset()  # inputs whose defaults are facts, though nobody gave them
    open: frozenset[str] = frozenset()  # inputs that the reader must bring, whatever their defaults
    is_card: bool = False  # a card shows only what its owner can come to

    @property
    def is_wielded(self) -> bool:
        return bool(self.assumed)

    @cached_property
    def key(self) -> str:
        """The key is the same for any two subjects whose blocks must come out the same."""
        modes = [
            (name, sorted((key, describe(value)) for key, value in scene.given.items()))
            for name, scene in self.modes
        ]
        return repr((modes, sorted(self.assumed), sorted(self.open), self.is_card))


def anyone(edition: Edition) -> Subject:
    return Subject(
        (("", edition.scene()),), open=frozenset(edition.system.inputs) - set(edition.house_inputs)
    )


def armed(edition: Edition, modes: Sequence[Mode], wielded: bool) -> Subject:
    scenes = tuple((mode.name, edition.scene(mode.inputs)) for mode in modes)
    roles = edition.system.roles
    if wielded:
        return Subject(
            scenes, frozenset(edition.system.inputs) - roles.of_the_target, roles.of_the_target, is_card=True
        )
    return Subject(scenes, open=roles.of_the_target | {roles.skill}, is_card=True)
