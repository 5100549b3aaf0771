"""JSON and YAML as plain data whose objects and lists know their place. Keys are folded to lower case."""

from __future__ import annotations

import itertools
import json
import json.scanner
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from critpress import limits
from critpress.content.yaml_reader import List, Mapping, read_yaml
from critpress.exchange.source import Source
from critpress.problems import NOWHERE, Fault, Place, Problems, Text, place_of

_SPACE = re.compile(r"(?:\s+|//[^\n]*)*")


class Entry(dict[str, Any]):
    place: Place = NOWHERE

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self.as_typed = dict(pairs)
        super().__init__((_key(key), value) for key, value in self.as_typed.items())

    def text(self, *keys: str) -> str:
        """The first of these keys that has text or a number."""
        values = (self.get(key) for key in keys)
        return next((str(value) for value in values if isinstance(value, str | int) and value != ""), "")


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


def _check_size(depth: int, values: int, place: Place) -> None:
    if depth > limits.NESTING:
        raise Fault(f"this is nested past the limit of {limits.NESTING} levels; export only the table", place)
    if values > limits.YAML_VALUES:
        raise Fault(f"this is past the limit of {limits.YAML_VALUES:,} values; export fewer tables", place)


def load_json(source: Source) -> list[object]:
    """Every top-level value: a Foundry pack has one on each line."""
    depth, count = 0, itertools.count(1)

    def located(parse: Callable[..., tuple[Any, int]], kind: type[Entry | List]) -> Callable[..., object]:
        def parse_here(start: tuple[str, int], *rest: object) -> tuple[Entry | List, int]:
            nonlocal depth
            place, depth = source.place_at(start[1] - 1), depth + 1
            _check_size(depth, next(count), place)
            contents, end = parse(start, *rest)
            depth -= 1
            value = kind(contents)
            value.place = place
            return value, end

        return parse_here

    # Numbers stay as typed. Only the pure-Python scanner tells where a value starts.
    decoder: Any = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, object_pairs_hook=list)
    decoder.parse_object = located(decoder.parse_object, Entry)
    decoder.parse_array = located(decoder.parse_array, List)
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    values, end = [], 0
    try:
        while (space := _SPACE.match(source.text, end)) and space.end() < len(source.text):
            value, end = decoder.raw_decode(source.text, space.end())
            values.append(value)
            _check_size(0, next(count), source.place())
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
    problems = Problems()
    document = read_yaml(source.text, source.name, problems)
    problems.raise_errors()
    return [_as_data(document, 1)]


def _as_data(value: Any, depth: int) -> object:
    place = place_of(value)
    if isinstance(value, Text):
        is_quoted = place.source[place.column - 2 : place.column - 1] in ("'", '"')
        return None if value in ("null", "~") and not is_quoted else str(value)
    _check_size(depth, 0, place)  # a chain of aliases nests deeper than it is written
    data: Entry | List
    if isinstance(value, Mapping):
        data = Entry((str(key), _as_data(item, depth + 1)) for key, item in value.items())
    else:
        data = List(_as_data(item, depth + 1) for item in value)
    data.place = place
    return data
