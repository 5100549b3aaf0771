"""Tells what kind of file this is, mostly from what it holds, and hands it to that reader."""

from __future__ import annotations

import re
from pathlib import PurePath

from critpress.content.files import decode
from critpress.content.pipes import is_rule_row
from critpress.exchange.readers import delimited, fivetools, foundry, markdown, pasted, roll20, webpage
from critpress.exchange.readers.structured import Entry, entries_in, load_json, load_yaml
from critpress.exchange.source import Source
from critpress.exchange.table import LooseTable
from critpress.problems import Fault, Place

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(?:\[\s*){0,50}\{\s*"')
_YAML = re.compile(r"(?m)^(?:- |  )?results:[ \t]*$")


def tables_in_file(name: str, data: bytes, roll: str) -> list[LooseTable]:
    suffix = PurePath(name).suffix.lower()
    if data.startswith(_WORKBOOKS):
        from critpress.exchange.readers import workbook

        return workbook.read(name, data)
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Fault("this kind of document cannot be read; copy its table into a text file", Place(name))
    source = Source(name, decode(data, name))
    if suffix in (".json", ".jsonl", ".db") or _JSON.match(source.text):
        return _from_data(load_json(source), name, roll)
    if suffix in (".yml", ".yaml") or (_YAML.search(source.text) and "range:" in source.text):
        return _from_data(load_yaml(source), name, roll)
    if roll20.COMMAND.search(source.text):
        return roll20.read_commands(source.lines())
    tables = webpage.read(source) if re.search(r"(?i)<table[ >]", source.text) else []
    if any(table.rows for table in tables) and suffix not in (".md", ".markdown"):
        return tables
    return sorted(tables + _from_text(source, suffix, roll), key=lambda table: table.place.line)


def _from_text(source: Source, suffix: str, roll: str) -> list[LooseTable]:
    lines = source.lines()
    piped = any(is_rule_row(line.text) or line.text.startswith("| ") for line in lines)
    is_sheet = suffix in (".csv", ".tsv")
    if (is_sheet or not piped) and (separator := delimited.find_separator(lines, is_sheet)):
        return delimited.read(lines, separator)
    if piped or suffix in (".md", ".markdown") or re.search(r"(?m)^#{1,3} ", source.text):
        return markdown.read(lines, roll)
    return pasted.read(lines, roll=roll)


def _from_data(values: list[object], name: str, roll: str) -> list[LooseTable]:
    tables = []
    for entry in entries_in(foundry.current(values), _is_table):
        if foundry.is_table(entry):
            tables.append(foundry.read(entry, roll))
        elif fivetools.is_table(entry):
            tables += fivetools.read(entry)
        else:
            tables.append(roll20.read(entry))
    for value in values[:1] if not tables else []:
        if isinstance(value, Entry) and {"roll", "rows"} <= value.keys():
            raise Fault("this is already a critpress table; copy it into content/tables", value.place)
        raise Fault("this holds no Foundry, 5etools or Roll20 table; export the table itself", Place(name))
    return tables


def _is_table(entry: Entry) -> bool:
    return foundry.is_table(entry) or fivetools.is_table(entry) or roll20.is_table(entry)
