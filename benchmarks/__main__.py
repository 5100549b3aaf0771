"""`python -m benchmarks [CASE]... [--seed N] [--repeats N]` prints Markdown tables of medians."""

from __future__ import annotations

import argparse
import os
import platform
import random
import tempfile
from pathlib import Path

from benchmarks import decks, edits, engine, features, fights, imports, phone, pools, refusals, sites, studio
from benchmarks.timing import Bench

CASES = {
    "decks": decks.cold,
    "themes": decks.themes,
    "release": decks.release,
    "edits": edits.built,
    "serve": edits.served,
    "shipped": sites.shipped,
    "pages": sites.pages,
    "distributions": engine.distributions,
    "commands": engine.commands,
    "fights": fights.fights,
    "features": features.features,
    "pools": pools.pools,
    "imports": imports.imports,
    "crowds": fights.crowds,
    "refusals": refusals.refusals,
    "phone": phone.phone,
    "studio": studio.studio,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(unknown)}")
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(
        f"Seed {options.seed}; medians of {options.repeats}; {machine}. Above 1x, critpress is the faster.\n"
    )
    print("| Case | critpress | Peer | Speed |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRITPRESS_CACHE"] = str(Path(folder) / "cache")
        for name in options.cases or CASES:
            CASES[name](Bench(Path(folder), options.seed, options.repeats))


if __name__ == "__main__":
    main()
