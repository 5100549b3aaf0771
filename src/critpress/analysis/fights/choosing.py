"""Chooses a few encounters for a project that names none."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import NamedTuple

from critpress import limits
from critpress.analysis.versions import Version
from critpress.content.encounters import Fighter, Side
from critpress.problems import Fault
from critpress.rules import ends

# A side's strength is its health times its damage. These are shares of the party's.
_FAIR, _HARDEST = 0.25, 0.7
_MOST_EACH = 3  # foes for each party member


class _Match(NamedTuple):
    foe: int
    many: int
    share: float  # of the party's strength, for one such foe


def fair_foes(version: Version, party: Side, foes: Side) -> list[tuple[int, int]]:
    """Each is a place in `foes` and a count: first about as many as the party, then few, then many."""
    size = sum(count for _, count in party)
    most = min(_MOST_EACH * size, limits.FIGHTERS - size)
    matches = []
    for at, (foe, _) in enumerate(foes) if most > 0 else ():
        with suppress(Fault, ZeroDivisionError):  # a foe that cannot be measured or hurt is passed over
            members = sorted((who for who, _ in party), key=lambda who: version.scene(who.defense).hp)
            usual = members[len(members) // 2]
            share = _strength(version, foe, usual) / _strength(version, usual, foe) / (size * size)
            matches.append(_Match(at, min(most, max(1, round(math.sqrt(_FAIR / share)))), share))
    fair = [each for each in matches if each.share <= _HARDEST] or sorted(
        matches, key=lambda each: each.share
    )[:1]
    picks = [
        min(fair, key=key)
        for key in (lambda each: abs(each.many - size), lambda each: -each.share, lambda each: each.share)
        if fair
    ]
    return list(dict.fromkeys((each.foe, each.many) for each in picks))


def _strength(version: Version, fighter: Fighter, against: Fighter) -> float:
    """Some of the last blow is wasted on whoever drops, so a blow counts towards their health."""
    system = version.baseline or version.edition.system
    dealt, taken = (
        float(ends(version.scene(one.attack, other.defense).under(system).mean_damage)[0])
        for one, other in ((fighter, against), (against, fighter))
    )
    return dealt * (version.scene(fighter.defense).hp + taken)
