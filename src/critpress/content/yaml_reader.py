"""YAML as text, lists and mappings that know their place. No value is ever cut or converted."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import yaml

from critpress import limits
from critpress.content.yaml_events import events_of
from critpress.content.yaml_slips import LONGEST_REPAIR, Repair, left_out, out_of_line, quote, quoted
from critpress.problems import NOWHERE, Fault, Place, Problems, Text, place_of

_ODD_SPACE = re.compile("(?:^ *|:)\xa0")
_NO_VALUE = re.compile(r" *[,}]")
_CUT_BY_HASH = re.compile(r"\s+#(?:\S| \d)")
# Text for readers that stops in mid-sentence at a lone #, as in `Roll # of dice`.
_PROSE_BEFORE_HASH = re.compile(r"[ -]*(?:\d[^:]*|text|title|name|note|short|say): (?P<text>.*\w # .*)")
_TOO_DEEP = f"this nests deeper than the limit of {limits.NESTING} levels; flatten it"
_FEWEST_REPAIRS = 5
_MOST_REREADING = 3_000_000
_MOST_REPAIRS_OF_A_LINE = 12


class Mapping(dict[Text, Any]):
    place: Place = NOWHERE


class List(list[Any]):
    place: Place = NOWHERE


def mapping_at(place: Place, items: dict[Any, Any]) -> Mapping:
    mapping = Mapping(items)
    mapping.place = place
    return mapping


class _Misread(Exception):
    """YAML cannot read a line, or would read it as something else than it says."""

    def __init__(self, lines: list[int], column: int, cause: str) -> None:
        self.lines, self.column, self.cause = lines, column, cause


def read_yaml(text: str, name: str, problems: Problems, first_line: int = 1) -> Any:
    """The file's one document, or None. A line with a slip is reported, then read as it was meant."""
    typed = re.split("[\n\x85\u2028\u2029]", text)
    lines = list(typed)

    def place(line: int, column: int) -> Place:
        line = min(line, len(typed) - 1)
        return Place(name, line + first_line, column + 1, typed[line])

    document = None
    first_repairs: dict[int, Repair] = {}
    repairs: Counter[int] = Counter()
    # Each repair reads the file again, so a long file gets fewer.
    for _ in range(max(_FEWEST_REPAIRS, _MOST_REREADING // (len(text) + 1))):
        builder = _Builder(lines, place, problems)
        try:
            document = builder.build()
            break
        except Fault as fault:
            problems.error(fault.place, fault.message)
            break
        except _Misread as misread:
            if odd := _odd_space(misread, typed):
                message = "YAML cannot read this no-break space, as copied from a web page; retype it"
                problems.error(place(*odd), message)
                break
            line, repair = _repair(misread, lines, builder.unsure_from())
            if repair is None or repairs[line] == _MOST_REPAIRS_OF_A_LINE:
                first_repairs.pop(line, None)  # a line that is only half mended is no use to paste
                uneven = out_of_line(lines)
                if uneven is not None and min(builder.unsure_from(), *misread.lines) <= uneven <= line:
                    message = "this line is not indented like its neighbours; add or remove a space before it"
                    problems.error(place(uneven, 0), message)
                else:
                    problems.error(place(line, misread.column), _syntax_message(misread, typed))
                break
            first_repairs.setdefault(line, repair)
            repairs[line] += 1
            lines[line] = repair.line
    else:
        problems.warn(place(line, 0), "the rest of this file is not checked yet; mend the lines above first")
    for line, repair in first_repairs.items():
        problems.error(place(line, repair.column), f"{repair.advice}: {lines[line].strip()}")
    return document


def _repair(misread: _Misread, lines: list[str], unsure_from: int) -> tuple[int, Repair | None]:
    """The line at fault, which may come before the one where YAML stumbled."""
    for line in range(unsure_from, min(misread.lines[0] + 1, len(lines))):
        if repair := left_out(lines, line):
            return line, repair
    for line in misread.lines:
        if line < len(lines) and (repair := quoted(lines[line], misread.column, misread.cause)):
            return line, repair
    return misread.lines[0], None


def _swallows_a_key(lines: list[str], first: int, last: int) -> bool:
    """A quote that is left open can end at a stray one, lines later."""
    return any(": " in line for line in lines[first + 1 : last + 1]) and bool(left_out(lines, first))


def _odd_space(misread: _Misread, typed: list[str]) -> tuple[int, int] | None:
    """YAML may only stumble on the line after the one at fault."""
    near = range(max(0, min(misread.lines) - 1), min(misread.lines[0] + 1, len(typed)))
    return next(((line, odd.end() - 1) for line in near if (odd := _ODD_SPACE.search(typed[line]))), None)


def _syntax_message(misread: _Misread, typed: list[str]) -> str:
    line = typed[min(misread.lines[0], len(typed) - 1)]
    if "\t" in line[: misread.column + 1]:
        return "this line is indented with a tab; use spaces"
    if line.startswith("```"):
        return "this ``` line was copied with the text around it; remove it, and the one at the end"
    if key := re.match(r"\s*([>*&!%@|][^:]*):", line):
        return f'{misread.cause}; put the key in quotes: "{key[1]}":'
    return (
        f"{misread.cause}; check that this line is indented like its neighbours, that each key is "
        "followed by ': ', that brackets close, and that text with a colon, # or comma is in quotes"
    )


@dataclass
class _Open:
    container: Mapping | List
    anchor: str | None
    size_before: int
    in_brackets: bool = False
    key: Text | None = None
    typed_keys: dict[str, Text] = field(default_factory=dict)  # not those brought in by <<


class _Builder:
    """Builds from parser events, so that depth and aliases are counted before they can do harm."""

    def __init__(self, lines: list[str], place: Any, problems: Problems) -> None:
        self.lines, self.place, self.problems = lines, place, problems
        self.stack = [_Open(List(), None, 0)]
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.unused_anchors: dict[str, Any] = {}
        self.size = 0
        self.last_line = 0  # where the latest value starts, or where a | or > block ends

    def unsure_from(self) -> int:
        """The first line whose slip could have gone unnoticed until now."""
        first_line = self.place(0, 0).line
        starts = [each.container.place.line - first_line for each in self.stack if each.in_brackets]
        return int(min([self.last_line, *starts]))

    def build(self) -> Any:
        try:
            for event in events_of("\n".join(self.lines)):
                self.take(event)
        except yaml.MarkedYAMLError as error:
            marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
            if error.context == "while increasing flow level":  # the scanner reads ahead of the count below
                raise Fault(_TOO_DEEP, self.place(marks[0].line, marks[0].column)) from None
            raise _Misread([mark.line for mark in marks], marks[0].column, "YAML cannot read this") from None
        except yaml.reader.ReaderError as error:
            line = next(
                (n for n, text in enumerate(self.lines) if yaml.reader.Reader.NON_PRINTABLE.search(text)), 0
            )
            raise Fault(
                f"this line holds an invisible character ({error.reason}); retype it", self.place(line, 0)
            ) from None
        for mark in self.unused_anchors.values():
            raise _Misread([mark.line], mark.column, "YAML would drop the word after &")
        documents = [document for document in self.stack[0].container if document != ""]
        if len(documents) > 1:
            raise Fault(
                "a second document starts here; remove the --- line or split the file", place_of(documents[1])
            )
        return documents[0] if documents else mapping_at(self.place(0, 0), {})

    def take(self, event: Any) -> None:
        mark = event.start_mark
        if getattr(event, "tag", None):
            raise _Misread([mark.line], mark.column, "YAML would drop the word after !")
        if isinstance(event, yaml.ScalarEvent):
            self.scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            container = Mapping() if isinstance(event, yaml.MappingStartEvent) else List()
            container.place = self.place(mark.line, mark.column)
            self.stack.append(_Open(container, event.anchor, self.size, bool(event.flow_style)))
            if len(self.stack) > limits.NESTING:
                raise Fault(_TOO_DEEP, container.place)
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = self.stack.pop()
            self.add(closed.container, 1, place_of(closed.container), mark)
            if closed.anchor:
                self.anchors[closed.anchor] = closed.container, self.size - closed.size_before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _Misread([mark.line], mark.column, "YAML reads a leading * as a reference")
            self.unused_anchors.pop(event.anchor, None)
            self.add(*self.anchors[event.anchor], self.place(mark.line, mark.column), mark)

    def scalar(self, event: Any) -> None:
        start, end = event.start_mark, event.end_mark
        self.last_line = end.line if event.style in ("|", ">") else start.line
        if event.style in ("'", '"') and _swallows_a_key(self.lines, start.line, end.line):
            raise _Misread([start.line], start.column, "YAML would join the next line to this one")
        if (
            not event.style
            and end.line < len(self.lines)
            and _CUT_BY_HASH.match(self.lines[end.line], end.column)
        ):
            raise _Misread(
                [end.line],
                end.column,
                "YAML would drop everything from the # (a comment needs a word after '# ')",
            )
        if not event.style:
            self.check_plain(event)
        if event.style in ("|", ">"):
            line = min(start.line + 1, len(self.lines) - 1)
            place = self.place(line, len(self.lines[line]) - len(self.lines[line].lstrip()))
        else:
            place = self.place(start.line, start.column + bool(event.style))
        text = Text.at(event.value, place)
        if event.anchor:
            self.anchors[event.anchor] = text, 1 + len(text) // 100
            self.unused_anchors[event.anchor] = start
        self.add(text, 1 + len(text) // 100, place, start)

    def check_plain(self, event: Any) -> None:
        end, parent = event.end_mark, self.stack[-1]
        line = self.lines[end.line] if end.line < len(self.lines) else ""
        is_key = isinstance(parent.container, Mapping) and parent.key is None
        if is_key and _NO_VALUE.match(line, end.column):
            cause = "YAML reads braces as 'name: value' pairs, and cuts text in them at each comma"
            raise _Misread([end.line], event.start_mark.column, cause)
        if line.startswith(" # ", end.column) and (
            prose := _PROSE_BEFORE_HASH.fullmatch(line[:LONGEST_REPAIR])
        ):
            self.problems.warn(
                self.place(end.line, end.column + 1),
                "YAML drops everything from this #; if it is a comment, put two spaces before it, "
                f"or else put the text in quotes: {quote(prose['text'])}",
            )

    def add(self, value: Any, size: int, place: Place, mark: Any) -> None:
        self.size += size
        if self.size > limits.YAML_VALUES:
            raise Fault(
                f"this file passes the limit of {limits.YAML_VALUES:,} values, aliases included", place
            )
        parent = self.stack[-1]
        if isinstance(parent.container, List):
            parent.container.append(value)
        elif parent.key is None:
            if not isinstance(value, Text):
                raise _Misread([mark.line], mark.column, "YAML reads these brackets as a structure")
            parent.key = value
        else:
            self.pair(parent.container, parent.key, value, parent.typed_keys)
            parent.key = None

    def pair(self, mapping: Mapping, key: Text, value: Any, typed_keys: dict[str, Text]) -> None:
        if key == "<<" and isinstance(value, Mapping):
            mapping.update({name: item for name, item in value.items() if name not in mapping})
            return
        if key in typed_keys:
            line = typed_keys[key].place.line
            self.problems.error(key.place, f"'{key}' is given twice (first on line {line}); keep one")
        else:
            typed_keys[key], mapping[key] = key, value
