"""A forecast says how an encounter is likely to go under one way to play, with crits and without."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from critpress.analysis.fights.estimates import NEVER, Estimate
from critpress.analysis.fights.pairings import Pairings
from critpress.analysis.versions import Version
from critpress.content.encounters import Encounter
from critpress.problems import Fault, Place, located
from critpress.rules import System

_MOST_FAULTS = 2


@dataclass(frozen=True)
class Mark:
    """The chances are that a mark of the author's own comes up at least once in a fight."""

    by_party: Estimate
    by_foes: Estimate


@dataclass(frozen=True)
class Fights:
    win: Estimate
    anyone_down: Estimate
    rounds: Estimate
    down: list[Estimate]  # for each party member, in order
    marks: dict[str, Mark]


@dataclass(frozen=True)
class Forecast:
    crits: Fights | None = None
    plain: Fights | None = None  # None too if the rules do not show what they would be without crits
    fault: tuple[Place, str] | None = None  # why one of those could not be had


def forecasts(
    versions: Sequence[Version], encounter: Encounter, fights: int, seed: int = 0
) -> list[Forecast]:
    """There is one for each version. The same arguments give the same figures on any machine."""
    fought: dict[Hashable, Fights] = {}  # most variants of a system are alike without crits

    def sampled(version: Version, system: System) -> Fights:
        with located(encounter.place):
            pairings = Pairings(version, system, encounter)
            if not pairings.can_harm:
                raise Fault(
                    "this fight cannot end, as nobody can do any harm; check the attacks and defenses"
                )
            if (signature := pairings.signature) not in fought:
                fought[signature] = _fought(pairings, fights, seed)
        return fought[signature]

    def forecast(version: Version) -> Forecast:
        crits = None
        try:
            crits = sampled(version, version.edition.system)
            return Forecast(crits, sampled(version, version.baseline) if version.baseline else None)
        except Fault as fault:
            return Forecast(crits, None, (fault.place, ("with no crits, " if crits else "") + fault.message))

    found: list[Forecast] = []
    for version in versions:
        # A limit takes a second or two to reach, and variants mostly reach the same one.
        is_hopeless = sum(each.crits is None for each in found) >= _MOST_FAULTS
        found.append(Forecast() if is_hopeless else forecast(version))
    return found


def _fought(pairings: Pairings, fights: int, seed: int) -> Fights:
    from critpress.analysis.fights.sampler import tally  # numpy takes a tenth of a second to load

    counts = tally(pairings, fights, seed)

    def chance(key: Hashable) -> Estimate:
        return Estimate.of_chance(counts[key], fights)

    def mark(name: str, by_foes: bool) -> Estimate:
        return chance((name, by_foes)) if counts[name, by_foes] or pairings.can_mark(name, by_foes) else NEVER

    names = [each for each in pairings.system.lasting if isinstance(each, str)]
    return Fights(
        chance("win"),
        chance("anyone"),
        Estimate.of_mean(counts["rounds"], counts["squares"], fights),
        list(map(chance, range(pairings.party_size))),
        {name: Mark(mark(name, False), mark(name, True)) for name in names},
    )
