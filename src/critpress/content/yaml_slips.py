"""Slips in typing a line of YAML, each with the line as it was meant."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

import yaml

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
LONGEST_REPAIR = 2_000

_KEY_AND_VALUE = re.compile(r"""(\s*(?:- +)*(?:"[^"]*"|'[^']*'|(?!- )[^\s"'#{\[][^#]*?): +|\s*- +)(\S.*)""")
_COMMENT = re.compile(r"""(?:  +# [^"]*)?\s*$""")
_KEY_IN_BRACES = re.compile(r"[{,] *\w+: +(?=\S)")
_END_IN_BRACES = re.compile(r", *\w+: |\}(?=[]},]| *$| +#)")
_END_IN_BRACKETS = re.compile(_END_IN_BRACES.pattern + r"""|, *["']|\][]}]*$|$""")
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"(?!\w|\*+\w)|'(?:''|[^'])*'""")
_QUOTE_OR_BRACKET = re.compile(r"""(?:^|(?<=[\[{,:])) *["']|[][{}]""")
_ELISION = re.compile(r"'(?:tis|twas|twere|twill|til|em|ere)\b", re.IGNORECASE)
# Quotes round the whole text, which a quote or a backslash inside them has spoilt.
_WRAPPED = re.compile(r"""(["'])((?:(?!\1).)*(?:\1\w.*)?)\1""")
_ROLLS = r"(?:nat(?:ural)? )?\d+(?: ?[-–] ?\d+|\+| or (?:less|more))?"
_NO_SPACE = re.compile(rf" *(?:- +)*(?:{_ROLLS}|[\w-]+):(?=[^\s/])")
_NO_COLON = re.compile(rf"( *(?:{_ROLLS}|(?:- )?[a-z_]+))(?:[.;)]| [-=])?(?: +(\S.*))?")
_HAS_KEY = re.compile(r":(?: |$)")


class Repair(NamedTuple):
    column: int
    line: str
    advice: str


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _without_comment(line: str) -> tuple[str, str]:
    comment = _COMMENT.search(line)
    assert comment
    return line[: comment.start()], comment[0].rstrip()


def left_out(lines: list[str], at: int) -> Repair | None:
    """For a line that lacks a mark. YAML reads on past such a line, and stumbles on a later one."""
    if len(lines[at]) > LONGEST_REPAIR or lines[at].lstrip()[:1] in ("", "#"):
        return None
    line, comment = _without_comment(lines[at])
    later = (lines[number] for number in range(at + 1, len(lines)))
    following = next((each for each in later if each.strip()[:1] not in ("", "#")), "")
    goes_on = _depth(following) > _depth(line) or following.lstrip().startswith(("]", "}"))
    repair = None
    if key := _NO_SPACE.match(line):
        repair = Repair(key.end(), f"{key[0]} {line[key.end() :]}", "a space must follow this colon; add it")
    elif (pair := _KEY_AND_VALUE.fullmatch(line)) and pair[2][0] in "\"'[{":
        repair = None if goes_on or _ELISION.match(pair[2]) else _closed(line, pair.start(2))
    elif not _HAS_KEY.search(line) and (key := _NO_COLON.fullmatch(line)):
        mended = f"{key[1]}: {key[2] or ''}".rstrip()
        # An item of a list may be plain text, unless keys follow below it.
        if not line.lstrip().startswith("- ") or (goes_on and _HAS_KEY.search(following)):
            repair = Repair(key.end(1), mended, f"a colon must follow '{key[1].strip(' -')}'; add it")
    elif re.match(r" *-[A-Za-z]", line):
        dash = _depth(line) + 1
        repair = Repair(dash, f"{line[:dash]} {line[dash:]}", "a space must follow this dash; add it")
    return repair and repair._replace(line=repair.line + comment)


def out_of_line(lines: list[str]) -> int | None:
    """The only key or item that is indented by an odd number of spaces, if there is just one."""
    odd = [
        at for at, line in enumerate(lines) if _depth(line) % 2 and re.match(r" *(?:- |[^#]*:( |$))", line)
    ]
    return odd[0] if len(odd) == 1 else None


def _closed(line: str, start: int) -> Repair | None:
    """The line with its first open quote closed, or else its open brackets."""
    value, at = line[start:], 0
    opened: list[int] = []
    while (at == 0 or opened) and (found := _QUOTE_OR_BRACKET.search(value, at)):
        mark, at = found[0][-1], found.end()
        if mark in "[{":
            opened.append(at - 1)
        elif mark in "]}":
            opened.pop()
        elif whole := _QUOTED.match(value, at - 1):
            at = whole.end()
        elif not opened and mark in value[at:] and value.endswith(mark):
            return None
        else:
            stop = _END_IN_BRACKETS.search(value, at) if opened else None
            end = stop.start() if stop else len(value)
            text = value[at:end]
            text = text[:-1] if text.endswith(("”", '"')) and not re.search('["“]', text[:-1]) else text
            mended = line[:start] + value[: at - 1] + quote(text) + value[end:]
            return Repair(start + at - 1, mended, f"this {mark} is never closed; close it")
    if not opened:
        return None
    closers = "".join("]" if value[each] == "[" else "}" for each in reversed(opened))
    advice = f"this {value[opened[0]]} is never closed; close it"
    return Repair(start + opened[0], line.rstrip(",") + closers, advice)


def quoted(line: str, column: int, cause: str) -> Repair | None:
    """The line with its value in quotes, if the line cannot stand as it is."""
    if len(line) > LONGEST_REPAIR:
        return None
    advice = f"{cause}; put the text in quotes"
    bare, comment = _without_comment(line)
    match = _KEY_AND_VALUE.fullmatch(bare)
    if not match or match[2] in ("|", ">", "|-", ">-"):
        return None
    if re.match(r"\{\s*[\w -]+: |\[.*,", match[2]):
        return _quoted_in_braces(line, column, advice)
    try:
        value = yaml.load(f"key: {match[2]}", LOADER)["key"]
    except (yaml.YAMLError, RecursionError):
        value = None
    if value == match[2] or (isinstance(value, str) and match[2][0] in "\"'"):
        return None
    wrapped = _WRAPPED.fullmatch(match[2])
    return Repair(match.start(2), match[1] + quote(wrapped[2] if wrapped else match[2]) + comment, advice)


def _quoted_in_braces(line: str, column: int, advice: str) -> Repair | None:
    """As `quoted`, for the value at that column in a line such as `{text: Stunned, then prone}`."""
    start = max((key.end() for key in _KEY_IN_BRACES.finditer(line, 0, column + 1)), default=0)
    end = _END_IN_BRACES.search(line, column)
    if (
        not (start and end)
        or line[start] in "\"'["
        or line.count("{", start, column) != line.count("}", start, column)
    ):
        return _quoted_in_list(line, column, advice)
    return Repair(start, line[:start] + quote(line[start : end.start()]) + line[end.start() :], advice)


def _quoted_in_list(line: str, column: int, advice: str) -> Repair | None:
    """As `quoted`, for the item at that column in a line such as `[**Stunned**, 1 round]`."""
    for item in re.finditer(r"""(?<=[\[,]) *("[^"]*"|[^][,{}"' ][^][,{}]*?)(?= *[],])""", line):
        if item.start(1) <= column <= item.end(1) and item[1][0] != '"':
            return Repair(item.start(1), line[: item.start(1)] + quote(item[1]) + line[item.end() :], advice)
    return None
