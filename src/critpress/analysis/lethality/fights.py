"""Measures the party against each foe, and each foe against the party."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from critpress.analysis.defaults import is_made_up
from critpress.analysis.lethality.chances import at_least_once, average
from critpress.analysis.lethality.comparison import Amounts, Comparison
from critpress.analysis.lethality.findings import Fights, Outcome, Target, Threat
from critpress.analysis.lethality.roster import Roster
from critpress.content import prose
from critpress.content.catalogue import Combatant
from critpress.rules import Scene

# Rules that read health are solved once for each point, to count the attacks needed.
# Past this many for one side, only each target's most dangerous attacker is counted, in the rules in play.
_MOST_SOLVED = 300


class _Pairing(NamedTuple):
    attacker: Combatant
    target: Combatant
    what: str
    scene: Scene | None = None
    mean: Amounts = Amounts()
    drop: Amounts = Amounts()

    def outcome(self) -> Outcome:
        return Outcome(prose.plain(self.attacker.name), self.mean.pair("damage"), self.drop.pair("chance"))


def measure_fights(comparison: Comparison, roster: Roster) -> Fights | None:
    if not (roster.party and roster.foes):
        return None
    taken = [_pairing(comparison, foe, member) for member in roster.party for foe in roster.foes]
    dealt = [_pairing(comparison, member, foe) for foe in roster.foes for member in roster.party]

    def threat(who: Combatant) -> Threat:
        own = [each for each in taken if each.attacker is who or each.target is who]
        return _threat(prose.plain(who.name), own, roster.attacks)

    threats, all_foes = map(threat, roster.foes), _threat("", taken, roster.attacks)
    return Fights(
        list(_targets(comparison, taken)),
        list(_targets(comparison, dealt)),
        _averaged(each.mean for each in dealt).pair("damage"),
        _averaged(each.mean for each in taken).pair("damage"),
        _averaged(each.mean for each in dealt + taken).pair("damage"),
        sorted((one for one in threats if one.each.crits), key=lambda one: -one.each.size),
        all_foes if all_foes.each.crits else None,
        list(map(threat, roster.party)),
    )


def _pairing(comparison: Comparison, attacker: Combatant, target: Combatant) -> _Pairing:
    what = f"{attacker.name} against {target.name}"
    with comparison.noting_faults(what):
        scene = comparison.scene(attacker.weapons[0].modes[0].inputs, target.defense)
        mean, drop = comparison.mean(scene, what), comparison.drop(scene, what)
        return _Pairing(attacker, target, what, scene, mean, drop)
    return _Pairing(attacker, target, what)


def _targets(comparison: Comparison, pairings: Sequence[_Pairing]) -> Iterator[Target]:
    roles = comparison.roles
    known = [(each, each.scene) for each in pairings if each.scene and each.mean.crits is not None]
    solved = sum(comparison.number(scene, roles.health) or 0 for _, scene in known)
    count_all = roles.health not in comparison.scene().program.read_inputs or solved <= _MOST_SOLVED
    for target, group in groupby(known, key=lambda pair: pair[0].target):
        found = [(each.outcome(), scene, each.what) for each, scene in group]
        ranked = sorted(found, key=lambda each: (-each[0].drop.size, -each[0].mean.size))
        attacks = [
            replace(outcome, attacks=comparison.attacks(scene, what))
            if count_all or (at == 0 and comparison.version.in_play)
            else outcome
            for at, (outcome, scene, what) in enumerate(ranked)
        ]
        edition, scene = comparison.version.edition, ranked[0][1]
        defense, health = (
            None if is_made_up(edition, scene, name) else comparison.number(scene, name)
            for name in (roles.defense, roles.health)
        )
        yield Target(prose.plain(target.name), defense, health, attacks)


def _averaged(amounts: Iterable[Amounts]) -> Amounts:
    """With any amount unknown, so is the average: that of the rest would mislead."""
    return Amounts(*(None if None in side else average(side) for side in zip(*amounts, strict=True)))


def _threat(name: str, pairings: Sequence[_Pairing], attacks: int) -> Threat:
    each = _averaged(pairing.drop for pairing in pairings)
    ever = Amounts(*(None if chance is None else at_least_once(chance, attacks) for chance in each))
    return Threat(name, each.pair("chance"), ever.pair("chance"))
