"""In [brackets], YAML starts a new cell at every comma, even one that was meant as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from critpress.content.yaml_slips import quote
from critpress.problems import Text


def _start(cell: Text) -> int:
    return cell.place.column - 1


def cuts(cells: Sequence[Text]) -> dict[int, str]:
    """The comma and spaces before each cell that quotes could join to the one before it."""
    found = {}
    for at, (left, right) in enumerate(pairwise(cells), 1):
        source = left.place.source
        gap = source[_start(left) + len(left) : _start(right)]
        if left.place.line == right.place.line and re.fullmatch(", *", gap):
            found[at] = gap
    return found


def in_numbers(cells: Sequence[Text]) -> dict[int, str]:
    """The cuts in `1,000 gp` or `2,5 m`. A list with no spaces, such as `[1,2,3]`, is taken at its word."""
    gaps = cuts(cells)
    spaced = any(" " in text for text in (*cells, *gaps.values()))
    digits = r"\d" if spaced else r"\d{3}(?!\d)"
    return _where(
        gaps, lambda at: gaps[at] == "," and cells[at - 1][-1:].isdigit() and re.match(digits, cells[at])
    )


def in_sentences(cells: Sequence[Text]) -> dict[int, str]:
    """The cuts that look like the one in `Stunned, then prone`."""
    return _where(cuts(cells), lambda at: cells[0][:1].isupper() and cells[at][:1].islower())


def _where(gaps: dict[int, str], holds: Callable[[int], object]) -> dict[int, str]:
    return {at: gap for at, gap in gaps.items() if holds(at)}


def rejoined(cells: Sequence[Text], gaps: dict[int, str], width: int = 0) -> str:
    """The list to paste, with these cuts undone and empty cells added up to the width."""
    texts: list[str] = []
    for at, cell in enumerate(cells):
        texts.append(texts.pop() + gaps[at] + cell if at in gaps else cell)
    return f"[{', '.join(map(quote, texts + [''] * (width - len(texts))))}]"
