"""Picks whom the report covers. Foes and weapons have a ceiling, so a large catalogue costs no more."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from critpress.content.catalogue import Combatant, Weapon
from critpress.content.edition import Bundle
from critpress.content.files import SHIPPED, slug
from critpress.content.project import Project
from critpress.problems import Problems, Text, unknown

MOST_FOES, MOST_WEAPONS = 16, 24
_Entry = TypeVar("_Entry", Combatant, Weapon)


@dataclass(frozen=True)
class Roster:
    party: list[Combatant]
    foes: list[Combatant]
    weapons: list[Weapon]
    sample: Bundle
    attacks: int


def read_roster(project: Project, problems: Problems) -> Roster:
    settings = project.settings.lethality

    def chosen(kind: str, names: Sequence[Text], known: Mapping[str, _Entry], most: int) -> list[_Entry]:
        for name in names:
            if slug(name) not in known:
                problems.error(name.place, unknown(kind, name, known))
        ids = list(dict.fromkeys(slug(name) for name in names if slug(name) in known))
        if len(ids) > most:
            problems.warn(names[most].place, f"the report covers only the first {most} of these; remove some")
        own_first = sorted(known, key=lambda each: known[each].place.file.startswith(SHIPPED.prefix))
        return [known[each] for each in (ids or own_first)[:most]]

    return Roster(
        chosen("party member", settings.party, project.party, len(project.party)),
        chosen("foe", settings.foes, project.foes, MOST_FOES),
        chosen("weapon", settings.weapons, project.weapons, MOST_WEAPONS),
        _sample(project, problems),
        settings.attacks,
    )


def _sample(project: Project, problems: Problems) -> Bundle:
    """The sample attack takes the settings' inputs, less any that are faulty."""
    editions = [edition for ruleset in project.systems for edition in ruleset.editions()]
    known = {name for edition in editions for name in edition.system.inputs}
    sound = {}
    for name, text in project.settings.lethality.set.items():
        if name not in known:
            problems.error(name.place, unknown("input", name, known))
            continue
        with problems.at(text.place):
            for edition in editions:
                edition.values({name: text})
            sound[name] = text
    return sound
