"""A roll table is shown in full with its odds, or brief for a card."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Literal

from critpress.analysis.defaults import ever
from critpress.content.blocks import Axis
from critpress.content.compile.system import MODIFIER
from critpress.content.files import slug
from critpress.problems import Fault, Text
from critpress.rules import Arrival, Row, Scene, System, Table, die_text, show, span
from critpress.rules.building import (
    FUNCTIONS,
    OPERATORS,
    Constant,
    Damage,
    Roll,
    RollOn,
    Set,
    UseRow,
    When,
    extremes,
    flattened,
    names_in,
    rollable,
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


def _is_modified(system: System, table: Table) -> bool:
    return any(isinstance(step, RollOn) and step.table == table.id and step.plus for step in system.steps)


def unreached_view(context: Context) -> BlockView | None:
    """A card says this in place of a table that the rules never let its owner roll on."""
    system, subject = context.edition.system, context.subject
    if not subject.is_card or context.block.kind not in ("table", "rolls"):
        return None
    table = system.tables[context.block.subject]
    # A table that no rule leads to is the GM's to call for.
    if not any(isinstance(step, RollOn | UseRow) and step.table == table.id for step in system.steps) or ever(
        context.edition,
        context.scene,
        subject.open,
        lambda scene: scene.survey.arrivals.get(table) or scene.outcomes(table),
    ):
        return None
    words = say_html(
        "This attack never rolls on this table: <strong>{table}</strong>.", table=context.inline(table.title)
    )
    return BlockView("unreached", "unreached", intro=words)


def table_view(context: Context) -> BlockView:
    block, system = context.block, context.edition.system
    table = system.tables[block.subject]
    title = context.inline(table.title)
    if block.brief:
        return BlockView(block.id, "table", title, table.ours, grid=_brief(context, table))

    across = block.across or _modifiers(system, table)
    points = list(context.points(across)) if block.odds else []
    chances = [point.scene.outcomes(table) for point in points]
    longest = max((chance for column in chances for chance in column.values()), default=Fraction(1))
    texts = max(len(table.columns), 1)
    key = say("Total") if _is_modified(system, table) and not table.modifier else die_name(table)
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


def _brief(context: Context, table: Table) -> Grid:
    scene, system = context.scene, context.edition.system
    settled = scene.settled(context.subject.assumed)
    unknown = context.subject.open | set(system.assigned)
    rows = list(table.rows)
    read = system.sources(names_in(table.dice))
    modified = _is_modified(system, table)
    if not (modified or any(row.again for row in rows) or read & unknown or read - set(system.definitions)):
        low, high = span(rollable(table.dice.evaluate(scene.starting)))
        rows = [row for row in rows if not row.band or row.band.meets(low, high)]
    arrival = next(iter(scene.survey.arrivals.get(table, ())), None)
    lines = []
    for row in rows:
        text = (
            row.short.fill(scene.starting, settled)
            if row.short
            else " · ".join(filter(None, row_texts(scene, row, settled)))
        )
        dealt = (
            _own_damage(arrival, row, set(system.definitions) - unknown) if arrival and not row.short else ""
        )
        lines.append([Cell(context.inline(part, row.place)) for part in (row.label, text, dealt)])
    deals = any(line[2].html for line in lines)
    headings = (
        [_what_to_roll(scene, table, settled), say("Result"), say("Damage")]
        if deals or modified
        else ["", "", ""]
    )
    kinds: list[Literal["key", "text", "number"]] = ["key", "text", "number"]
    columns = tuple(
        Column(kind, context.inline(heading))
        for kind, heading in zip(kinds[: 2 + deals], headings, strict=False)
    )
    return Grid(columns, tuple(GridRow(tuple(line[: len(columns)])) for line in lines))


def _what_to_roll(scene: Scene, table: Table, settled: set[str]) -> str:
    """The heading reads like `d12+2` where the card's owner always adds the same."""
    uses = [step for step in scene.system.steps if isinstance(step, RollOn) and step.table == table.id]
    rolls = {(each.dice, each.plus) for each in scene.survey.arrivals.get(table, ()) if each.dice is not None}
    if (
        len(rolls) == 1
        and names_in(table.dice, *(part for step in uses for part in (step.plus, step.dice))) <= settled
    ):
        return die_text(OPERATORS["+"](*rolls.pop()))
    return say("Total") if _is_modified(scene.system, table) else die_name(table)


def _own_damage(arrival: Arrival, row: Row, known: set[str]) -> str:
    """The text is empty unless the row deals the same whoever the target is."""
    steps = list(flattened(row.steps))
    amounts = [step.amount for step in steps if isinstance(step, Damage)]
    read = arrival.program.system.sources(names_in(*amounts))
    if not amounts or not read <= known or any(isinstance(step, When | Roll | Set) for step in steps):
        return ""
    dealt = show(arrival.damage(row))
    return say("{damage} and more", damage=dealt) if arrival.leads_to_more(row) else dealt
