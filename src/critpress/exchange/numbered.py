"""Lines that begin with a number, and which of them can be a table's next row."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace

from critpress.exchange.rolls import bands_in, narrow
from critpress.exchange.source import Line
from critpress.exchange.table import comes_after, written_ends
from critpress.rules.building import FROM, OR_LESS, OR_MORE, UP_TO

_DASH = "[-‐‑‒–—−~]"
_NUMBER = r"[-−]?\d{1,6}"
_TO = r"to|bis|à|a(?= \d+(?![\w-]| (?-i:[a-z])))"  # not as in "1 a 10 ft pit"
_ROLL = (
    rf"(?:nat(?:ural)? )?(?:[<>≤≥]=? ?|(?:{UP_TO}|{FROM}) |(?:von|de) (?=\d+ (?:{_TO}) ))?{_NUMBER}"
    rf"(?:(?:{_DASH} ?| {_DASH} | (?:{_TO}) ){_NUMBER}|\+|[-–−](?=\s|$)"
    rf"| (?:{OR_LESS}|{OR_MORE})\b|(?:, ?\d{{1,3}}\b){{1,9}})?%?"
)
_START = re.compile(
    rf"(?i)(?:[-*•+] +)?(?P<bold>\*\*|__)?[(\[]?(?P<roll>{_ROLL})(?P<close>[)\]]?)(?P<mark>\\?[.:](?!\d)|)"
    rf"(?P<end>\*\*|__)?(?P<gap>:\s*|\s+(?:{_DASH}|[:=|]|->|→)\s+|\s+|$|[—–](?=\D)|(?<=[.:)]))(?P<text>.*)"
)


@dataclass
class Numbered:
    """`style` is the punctuation after the number: empty for only a space."""

    index: int
    roll: str
    low: int
    high: int
    style: str
    text: str
    indent: int

    @property
    def reads_on(self) -> bool:
        """As the rest of a wrapped sentence does: `10 feet away.`"""
        return self.text[:1].islower() and not self.style


def numbered(line: str, index: int = 0) -> Numbered | None:
    bare = line.strip().replace("\xa0", " ")
    match = _START.match(narrow(bare))
    if not match:
        return None
    roll, gap, text = match["roll"], match["gap"], bare[match.start("text") : match.end()]
    if not bands_in(roll):  # in "5 - 2 to hit" the dash is no range
        roll, _, text = bare.partition(" ")
        if not bands_in(roll):
            return None
        gap, text = ("-", text[2:]) if text.startswith("- ") else (" ", text)
    if match["bold"] and not match["end"]:
        text = match["bold"] + text
    style = "".join([match["close"], match["mark"], match["end"] or "", "\t" if "\t" in gap else gap.strip()])
    low, high = written_ends(list(bands_in(roll)))
    return Numbered(index, roll, low, high, style, text, len(line.expandtabs(4)) - len(line.lstrip()))


def numbered_lines(lines: list[Line]) -> list[Numbered]:
    found = [start for index, line in enumerate(lines) if (start := numbered(line.text, index))]
    for at, line in enumerate(found):
        # `1 - 3 goblins` is row 1 if row 2 comes next, or if the row above has such a dash too.
        low, dash, high = line.roll.partition(" - ")
        next_is_inside = at + 1 < len(found) and found[at + 1].low == line.low + 1
        dashed_above = at + 1 == len(found) > 1 and found[at - 1].style == "-"
        if dash and not line.style and (next_is_inside or dashed_above):
            found[at] = replace(line, roll=low, high=line.low, style="-", text=f"{high} {line.text}")
    return found


def follows(above: Numbered, below: Numbered) -> bool:
    return comes_after(above.high, below.low) or (below.roll == "0" and above.high == 9)


def is_next_row(rows: list[Numbered], line: Numbered, later: list[Numbered], top: float) -> bool:
    """`later` are the numbered lines that come next, and `top` is the die's highest roll."""
    last = rows[-1]
    if line.indent > last.indent + 1:
        return False
    wrapped = line.reads_on and not all(row.reads_on for row in rows[-3:])
    descending = line.high == last.low - 1 and (len(rows) == 1 or rows[-2].low > last.low)
    if follows(last, line) or (descending and not (later and follows(last, later[0]))):
        rival = bool(later) and later[0].low == line.low and (wrapped or line.style != last.style)
        past_the_die = line.low > top
        return not rival and not (past_the_die and (wrapped or line.style != last.style))
    if wrapped or line.style != last.style or bool(line.text) != bool(last.text):
        return False
    if line.low != line.high or (line.style and last.low <= line.low <= last.high):
        return True  # written as the rows are, so a gap or an overlap to report
    skipped = next((other for other in later if other.low > last.high and other.style == last.style), None)
    if skipped and follows(last, skipped):
        return bool(line.style) and line.low <= top < math.inf and all(r.low != line.low for r in rows)
    leads_on = bool(later) and follows(line, later[0])
    within = line.low <= top or leads_on
    return within and (line.low > last.high or bool(line.style) or leads_on)
