"""Measures the party against each foe, and each foe against the party."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from critpress.analysis.defaults import is_made_up
from critpress.analysis.lethality.cast import Cast
from critpress.analysis.lethality.chances import at_least_once, average
from critpress.analysis.lethality.findings import Fights, Outcome, Target, Threat
from critpress.analysis.lethality.gauge import Both, Gauge
from critpress.analysis.lethality.sample import describe
from critpress.content import prose
from critpress.content.catalogue import Combatant
from critpress.content.edition import Bundle
from critpress.rules.inputs import AC, HP, TARGET_TAGS
from critpress.rules.scene import Scene

# Rules that read hit points are solved once for each point, to count the attacks needed.
# Past this many for one side, only each target's most dangerous attacker is counted, in the rules in play.
_MOST_SOLVED = 300


class _Pairing(NamedTuple):
    attacker: Combatant
    target: Combatant
    what: str
    scene: Scene | None = None
    mean: Both = Both()
    drop: Both = Both()


def measure_fights(gauge: Gauge, cast: Cast) -> Fights | None:
    if not (cast.party and cast.foes):
        return None
    taken = [_pairing(gauge, foe, member) for member in cast.party for foe in cast.foes]
    dealt = [_pairing(gauge, member, foe) for foe in cast.foes for member in cast.party]
    threats = [
        _threat(prose.plain(foe.name), [each for each in taken if each.attacker is foe], cast.attacks)
        for foe in cast.foes
    ]
    all_foes = _threat("", taken, cast.attacks)
    return Fights(
        list(_targets(gauge, taken)),
        list(_targets(gauge, dealt)),
        _averaged(each.mean for each in dealt).as_mean(),
        _averaged(each.mean for each in taken).as_mean(),
        _averaged(each.mean for each in dealt + taken).as_mean(),
        sorted((threat for threat in threats if threat.each.crits), key=lambda threat: -threat.each.size),
        all_foes if all_foes.each.crits else None,
        [
            _threat(prose.plain(member.name), [each for each in taken if each.target is member], cast.attacks)
            for member in cast.party
        ],
        list(_armed(gauge, [*cast.party, *cast.foes])),
    )


def _attack(who: Combatant) -> Bundle:
    return who.weapons[0].modes[0].inputs


def _pairing(gauge: Gauge, attacker: Combatant, target: Combatant) -> _Pairing:
    what = f"{attacker.name} against {target.name}"
    with gauge.noting(what):
        scene = gauge.scene(_attack(attacker), target.defense)
        return _Pairing(attacker, target, what, scene, gauge.mean(scene, what), gauge.drop(scene, what))
    return _Pairing(attacker, target, what)


def _targets(gauge: Gauge, pairings: Sequence[_Pairing]) -> Iterator[Target]:
    known = [(each, each.scene) for each in pairings if each.scene and each.mean.crits is not None]
    solved = sum(gauge.number(scene, HP) or 0 for _, scene in known)
    count_all = HP not in gauge.scene().program.read_inputs or solved <= _MOST_SOLVED
    for target, group in groupby(known, key=lambda pair: pair[0].target):
        ranked = sorted(
            (
                (
                    Outcome(prose.plain(each.attacker.name), each.mean.as_mean(), each.drop.as_chance()),
                    scene,
                    each.what,
                )
                for each, scene in group
            ),
            key=lambda found: (-found[0].drop.size, -found[0].mean.size),
        )
        attacks = [
            replace(outcome, attacks=gauge.attacks(scene, what))
            if count_all or (at == 0 and gauge.reading.in_play)
            else outcome
            for at, (outcome, scene, what) in enumerate(ranked)
        ]
        edition, scene = gauge.reading.edition, ranked[0][1]
        ac, hp = (
            None if is_made_up(edition, scene, name) else gauge.number(scene, name) for name in (AC, HP)
        )
        yield Target(prose.plain(target.name), ac, hp, attacks)


def _averaged(amounts: Iterable[Both]) -> Both:
    """With any amount unknown, so is the average: that of the rest would mislead."""
    return Both(*(None if None in side else average(side) for side in zip(*amounts, strict=True)))


def _threat(name: str, pairings: Sequence[_Pairing], attacks: int) -> Threat:
    each = _averaged(pairing.drop for pairing in pairings)
    ever = Both(*(None if chance is None else at_least_once(chance, attacks) for chance in each))
    return Threat(name, each.as_chance(), ever.as_chance())


def _armed(gauge: Gauge, attackers: Iterable[Combatant]) -> Iterator[tuple[str, str, str]]:
    for who in attackers:
        held = who.weapons[0]
        mode = f" ({held.modes[0].name})" if held.modes[0].name else ""
        with gauge.noting(who.name):
            inputs = describe(gauge, gauge.scene(_attack(who)), {AC, HP, TARGET_TAGS})
            yield (
                prose.plain(who.name),
                prose.plain(held.name + mode) if held.weapon else "Own attack",
                inputs,
            )
