"""Tells emphasis from the stars and underscores that stand for themselves, as in `Stunned*, or prone*`."""

from __future__ import annotations

import re

# A star between two terms multiplies, as in 1d6*2 and 1d6*-1; two between numbers are a power.
TIMES = r"(?<=[\w)%])\*(?=[\w(]|[-+−]\d)|(?<=\d)\*\*(?=\d)"
_RUN = re.compile(rf"\\.|`[^`]{{1,500}}`|{TIMES}|(?<=[^\W_])_++(?=[^\W_])|(\*+|_+)")
# A mark before these, or between the end of a word and any punctuation, belongs to the text before it.
_TRAILS = re.compile(r"[*_]{1,9}[,;:)\]”]|(?<=[^\W_]|[)\]])[*_]{1,9}+\W")
_LEADS = re.compile(r"(?<=[-(\[“\"'/—–>*_])[*_]{1,9}+\w")


def escape_loose_marks(text: str, every: bool = False) -> str:
    """Escapes the unpaired marks that could open emphasis, and with `every` those that could close it."""
    opened: dict[str, list[int]] = {"*": [], "_": []}
    loose: set[int] = set()
    for run in _RUN.finditer(text):
        if not run[1]:
            continue
        start, end = run.span()
        before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
        waiting = opened[run[1][0]]
        while before and waiting and start < end and not _LEADS.match(text, run.start()):
            loose.discard(waiting.pop())
            start += 1
        if after and not _TRAILS.match(text, run.start()):
            waiting += range(start, end)
        if after or (before and every):
            loose.update(range(start, end))
    return "".join("\\" * (at in loose) + letter for at, letter in enumerate(text)) if loose else text
