"""Picks whom the report covers. Foes and weapons have a ceiling, so a large catalogue costs no more."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from critpress.analysis.fights.choosing import fair_foes
from critpress.analysis.fights.pairings import why_no_fights
from critpress.analysis.versions import versions
from critpress.content.catalogue import Combatant, Weapon
from critpress.content.edition import Bundle
from critpress.content.encounters import Encounter, side_of
from critpress.content.files import SHIPPED, slug
from critpress.content.project import Project
from critpress.problems import Problems, Text, unknown
from critpress.work import Work

MOST_FOES, MOST_WEAPONS, MOST_ENCOUNTERS = 16, 24, 12
_Entry = TypeVar("_Entry", Combatant, Weapon)


@dataclass(frozen=True)
class Roster:
    encounters: list[Encounter]
    weapons: list[Weapon]
    sample: Bundle
    attacks: int
    fights: int
    campaign: int


def read_roster(project: Project, problems: Problems, work: Work) -> Roster:
    settings = project.settings.lethality

    def chosen(kind: str, names: Sequence[Text], known: Mapping[str, _Entry], most: int) -> list[_Entry]:
        for name in names:
            if slug(name) not in known:
                problems.error(name.place, unknown(kind, name, known))
        ids = list(dict.fromkeys(slug(name) for name in names if slug(name) in known))
        if len(ids) > most:
            problems.warn(names[most].place, f"the report covers only the first {most} of these; remove some")
        own_first = sorted(known, key=lambda each: not _is_own(known[each]))
        return [known[each] for each in (ids or own_first)[:most]]

    party = chosen("party member", settings.party, project.party, len(project.party))
    foes = chosen("foe", settings.foes, project.foes, MOST_FOES)
    if not settings.foes:
        foes = [each for each in foes if _is_own(each)] or foes
    encounters = list(project.encounters.values())
    for extra in encounters[MOST_ENCOUNTERS:][:1]:
        problems.warn(extra.place, f"the report covers only the first {MOST_ENCOUNTERS} encounters")
    editions = (ruleset.edition() for ruleset in project.systems)
    able = next((each for each in editions if each.runnable and not why_no_fights(each.system)), None)
    if able and party and foes and not encounters:
        members, enemies = side_of(party), side_of(foes)
        picks = work.result(fair_foes, versions([able])[0], members, enemies)
        encounters = [Encounter(members, ((enemies[at][0], count),)) for at, count in picks]
    return Roster(
        encounters[:MOST_ENCOUNTERS],
        chosen("weapon", settings.weapons, project.weapons, MOST_WEAPONS),
        _sample(project, problems),
        settings.attacks,
        settings.fights,
        settings.campaign,
    )


def _is_own(entry: Combatant | Weapon) -> bool:
    return not entry.place.file.startswith(SHIPPED.prefix)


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
