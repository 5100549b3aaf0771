"""A study holds every figure for one system and its variants."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from critpress.analysis.fights.forecast import Forecast, forecasts
from critpress.analysis.fights.pairings import why_no_fights
from critpress.analysis.lethality.arms import measure_arms
from critpress.analysis.lethality.findings import Arms, Sample
from critpress.analysis.lethality.roster import Roster, read_roster
from critpress.analysis.lethality.sample import measure_samples
from critpress.analysis.versions import MOST_VERSIONS, Version, versions
from critpress.content.edition import Edition, Ruleset
from critpress.content.encounters import Encounter
from critpress.content.project import Project
from critpress.problems import Place, Problems
from critpress.work import Work


@dataclass(frozen=True)
class Study:
    versions: list[Version]  # the one in play comes first
    samples: list[Sample]  # for each version
    arms: Arms
    fights: list[
        list[Forecast]
    ]  # for each encounter: every version in the first, and then only the one in play

    @property
    def faults(self) -> dict[Place, str]:
        """Variants share most of their rules, so the first fault stands for all at the same place."""
        fights = [each.fault for some in self.fights for each in some if each.fault]
        found = [*(fault for each in self.samples for fault in each.faults), *self.arms.faults]
        found += [(place, f"the lethality report leaves out a fight: {message}") for place, message in fights]
        return dict(reversed(found))


def study_calls(editions: Sequence[Edition], roster: Roster) -> list[tuple[Any, ...]]:
    """Each call is given only what it reads, so that an edit has few of them made again."""
    every = versions(editions)[:MOST_VERSIONS]
    if not (every and every[0].edition.system.deals_damage):
        return []
    encounters = [] if why_no_fights(every[0].edition.system) else roster.encounters
    return [
        (measure_samples, every, roster.sample, roster.attacks),
        (measure_arms, every[0], roster.sample, roster.weapons),
        *((forecasts, every[:1] if at else every, each, roster.fights) for at, each in enumerate(encounters)),
    ]


def study(editions: Sequence[Edition], roster: Roster, work: Work) -> Study | None:
    """Rules that deal no damage have none."""
    if not (calls := study_calls(editions, roster)):
        return None
    samples, arms, *fights = (work.result(*call) for call in calls)
    return Study(calls[0][1], samples, arms, fights)


def party_forecasts(
    project: Project, ruleset: Ruleset, work: Work
) -> tuple[Encounter, list[tuple[Version, Forecast]]] | None:
    """This is what a system and its variants do to the party in the report's first fight, if it has one."""
    roster = read_roster(project, Problems(), work)
    calls = study_calls([each for each in ruleset.editions() if each.runnable], roster)
    for call in (call for call in calls if call[0] is forecasts):
        return roster.encounters[0], list(zip(call[1], work.result(*call), strict=True))
    return None
