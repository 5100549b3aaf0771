"""Damage distributions of the margin system, by critpress or by icepool. Each runs in its own process."""

from __future__ import annotations

import json
import random
import sys
import time
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

POINTS, DEPTH = 100, 3
BONUSES, ACS = range(16), range(10, 21)
Weapon = tuple[int, int, int]  # dice, sides and modifier


def weapons(seed: int) -> list[Weapon]:
    shapes = [(1, 4), (1, 6), (1, 8), (1, 10), (1, 12), (2, 4), (2, 6)]
    return random.Random(seed).sample([(*shape, flat) for shape in shapes for flat in range(4)], 10)


def by_critpress(arms: list[Weapon]) -> tuple[float, list[float]]:
    from critpress.content.project import load_ruleset
    from critpress.problems import Problems

    scene = load_ruleset(Path(__file__).resolve().parent.parent, "margin", Problems()).edition().scene()
    start = time.perf_counter()
    armed = [scene.typed({"damage": "{}d{}+{}".format(*weapon)}) for weapon in arms]
    curves = [
        each.but({"bonus": bonus, "ac": ac}).damage(POINTS)
        for each, bonus, ac in product(armed, BONUSES, ACS)
    ]
    return time.perf_counter() - start, [float(curve.at_least(20)) for curve in curves]


def by_icepool(arms: list[Weapon]) -> tuple[float, list[float]]:
    import icepool

    @cache
    def multiple(margin: int, depth: int) -> icepool.Die:
        def row(face: int) -> icepool.Die | int:
            return (
                multiple(margin + 10, depth - 1)
                if face == 20 and depth
                else min(max(face + margin, 0) // 10, 4)
            )

        return icepool.d20.map(row)

    @cache
    def blow(weapon: Weapon) -> icepool.Die:
        return weapon[0] @ icepool.d(weapon[1]) + weapon[2]

    @cache
    def crit(margin: int, weapon: Weapon) -> icepool.Die:
        return multiple(margin, DEPTH).map(lambda times: blow(weapon).max_outcome() * times or blow(weapon))

    @cache
    def attack(lead: int, weapon: Weapon, depth: int) -> icepool.Die:
        def result(face: int) -> icepool.Die | int:
            if face == 20:
                return crit(20 + lead, weapon) + (attack(lead, weapon, depth - 1) if depth else 0)
            return blow(weapon) if face > 1 and face + lead >= 0 else 0

        return icepool.d20.map(result).clip(None, POINTS)

    start = time.perf_counter()
    dice = [attack(bonus - ac, weapon, DEPTH) for weapon, bonus, ac in product(arms, BONUSES, ACS)]
    return time.perf_counter() - start, [float(Fraction(die.probability(">=", 20))) for die in dice]


if __name__ == "__main__":
    print(
        json.dumps({"critpress": by_critpress, "icepool": by_icepool}[sys.argv[1]](weapons(int(sys.argv[2]))))
    )
