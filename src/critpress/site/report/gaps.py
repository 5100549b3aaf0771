"""A gap is a place where a system's figures do not rest on the numbers that were given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from markupsafe import Markup

from critpress.analysis.defaults import is_made_up
from critpress.analysis.lethality.roster import Roster
from critpress.content.edition import Bundle, Edition
from critpress.content.prose import plain
from critpress.problems import Fault
from critpress.rules.building import names_in
from critpress.views.facts import Fact, fact, facts_of
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

# A gap bears on these figures. The first two are the damage that the party deals and takes.
Bearing = Literal["dealt", "taken", "weapon", "sample"]
_MOST_NAMED = 3  # for each number that is not used; what is assumed is always given in full


class Gap(NamedTuple):
    bearing: Bearing
    who: str
    fact: Fact
    assumed: bool  # or else it was given, and is not used


def find_gaps(renderer: Renderer, edition: Edition, roster: Roster) -> list[Gap]:
    system, roles = edition.system, edition.system.roles
    # The chance of a drop reads health, even where the rules do not.
    direct = {roles.health, *edition.scene().direct_inputs()}
    used = [name for name in system.inputs if name in direct]
    read = system.sources(used)
    # An input that some target has is a target's, whatever its name.
    of_targets = roles.of_the_target.union(*(each.defense for each in (*roster.party, *roster.foes)))

    def apart(name: str) -> list[str]:
        """An input that draws on both attacker and target gives way to what it is worked out from."""
        is_mixed = name not in of_targets and system.sources([name]) & of_targets
        if name in system.definitions and (is_mixed or name not in system.inputs):
            return [
                part for each in sorted(names_in(system.definitions[name].expression)) for part in apart(each)
            ]
        return [name]

    parts = dict.fromkeys(part for name in used for part in apart(name))
    attack, defense = ([name for name in parts if (name in of_targets) is side] for side in (False, True))

    def gaps(bearing: Bearing, who: str, bundle: Bundle, needed: Iterable[str] = ()) -> Iterator[Gap]:
        zeros = [name for name, typed in bundle.items() if not typed.strip("+-0 ")]
        for name, given in facts_of(renderer, [bundle]).items():
            if name not in read and given.kind in ("number", "dice") and name not in zeros:
                yield Gap(bearing, plain(who), given, assumed=False)
        with suppress(Fault):  # the figures that this bundle spoils are left out, with a warning
            scene = edition.scene(bundle)
            for name in (name for name in needed if is_made_up(edition, scene, name)):
                yield Gap(
                    bearing, plain(who), fact(renderer, system, name, scene.starting[name]), assumed=True
                )

    found = list(gaps("sample", say("the sample attack"), roster.sample))
    if roster.party and roster.foes:
        for foe in roster.foes:
            found += gaps("taken", foe.name, foe.weapons[0].modes[0].inputs, attack)
            found += gaps("dealt", foe.name, foe.defense, defense)
        for member in roster.party:
            found += gaps("dealt", member.name, member.weapons[0].modes[0].inputs, attack)
            found += gaps("taken", member.name, member.defense, defense)
    damage = {roles.damage}.intersection(used).difference(roster.sample)
    for weapon in roster.weapons:
        for mode in weapon.modes:
            found += gaps("weapon", weapon.name, mode.inputs, damage)
    return found


def gap_notes(system: str, gaps: Iterable[Gap], *bearings: Bearing) -> list[Markup]:
    """There is one paragraph, or none if the figures rest on just what was given."""
    groups: dict[bool, dict[str, dict[str, None]]] = {False: defaultdict(dict), True: defaultdict(dict)}
    for gap in gaps:
        if gap.bearing in bearings:
            groups[gap.assumed][gap.fact.label][f"{gap.who} {gap.fact.value}"] = None
    unused = "; ".join(f"{label} ({_some(list(whose))})" for label, whose in groups[False].items())
    assumed = "; ".join(f"{label} ({', '.join(whose)})" for label, whose in groups[True].items())
    parts = {"system": system, "unused": unused, "assumed": assumed}
    notes = [
        unused and say_html("<b>{system}</b> does not use these numbers: {unused}.", **parts),
        assumed
        and say_html("<b>{system}</b> assumes these numbers, which were not given: {assumed}.", **parts),
    ]
    return [Markup(" ").join(filter(None, notes))] if unused or assumed else []


def _some(names: list[str]) -> str:
    if (count := len(names) - _MOST_NAMED) < 2:
        return ", ".join(names)
    first = ", ".join(names[:_MOST_NAMED])
    return say("{names}, and {count} other", "{names}, and {count} others", names=first, count=count)
