"""Where a system's figures do not rest on the numbers that were given, and the notes that say so."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from markupsafe import Markup

from critpress.analysis.defaults import is_made_up
from critpress.analysis.lethality.cast import Cast
from critpress.content.catalogue import OF_THE_TARGET
from critpress.content.edition import Bundle, Edition
from critpress.content.prose import plain
from critpress.problems import Fault
from critpress.rules.inputs import DAMAGE, HP
from critpress.rules.language.expression import names_in
from critpress.site.report.words import said
from critpress.views.facts import Fact, fact, facts_of
from critpress.views.renderer import Renderer

Role = Literal[
    "dealt", "taken", "weapon", "sample"
]  # the figures that a gap bears on; the first two, by the party
_MOST_NAMED = 3  # for each number that is not used; what is assumed is always given in full


class Gap(NamedTuple):
    role: Role
    who: str
    fact: Fact
    assumed: bool  # or else it was given, and is not used


def find_gaps(renderer: Renderer, edition: Edition, cast: Cast) -> list[Gap]:
    system = edition.system
    # The chance of a drop reads hit points, even where the rules do not.
    used = [name for name in system.inputs if name == HP or name in edition.scene().direct_inputs()]
    read = system.sources(used)
    # An input that some target has is a target's, whatever its name.
    of_targets = OF_THE_TARGET.union(*(each.defense for each in (*cast.party, *cast.foes)))

    def apart(name: str) -> list[str]:
        """What an input is worked out from, where that draws on both attacker and target."""
        is_mixed = name not in of_targets and system.sources([name]) & of_targets
        if name in system.definitions and (is_mixed or name not in system.inputs):
            return [
                part for each in sorted(names_in(system.definitions[name].expression)) for part in apart(each)
            ]
        return [name]

    parts = dict.fromkeys(part for name in used for part in apart(name))
    attack, defense = ([name for name in parts if (name in of_targets) is side] for side in (False, True))

    def gaps(role: Role, who: str, bundle: Bundle, needed: Iterable[str] = ()) -> Iterator[Gap]:
        for name, given in facts_of(renderer, [bundle]).items():
            if name not in read and given.kind in ("number", "dice") and given.value not in ("0", "+0"):
                yield Gap(role, plain(who), given, assumed=False)
        with suppress(Fault):  # the figures that this bundle spoils are left out, with a warning
            scene = edition.scene(bundle)
            for name in (name for name in needed if is_made_up(edition, scene, name)):
                yield Gap(role, plain(who), fact(renderer, system, name, scene.starting[name]), assumed=True)

    found = list(gaps("sample", "the sample attack", cast.sample))
    if cast.party and cast.foes:
        for foe in cast.foes:
            found += gaps("taken", foe.name, foe.weapons[0].modes[0].inputs, attack)
            found += gaps("dealt", foe.name, foe.defense, defense)
        for member in cast.party:
            found += gaps("dealt", member.name, member.weapons[0].modes[0].inputs, attack)
            found += gaps("taken", member.name, member.defense, defense)
    for weapon in cast.weapons:
        for mode in weapon.modes:
            found += gaps(
                "weapon", weapon.name, mode.inputs, {DAMAGE}.intersection(used).difference(cast.sample)
            )
    return found


def gap_notes(system: str, gaps: Iterable[Gap], *roles: Role) -> list[Markup]:
    """One paragraph, or none if the figures rest on just what was given."""
    groups: dict[bool, dict[str, dict[str, None]]] = {False: defaultdict(dict), True: defaultdict(dict)}
    for gap in gaps:
        if gap.role in roles:
            groups[gap.assumed][gap.fact.label][f"{gap.who} {gap.fact.value}"] = None
    sentences = []
    for assumed, template in (
        (False, "<b>{}</b> does not use these numbers: {}."),
        (True, "<b>{}</b> assumes these numbers, which were not given: {}."),
    ):
        parts = [
            f"{label} ({_some(list(whose), len(whose) if assumed else _MOST_NAMED)})"
            for label, whose in groups[assumed].items()
        ]
        if parts:
            sentences.append(said(template, system, "; ".join(parts)))
    return [Markup(" ").join(sentences)] if sentences else []


def _some(names: list[str], most: int) -> str:
    return ", ".join(names if len(names) <= most + 1 else [*names[:most], f"and {len(names) - most} others"])
