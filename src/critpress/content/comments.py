"""Takes comments out of an author's text as it is read, so that nothing later can publish one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from critpress.problems import Problems, Text

_MAYBE = re.compile(r"<!--|%%|\]: *(?:#|<>)|\[//\]:")
_CUT = "\ufdd2"
_TITLE = r"""(?:\((?:(?!\n\s*\n)[\s\S]){0,5000}?\)|"[^"]{0,5000}"|'[^']{0,5000}')[ \t]*$"""
# Code and escapes match too, with no group, so that a comment's signs inside them are passed over.
_COMMENT = re.compile(
    r"\\[%`\[]|^[ \t>]*(?P<fence>`{3,}(?!.*`)|~{3,}).*\n(?:.*\n){0,500}?[ \t>]*(?P=fence)[ \t]*$|`[^`\n]+`"
    r"|(?P<comment><!--[\s\S]*?(?:--!?>|[–—]>|(?P<open>\Z))|%%[\s\S]*?%%|(?<!\S)%%[\s\S]*(?P<unpaired>)"
    rf"|\[(?://\]: *(?:#|<>)?|comment\]: *(?:#|<>)) *(?:{_TITLE}|.*)"
    rf"|^ *\[[^\]\n]{{0,99}}\]: *(?:#|<>) +{_TITLE})",
    re.MULTILINE | re.IGNORECASE,
)


def comment_length(text: str) -> int | None:
    """How much of the text is hidden, or None if it plainly has no comment."""
    return (
        sum(len(match["comment"] or "") for match in _COMMENT.finditer(text)) if _MAYBE.search(text) else None
    )


def without_comments(lines: list[Text], problems: Problems) -> Iterator[Text]:
    """A line that held only a comment goes whole, so that it does not end a paragraph or a table."""
    text = "\n".join(lines)
    if not _MAYBE.search(text):
        yield from lines
        return

    def cut(match: re.Match[str]) -> str:
        if match["comment"] is None:
            return match[0]
        if match["open"] is not None or match["unpaired"] is not None:
            line = lines[text.count("\n", 0, match.start())]
            place = line.place.shifted(match.start() - text.rfind("\n", 0, match.start()) - 1)
            fix = f"end it with {'%%' if match['open'] is None else '-->'}, or put the signs in `backticks`"
            problems.error(place, f"this comment never ends; {fix}")
        return "\n".join(_CUT * (match[0].count("\n") + 1))

    for line, left in zip(lines, _COMMENT.sub(cut, text).split("\n"), strict=True):
        if _CUT not in left:
            yield line
        elif left.strip(_CUT + " \t>"):
            yield Text.at(re.sub(f" ?{_CUT}+", "", left.strip(" ") if left[0] == _CUT else left), line.place)


def remove_comments(value: Any, problems: Problems) -> Any:
    """As `without_comments`, for every text in a YAML document, keys included."""
    if isinstance(value, Text) and _MAYBE.search(value):
        lines = [Text.at(line, value.place) for line in value.split("\n")]
        return Text.at("\n".join(without_comments(lines, problems)).strip(" "), value.place)
    if isinstance(value, list):
        value[:] = [remove_comments(item, problems) for item in value]
    elif isinstance(value, dict):
        items = {
            remove_comments(key, problems): remove_comments(item, problems) for key, item in value.items()
        }
        value.clear()
        value.update(items)
    return value
