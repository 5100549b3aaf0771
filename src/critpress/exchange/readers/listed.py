"""Plain JSON or YAML: a list of rows, or a mapping from rolls to results, at any depth."""

from __future__ import annotations

from critpress.content.yaml_reader import List
from critpress.exchange.grid.records import GridLine
from critpress.exchange.grid.tables import tables_in, titled
from critpress.exchange.headings import die_in
from critpress.exchange.markup.cells import tidy
from critpress.exchange.odds import is_one_for_each_face
from critpress.exchange.readers.structured import Entry, whole_number
from critpress.exchange.rolls import bands_in
from critpress.exchange.source import check_row_count
from critpress.exchange.table import LooseTable
from critpress.problems import Place

_WORDS = ("text", "description", "desc", "effect", "result", "name", "title")
_CONTAINERS = ("rows", "table", "tables", "entries", "results", "items", "data")
_ENDS = ({"min", "max"}, {"from", "to"}, {"low", "high"}, {"lo", "hi"}, {"lower", "upper"}, {"start", "end"})


def read(value: object, place: Place, roll: str, title: str = "", note: str = "") -> list[LooseTable]:
    """A list whose items hold tables is not itself one. `roll` is the user's die, for a list of words."""
    if not isinstance(value, Entry | list):
        return []
    place, tables = getattr(value, "place", place), []
    if isinstance(value, Entry) and not (len(value) > 1 and all(map(bands_in, value))):
        title, note = tidy(value.text("title", "name")) or title, tidy(value.text("description", "note"))
        if die := die_in(value.text("die", "dice", "roll", "formula")):
            title = f"{die} {title}"
        for key, child in value.as_typed.items():
            tables += read(
                child, place, roll, title if key.lower() in _CONTAINERS else _named(title, key), note
            )
        return tables
    check_row_count(len(value), place)
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        table = titled(title, place, note)
        if is_one_for_each_face(roll or table.roll, len(value)):
            table.add_counted([(tidy(item, place), place) for item in value])
        else:
            table.refusal = (
                f"it is a list of {len(value)} with no rolls; give a die of as many sides with --roll"
            )
        return [table]
    for item in value if isinstance(value, list) else []:
        tables += read(item, place, "", title) if isinstance(item, Entry) else []
    if len(value) < 2 or any(not table.doubt and not table.refusal for table in tables):
        return tables
    return tables_in(_grid(value, place), title, note)


def _named(title: str, key: str) -> str:
    words = tidy(key.replace("_", " "))
    return f"{title}: {words}" if title else words[:1].upper() + words[1:]


def _grid(rows: Entry | list[object], place: Place) -> list[GridLine]:
    items = list(rows.values()) if isinstance(rows, Entry) else rows
    keys = list(dict.fromkeys(key for item in items if isinstance(item, Entry) for key in item.as_typed))
    rolls = [[key] for key in rows] if isinstance(rows, Entry) else [[]] * len(items)
    lines = [GridLine.of(["Roll"] * len(rolls[0]) + keys, place)] if keys else []
    for roll, item in zip(rolls, items, strict=True):
        cells = [item.as_typed.get(key) for key in keys] if isinstance(item, Entry) else item
        cells = cells if isinstance(cells, list) else [cells]
        lines.append(GridLine.of([*roll, *map(_text, cells)], getattr(item, "place", place)))
    return lines


def _text(value: object) -> str:
    """Two numbers are a range. Any key but the usual ones for words is kept beside its value."""
    if not isinstance(value, Entry | List):
        return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
    items = list(value.values()) if isinstance(value, Entry) else value
    is_pair = len(items) == 2 and (isinstance(value, list) or set(value) in _ENDS)
    if is_pair and None not in map(whole_number, items):
        return " to ".join(sorted(map(str, items), key=float))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    texts = [(key, text) for key, item in value.as_typed.items() if (text := _text(item))]
    words = [text for key, text in texts if key.lower() in _WORDS]
    rest = "; ".join(f"{key}: {text}" for key, text in texts if key.lower() not in _WORDS)
    return " ".join([*words, f"({rest})"] if words and rest else words or [rest])
