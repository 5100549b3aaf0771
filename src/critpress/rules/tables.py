"""A table decides which rows a roll lands on. `rolling` says what follows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from critpress import limits
from critpress.problems import NOWHERE, Fault, Place, Symptom, located, place_of, unknown
from critpress.rules.bands import Band
from critpress.rules.dice.distribution import holds_tail
from critpress.rules.dice.tail import Outcome, Tail, Undecided
from critpress.rules.language.expression import YES, Expression
from critpress.rules.language.functions import truth
from critpress.rules.language.lookups import spellings
from critpress.rules.language.values import Variables
from critpress.rules.language.wording import Wording
from critpress.rules.steps import Step
from critpress.words import say

TOTAL = "total"  # the variable in which a row finds the roll, modifier included


def roll_twice(table: str) -> str:
    """This advice is for those who take `again` for a count."""
    return f"to roll twice, replace it with 'steps: [{{roll_on: {table}}}, {{roll_on: {table}}}]'"


def find_column(table: str, names: Sequence[str], name: str) -> str:
    if not names:
        raise Fault(f"'{table}' has no columns; remove this, or give it 'columns:'", place_of(name))
    if not (found := [name] if name in names else spellings(name, names)):
        raise Fault(unknown(f"column of {table}", name, names), place_of(name))
    return names[names.index(found[0])]


@dataclass(frozen=True, eq=False)
class More:
    """The steps run once for each whole `size` by which the total passes the start of its row."""

    size: int
    steps: tuple[Step, ...]

    def times(self, past: int) -> int:
        if past // self.size > limits.REPEATS:
            raise Fault(
                f"this roll applies 'more' past the limit of {limits.REPEATS:,} times; "
                "use a smaller modifier or a larger 'every'"
            )
        return past // self.size


@dataclass(frozen=True, eq=False)
class Row:
    """A row is chosen by `band` (on the bare dice, if `natural`) or else by `test`."""

    id: str
    own_label: str
    place: Place
    cells: tuple[Wording, ...]
    band: Band | None = None
    natural: bool = False
    test: Expression | None = None
    name: str = ""
    short: Wording | None = None
    steps: tuple[Step, ...] = ()
    again: int | None = None
    more: More | None = None
    overlaps: bool = False
    again_place: Place = NOWHERE  # unlike `place`, the same in a variant that rewords the row
    cell_steps: tuple[tuple[Step, ...], ...] = ()  # what each cell adds, when its column is the one rolled
    leads_to: tuple[str, ...] = ()  # the tables that its `roll_on` names, which readers are told of
    cells_lead_to: tuple[tuple[str, ...], ...] = ()
    copies: int = 0  # of a card; any other row has none
    icon: str = ""
    severity: int = 0  # from 1 to 4, if it has one

    @property
    def label(self) -> str:
        if self.copies:
            return self.own_label
        if self.own_label or not self.band:
            return self.own_label or say("Otherwise")
        return say("Natural {rolls}", rolls=self.band.pretty()) if self.natural else self.band.pretty()

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return self.steps + self.more.steps if self.more else self.steps

    def in_column(self, at: int) -> Row:
        steps = sum(self.cell_steps[at : at + 1], self.steps)
        more = self.more and replace(self.more)  # a program tells its parts apart by identity
        leads_to = sum(self.cells_lead_to[at : at + 1], self.leads_to)
        own = replace(self, cells=self.cells[at : at + 1], cell_steps=(), cells_lead_to=())
        return replace(own, steps=steps, leads_to=leads_to, more=more)

    def texts(self, variables: Variables, settled: Collection[str] | None = None) -> list[str]:
        """The cells are Markdown, with the row's name leading the first."""
        first, *rest = [cell.fill(variables, settled) for cell in self.cells] or [""]
        stop = "" if self.name[-1:] in ".!?:" or not first else "."
        return [f"**{self.name}{stop}** {first}".strip() if self.name else first, *rest]

    def words(self, variables: Variables, settled: Collection[str] | None = None) -> str:
        """All the cells go on one line."""
        return " · ".join(filter(None, self.texts(variables, settled)))


