"""Tells what kind of file this is, mostly from what it holds, and hands it to that reader."""

from __future__ import annotations

import re
from pathlib import PurePath

from critpress.content.files import decode
from critpress.content.pipes import is_rule_row
from critpress.exchange.readers import (
    delimited,
    fivetools,
    foundry,
    listed,
    markdown,
    pasted,
    roll20,
    webpage,
)
from critpress.exchange.readers.structured import Entry, entries_in, load_json, load_yaml
from critpress.exchange.source import Line, Source
from critpress.exchange.table import LooseTable
from critpress.problems import Fault, Place

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKDOWN, _SHEETS = (".md", ".markdown"), (".csv", ".tsv")
_JSON = re.compile(r'\s*(?:(?:\[\s*){0,50}\{\s*"|(?:\[\s*){2,50}["\d][^\n\]]*,|\[\s*")')
_YAML = re.compile(r"(?m)^(?:- |  )?results:[ \t]*$")
_PAGE = re.compile(r"(?i)\s*<(?:!doctype|html|head|body|meta|h\d|p\b|div\b|[ou]l\b|table)")
_UNREAD_MARKUP = {
    "LaTeX": re.compile(
        r"\\begin\{(?:tabular[x*y]?|longtable|tblr|[Dd]nd[Tt]able)\}|^[\d+ -]{1,20}&.*\\\\ *$", re.M
    ),
    "wiki markup": re.compile(r"(?m)^(?:[ :]{0,9}\{\||\|\|~|\^ .* \^ *$)"),
    "forum markup": re.compile(r"(?i)\[tr\]\s*\[t[dh]"),
}
_PASTE = "copy the table from the finished page, and paste it with 'critpress import -'"


def tables_in_file(name: str, data: bytes, roll: str) -> list[LooseTable]:
    suffix = PurePath(name).suffix.lower()
    if data.startswith(b"PK") and b"word/document" in data:
        from critpress.exchange.readers import word

        return markdown.read(webpage.as_lines(word.as_page(name, data), is_markdown=False), roll)
    if data.startswith((b"%PDF", b"{\\rtf")) or suffix in (".doc", ".odt", ".pages"):
        raise Fault(f"this kind of document cannot be read; save it as .docx, or {_PASTE}", Place(name))
    if data.startswith(WORKBOOKS):
        from critpress.exchange.readers import workbook

        return workbook.read(name, data)
    source = Source(name, decode(data, name))
    if suffix in (".json", ".jsonl", ".db") or _JSON.match(source.text):
        return _from_data(load_json(source), name, roll)
    if suffix in (".yml", ".yaml") or (_YAML.search(source.text) and "range:" in source.text):
        return _from_data(load_yaml(source), name, roll)
    if roll20.COMMAND.search(source.text):
        return roll20.read_commands(source.lines())
    for kind, pattern in _UNREAD_MARKUP.items():
        if found := pattern.search(source.text):
            raise Fault(f"a table in {kind} cannot be read; {_PASTE}", source.place_at(found.start()))
    is_page = suffix in (".html", ".htm") or (suffix not in _MARKDOWN and bool(_PAGE.match(source.text)))
    if is_page or (suffix not in _SHEETS and re.search(r"(?i)<table[\s>]", source.text)):
        return markdown.read(webpage.as_lines(source, is_markdown=not is_page), roll)
    return _from_text(source.lines(), suffix, roll)


def _from_text(lines: list[Line], suffix: str, roll: str) -> list[LooseTable]:
    piped = any(is_rule_row(line.text) or line.text.startswith("| ") for line in lines)
    is_sheet = suffix in _SHEETS
    if (is_sheet or not piped) and (separator := delimited.find_separator(lines, is_sheet)):
        return delimited.read(lines, separator)
    if piped or suffix in _MARKDOWN or any(re.match("#{1,6} ", line.text) for line in lines):
        return markdown.read(lines, roll)
    return pasted.read(lines, roll=roll)


def _from_data(values: list[object], name: str, roll: str) -> list[LooseTable]:
    entries = list(entries_in(foundry.current(values), _is_table))
    titles = {entry.text("_id"): entry.text("name") for entry in entries if entry.text("_id")}
    tables = []
    for entry in entries:
        if foundry.is_table(entry):
            tables.append(foundry.read(entry, roll, titles))
        elif fivetools.is_table(entry):
            tables += fivetools.read(entry)
        else:
            tables.append(roll20.read(entry))
    return tables or _from_plain_data(values, name, roll)


def _from_plain_data(values: list[object], name: str, roll: str) -> list[LooseTable]:
    for entry in entries_in(
        values, lambda entry: isinstance(entry.get("pages"), list) or {"_id", "content"} <= entry.keys()
    ):
        raise Fault(f"this is a Foundry journal, not a roll table; {_PASTE}", entry.place)
    first = values[0] if len(values) == 1 else values
    if isinstance(first, Entry) and {"roll", "rows"} <= first.keys() and name.endswith((".yaml", ".yml")):
        raise Fault("this is already a critpress table; copy it into content/tables", first.place)
    return listed.read(first, Place(name, 1, 1), roll)


def _is_table(entry: Entry) -> bool:
    return foundry.is_table(entry) or fivetools.is_table(entry) or roll20.is_table(entry)
