"""Markdown pages, with the tables and embeds in them taken out as parts of their own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from critpress.content.comments import without_comments
from critpress.content.files import slug
from critpress.content.pipes import has_cells, is_rule_row, split_cells
from critpress.content.prose import plain
from critpress.content.schema.base import NOTHING, Model, Words
from critpress.content.schema.tables import RowSpec, TableSpec
from critpress.content.secrets import is_secret_page, refuse_stray_marks
from critpress.content.yaml_reader import Mapping, read_yaml
from critpress.problems import Fault, Place, Problems, Text
from critpress.rules import DASHES, as_label, parse_dice
from critpress.rules.building import POOL

PART = "\ufdd1"  # a paragraph of this alone stands for the next part
# A code span matches too, with no groups, so that a figure inside one is passed over.
FIGURE = re.compile(r"`[^`]*`|(?<!\\)\{= {0,9}([^:{}]{0,100}?) {0,9}(?::([^{}]*))?\}")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_EMBED = re.compile(r"\s*!\[\[(.{1,300}?)\]\]\s*")
_HEADING = re.compile(r"(#{1,6}) +(\S.{0,300}?)(?: {1,9}#+)?")
_DIE_HEADER = re.compile(
    r"(?:dice:|(?:roll|wurf|jet|tirada):?)? ?\(? ?(\d*(?:df|[dw][\d%])[^()]*?) ?\)?(?: roll)?", re.IGNORECASE
)
_QUOTE = re.compile(r"(?: {0,3}> ?)*")
_MATTER_RULE = re.compile(r"\s*(-{3,}|\.\.\.|—)\s*")
_KEY_FIRST = re.compile(r"""\s*(?:#.*\n\s*)*["']?\w[\w -]*["']?:""")
_LONGEST_HEADER = 100


class PageSpec(Model):
    """The keys between the --- lines at the top of a page."""

    title: Words = NOTHING
    """The page's title. By default, its first heading."""
    order: int = 0
    """Pages are listed by this, then by name."""


@dataclass(frozen=True)
class Embed:
    """`![[margin/severity]]`: a block of a system, or a plain table."""

    target: Text


@dataclass(frozen=True)
class RolledTable:
    id: str
    spec: TableSpec


@dataclass(frozen=True)
class PipeTable:
    """A table that is not rolled on."""

    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]


Cells = tuple[Text, ...]
Part = Embed | RolledTable | PipeTable


@dataclass(frozen=True, eq=False)
class Page:
    id: str
    title: Text
    order: int
    file: str
    lines: tuple[Text, ...]  # the Markdown, each line with its place
    parts: tuple[Part, ...]
    secret: bool


def read_page(name: str, file: str, text: str, problems: Problems) -> Page:
    typed = text.replace(PART, "").split("\n")
    lines = [Text.at(line, Place(file, number, 1, line)) for number, line in enumerate(typed, 1)]
    lines = list(dropwhile(_is_blank, without_comments(lines, problems)))
    matter, lines = _front_matter(lines, problems)
    # Note-taking apps keep their own keys here.
    known = {key: value for key, value in matter.items() if key.casefold() in PageSpec.keys()}  # noqa: SIM118
    spec = PageSpec.read(known, problems) if known else PageSpec.of()
    lines = list(dropwhile(_is_blank, lines))
    refuse_stray_marks((line for line, code in zip(lines, in_code(lines), strict=True) if not code), problems)
    title = spec.title
    if (
        lines
        and (match := _HEADING.fullmatch(lines[0].rstrip()))
        and match[1] == "#"
        and title in ("", match[2])
    ):
        title = Text.at(match[2], lines.pop(0).place.shifted(match.start(2)))
    title = title or Text.at(as_label(name), Place(file))
    splitter = _Splitter(name, title, problems)
    splitter.split(lines)
    prose, parts = tuple(splitter.prose), tuple(splitter.parts)
    return Page(name, title, spec.order, file, prose, parts, is_secret_page(matter, problems))


def _is_blank(line: str) -> bool:
    return not line.strip()


def _front_matter(lines: list[Text], problems: Problems) -> tuple[Mapping, list[Text]]:
    """The keys at the top of the page, and the lines after them."""
    fenced = [at for at, line in enumerate(lines) if _MATTER_RULE.fullmatch(line)]
    if fenced[:1] != [0] or not _KEY_FIRST.match("\n".join(lines[1:20])):
        return Mapping(), lines
    place, end = lines[0].place, fenced[1] if len(fenced) > 1 else len(lines)
    raw = (
        read_yaml("\n".join(lines[1:end]), place.file, problems, place.line + 1) if end < len(lines) else None
    )
    return (raw, lines[end + 1 :]) if isinstance(raw, Mapping) else (Mapping(), lines)