class Landing(NamedTuple):
    rows: tuple[Row, ...]
    extras: int = 0  # how many times the top row's `more` applies

    @property
    def again(self) -> int | None:
        return next((row.again for row in self.rows if row.again is not None), None)

    @property
    def parts(self) -> list[Row | More]:
        """These run in order."""
        return [part for row in self.rows for part in (row, *([row.more] * self.extras if row.more else ()))]


@dataclass(frozen=True, eq=False)
class Table:
    id: str
    title: str
    place: Place
    dice: Expression
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()
    note: str = ""
    modifier: Band | None = None
    ours: bool = False
    whole: bool = True  # False if a row could not be read, which explains any gap
    # A deck is rolled on one even die, which no reader sees. The last two kinds have no dice.
    kind: Literal["rolled", "deck", "looked-up", "reference"] = "rolled"
    puts_back: bool = True  # False if each result, or card, comes up only once
    key: str = ""  # what a table with no dice is looked up by
    roll_columns: tuple[Table, ...] = ()  # their rows have the ids of this table's
    column_of: str = ""  # for one column of a table, that table's id
    heading: str = ""  # and the column's own name
    is_plain: bool = False  # it stands alone, outside any system's file
    icon: str = ""
    severity: int = 0
    column_looks: tuple[tuple[str, int], ...] = ()  # each result column's icon and severity

    def column_look(self, at: int) -> tuple[str, int]:
        return self.column_looks[at] if at < len(self.column_looks) else ("", 0)

    @property
    def is_deck(self) -> bool:
        return self.kind == "deck"

    @property
    def has_odds(self) -> bool:
        return self.kind in ("rolled", "deck")

    @property
    def column_names(self) -> tuple[str, ...]:
        """These are the roll columns, if there are any, and otherwise the result columns."""
        return tuple(each.heading for each in self.roll_columns) or self.columns

    @cached_property
    def needs_column(self) -> bool:
        """A roll on the whole table would not say which rows or steps apply."""
        return bool(self.roll_columns) or any(any(row.cell_steps) for row in self.rows)

    def column(self, name: str) -> Table:
        """This is the table as it stands for one column. It is the same object each time."""
        at = self.column_names.index(find_column(self.id, self.column_names, name))
        return (self.roll_columns or self._result_columns)[at]

    def refuse_whole_roll(self, place: Place) -> None:
        if self.needs_column:
            fix = f"{{roll_on: {self.id}, column: {self.column_names[0]}}}"
            raise Fault(f"a roll on '{self.id}' must name one of its columns, as in '{fix}'", place)

    def place_to_mend(self, *places: Place) -> Place:
        """An inherited row is in a file that the author may not be able to change."""
        return next((place for place in places if place.file == self.place.file), self.place)

    def as_column(self, heading: str) -> Table:
        title = f"{self.title} ({heading})"
        return replace(self, id=f"{self.id}/{heading}", title=title, column_of=self.id, heading=heading)

    @cached_property
    def _result_columns(self) -> list[Table]:
        return [
            replace(
                self.as_column(heading),
                columns=(),
                rows=tuple(row.in_column(at) for row in self.rows),
                icon=self.column_look(at)[0] or self.icon,
                severity=self.column_look(at)[1] or self.severity,
                column_looks=(),
            )
            for at, heading in enumerate(self.columns)
        ]

    @cached_property
    def banded(self) -> list[tuple[Band, Row]]:
        return [(row.band, row) for row in self.rows if row.band and not row.natural]

    @cached_property
    def first_fits(self) -> list[Row]:
        """Of the natural and tested rows, the first that fits wins over every band."""
        return [row for row in self.rows if row.natural or (row.test and row.test is not YES)]

    @cached_property
    def otherwise(self) -> tuple[Row, ...]:
        """This row, if there is one, takes a roll that fits no other."""
        return tuple(row for row in self.rows if row.test is YES)[:1]

    @cached_property
    def rerolls(self) -> list[Row]:
        return [row for row in self.rows if row.again is not None]

    @cached_property
    def wanders(self) -> bool:
        """Rerolls move the modifier both ways without limit, and far from the edges only naturals reroll."""
        agains = [row.again for row in self.rerolls if row.again]
        bounded = (
            row.band and (row.natural or None not in (row.band.lo, row.band.hi)) for row in self.rerolls
        )
        return (
            any(row.natural and row.again for row in self.rerolls)
            and min(agains) < 0 < max(agains)
            and all(bounded)
        )

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row.id: row for row in self.rows}

    @cached_property
    def edges(self) -> list[int]:
        """The rows change at each of these totals."""
        starts = {band.lo for band, _ in self.banded if band.lo is not None}
        return sorted(starts | {band.hi + 1 for band, _ in self.banded if band.hi is not None})

    @cached_property
    def _rows_between_edges(self) -> list[tuple[Row, ...]]:
        samples = [self.edges[0] - 1, *self.edges] if self.edges else []
        found: list[list[Row]] = [[] for _ in range(len(self.edges) + 1)]
        for band, row in self.banded:
            for index in band.within(samples):
                found[index].append(row)
                if len(found[index]) > limits.OVERLAPS:
                    message = f"one roll lands on more rows than the limit of {limits.OVERLAPS}; narrow some"
                    raise Fault(message, self.place)
        return [tuple(rows) for rows in found]

    @cached_property
    def endless_row(self) -> Row | None:
        return next((row for row in self.rows if row.more), None)

    def rows_at(self, total: int) -> tuple[Row, ...]:
        return self._rows_between_edges[bisect_right(self.edges, total)]

    def land(self, natural: Outcome, total: Outcome, variables: Variables) -> Landing:
        self.refuse_whole_roll(self.place)
        for row in self.first_fits:
            with located(row.place):
                if row.test and truth(row.test.evaluate({**variables, TOTAL: total})):
                    return Landing((row,))
                if row.band and (
                    holds_tail(row.band, natural) if isinstance(natural, Tail) else natural in row.band
                ):
                    return Landing((row,))
        if isinstance(total, Tail):
            rows = tuple(row for band, row in self.banded if holds_tail(band, total))
        else:
            rows = self.rows_at(total)
        rows = rows or self.otherwise
        if not rows:
            raise self._gap(natural, total)
        top = self.endless_row
        if top is None or top not in rows:
            return Landing(rows)
        if isinstance(total, Tail):
            raise Undecided
        assert top.more and top.band and top.band.lo is not None
        return Landing(rows, top.more.times(total - top.band.lo))

    def _gap(self, natural: Outcome, total: Outcome) -> Fault:
        shown = "the far end of an exploding roll" if isinstance(total, Tail) else str(total)
        if not isinstance(total, Tail) and not isinstance(natural, Tail) and total != natural:
            sources = ", counting what 'again' adds" if any(row.again for row in self.rows) else ""
            shown += f" ({natural} on the dice with a modifier of {total - natural:+}{sources})"
        if isinstance(total, Tail) or not self.banded:
            return Fault(f"nothing covers {shown}; add a row, or leave an end open, as in '20+'", self.place)
        # The row before the gap, or else after it, as the check of the table's own dice chooses.
        if below := [pair for pair in self.banded if pair[0].hi is not None and pair[0].hi < total]:
            band, row = max(below, key=lambda pair: pair[0].hi or 0)
            wider = Band(band.lo, None if total >= self.edges[-1] else total)
        else:
            band, row = min(self.banded, key=lambda pair: pair[0].lo or 0)
            wider = Band(None, band.hi)
        place = self.place_to_mend(row.place)
        return Symptom(f"nothing covers {shown}; change {band} to {wider}, or add a row", place)
