"""A document's outline: its headings, and the prose and pipe tables under each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from critpress.content.pipes import has_cells, is_rule_row
from critpress.exchange.headings import dice_in_prose
from critpress.exchange.markup.cells import tidy
from critpress.exchange.numbered import Numbered, numbered
from critpress.exchange.source import Line
from critpress.problems import Place

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=[A-Z]))(.*)")
# Fences, rules, block ids, and Homebrewery's page furniture.
_FURNITURE = re.compile(
    r"(?:```|~~~).*|[-*_=]{3,}|\+[-=+]{3,}|\^[\w-]+|\\(?:page|column)\w*|:+|\{\{[^{}]*|\}\}|\{:.*\}|</?div[^<>]*>"
)


_ROLL_FIRST = re.compile(
    r"(?i)^(?:(?:on a )?(?:roll|result)(?: of)?:? )|^(?P<name>[^()]+) \((?P<roll>[\d +–-]+)\)$"
)


@dataclass
class Section:
    heading: str
    level: int
    place: Place
    parent: Section | None = None
    lines: list[Line] = field(default_factory=list)

    @cached_property
    def runs(self) -> list[tuple[bool, list[Line]]]:
        return _runs(self.lines)

    @cached_property
    def row(self) -> Numbered | None:
        """A heading may give a row's roll: `1-3 Arm`, `Roll 1-3: Arm` or `Arm (1-3)`."""
        return numbered(_ROLL_FIRST.sub(r"\g<roll> \g<name>", self.heading))

    @cached_property
    def prose(self) -> str:
        return " ".join(line.text for is_table, run in self.runs if not is_table for line in run).strip()

    @cached_property
    def dice(self) -> tuple[str, ...]:
        """These are the dice that its opening text says to roll."""
        opening = (line.text for is_table, run in self.runs[:1] if not is_table for line in run)
        return dice_in_prose(" ".join(opening))


def sections_in(lines: list[Line]) -> list[Section]:
    start = lines[0].place
    title, lines = _without_front_matter(lines)
    sections = [Section(title, 0, start)]

    def begin(heading: str, level: int, place: Place) -> None:
        parent = sections[-1]
        while parent.parent and parent.level >= level:
            parent = parent.parent
        sections.append(Section(tidy(heading), level, place, parent))

    for line in lines:
        text = re.sub(r"^\s*(?:>(?:\s|$|(?=[|#>])))+", "", line.text)
        text = text.replace(" ", "") if set(text) == set("|:- ") else text  # as in | : - : |
        above = sections[-1].lines[-2:]
        underlines = re.fullmatch(r"={3,}|-{3,}", text.strip()) and above and above[-1].text[:1].isalpha()
        if heading := _HEADING.fullmatch(text):
            begin(re.sub(r" (?:#+|\{#[\w-]+\})$", "", heading[2].strip()), len(heading[1]), line.place)
        elif underlines and (len(above) == 1 or not above[0].text.strip()):
            begin(sections[-1].lines.pop().text, 1 if "=" in text else 2, above[-1].place)
        else:
            sections[-1].lines.append(Line("" if _FURNITURE.fullmatch(text.strip()) else text, line.place))
    return sections


def _without_front_matter(lines: list[Line]) -> tuple[str, list[Line]]:
    fences = [index for index, line in enumerate(lines[:200]) if line.text.strip() == "---"]
    if len(fences) < 2 or any(line.text.strip() for line in lines[: fences[0]]):
        return "", lines
    matter = [line.text for line in lines[fences[0] + 1 : fences[1]]]
    if not matter or not re.match(r"[\w-]+:", matter[0]):
        return "", lines
    titles = [text[6:].strip().strip("\"'") for text in matter if text.lower().startswith("title:")]
    return tidy("".join(titles[:1])), lines[fences[1] + 1 :]


def _runs(lines: list[Line]) -> list[tuple[bool, list[Line]]]:
    """Alternating stretches of prose and pipe table. Blank lines inside a table do not end it."""
    in_table = [False] * len(lines)
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    for has_pipe, group in groupby(filled, key=lambda index: has_cells(lines[index].text)):
        run = list(group)
        texts = [lines[index].text.strip() for index in run]
        if has_pipe and (any(map(is_rule_row, texts)) or sum(text.startswith("|") for text in texts) > 1):
            in_table[run[0] : run[-1] + 1] = [True] * (run[-1] + 1 - run[0])
    runs: list[tuple[bool, list[Line]]] = []
    for index, line in enumerate(lines):
        after_blank = index and not lines[index - 1].text.strip()
        new_header = after_blank and index + 1 < len(lines) and is_rule_row(lines[index + 1].text)
        if (
            not runs
            or runs[-1][0] != in_table[index]
            or (in_table[index] and new_header and line.text.strip())
        ):
            runs.append((in_table[index], []))
        runs[-1][1].append(line)
    return runs


def paragraphs_in(lines: list[Line]) -> list[str]:
    groups = groupby((line.text.strip() for line in lines), key=bool)
    return [" ".join(group) for has_text, group in groups if has_text]
