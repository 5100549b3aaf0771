"""Measures the party against each foe, and each foe against the party."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from critpress.content import prose
from critpress.content.catalogue import Combatant
from critpress.content.edition import Bundle
from critpress.publish.lethality import rounding
from critpress.publish.lethality.cast import Cast
from critpress.publish.lethality.chances import at_least_once, average
from critpress.publish.lethality.findings import Fights, Outcome, Target, Threat
from critpress.publish.lethality.gauge import Both, Gauge, size
from critpress.publish.lethality.sample import describe
from critpress.rules.inputs import AC, HP, TARGET_TAGS
from critpress.rules.scene import Scene

# Rules that read hit points are solved once for each point, to count the attacks needed.
# Past this many for one side, only each target's most dangerous attacker is counted.
_MOST_SOLVED = 300
_Drops = dict[Combatant, list[Both]]


def measure_fights(gauge: Gauge, cast: Cast) -> Fights | None:
    if not (cast.party and cast.foes):
        return None
    party, drops = _side(gauge, cast.foes, cast.party)
    foes, _ = _side(gauge, cast.party, cast.foes)
    threats = [_threat(prose.plain(foe.name), each, cast.attacks) for foe, each in drops.items()]
    threats = sorted((each for each in threats if each.each.crits), key=lambda each: -size(each.each))
    all_foes = _threat("", [drop for each in drops.values() for drop in each], cast.attacks)
    armed = []
    for who in (*cast.party, *cast.foes):
        with gauge.noting(who.name):
            inputs = describe(gauge.scene(_attack(who)), {AC, HP, TARGET_TAGS, *gauge.reading.choices})
            armed.append((prose.plain(who.name), _weapon_name(who), inputs))
    return Fights(party, foes, threats, all_foes if all_foes.each.crits else None, armed)


def _attack(who: Combatant) -> Bundle:
    return who.weapons[0].modes[0].inputs


def _weapon_name(who: Combatant) -> str:
    held = who.weapons[0]
    mode = f" ({held.modes[0].name})" if held.modes[0].name else ""
    return prose.plain(held.name + mode) if held.weapon else ""


def _side(
    gauge: Gauge, attackers: Sequence[Combatant], targets: Sequence[Combatant]
) -> tuple[list[Target], _Drops]:
    stances: dict[Combatant, Scene] = {}
    for target in targets:
        with gauge.noting(target.name):
            stances[target] = gauge.scene(target.defense)
    solved = len(attackers) * sum(gauge.number(scene, HP) or 0 for scene in stances.values())
    count_all = HP not in gauge.scene().program.read_inputs or solved <= _MOST_SOLVED

    found, drops = [], _Drops({attacker: [] for attacker in attackers})
    for target, stance in stances.items():
        attacks: list[tuple[Outcome, Scene, str]] = []
        for attacker in attackers:
            what, drop = f"{attacker.name} against {target.name}", Both(None, None)
            with gauge.noting(what):
                scene = gauge.scene(_attack(attacker), target.defense)
                drop = gauge.drop(scene, what)
                outcome = Outcome(
                    prose.plain(attacker.name), gauge.mean(scene, what), drop.rounded(rounding.chance)
                )
                attacks.append((outcome, scene, what))
            drops[attacker].append(drop)
        attacks.sort(key=lambda each: (-size(each[0].drop), -size(each[0].mean)))
        outcomes = [
            replace(outcome, attacks=gauge.attacks(scene, what)) if count_all or rank == 0 else outcome
            for rank, (outcome, scene, what) in enumerate(attacks)
        ]
        if outcomes and outcomes[0].mean.crits:
            found.append(
                Target(prose.plain(target.name), gauge.number(stance, AC), gauge.number(stance, HP), outcomes)
            )
    if len(stances) < len(targets):
        drops = {attacker: [Both(None, None)] for attacker in attackers}
    return found, drops


def _threat(name: str, drops: Sequence[Both], attacks: int) -> Threat:
    """With any drop unknown, so is the threat: an average of the rest would mislead."""
    each = Both(*(None if None in side else average(side) for side in zip(*drops, strict=True)))
    ever = Both(*(None if chance is None else at_least_once(chance, attacks) for chance in each))
    return Threat(name, each.rounded(rounding.chance), ever.rounded(rounding.chance))
