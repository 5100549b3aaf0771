"""The lines of a Markdown pipe table."""

from __future__ import annotations

import re
from itertools import pairwise

_RULE_CELL = re.compile(r"\s*:?[-–—=]+:?\s*\^*")
# A pipe inside an escape, a wiki link or tabletop markup does not end its cell.
_PIECE = re.compile(r"\\.|\[\[[^\[\]]{0,200}\]\]|\{@[^{}]{0,200}\}|`dice[^`]{0,200}`|[^|\\\[{`]+|.")


def _walls(line: str) -> list[int]:
    return [piece.start() for piece in _PIECE.finditer(line) if piece[0] == "|"] if "|" in line else []


def has_cells(line: str) -> bool:
    return bool(_walls(line))


def split_cells(line: str) -> list[tuple[int, str]]:
    """Each cell's column (from 0) and text, with its escaped pipes made plain."""
    cells = []
    for before, after in pairwise([-1, *_walls(line), len(line)]):
        text = line[before + 1 : after]
        cells.append((after - len(text.lstrip()), text.strip().replace("\\|", "|")))
    if len(cells) > 1 and not cells[-1][1]:
        cells.pop()
    return cells[1:] if line.lstrip().startswith("|") else cells


def is_rule_row(line: str) -> bool:
    """The `|---|---|` under a header, also with the dashes that a word processor makes of it."""
    cells = line.strip("> \t").strip("|").replace("+", "|").split("|")
    return "|" in line and all(_RULE_CELL.fullmatch(cell) for cell in cells)
