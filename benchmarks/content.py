"""Generated projects. A seed decides every word, so no run can be tuned to."""

from __future__ import annotations

import random
from pathlib import Path

WORDS = [
    "blade",
    "shield",
    "armor",
    "stagger",
    "bleed",
    "round",
    "attack",
    "foe",
    "weapon",
    "ground",
    "fall",
    "damage",
    "wound",
    "strike",
    "knee",
    "helm",
    "until",
    "next",
    "the",
    "a",
    "of",
    "and",
    "your",
    "their",
    "each",
    "with",
    "from",
    "drops",
    "loses",
    "gains",
    "cannot",
    "takes",
    "breaks",
    "turns",
    "save",
    "prone",
    "stunned",
    "dazed",
    "reach",
    "grip",
    "breath",
    "vision",
    "splinter",
    "crimson",
    "thunder",
    "against",
    "before",
    "after",
    "ally",
]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def sentence(rng: random.Random, fewest: int, most: int) -> str:
    return " ".join(rng.choices(WORDS, k=rng.randint(fewest, most))).capitalize() + "."


def row_text(rng: random.Random) -> str:
    return (
        f"**{sentence(rng, 1, 2)}** {sentence(rng, 6, 45)} Deal "
        f"{rng.randint(1, 4)}d{rng.choice((4, 6, 8))} more."
    )


def table(rng: random.Random, rows: int) -> str:
    body = "".join(f'  {at}: "{row_text(rng)}"\n' for at in range(1, rows + 1))
    return f"title: Critical hits\nroll: d({rows})\nrows:\n{body}"


# The peers are given the cards' text alone, so ours have no art and no box either.
_ONLY_CARDS = "theme: plain\nprint: {pieces: decks, cards: {box: no}}"


def deck_project(root: Path, seed: int, cards: int, settings: str = _ONLY_CARDS) -> Path:
    """One table whose every row is a distinct card."""
    write(root / "content/tables/crits.yaml", table(random.Random(seed), cards))
    write(root / "content/settings.yaml", settings)
    return root


def markdown_pages(folder: Path, seed: int, count: int) -> None:
    """Each has headings, prose and a roll table."""
    rng = random.Random(seed)
    for number in range(count):
        rows = "".join(f"| {at} | {sentence(rng, 4, 14)} |\n" for at in range(1, 9))
        prose = [" ".join(sentence(rng, 8, 20) for _ in range(4)) for _ in range(3)]
        title = f"{sentence(rng, 2, 3)[:-1]} {number}"
        text = f"# {title}\n\n{prose[0]}\n\n## Results\n\n| d8 | Result |\n|---|---|\n{rows}\n## Notes\n\n"
        write(folder / f"part-{number // 50}" / f"page-{number}.md", f"{text}{prose[1]}\n\n{prose[2]}\n")
    write(folder / "index.md", "# Home\n\nWelcome.\n")
