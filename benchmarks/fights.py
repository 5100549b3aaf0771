"""Sampled fights, beside the same fights played with the traced roll. Both are in CPU time."""

from __future__ import annotations

import random
import time
from functools import partial
from pathlib import Path

from benchmarks.content import write
from benchmarks.timing import BOTH_SIZES, CRITPRESS, ROOT, Bench, Sample, both, report, timed
from critpress.analysis.fights.pairings import Pairings
from critpress.analysis.fights.sampler import tally
from critpress.analysis.versions import Version, versions
from critpress.content.encounters import Encounter, read_side, side_of
from critpress.content.project import load_project
from critpress.problems import Problems, Text
from critpress.rules import random_faces

FIGHTS, TRACED, FOES = 100_000, 500, "ogre*6"
_SYSTEMS = ("sixes", "margin", "checklist")


def fights(bench: Bench) -> None:
    for system in _SYSTEMS:

        def loaded(system: str = system) -> tuple[Version, Encounter]:
            """Each run reads the rules afresh, so that it solves them too."""
            project = load_project(ROOT, Problems())
            encounter = Encounter(
                side_of(project.party.values()), read_side([Text(FOES)], "foe", project.foes)
            )
            return versions([project.ruleset(system).edition()])[0], encounter

        ours, peer = bench.medians(
            lambda: _sampled(*loaded(), bench.seed), lambda: _traced(*loaded(), bench.seed)
        )
        report(f"100,000 fights of five against six under `{system}`, beside the traced roll", ours, peer)
    (whole,) = bench.medians(lambda: timed([*CRITPRESS, "fight", "sixes", "--foes", FOES]))
    report("`fight`, which plays those with crits and again without", whole)


def fight_project(root: Path, seed: int, system: str, fighters: int, health: int) -> Path:
    """No two party members are alike, and they meet two kinds of foe."""
    rng = random.Random(seed)
    for side in ("party", "foes"):
        entries = (
            f"{side}{at}: {{attack: {{bonus: {rng.randint(2, 8)}, damage: 1d{rng.choice((6, 8, 10, 12))}}}, "
            f"defense: {{ac: {rng.randint(11, 18)}, hp: {rng.randint(health // 2, health)}}}}}"
            for at in range(fighters // 2)
        )
        write(root / f"content/{side}.yaml", "\n".join(entries))
    write(root / "content/encounters.yaml", f"all: foes0*{fighters // 4}, foes1*{fighters // 4}")
    write(root / "content/settings.yaml", f"use: {system}")
    return root


def crowds(bench: Bench) -> None:
    def run(system: str, more_fighters: bool, times: int) -> Sample:
        sizes = (4 * times, 20) if more_fighters else (4, 20 * times)
        root = fight_project(bench.scratch(), bench.seed, system, *sizes)
        return bench.cold(root, "fight", system, "--encounter", "all")

    print(BOTH_SIZES)
    for system in _SYSTEMS:
        both(bench, f"`fight {system}`, by its 4 fighters", partial(run, system, True))
        both(bench, f"`fight {system}`, by their 20 hit points", partial(run, system, False))


def _sampled(version: Version, encounter: Encounter, seed: int) -> Sample:
    start = time.process_time()
    tally(Pairings(version, version.edition.system, encounter), FIGHTS, seed)
    return Sample(time.process_time() - start)


def _traced(version: Version, encounter: Encounter, seed: int) -> Sample:
    """A few fights are played, with no effects to follow, and their time is scaled up."""
    start, chance, faces = time.process_time(), random.Random(seed), random_faces(seed)
    everyone = [who for who, count in (*encounter.party, *encounter.foes) for _ in range(count)]
    sides = [range(len(encounter.party)), range(len(encounter.party), len(everyone))]
    scenes = [[version.scene(one.attack, other.defense) for other in everyone] for one in everyone]
    for _ in range(TRACED):
        health, targets = [scene.hp for scene in scenes[0]], dict[int, int]()
        while all(any(health[at] > 0 for at in side) for side in sides):
            chance.shuffle(sides)
            for side, enemies in (sides, sides[::-1]):
                for at in side:
                    if health[at] > 0 and (standing := [each for each in enemies if health[each] > 0]):
                        if targets.get(at) not in standing:
                            targets[at] = chance.choice(standing)
                        health[targets[at]] -= scenes[at][targets[at]].roll(faces).damage
    return Sample((time.process_time() - start) * FIGHTS / TRACED)
