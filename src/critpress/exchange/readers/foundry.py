"""Foundry VTT roll tables of any version. As in Foundry, weights count only where there is no formula."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise

from critpress import limits
from critpress.content.prose import plain
from critpress.exchange.markup.cells import headed, tidy
from critpress.exchange.markup.html import with_stop
from critpress.exchange.readers.structured import Entry, whole_number
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseRow, LooseTable
from critpress.rules import Band, faces_of

_TEST = r"(?:[<>]?=?\d+)"
_MODIFIERS = re.compile(r"(?<![a-z])d(?:\d+|f|%)([a-z!<>=\d]*)")
# Foundry applies modifiers in the order written, and rerolls no die that an explosion adds.
# It also loses the number of a modifier whose name runs on from another's, as in `xcs>7`.
_ROLLED_ALIKE = re.compile(
    rf"(?:(?:r[ro]?|xo?|!)(?:{_TEST}|(?![cm])))?(?:m(?:in|ax)\d+)*(?:[kd][hl]?\d*|cs{_TEST}(?:df{_TEST})?)?"
)
_TEXT_KEYS = {"name", "description", "text"}
_BRACKETS = re.compile(r"(floor|ceil)?\(([^()]*)\)")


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
    return isinstance(item, Entry) and all(keys & item.keys() for keys in ({"_id", "weight"}, _TEXT_KEYS))


def read(entry: Entry, roll: str, titles: Mapping[str, str]) -> LooseTable:
    """`roll` is the user's die, which stands in for a formula that is missing or cannot be used.

    `titles` names the file's tables, by id.
    """
    title, note = plain(tidy(entry.text("name"))), tidy(entry.text("description"), entry.place)
    formula = re.sub(r"^/r(?:oll)? |\[[a-z ]*\]|#.*", "", entry.text("formula").strip().lower()).strip()
    table = LooseTable(title, entry.place, note=note)
    table.puts_back = str(entry.get("replacement")).lower() != "false"
    check_row_count(len(entry["results"]), entry.place)
    results = [result for result in entry["results"] if isinstance(result, Entry)]
    if len(results) < len(entry["results"]):
        table.refusal = (
            "its results are stored elsewhere; in Foundry, right-click the table and choose Export Data"
        )
    elif not (formula or roll) or not any("range" in result or "rangel" in result for result in results):
        table.remark(entry.place, "this table lacks a formula or ranges, so its results' weights are used")
        for result in results:
            weight = max(whole_number(result.get("weight")) or 1, 1)
            table.add_weighted(weight, [_text(table, result, titles)], result.place)
    else:
        for result in results:
            _add_row(table, result, _text(table, result, titles))
        # Results are stored in any order, but where they overlap, that order groups them.
        ordered = sorted(table.rows, key=lambda row: row.band.lo or 0)
        if all((above.band.hi or 0) < (below.band.lo or 0) for above, below in pairwise(ordered)):
            table.rows = ordered
        if _is_rolled_alike(formula):
            table.roll = _dice(formula, table.bands)
        elif not roll:
            table.refusal = (
                f"Foundry rolls '{formula[:80]}' by rules of its own; give another die with --roll"
            )
    return table


def _is_rolled_alike(formula: str) -> bool:
    """Foundry keeps the fraction of any division that `floor` or `ceil` does not round."""
    unrounded, found = formula[: limits.EXPRESSION_LENGTH], 1
    while found:
        unrounded, found = _BRACKETS.subn(lambda part: "" if part[1] else f" {part[2]} ", unrounded)
    return "/" not in unrounded and all(map(_ROLLED_ALIKE.fullmatch, _MODIFIERS.findall(formula)))


def _add_row(table: LooseTable, result: Entry, text: str) -> None:
    ends = result.get("range") or [result.get("rangel"), result.get("rangeh")]
    low, high = map(whole_number, ends) if isinstance(ends, list) and len(ends) == 2 else (None, None)
    if low is None or high is None or low > high:
        why = (
            "Foundry never draws this result: its range must be two numbers, the lower first. It is not a row"
        )
        table.keep_in_note(result.place, text, why)
    else:
        table.rows.append(LooseRow(Band(low, high), [text], result.place))


def _text(table: LooseTable, result: Entry, titles: Mapping[str, str]) -> str:
    """`text` up to version 12; `name` and `description` since."""
    name, description, text = (
        tidy(result.text(key), result.place) for key in ("name", "description", "text")
    )
    target = result.text("documentuuid", "documentcollection", "collection")
    title = titles.get(result.text("documentuuid", "documentid", "resultid").rpartition(".")[2], "")
    # Before version 13, a link into a compendium does not say what kind of thing it leads to.
    if not title and ("RollTable" in target or result.text("type") in ("2", "pack", "compendium")):
        link = "rolls on the table" if "RollTable" in target else "may roll on the compendium entry"
        table.remark(
            result.place,
            f"this result {link} '{plain(name or text) or target}', which is not in this file; "
            "to roll on it, import it too and give the row 'roll_on'",
        )
    if title or "RollTable" in target:
        return f"{with_stop(description)} Roll on {tidy(title) or name or text}.".strip()
    body = description or text
    return body if name and plain(body).startswith(plain(name)) else headed(name, body)


def _dice(formula: str, bands: list[Band]) -> str:
    """In Foundry, `r` rerolls once, `x` explodes, `<` and `>` are strict, and a d66 has 66 sides."""
    # Foundry rolls again where no row matches, so rows of only tens and units do get the odds of a d66.
    if formula in ("d66", "1d66") and all(
        len(band.within(faces_of("66"))) == len(band.within(range(1, 67))) for band in bands
    ):
        return "d66"
    formula = re.sub(r"d(666?)(?!\d)", r"d(\1)", formula)
    formula = re.sub(r"<(\d{1,9})", lambda test: f"<={int(test[1]) - 1}", formula)
    formula = re.sub(r">(\d{1,9})", lambda test: f">={int(test[1]) + 1}", formula)
    formula = re.sub(r"(?<=r)(?<![a-eg-qs-z]r)(?![ro<>=\d])", "1", formula)
    return re.sub(r"(?<=[\df)])r(?![ro])", "ro", re.sub(r"(?<=[\d)])x(?!o)", "!", formula))
