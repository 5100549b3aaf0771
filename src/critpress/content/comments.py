"""Takes comments out of an author's text as it is read, so that nothing later can publish one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from critpress.problems import Problems, Text

_MAYBE = re.compile(r"<![-–—]|%%|\]: *(?:#|<>)|\[//\]")
_CUT = "\ufdd2"
_IN_PARAGRAPH = r"(?:(?!\n\s*\n)[\s\S]){0,5000}?"
_TITLE = rf"""(?:\({_IN_PARAGRAPH}\)|"[^"]{{0,5000}}"|'[^']{{0,5000}}')[ \t]*$"""
_PATTERNS = (
    # Escapes, percentile dice and code match with no `comment`, so that signs inside them are passed over.
    r"\\[%`\[]|\b\d*d%%|(?<!\w)`[^`\n]+`(?!\w)",
    r"^[ \t>]*(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?!ad-).*\n(?:.*\n){0,500}?[ \t>]*(?P=fence)[ \t]*$",
    r"(?P<comment><!(?:--|[–—])[\s\S]*?(?:(?:--!?|[–—])>|(?P<open>\Z|(?=<!--)))",
    # Only one that starts a line may run over paragraphs, so that two forgotten ends cannot pair up.
    rf"^ *%%[\s\S]*?%%|%%{_IN_PARAGRAPH}%%|(?<!\d)%%[\s\S]*(?P<unpaired>)",
    rf"\[(?://\]:? *(?:#|<>)?|comment\]: *(?:#|<>)) *(?:\(.*\)|{_TITLE}|.*)",
    rf"^ *\[[^\]\n]{{0,99}}\]: *(?:#|<>) +{_TITLE})",
)
_COMMENT = re.compile("|".join(_PATTERNS), re.MULTILINE | re.IGNORECASE)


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
            aside = "" if place.file.endswith(".md") else " (between lines of YAML, a comment starts with #)"
            problems.error(place, f"this comment never ends; {fix}{aside}")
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
