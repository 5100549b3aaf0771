"""JSON and YAML as plain data whose objects and lists know their place. Keys are folded to lower case."""

from __future__ import annotations

import json
import json.scanner
import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from critpress import limits
from critpress.exchange.source import Source
from critpress.problems import NOWHERE, Fault, Place

_SPACE = re.compile(r"(?:\s+|//[^\n]*)*")


class Entry(dict[str, Any]):
    place: Place = NOWHERE

    def text(self, *keys: str) -> str:
        """The first of these keys that has text or a number."""
        values = (self.get(key) for key in keys)
        return next((str(value) for value in values if isinstance(value, str | int) and value != ""), "")


class Items(list[Any]):
    place: Place = NOWHERE


def entries_in(value: object, wanted: Callable[[Entry], bool]) -> Iterator[Entry]:
    """The wanted objects at any depth, in order."""
    if isinstance(value, Entry) and wanted(value):
        yield value
    elif isinstance(value, Entry | list):
        for child in value.values() if isinstance(value, Entry) else value:
            yield from entries_in(child, wanted)


def whole_number(value: object) -> int | None:
    text = str(value).strip()
    return int(float(text)) if re.fullmatch(r"[-+]?[0-9]{1,9}(?:\.0*)?", text) else None


class _Budget:
    def __init__(self) -> None:
        self.depth = self.values = 0

    def enter(self, place: Place) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Fault(
                f"this is nested past the limit of {limits.NESTING} levels; export only the table", place
            )
        self.spend(1, place)

    def spend(self, values: int, place: Place) -> None:
        self.values += values
        if self.values > limits.YAML_VALUES:
            raise Fault(
                f"this is past the limit of {limits.YAML_VALUES:,} values; export fewer tables", place
            )


def load_json(source: Source) -> list[object]:
    """Every top-level value: a Foundry pack has one on each line."""
    budget = _Budget()

    def located(parse: Callable[..., tuple[Any, int]], kind: type[Entry | Items]) -> Callable[..., object]:
        def parse_here(start: tuple[str, int], *rest: object) -> tuple[Entry | Items, int]:
            place = source.place_at(start[1] - 1)
            budget.enter(place)
            contents, end = parse(start, *rest)
            budget.depth -= 1
            value = kind(contents)
            value.place = place
            return value, end

        return parse_here

    # Numbers stay as typed. Only the pure-Python scanner tells where a value starts.
    decoder: Any = json.JSONDecoder(
        strict=False,
        parse_int=str,
        parse_float=str,
        object_pairs_hook=lambda pairs: [(_key(key), value) for key, value in pairs],
    )
    decoder.parse_object = located(decoder.parse_object, Entry)
    decoder.parse_array = located(decoder.parse_array, Items)
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    values, end = [], 0
    try:
        while (space := _SPACE.match(source.text, end)) and space.end() < len(source.text):
            value, end = decoder.raw_decode(source.text, space.end())
            values.append(value)
            budget.spend(1, source.place())
    except json.JSONDecodeError as error:
        message = (
            f"this is not valid JSON ({error.msg}); mend the comma, quote or bracket here, or export it again"
        )
        raise Fault(message, source.place_at(error.pos)) from None
    return values


def _key(key: str) -> str:
    """Generated ids, which hold digits or start with a dash, differ by case."""
    return key.strip().lower() if len(key) < 20 and key.strip().replace("_", "").isalpha() else key


def load_yaml(source: Source) -> list[object]:
    budget, documents = _Budget(), Items()
    open_values: list[tuple[Items, str | None, int]] = [(documents, None, 0)]
    anchors: dict[str | None, tuple[object, int]] = {}
    try:
        for event in yaml.parse(source.text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                open_values.append((items := Items(), event.anchor, budget.values))
                items.place = source.place(event.start_mark.line + 1 if event.start_mark else 1)
                budget.enter(items.place)
                continue
            value: object
            if isinstance(event, yaml.CollectionEndEvent):
                items, anchor, spent = open_values.pop()
                budget.depth -= 1
                value = _paired(items) if isinstance(event, yaml.MappingEndEvent) else items
                anchors[anchor] = (value, budget.values - spent)
            elif isinstance(event, yaml.ScalarEvent):
                value = None if not event.style and event.value in ("null", "~") else event.value
                anchors[event.anchor] = (value, 1)
                budget.spend(1, open_values[-1][0].place)
            elif isinstance(event, yaml.AliasEvent):
                value, size = anchors.get(event.anchor, (None, 1))
                # Squared, as a chain of aliases also nests deeper than it is written.
                budget.spend(size * size, open_values[-1][0].place)
            else:
                continue
            open_values[-1][0].append(value)
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        place = source.place(mark.line + 1, mark.column + 1) if mark else source.place()
        raise Fault(f"this is not valid YAML ({cause}); mend the indent or quoting here", place) from None
    return documents


def _paired(items: Items) -> Entry:
    pairs = zip(items[::2], items[1::2], strict=True)
    entry = Entry((_key(key), value) for key, value in pairs if isinstance(key, str))
    entry.place = items.place
    return entry
