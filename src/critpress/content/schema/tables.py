"""Roll tables, in a file of their own or inside a system."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any, Self

from critpress.content.schema.annotations import (
    Key,
    Reading,
    before,
    read_by,
    read_with_problems,
    validator,
)
from critpress.content.schema.base import NOTHING, SCALAR, Model, Texts, Words
from critpress.content.schema.steps import Effects, Steps, StepSpec, misplaced_effect
from critpress.content.yaml_reader import mapping_at
from critpress.problems import Problems, Text, place_of, unknown

SEVERITIES = ("light", "serious", "grievous", "mortal")


def _severity(value: object) -> int:
    word = str(value).strip().casefold()
    if word in ("1", "2", "3", "4"):
        return int(word)
    if word not in SEVERITIES:
        raise ValueError(unknown("severity", word, (*SEVERITIES, *"1234")))
    return SEVERITIES.index(word) + 1


Severity = Annotated[int, read_by(_severity, {"enum": [*SEVERITIES, 1, 2, 3, 4]})]


class ColumnSpec(Model):
    """A result column that has more than a heading."""

    name: Words = NOTHING
    """Its heading."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    severity: Severity = 0
    """How grave its results are: 1 to 4, or light, serious, grievous or mortal."""


class MoreSpec(Model):
    """What each further stretch of the top row adds."""

    every: Words = NOTHING
    """The size of each stretch, such as 10."""
    damage: Words | None = None
    """The damage that each adds."""
    steps: Steps = []
    """Other steps for each."""


class CellSpec(Model):
    """A cell that does something when its column is the one rolled."""

    text: Words = NOTHING
    damage: Words | None = None
    effect: Effects = []
    steps: Steps = []
    roll_on: Texts = []


def _texts_or(model: type[Model], key: str, value: Any, problems: Problems) -> list[Any]:
    """Without that key, a mapping here is a colon that needed quotes."""
    acting = {
        at: model.read(cell, problems)
        for at, cell in enumerate(value if isinstance(value, list) else ())
        if isinstance(cell, dict) and key in cell
    }
    if acting:
        value = [getattr(acting[at], key) if at in acting else cell for at, cell in enumerate(value)]
    return [acting.get(at, text) for at, text in enumerate(validator(Texts).validate_python(value))]


_MIXED = {"type": [*SCALAR["type"], "array"], "items": {"type": [*SCALAR["type"], "object"]}}
Cells = Annotated[list[Text | CellSpec], read_with_problems(partial(_texts_or, CellSpec, "text"), _MIXED)]
Headings = Annotated[
    list[Text | ColumnSpec], read_with_problems(partial(_texts_or, ColumnSpec, "name"), _MIXED)
]


class RowSpec(Model):
    """A row: its text, a list of cells, or these keys."""

    shorthand = "text"

    roll: Words = NOTHING
    """The rolls that land here, where rows are a list: `1-5`, `20+`, `natural 20` or `if total <= chance`."""
    text: Cells = []
    """What happens. With `columns`, a list of cells, each its text or `{text: …, damage: …}`."""
    reword: Cells = []
    """In place of `text`, where a change gives a row new words and leaves what it does alone."""
    name: Words = NOTHING
    """A short heading for the result."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file. By default, a card's is chosen from its words."""
    severity: Severity = 0
    """How grave it is: 1 to 4, or light, serious, grievous or mortal."""
    short: Words | None = None
    """Terser text for weapon cards."""
    id: Words = NOTHING
    """The row's name in odds, figures and links. By default, its rolls."""
    label: Words = NOTHING
    """What to print in the roll column, in place of the rolls."""
    damage: Words | None = None
    """Damage that the row deals."""
    effect: Effects = []
    """What it does to the rest of a fight: `{bleed: 1}`, or a list of such effects."""
    steps: Steps = []
    """Steps that the row runs, after its damage."""
    roll_on: Texts = []
    """Another table to roll on next, or a list of them. The row says so."""
    copies: Words | None = None
    """For a card: how many of it the deck holds."""
    again: Words | None = None
    """Roll on this table again, with this much added: `+10`, or `0`."""
    more: MoreSpec | None = None
    """For an open top row: what every further stretch adds."""
    overlaps: bool = False
    """This row is meant to overlap others. Every row that fits then applies."""

    @property
    def texts(self) -> list[Text]:
        return [cell.text if isinstance(cell, CellSpec) else cell for cell in self.text]

    @property
    def all_steps(self) -> list[StepSpec]:
        return [
            *self.steps,
            *(step for cell in self.text if isinstance(cell, CellSpec) for step in cell.steps),
        ]

    @classmethod
    def read(cls, data: Any, problems: Problems) -> Self:
        row = super().read(data, problems)
        if row.text and row.reword:
            problems.error(place_of(row.reword[0]), "this row has both 'text' and 'reword'; keep one")
        return row.but(text=row.reword) if row.reword else row

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        if key[:1].isdigit():
            return "roll", "a row has no '- ' before its rolls; remove it"
        return misplaced_effect(key)


def _keyed_by(field: str, expected: str) -> Reading:
    """Rows are a list, or a mapping whose keys stand for this field."""

    def as_list(rows: Any) -> Any:
        if isinstance(rows, str):
            raise ValueError(expected)
        if not isinstance(rows, dict):
            return rows
        return [
            mapping_at(
                place_of(key), {Text(field): key, **(row if isinstance(row, dict) else {Text("text"): row})}
            )
            for key, row in rows.items()
        ]

    return before(as_list, dict[str, RowSpec] | list[RowSpec])


class TableSpec(Model):
    """A roll table."""

    title: Words = NOTHING
    """The table's heading. By default, from its name."""
    roll: Words = NOTHING
    """The dice to roll, such as `2d6` or `d%`."""
    roll_columns: Texts = []
    """The heading of each roll column. Ranges, and dice if they differ, then have `|` between them."""
    look_up: Words = NOTHING
    """In place of `roll`, for a table with no dice: what a row is found by, such as `Excess damage`."""
    order: Words = NOTHING
    """For a plain table: what it is sorted by in place of its file's name, such as `2`."""
    note: Words = NOTHING
    """A sentence or two above the table."""
    secret: bool = False
    """Keep it out of what players get."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    severity: Severity = 0
    """How grave its rows are, unless they say: 1 to 4, or light, serious, grievous or mortal."""
    columns_: Annotated[Headings, Key("columns")] = []
    """The heading of each result column, or `{name: …, icon: …, severity: …}`."""
    modifier: Words | None = None
    """The range of modifiers that may be added, such as `-2 to +5`."""
    overlaps: bool = False
    """Rows are meant to overlap. Every row that fits applies."""
    put_back: bool = True
    """`no` tells readers that each result, or each card of a deck, comes up only once."""
    rows: Annotated[
        list[RowSpec],
        _keyed_by("roll", "each row is its rolls, a colon, a space and its text, as in '1-5: Winded.'"),
    ] = []
    """Each range of rolls, with its result."""
    cards: Annotated[
        list[RowSpec], _keyed_by("name", "each card is a line of its own, as in 'Graze: 1 more damage.'")
    ] = []
    """In place of `roll` and `rows`, for a deck: each card, after its name or a `- `."""

    @property
    def columns(self) -> list[Text]:
        return [each.name if isinstance(each, ColumnSpec) else each for each in self.columns_]

    @property
    def step_lists(self) -> list[list[StepSpec]]:
        return [row.all_steps for row in (*self.rows, *self.cards)]

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        is_row = key.strip()[:1].isdigit()
        return (
            ("rows", "this row belongs under 'rows:'; indent it with two ordinary spaces") if is_row else None
        )
