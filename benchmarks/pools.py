"""Dice pools whose faces are counted and pushed, with 6 dice and with 60."""

from __future__ import annotations

import random
from functools import partial
from pathlib import Path

from benchmarks.content import write
from benchmarks.timing import BOTH_SIZES, Bench, Sample, both

_PUSH = "{roll: 'pool = reroll(pool, 2 to target - 1)'}"
POOLS = {
    "with two counts": [],
    "pushed, with two counts": [_PUSH],
    "pushed if it falls short": [f"{{when: {{'count(pool, target or more) < size / 3': {_PUSH}}}}}"],
    "pushed twice": [_PUSH, _PUSH],
    "pushed, against a rolled count": [
        _PUSH,
        "{roll: 'parried = count((size)d6, 6)'}",
        "{when: {'parried > count(pool, target or more)': {mark: parried}}}",
    ],
}


def pool_project(root: Path, seed: int, size: int, between: list[str]) -> Path:
    rng = random.Random(seed)
    sides = rng.choice((6, 8, 10, 12))
    steps = [
        f"{{roll: pool = (size)d{sides}}}",
        *between,
        "{set: 'hits = count(pool, target or more)'}",
        "{when: {'count(pool, 1) > hits': {mark: botch}}}",
        "{when: {hits > 0: [{mark: hit}, {damage: hits}]}}",
        "{when: {hits > size / 2: [{mark: crit}, {damage: d6}]}}",
    ]
    inputs = f"size: {{default: {size}, range: 1 to {size}}}, target: {sides - rng.randrange(3)}, hp: {size}"
    write(root / "content/systems/s.yaml", f"inputs: {{{inputs}}}\nrules: {{attack: [{', '.join(steps)}]}}")
    return root


def pools(bench: Bench) -> None:
    def run(between: list[str], arguments: str, times: int) -> Sample:
        return bench.cold(pool_project(bench.scratch(), bench.seed, 6 * times, between), *arguments.split())

    print(BOTH_SIZES)
    for name, between in POOLS.items():
        both(bench, f"`odds` of 6 dice, {name}", partial(run, between, "odds s"))
    both(bench, "`build` of 6 dice, pushed, with two counts", partial(run, [_PUSH], "build"))
