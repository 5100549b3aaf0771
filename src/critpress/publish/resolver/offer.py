"""What a reader can pick and change: attackers, weapons, targets and single inputs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from critpress import limits
from critpress.content.catalogue import Mode
from critpress.content.edition import Bundle, Edition
from critpress.content.project import Project
from critpress.problems import Fault
from critpress.rules.dice.terms import Formula, Pool
from critpress.rules.inputs import AC, BONUS, DAMAGE, HP, TARGET_TAGS, WEAPON_TAGS, Input
from critpress.rules.language.parser import parse_dice
from critpress.rules.language.values import Value
from critpress.rules.steps import Choose

_COMMON_DICE = ("1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d4", "2d6", "2d8", "2d10", "3d6")
_LEEWAY = 20  # how far a number with no range can be moved
_HP_LEEWAY = 300


@dataclass(frozen=True)
class Pick:
    id: str
    name: str
    given: dict[str, Value]


@dataclass(frozen=True)
class Attacker:
    id: str
    name: str
    group: str
    weapons: list[Pick]


class Offer:
    def __init__(self, project: Project, edition: Edition) -> None:
        self.edition, system = edition, edition.system
        self.house = edition.values()
        loose = [pick for at in project.weapons.values() for pick in self._modes(at.id, at.name, at.modes)]
        self.attackers = [Attacker("", "Anyone", "", loose)]
        self.targets: list[tuple[str, Pick]] = []
        for group, prefix, combatants in (("Party", "party", project.party), ("Foes", "foe", project.foes)):
            for each in combatants.values():
                held = [pick for at in each.weapons for pick in self._modes(at.id, at.name, at.modes)]
                self.attackers.append(Attacker(f"{prefix}-{each.id}", each.name, group, held))
                self.targets += [
                    (group, pick) for pick in self._pick(f"{prefix}-{each.id}", each.name, each.defense)
                ]
        self.targets.sort(key=lambda target: target[0] != "Foes")
        self.always = [BONUS, *([] if loose else [DAMAGE, WEAPON_TAGS]), AC, HP, TARGET_TAGS]
        self.chosen = {step.name for step in system.steps if isinstance(step, Choose)}
        named = edition.layout.resolver
        wanted = [name for name in system.inputs if name not in self.chosen] if named is None else named
        self.changeable = [name for name in dict.fromkeys([*self.always, *wanted]) if name in system.inputs]

    def bundled(self, name: str) -> list[Value]:
        """What weapons, party members and foes give this input."""
        weapons = (pick for attacker in self.attackers for pick in attacker.weapons)
        picks = (*weapons, *(pick for _, pick in self.targets))
        return [pick.given[name] for pick in picks if name in pick.given]

    def options(self, declared: Input, defaults: Sequence[Value]) -> Sequence[Value]:
        """The values that a reader can give this input by hand."""
        if declared.name not in self.changeable and declared.name not in self.chosen:
            return ()
        if declared.kind == "switch":
            return (False, True)
        if declared.kind == "option":
            return list(declared.words)
        known = [*defaults, *self.bundled(declared.name)]
        if declared.kind == "dice":
            rollable = [dice for dice in known if type(dice) in (int, Pool, Formula)]
            return list(dict.fromkeys([*map(parse_dice, _COMMON_DICE), *rollable]))
        return _numbers(declared, [number for number in known if type(number) is int] or [0])

    def _modes(self, weapon: str, name: str, modes: Iterable[Mode]) -> list[Pick]:
        return [
            pick
            for mode in modes
            for pick in self._pick(
                f"{weapon}.{mode.id}" if mode.id else weapon,
                f"{name}, {mode.name.lower()}" if mode.name else name,
                mode.inputs,
            )
        ]

    def _pick(self, key: str, name: str, bundle: Bundle) -> list[Pick]:
        """Empty for a bundle with a fault, which the content checks report."""
        with suppress(Fault):
            values = self.edition.values(bundle)
            return [Pick(key, name, {at: value for at, value in values.items() if at in bundle})]
        return []


def _numbers(declared: Input, known: list[int]) -> range:
    if declared.range and declared.range.lo is not None and declared.range.hi is not None:
        low, high = declared.range.lo, declared.range.hi
    elif declared.name == HP:
        low, high = 1, max(1, *known) + _HP_LEEWAY
    else:
        low, high = min(known) - _LEEWAY, max(known) + _LEEWAY
    start = max(low, min(known[0] - limits.AXIS_VALUES // 2, high + 1 - limits.AXIS_VALUES))
    return range(start, min(high + 1, start + limits.AXIS_VALUES))
