"""The lines of a Markdown pipe table."""

from __future__ import annotations

import re

_RULE_CELL = re.compile(r":?-+:?")
_CELL = re.compile(r"(?:\\.?|[^|\\])*")


def split_cells(line: str) -> list[tuple[int, str]]:
    """Each cell's column (from 0) and text. An escaped pipe stays in its cell."""
    cells, start = [], 0
    while start <= len(line):
        match = _CELL.match(line, start)
        assert match
        cells.append((match.end() - len(match[0].lstrip()), match[0].strip()))
        start = match.end() + 1
    if len(cells) > 1 and not cells[-1][1]:
        cells.pop()
    return cells[1:] if line.lstrip().startswith("|") else cells


def is_rule_row(line: str) -> bool:
    """The `|---|---|` under a header."""
    return "|" in line and "-" in line and all(_RULE_CELL.fullmatch(cell) for _, cell in split_cells(line))
