"""A roll table is shown in full with its odds."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from critpress.content.blocks import Axis
from critpress.content.compile.system import MODIFIER
from critpress.content.files import slug
from critpress.problems import Fault, Text
from critpress.rules import Row, Scene, System, Table, die_text, show
from critpress.rules.building import (
    FUNCTIONS,
    Constant,
    Damage,
    RollOn,
    extremes,
    names_in,
)
from critpress.views.context import Context
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow, odds_of
from critpress.words import say, say_html

_MOST_MODIFIERS = 5


def row_anchor(system: System, table: Table, row: Row) -> str:
    """The anchor is the same wherever the row is shown."""
    signs = row.id.replace("+", "-up").replace("--", "-to-minus-")
    words = [
        *dict.fromkeys([slug(system.id), slug(table.id)]),
        slug(f"minus{signs}" if signs[:1] == "-" else signs),
    ]
    return "-".join(words)


def die_name(table: Table) -> str:
    """This heads the roll column."""
    return die_text(table.dice.value) if isinstance(table.dice, Constant) else say("column heading|Roll")


def is_modified(system: System, table: Table) -> bool:
    return any(isinstance(step, RollOn) and step.table == table.id and step.plus for step in system.steps)


def table_view(context: Context) -> BlockView:
    block, system = context.block, context.edition.system
    table = system.tables[block.subject]
    title = context.inline(table.title)
    across = block.across or _modifiers(system, table)
    points = list(context.points(across)) if block.odds else []
    chances = [point.scene.outcomes(table) for point in points]
    longest = max((chance for column in chances for chance in column.values()), default=Fraction(1))
    texts = max(len(table.columns), 1)
    key = say("Total") if is_modified(system, table) and not table.modifier else die_name(table)
    columns = [
        Column("key", context.inline(key)),
        *(Column("text", context.inline(heading)) for heading in table.columns or [say("Result")]),
        *(Column("odds", point.label or say_html("Odds"), point.sub) for point in points),
    ]
    settled = context.scene.settled(context.subject.assumed)
    rows = []
    for row in table.rows:
        cells = [context.inline(text, row.place) for text in row_texts(context.scene, row, settled)]
        odds = [Cell(odds=odds_of(column[row], longest)) if row in column else Cell() for column in chances]
        padded = [*cells, *[EMPTY] * texts][:texts]
        label = Cell(context.inline(row.label, row.place))
        rows.append(GridRow((label, *map(Cell, padded), *odds), row_anchor(system, table, row)))
    over = EMPTY
    if across and points:
        named = any(label for label, _ in across.listed)
        over = (
            say_html("Odds")
            if named
            else say_html("Odds by {input}", input=context.heading(across, in_sentence=True))
        )
    grid = Grid(tuple(columns), tuple(rows), over, len(points) if over else 0)
    intro = context.inline(table.note)
    note = context.inline(" ".join(_notes(context, table, across) if points else []))
    return BlockView(block.id, "table", title, table.ours, intro, grid=grid, note=note)


def row_texts(scene: Scene, row: Row, settled: set[str]) -> list[str]:
    """A row that only acts gets words for what it does."""
    texts = row.texts(scene.starting, settled)
    if not any(texts) and row.again is not None:
        return [say("Roll again at {plus}.", plus=f"{row.again:+}") if row.again else say("Roll again.")]
    first = row.steps[0] if row.steps else None
    if not any(texts) and isinstance(first, Damage) and names_in(first.amount) <= settled:
        return [say("{amount} damage.", amount=show(first.amount.evaluate(scene.starting)))]
    return texts


def _modifiers(system: System, table: Table) -> Axis | None:
    """A declared range of modifiers gets a few columns, ends included."""
    if table.modifier is None or MODIFIER not in system.inputs:
        return None
    low, high = table.modifier.lo or 0, table.modifier.hi or 0
    spread = {low + round((high - low) * at / (_MOST_MODIFIERS - 1)) for at in range(_MOST_MODIFIERS)}
    if low < 0 < high and 0 not in spread:
        spread = spread - {min(spread - {low, high} or {0}, key=abs)} | {0}
    return Axis(MODIFIER, table.place, tuple(("", Text(value)) for value in sorted(spread)))


def _notes(context: Context, table: Table, across: Axis | None) -> list[str]:
    notes = []
    if table.rerolls:
        notes.append(say("Odds include rerolls."))
    if any(row.overlaps for row in table.rows):
        notes.append(say("Where rows overlap, each applies."))
    scene = next(context.points(across)).scene
    if names := inputs_behind(scene, table, {*context.block.given, *([across.name] if across else [])}):
        notes.append(say("Odds are for {inputs}.", inputs=context.edition.describe(scene, names)))
    return notes


def inputs_behind(scene: Scene, table: Table, stated: set[str]) -> list[str]:
    """The table's odds turn on these inputs, so printed odds must say what they are."""
    if not scene.system.inputs:
        return []
    system, odds = scene.system, scene.outcomes(table)
    feeders = system.sources(stated) - stated
    names = []
    for name in scene.direct_inputs():
        if name in stated or (name in feeders and name not in scene.start.node.live):
            continue
        for value in extremes(system, name) or _other_dice(scene, name):
            with suppress(Fault):
                if scene.but({name: value}).outcomes(table) not in (odds, {}):
                    names.append(name)
                    break
    return [name for name in names if not any(name in system.sources([other]) - {other} for other in names)]


def _other_dice(scene: Scene, name: str) -> list[object]:
    """These values are tried for an input that has no limits of its own."""
    return [FUNCTIONS["repeat"][0](scene.starting[name], 2), 1]
