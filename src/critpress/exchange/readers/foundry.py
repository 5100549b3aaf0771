"""Foundry VTT roll tables of any version. Ranges are trusted over weights, as Foundry does."""

from __future__ import annotations

import re

from critpress.content.prose import plain
from critpress.exchange.markup.cells import tidy
from critpress.exchange.readers.structured import Entry, whole_number
from critpress.exchange.source import check_row_count
from critpress.exchange.table import Row, Table
from critpress.rules.bands import Band


def current(lines: list[object]) -> list[object]:
    """A pack is a log: a later line with the same id replaces or deletes the earlier one."""
    ids = (line.text("_id") if isinstance(line, Entry) else "" for line in lines)
    return list(
        {key or index: line for index, (key, line) in enumerate(zip(ids, lines, strict=True))}.values()
    )


def is_table(entry: Entry) -> bool:
    results = entry.get("results")
    return isinstance(results, list) and ("formula" in entry or any(_is_result(item) for item in results))


def _is_result(item: object) -> bool:
    return isinstance(item, Entry) and bool({"range", "weight"} & item.keys())


def read(entry: Entry) -> Table:
    title, note = plain(tidy(entry.text("name"))), tidy(entry.text("description"), entry.place)
    table = Table(title, entry.place, _dice(entry.text("formula")), note=note)
    check_row_count(len(entry["results"]), entry.place)
    results = [result for result in entry["results"] if isinstance(result, Entry)]
    if len(results) < len(entry["results"]):
        table.refusal = (
            "its results are stored elsewhere; in Foundry, right-click the table and choose Export Data"
        )
    elif not any("range" in result or "rangel" in result for result in results):
        table.remark(entry.place, "these results have no ranges, so their weights are used")
        for result in results:
            table.add_weighted(max(whole_number(result.get("weight")) or 1, 1), [_text(result)], result.place)
    else:
        for result in results:
            _add_row(table, result)
    return table


def _add_row(table: Table, result: Entry) -> None:
    ends = result.get("range") or [result.get("rangel"), result.get("rangeh")]
    low, high = map(whole_number, ends) if isinstance(ends, list) and len(ends) == 2 else (None, None)
    if low is None or high is None or low > high:
        why = (
            "Foundry never draws this result: its range must be two numbers, the lower first. It is not a row"
        )
        table.keep_in_note(result.place, _text(result), why)
    else:
        table.rows.append(Row(Band(low, high), [_text(result)], result.place))


def _text(result: Entry) -> str:
    """`text` up to version 12; `name` and `description` since."""
    name, description, text = (
        tidy(result.text(key), result.place) for key in ("name", "description", "text")
    )
    body = description or text
    if not name or not body or plain(body).startswith(plain(name)):
        return body or name
    return f"{name} {body}" if "*" in name else f"**{name}** {body}"


def _dice(formula: str) -> str:
    """Foundry's `r` rerolls once, and `[…]` is a label."""
    formula = re.sub(r"^/r(?:oll)? |\[[a-z ]*\]|#.*", "", formula.strip().lower()).strip()
    return re.sub(r"(?<=\d)r(?![ro])", "ro", formula)
