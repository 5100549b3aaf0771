"""Values as the YAML that a person would type, and where YAML's marks fall in a text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import yaml

from critpress.content.yaml_slips import quote

LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_PLAIN = re.compile(r"(?!.*(?:: | #|[: ]$))[\w(+].*")
# An editor would take these for something other than text, and mark them against the schema.
_NOT_TEXT = re.compile(r"(?i)true|false|yes|no|on|off|null|(?=.*\d)[-+\d._:eox]+")
_ROLLS = re.compile(r"-?\d+(?:--?\d+|\+)?")
_NEEDS_ESCAPE = re.compile(f"[\x85\u2028\u2029\ufeff]|{yaml.reader.Reader.NON_PRINTABLE.pattern}")
_WIDEST_BRACKETS = 80


def offsets_in(text: str) -> Callable[[Any], int]:
    line_starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
    return lambda mark: int(line_starts[mark.line] + mark.column)


def quoted_text(text: str) -> str:
    if text.isprintable() and "'" not in text and ('"' in text or "\\" in text):
        return f"'{text}'"
    return _NEEDS_ESCAPE.sub(lambda odd: f"\\u{ord(odd[0]):04x}", quote(text))


def scalar(text: str, in_brackets: bool = False) -> str:
    breaks_list = in_brackets and re.search(r"[,\[\]{}?:]", text)
    if text.isprintable() and _PLAIN.fullmatch(text) and not _NOT_TEXT.fullmatch(text) and not breaks_list:
        return text
    return quoted_text(text)


def key_text(key: object, in_brackets: bool = False) -> str:
    return str(key) if _ROLLS.fullmatch(str(key)) else scalar(str(key), in_brackets)


def inline(value: Any, in_brackets: bool = False) -> str:
    """Any value on one line."""
    if isinstance(value, dict):
        pairs = (f"{key_text(key, True)}: {inline(item, True)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(inline(item, True) for item in value)}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return scalar(value or "", in_brackets) if isinstance(value, str | None) else str(value)


def block_lines(value: Any, in_list: bool = False, bars: bool = True) -> list[str]:
    """What follows a key's colon or a list's dash, then the lines below, indented from that key or dash.

    With `bars`, text of several lines is written as it reads, under a `|`.
    """
    if bars and isinstance(value, str) and _reads_well_under_a_bar(value):
        return [
            " |" if value.endswith("\n") else " |-",
            *(line and f"  {line}" for line in value.splitlines()),
        ]
    if not value or not isinstance(value, dict | list) or _is_short_list(value):
        return [f" {inline(value)}"]
    first, *rest = entry_lines(value, bars)
    below = [line and f"  {line}" for line in rest]
    return [f" {first}", *below] if in_list else ["", f"  {first}", *below]


def entry_lines(value: dict[Any, Any] | list[Any], bars: bool = True) -> list[str]:
    lines = []
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        first, *rest = block_lines(item, isinstance(value, list), bars)
        lines += [("-" if isinstance(value, list) else f"{key_text(key)}:") + first, *rest]
    return lines


def _is_short_list(value: object) -> bool:
    is_flat = isinstance(value, list) and not any(isinstance(item, dict | list) for item in value)
    return is_flat and len(inline(value)) <= _WIDEST_BRACKETS


def _reads_well_under_a_bar(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    is_tidy = all(line.isprintable() and line == line.rstrip() for line in lines)
    return len(lines) > 1 and is_tidy and bool(lines[0][:1].strip() and lines[-1])
