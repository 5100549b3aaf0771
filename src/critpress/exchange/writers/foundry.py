"""Foundry VTT roll tables, as its Import Data reads them."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from html import escape

from critpress.content.files import LOCAL
from critpress.content.prose import inline, plain
from critpress.exchange.markup.cells import entity, one_line, tidy
from critpress.exchange.onward import onward
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers.common import note_losses, width_of
from critpress.exchange.writers.reshape import as_weights, spelled_out, with_closed_ends
from critpress.problems import NOWHERE
from critpress.rules import Band

_NO_NOTATION = re.compile(r"!!|!p|oe|count|/|\dd666?\b|d666?[a-z!<>]|F[rcm<>]|r[or][<>=\d]*[!x]|(?:!|xo)[cm]")
# The first stable builds. Foundry migrates data with no stamp as its oldest, and refuses a newer stamp.
_CORE_VERSIONS = {12: "12.324", 13: "13.341"}
_LOCAL_LINK = re.compile(rf'<a href="{LOCAL}[^>]*>(.*?)</a>')
_LIVE = re.compile(r"(?<=[\[\w])\[|\{(?=@)")  # as in [[/macro]] and @UUID[…]


def write(tables: list[LooseTable], version: int) -> str:
    documents = [_document(table, version) for table in tables]
    if len(tables) > 1:
        tables[0].remark(
            NOWHERE, "Foundry imports one table from a file; give -o FOLDER to get a file for each"
        )
    return json.dumps(documents if len(tables) > 1 else documents[0], indent=2, ensure_ascii=False) + "\n"


def _document(table: LooseTable, version: int) -> dict[str, object]:
    note_losses(table, "Foundry", has_draws=True)
    if _NO_NOTATION.search(table.roll):
        table.remark(
            table.place, f"Foundry cannot roll {table.roll}, so '{table.title}' has its odds on one die"
        )
        table = as_weights(table)
    table = with_closed_ends(table, "Foundry")
    rows = table.rows
    if table.kind == "deck" and not table.puts_back:  # Foundry uses up a whole result, so each copy is one
        cards = (row for row in rows for _ in range(width_of(row.band)))
        rows = [replace(row, band=Band(face, face)) for face, row in enumerate(cards, 1)]
    if any(row.leads_to for row in rows):
        message = f"Foundry gives imported tables new ids, so '{table.title}' links to others by name"
        table.remark(table.place, f"{message}; click a result's link to roll on")
    return {
        "name": plain(table.title),
        "description": _html(table.note),
        "formula": _formula(table.roll),
        "replacement": table.puts_back,
        "displayRoll": True,
        "results": [_result(row, version) for row in rows],
        **_stamp(version),
    }


def _formula(roll: str) -> str:
    formula = re.sub(r"(d\d+)(?=[<>])", r"\1cs", spelled_out(roll)).replace("f", "df")
    return re.sub(r"(!|xo)(?=\d)", r"\1=", formula).replace("!", "x").replace("ro", "r")


def _stamp(version: int) -> dict[str, object]:
    return {"_stats": {"coreVersion": _CORE_VERSIONS[version]}}


def _result(row: LooseRow, version: int) -> dict[str, object]:
    low, high = row.band.lo or 0, row.band.hi or 0
    html = (_html(row.text) + onward(row, _link)).strip()
    text = (
        {"name": "", "description": f"<p>{html}</p>", **_stamp(version)} if version >= 13 else {"text": html}
    )
    return {"type": "text", **text, "range": [low, high], "weight": high - low + 1, "drawn": False}


def _link(title: str) -> str:
    name = escape(re.sub(r"[\[\]{}]", "", plain(title)), quote=False)
    return f"@RollTable[{name}]{{{name}}}"


def _html(text: str) -> str:
    html = _LIVE.sub(entity, _LOCAL_LINK.sub(r"\1", inline(one_line(text))))
    if plain(tidy(html)) == plain(one_line(text)):
        return html
    # Marks that are meant as themselves would be read back as Markdown.
    parts = re.split(r"(<code>.*?</code>|<[^<>]*>)", html)
    return "".join(
        part if index % 2 else re.sub(r"[*_`\\\[]", entity, part) for index, part in enumerate(parts)
    )
