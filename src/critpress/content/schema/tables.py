"""Roll tables, in a file of their own or inside a system."""

from __future__ import annotations

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from critpress.content.schema.base import NOTHING, Model, Texts, Words
from critpress.content.schema.steps import Steps
from critpress.content.yaml_reader import mapping_at
from critpress.problems import Problems, Text, place_of


class MoreSpec(Model):
    """What each further stretch of the top row adds."""

    every: Words = NOTHING
    """The size of each stretch, such as 10."""
    damage: Words | None = None
    """The damage that each adds."""
    steps: Steps = []
    """Other steps for each."""


class RowSpec(Model):
    """A row: its text, a list of cells, or these keys."""

    shorthand = "text"

    roll: Words = NOTHING
    """The rolls that land here, where rows are a list: `1-5`, `20+`, `natural 20` or `if total <= chance`."""
    text: Texts = []
    """What happens. With `columns`, a list of one cell for each."""
    reword: Texts = []
    """In place of `text`, where a change gives a row new words and leaves what it does alone."""
    name: Words = NOTHING
    """A short heading for the result."""
    short: Words | None = None
    """Terser text for weapon cards."""
    id: Words = NOTHING
    """The row's name in odds, figures and links. By default, its rolls."""
    label: Words = NOTHING
    """What to print in the roll column, in place of the rolls."""
    damage: Words | None = None
    """Damage that the row deals."""
    steps: Steps = []
    """Steps that the row runs, after its damage."""
    again: Words | None = None
    """Roll on this table again, with this much added: `+10`, or `0`."""
    more: MoreSpec | None = None
    """For an open top row: what every further stretch adds."""
    overlaps: bool = False
    """This row is meant to overlap others. Every row that fits then applies."""

    @model_validator(mode="after")
    def _reworded(self, info: ValidationInfo) -> Self:
        assert isinstance(info.context, Problems)
        if self.text and self.reword:
            info.context.error(self.reword[0].place, "this row has both 'text' and 'reword'; keep one")
        self.text = self.reword or self.text
        return self

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        return ("roll", "a row has no '- ' before its rolls; remove it") if key[:1].isdigit() else None


def _as_list(rows: Any) -> Any:
    if isinstance(rows, str):
        raise ValueError("each row is its rolls, a colon, a space and its text, as in '1-5: Winded.'")
    if not isinstance(rows, dict):
        return rows
    return [
        mapping_at(
            place_of(key), {Text("roll"): key, **(row if isinstance(row, dict) else {Text("text"): row})}
        )
        for key, row in rows.items()
    ]


class TableSpec(Model):
    """A roll table."""

    title: Words = NOTHING
    """The table's heading. By default, from its name."""
    roll: Words = NOTHING
    """The dice to roll, such as `2d6` or `d%`."""
    note: Words = NOTHING
    """A sentence or two above the table."""
    secret: bool = False
    """Keep it out of what players get."""
    ours: bool = False
    """Label this as an addition that the source does not have."""
    columns: Texts = []
    """The heading of each result column."""
    modifier: Words | None = None
    """The range of modifiers that may be added, such as `-2 to +5`."""
    overlaps: bool = False
    """Rows are meant to overlap. Every row that fits applies."""
    rows: Annotated[
        list[RowSpec], BeforeValidator(_as_list, json_schema_input_type=dict[str, RowSpec] | list[RowSpec])
    ] = []
    """Each range of rolls, with its result."""

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        is_row = key.strip()[:1].isdigit()
        return (
            ("rows", "this row belongs under 'rows:'; indent it with two ordinary spaces") if is_row else None
        )
