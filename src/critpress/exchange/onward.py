"""Rows that roll on another table. Every format can say so in a closing sentence: `Roll on Breaks.`"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from critpress.content.files import slug
from critpress.exchange.table import LooseRow, LooseTable

_SENTENCE = re.compile(r"(?:(.*[.!?*]) )?Roll on (.{1,200})")


def onward(row: LooseRow, link: Callable[[str], str] = str) -> str:
    """What follows the row's text. `link` writes a title in a tool's own way."""
    return "".join(f" Roll on {link(title)}." for title in row.leads_to)


def link_rows(tables: list[LooseTable]) -> None:
    """Only a whole sentence counts: "If it fails, roll on Breaks" is for the players to judge."""
    uses = Counter(_key(table.title) for table in tables)
    titles = {
        _key(name): table.title
        for table in tables
        for name in (*table.names, table.title)
        if table.roll and uses[_key(table.title)] == 1
    }
    for table in tables:
        for row in table.rows:
            while len(row.cells) == 1 and (match := _SENTENCE.fullmatch(row.text)):
                if (title := titles.get(_key(match[2]), table.title)) == table.title:
                    break
                row.cells, row.leads_to = [match[1] or ""], (title, *row.leads_to)


def _key(name: str) -> str:
    return re.sub("^the-|-table$", "", slug(name))
