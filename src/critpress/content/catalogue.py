"""Weapons, party members, foes and terms: named bundles of inputs that every system shares."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from critpress.content.edition import Bundle
from critpress.content.files import slug
from critpress.content.schema.base import Model
from critpress.content.schema.catalogue import BundleSpec, CombatantSpec, TermSpec, WeaponSpec, WieldedSpec
from critpress.problems import Place, Problems, Text, place_of, unknown
from critpress.rules import USUAL, as_label
from critpress.words import say

_Spec = TypeVar("_Spec", bound=Model)


@dataclass(frozen=True, eq=False)
class Mode:
    id: str
    name: str  # empty for a weapon's only mode
    inputs: Bundle


@dataclass(frozen=True, eq=False)
class Weapon:
    id: str  # empty for one that is in nobody else's hands, and so in no list
    name: Text
    text: Text
    icon: Text
    modes: tuple[Mode, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class Wielded:
    """A weapon in someone's hands. Each mode's inputs are complete: weapon, wielder and all."""

    id: str
    name: Text
    weapon: Weapon | None  # None for an attack with no name
    modes: tuple[Mode, ...]


@dataclass(frozen=True, eq=False)
class Combatant:
    id: str
    name: Text
    text: Text
    icon: Text
    defense: Bundle
    weapons: tuple[Wielded, ...]  # never empty
    place: Place


@dataclass(frozen=True)
class Term:
    id: str
    name: Text
    text: Text
    spellings: tuple[str, ...]


def entries(raw: Any, model: type[_Spec], problems: Problems) -> Iterator[tuple[str, Text, _Spec]]:
    if raw is not None and not isinstance(raw, dict):
        problems.error(
            place_of(raw), "this file needs a name for each entry, as in 'dagger:', with its keys below"
        )
        return
    seen: dict[str, Text] = {}
    for key, entry in (raw or {}).items():
        if (earlier := seen.setdefault(slug(key), key)) is not key:
            problems.error(
                key.place, f"'{key}' and '{earlier}' would be published under one name; rename either"
            )
        yield slug(key), key, model.read(entry, problems)


def _bundle(spec: BundleSpec | None, tags_input: str) -> dict[Text, Text]:
    if spec is None:
        return {}
    return {**spec.inputs, **({} if spec.tags is None else {Text.at(tags_input, spec.tags.place): spec.tags})}


def _layered(*bundles: Bundle) -> Bundle:
    """Later inputs replace earlier ones, but weapon tags add up."""
    layered: dict[Text, Text] = {}
    for name, text in (item for bundle in bundles for item in bundle.items()):
        adds = name == USUAL.weapon_tags and name in layered
        layered[name] = Text.at(f"{layered[name]}, {text}", text.place) if adds else text
    return layered


def named(name: Text, key: Text) -> Text:
    return name or Text.at(as_label(key), key.place)


def _own_weapon(held: WieldedSpec) -> Weapon:
    return Weapon("", held.name, Text(), Text(), (Mode("", "", {}),), held.place)


class CatalogueReader:
    def __init__(self, problems: Problems, weapons_unread: bool) -> None:
        self.problems, self.weapons_unread = problems, weapons_unread
        self.bundles: list[Bundle] = []  # each as it was typed, for checking against the systems

    def _read(self, spec: BundleSpec | None, tags_input: str = USUAL.weapon_tags) -> Bundle:
        self.bundles.append(_bundle(spec, tags_input))
        return self.bundles[-1]

    def weapons(self, raw: Any) -> dict[str, Weapon]:
        weapons = {}
        for name, key, spec in entries(raw, WeaponSpec, self.problems):
            shared = self._read(spec)
            modes = [
                Mode(slug(at), named(mode.name, at), _layered(shared, self._read(mode)))
                for at, mode in spec.modes.items()
            ]
            weapons[name] = Weapon(
                name,
                named(spec.name, key),
                spec.text,
                spec.icon,
                tuple(modes or [Mode("", "", shared)]),
                key.place,
            )
        return weapons

    def combatants(self, raw: Any, weapons: Mapping[str, Weapon]) -> dict[str, Combatant]:
        combatants = {}
        for name, key, spec in entries(raw, CombatantSpec, self.problems):
            attack = self._read(spec.attack)
            wielded: dict[str, Wielded] = {}
            for held in spec.weapons:
                weapon = weapons.get(slug(held.weapon)) if held.weapon or not held.name else _own_weapon(held)
                if weapon is None:
                    if not self.weapons_unread:
                        self.problems.error(held.place, unknown("weapon", held.weapon, weapons))
                    continue
                own = self._read(held)
                modes = tuple(
                    Mode(mode.id, mode.name, _layered(mode.inputs, attack, own)) for mode in weapon.modes
                )
                held_id = weapon.id or slug(held.name)
                held_id = held_id if held_id not in wielded else f"{held_id}-{len(wielded) + 1}"
                wielded[held_id] = Wielded(held_id, held.name or weapon.name, weapon, modes)
            held_all = tuple(wielded.values()) or (
                Wielded("attack", Text(say("weapon|Attack")), None, (Mode("", "", attack),)),
            )
            defense = self._read(spec.defense, USUAL.target_tags)
            combatants[name] = Combatant(
                name, named(spec.name, key), spec.text, spec.icon, defense, held_all, key.place
            )
        return combatants

    def glossary(self, raw: Any) -> dict[str, Term]:
        terms = {}
        for name, key, spec in entries(raw, TermSpec, self.problems):
            if not spec.text:
                self.problems.error(key.place, f"'{key}' has no meaning given; add one after the colon")
            terms[name] = Term(name, key, spec.text, (key, *spec.also))
        return dict(sorted(terms.items()))