def in_code(lines: Iterable[str]) -> Iterator[bool]:
    """For each line, whether it belongs to a fenced block."""
    fence = ""
    for line in lines:
        marker = _FENCE.match(line)
        yield bool(fence or marker)
        if marker and not fence:
            fence = marker[1]
        elif marker and line.strip() == fence:
            fence = ""


class _Splitter:
    def __init__(self, page: str, title: Text, problems: Problems) -> None:
        self.page, self.heading, self.problems = page, title, problems
        self.prose: list[Text] = []
        self.parts: list[Part] = []
        self.ids: set[str] = set()

    def split(self, lines: list[Text]) -> None:
        at, fenced = 0, list(in_code(lines))
        while at < len(lines):
            line, at = lines[at], at + 1
            if fenced[at - 1]:
                self.prose.append(line)
            elif embed := _EMBED.fullmatch(line):
                self._add(Embed(Text.at(embed[1].strip(), line.place.shifted(embed.start(1)))))
            elif has_cells(line) and at < len(lines) and is_rule_row(lines[at]):
                end = next((stop for stop in range(at + 1, len(lines)) if "|" not in lines[stop]), len(lines))
                self._add(self._table(line, lines[at + 1 : end]))
                at = end
            else:
                if heading := _HEADING.fullmatch(line.rstrip()):
                    self.heading = Text.at(heading[2], line.place.shifted(heading.start(2)))
                self.prose.append(line)

    def _add(self, part: Part) -> None:
        self.parts.append(part)
        self.prose += [Text(""), Text(PART), Text("")]

    def _table(self, top: Text, body: list[Text]) -> Part:
        header = _cells(top)
        rows = [cells for cells in map(_cells, body) if any(cells)]
        for cells in rows:
            if any(cells[len(header) :]):
                message = (
                    f"this row has more cells than the header's {len(header)}; write a | inside a cell as \\|"
                )
                self.problems.error(cells[len(header)].place, message)
        rows = [cells[: len(header)] for cells in rows]
        roll = _die_of(header[0]) if header else None
        if roll is None:
            return PipeTable(header, tuple(rows))
        for cells in (header, *rows):
            self._refuse_figures(cells)
        header, rows = _unfolded(header, rows)
        # No id taken from a file's name holds a dot, so this cannot clash with a table that has a file.
        name = f"{self.page}.{slug(plain(self.heading))}"
        name = name if name not in self.ids else f"{name}.{len(self.ids) + 1}"
        self.ids.add(name)
        specs = [
            RowSpec.of(place=key.place, roll=Text.at(plain(key), key.place), text=cells)
            for key, *cells in rows
        ]
        spec = TableSpec.of(
            place=top.place, title=self.heading, roll=roll, columns_=list(header[1:]), rows=specs
        )
        return RolledTable(name, spec)

    def _refuse_figures(self, cells: Cells) -> None:
        for cell in cells:
            for figure in FIGURE.finditer(cell):
                if figure[2] is not None:
                    self.problems.error(
                        cell.place.shifted(figure.start()),
                        "a table that is rolled on cannot hold a figure; move it above or below the table",
                    )


def _cells(line: Text) -> tuple[Text, ...]:
    quote = _QUOTE.match(line)
    start = quote.end() if quote else 0
    return tuple(
        Text.at(text, line.place.shifted(start + column)) for column, text in split_cells(line[start:])
    )


def _unfolded(header: Cells, rows: list[Cells]) -> tuple[Cells, list[Cells]]:
    """A table folded side by side repeats its header."""
    width = header.index(header[0], 1) if header[0] in header[1:] else 0
    if width < 2 or header != header[:width] * (len(header) // width):
        return header, rows
    pieces = [row[start : start + width] for start in range(0, len(header), width) for row in rows]
    return header[:width], [cells for cells in pieces if any(cells)]


def _die_of(header: Text) -> Text | None:
    match = _DIE_HEADER.fullmatch(plain(header).translate(DASHES)) if len(header) < _LONGEST_HEADER else None
    if not match:
        return None
    if re.fullmatch(POOL, match[1].lower()):  # meant as dice, so any fault in it is to be reported
        return Text.at(match[1], header.place)
    try:
        return None if isinstance(parse_dice(match[1]), int) else Text.at(match[1], header.place)
    except Fault:
        return None
