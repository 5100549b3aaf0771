"""Every other feature through its command, at a usual size and at ten times that."""

from __future__ import annotations

import random
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from benchmarks.content import deck_project, sentence, table, write
from benchmarks.timing import BOTH_SIZES, CRITPRESS, Bench, Sample, both, timed
from critpress.content.files import SHIPPED
from critpress.views.theme import theme_names

_FORMATS = ("foundry", "roll20", "markdown", "csv")


def _catalogue(bench: Bench, times: int, settings: str = "") -> Path:
    rng, root = random.Random(bench.seed), bench.scratch()
    weapons = [
        f"w{at}: {{damage: 1d{rng.choice((4, 6, 8, 10))}+{rng.randint(0, 9)}, text: {sentence(rng, 3, 8)}}}"
        for at in range(16 * times)
    ]
    write(root / "content/weapons.yaml", "\n".join(weapons))
    for name, usual in (("party", 5), ("foes", 10)):
        entries = [
            f"{name}{at}: "
            f"{{attack: {{bonus: {rng.randint(0, 9)}}}, weapons: [w{rng.randrange(len(weapons))}], "
            f"defense: {{ac: {rng.randint(10, 19)}, hp: {rng.randint(3, 60)}}}}}"
            for at in range(usual * times)
        ]
        write(root / f"content/{name}.yaml", "\n".join(entries))
    write(root / "content/settings.yaml", f"use: margin\n{settings}")
    return root


def _tables(bench: Bench, times: int, pieces: str) -> Path:
    rng, root = random.Random(bench.seed), bench.scratch()
    for at in range(4 * times):
        write(root / f"content/tables/t{at}.yaml", table(rng, 12))
    write(root / "content/settings.yaml", f"print: {{pieces: {pieces}}}")
    return root


def _own_screen(bench: Bench, times: int) -> Path:
    rng, root, names = random.Random(bench.seed), bench.scratch(), [f"t{at}" for at in range(12 * times)]
    for name in names:
        die = rng.choice((4, 6, 8, 12))
        rows = "".join(f"  {at}: {sentence(rng, 2, 12)}\n" for at in range(1, die + 1))
        write(
            root / f"content/tables/{name}.yaml", f"title: {sentence(rng, 1, 3)}\nroll: d{die}\nrows:\n{rows}"
        )
    write(
        root / "content/settings.yaml", f"print: {{pieces: screen}}\nscreens: {{own: [{', '.join(names)}]}}"
    )
    return root


def _on_a_picture(bench: Bench, times: int) -> Path:
    """The picture is see-through, so every page of the PDF/X must be flattened."""
    settings = "art: {background: a.png}\nprint: {pieces: decks, cards: {services: drivethrucards}}"
    root = deck_project(bench.scratch(), bench.seed, 18 * times, settings)
    picture = Image.radial_gradient("L").resize((825, 1125))
    Image.merge("LA", (picture, picture)).save(root / "content/a.png")
    return root


def _exchange(bench: Bench, name: str) -> None:
    roots = {times: deck_project(bench.scratch(), bench.seed, 100 * times) for times in (1, 10)}

    def export(times: int) -> Sample:
        shutil.rmtree(roots[times] / "out", ignore_errors=True)
        return timed([*CRITPRESS, "export", name, "-o", "out"], roots[times])

    both(bench, f"`export {name}`, 100 rows", export)
    exported = {
        times: next(path for path in [root / "out", *root.glob("out/*")] if path.is_file())
        for times, root in roots.items()
    }
    both(
        bench,
        "`import` of that file",
        lambda times: timed([*CRITPRESS, "import", exported[times]], bench.scratch()),
    )


def features(bench: Bench) -> None:
    print(BOTH_SIZES)

    def printing(root: Path) -> Sample:
        return bench.cold(root, "build", "--only", "print")

    def deck(cards: str, theme: str = "classic") -> Callable[[int], Sample]:
        settings = f"theme: {theme}\nprint: {{pieces: decks, cards: {{{cards}}}}}"
        return lambda times: printing(deck_project(bench.scratch(), bench.seed, 54 * times, settings))

    for name in _FORMATS:
        _exchange(bench, name)
    for cards in ("sheets: short-edge, bleed: yes", "sheets: fold", "sheets: fronts"):
        both(bench, f"Deck of 54, `{cards}`", deck(cards))
    for service in ("pdf", "drivethrucards", "game-crafter", "tabletop-simulator"):
        both(bench, f"Deck of 54, `services: {service}`", deck(f"services: {service}"))
    both(
        bench,
        "Deck of 18 as PDF/X, on a see-through picture",
        lambda times: printing(_on_a_picture(bench, times)),
    )
    for theme in theme_names(SHIPPED):
        both(bench, f"Deck of 54 in `{theme}`, with its box", deck("", theme))
    both(bench, "An own screen of 12 tables", lambda times: printing(_own_screen(bench, times)))
    for piece in ("screen", "handout"):
        both(
            bench,
            f"The {piece} of 4 tables of 12 rows",
            lambda times, piece=piece: printing(_tables(bench, times, piece)),
        )
    cast = "16 weapons, 5 party members and 10 foes"
    both(
        bench, f"Cards for {cast}", lambda times: printing(_catalogue(bench, times, "print: {pieces: cards}"))
    )
    both(
        bench,
        "Their site, with lethality report and resolver",
        lambda times: bench.cold(_catalogue(bench, times), "build", "--only", "site"),
    )
    both(bench, "`check` of the same", lambda times: bench.cold(_catalogue(bench, times), "check"))
