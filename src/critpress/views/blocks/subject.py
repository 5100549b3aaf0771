"""A set of blocks is about anyone, a weapon with no wielder, or someone's weapon."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from critpress.analysis.defaults import is_made_up
from critpress.content.catalogue import Mode
from critpress.content.edition import Edition
from critpress.content.project import Project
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

    @property
    def made_from(self) -> object:
        return self.key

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


@lru_cache(maxsize=2)  # every card asks
def _of_weapons(project: Project) -> frozenset[str]:
    return frozenset(name for each in project.weapons.values() for mode in each.modes for name in mode.inputs)


@lru_cache(maxsize=2)
def of_attackers(project: Project) -> frozenset[str]:
    """Some weapon, member or foe gives each of these inputs for an attack."""
    return frozenset(name for mode in project.modes for name in mode.inputs)


def made_up(project: Project, edition: Edition, scene: Scene) -> list[str]:
    """What other attackers set and this one leaves is simply the default, unless it heads a card."""
    stats = edition.system.sources([*edition.system.roles, *(edition.stats.names if edition.stats else ())])
    left = of_attackers(project) - stats
    return [name for name in scene.direct_inputs() if name not in left and is_made_up(edition, scene, name)]


def armed(project: Project, edition: Edition, modes: Sequence[Mode], wielded: bool) -> Subject:
    """An input with no role belongs to the side on which the party and foes give it."""
    scenes = tuple((mode.name, edition.scene(mode.inputs)) for mode in modes)
    system, in_hand = edition.system, of_attackers(project)
    given = {name for _, scene in scenes for name in scene.given}
    defenses = {name for each in project.combatants for name in each.defense if name in system.inputs}
    targets = system.roles.of_the_target | defenses - in_hand - given
    if wielded:
        return Subject(scenes, frozenset(system.inputs) - targets, targets, is_card=True)
    wielders = {
        name
        for name in in_hand - _of_weapons(project) - system.roles.of_the_attacker
        if name in system.inputs and is_made_up(edition, scenes[0][1], name)
    }
    return Subject(scenes, open=targets | wielders | {system.roles.skill}, is_card=True)
