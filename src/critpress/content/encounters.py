"""An encounter says who fights, and against how many of what."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from critpress import limits
from critpress.content import prose
from critpress.content.catalogue import Combatant, entries, named
from critpress.content.edition import Bundle
from critpress.content.files import slug
from critpress.content.schema.catalogue import EncounterSpec
from critpress.problems import NOWHERE, Fault, Place, Problems, Text, nearest, unknown

_COUNTED = re.compile(r"(.*?)\s*[*×]\s*(.*)")


@dataclass(frozen=True)
class Fighter:
    """This is as much of a combatant as a fight reads, so that no other edit has it fought again."""

    name: str
    attack: Bundle
    defense: Bundle

    @classmethod
    def of(cls, who: Combatant) -> Fighter:
        return cls(prose.plain(who.name), who.weapons[0].modes[0].inputs, who.defense)


Side = tuple[tuple[Fighter, int], ...]  # each kind of fighter, and how many of them


@dataclass(frozen=True)
class Encounter:
    party: Side
    foes: Side
    name: str = ""  # empty unless an author gave it one
    place: Place = NOWHERE

    def __post_init__(self) -> None:
        if (count := sum(many for _, many in (*self.party, *self.foes))) > limits.FIGHTERS:
            message = f"this fight has {count:,} combatants, past the limit of {limits.FIGHTERS}; use fewer"
            raise Fault(message, self.place)


def side_of(combatants: Iterable[Combatant]) -> Side:
    return tuple((Fighter.of(who), 1) for who in combatants)


def fighters_in(encounters: Iterable[Encounter]) -> list[Fighter]:
    """Each comes once, with the party first."""
    sides = [
        side for pair in zip(*((each.party, each.foes) for each in encounters), strict=True) for side in pair
    ]
    found: list[Fighter] = []
    for side in sides:
        found += [who for who, _ in side if who not in found]
    return found


def read_side(names: Iterable[Text], kind: str, known: Mapping[str, Combatant]) -> Side:
    """Each name is an id or a printed name, and may have a count, as in `orc*4`."""
    every = {slug(prose.plain(who.name)): who for who in known.values()} | dict(known)
    side = []
    for text in names:
        name, count = match.groups() if (match := _COUNTED.fullmatch(text)) else (text, "1")
        if slug(name) not in every and (digits := re.fullmatch(r"(\d+)\s*x?\s+(.+)|(.+?)\s+x?(\d+)", text)):
            typed = digits[2] or digits[3]
            if not (who := nearest(slug(typed), every)):
                raise Fault(unknown(kind, typed, known), text.place)
            meant = f"{who}*{digits[1] or digits[4]}"
            raise Fault(f"to have several, write the name, a star and how many, as in '{meant}'", text.place)
        if not re.fullmatch("0*[1-9][0-9]{0,8}", count):
            raise Fault("after the star, write how many: 1 or more, as in 'orc*4'", text.place)
        if slug(name) not in every:
            raise Fault(unknown(kind, name, known), text.place)
        side.append((Fighter.of(every[slug(name)]), int(count)))
    return tuple(side)


def read_encounters(
    raw: Any, party: Mapping[str, Combatant], foes: Mapping[str, Combatant], problems: Problems
) -> dict[str, Encounter]:
    """One that names anyone unknown is left out, and so players get none that names a secret."""
    found = {}
    for name, key, spec in entries(raw, EncounterSpec, problems):
        with problems.at(key.place):
            if spec.unread:
                continue
            if not spec.foes:
                raise Fault("this encounter has no foes; add a line such as 'foes: orc*4, ogre'")
            if not party:
                raise Fault("there is no party to fight this; add content/party.yaml")
            before = problems.error_count
            members = _known_of(spec.party, "party member", party, problems) or side_of(party.values())
            enemies = _known_of(spec.foes, "foe", foes, problems)
            if problems.error_count == before:
                found[name] = Encounter(members, enemies, prose.plain(named(spec.name, key)), key.place)
    return found


def _known_of(names: Iterable[Text], kind: str, known: Mapping[str, Combatant], problems: Problems) -> Side:
    """Every faulty name is reported, and left out."""
    side: Side = ()
    for name in names:
        with problems.at(name.place):
            side += read_side([name], kind, known)
    return side
