"""Which of a table's columns holds the names of its rows."""

from __future__ import annotations

import re
from statistics import mean

from critpress.content.prose import plain
from critpress.exchange.table import NAME_HEADINGS, LooseTable

_SURE = (*NAME_HEADINGS, "titel", "nom", "titre", "nombre", "título")
# These may also head a result, so their cells decide. So do those of a column with no heading.
_LIKELY = re.compile(
    r"(?:\w+ )?(?:(?:name|injury|wound|result|outcome|effect|event|crit|critical|hit|fumble|mishap)s?"
    r"|injuries|verletzung|wunde|ergebnis|blessure|résultat|herida|lesión|resultado)|"
)
_LONGEST, _USUAL_WORDS = 60, 4


def name_column(table: LooseTable) -> int | None:
    """A reference table has none, since its first column already labels its rows."""
    columns = [[plain(cell) for cell in each if cell] for each in _columns(table)]
    if len(columns) < 2 or table.kind == "reference":
        return None
    headings = [plain(each).casefold() for each in table.columns] or [""]
    for at, (heading, cells) in enumerate(zip(headings, columns, strict=False)):
        if heading in _SURE and (table.kind == "deck" or _are_short(cells)):
            return at
    first, *others = columns
    if not (_LIKELY.fullmatch(headings[0]) and _are_short(first) and _words(first) <= _USUAL_WORDS):
        return None
    are_names = mean(cell[:1].isalpha() and not re.search(r"\d", cell) for cell in first) > 0.7
    has_sentences = any(cells and _words(cells) >= max(1.5 * _words(first), 3) for cells in others)
    return 0 if are_names and has_sentences else None


def as_name(cell: str) -> str:
    """A project makes a name bold, and adds a stop where one is needed."""
    return re.sub(r"(?<!\.)\.$", "", re.sub(r"(?<!\\)\*\*", "", cell))


def _columns(table: LooseTable) -> list[tuple[str, ...]]:
    return list(zip(*(row.cells for row in table.rows), strict=False))


def _are_short(cells: list[str]) -> bool:
    return bool(cells) and max(map(len, cells)) <= _LONGEST


def _words(cells: list[str]) -> float:
    return mean(len(cell.split()) for cell in cells)
