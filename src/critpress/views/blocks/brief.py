"""A card shows a table in brief, with only what its owner needs."""

from __future__ import annotations

from typing import Literal

from critpress.analysis.defaults import ever
from critpress.rules import Arrival, Row, Scene, Table, die_text, show, span
from critpress.rules.building import (
    OPERATORS,
    Damage,
    Roll,
    RollOn,
    Set,
    UseRow,
    When,
    flattened,
    names_in,
    rollable,
)
from critpress.views.blocks.context import Context
from critpress.views.blocks.tables import die_name, is_modified
from critpress.views.data import BlockView, Cell, Column, Grid, GridRow
from critpress.views.rows import row_texts
from critpress.words import say, say_html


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


def brief_view(context: Context) -> BlockView:
    table = context.edition.system.tables[context.block.subject]
    title = context.inline(table.title)
    return BlockView(context.block.id, "table", title, table.ours, grid=_brief(context, table))


def _brief(context: Context, table: Table) -> Grid:
    scene, system = context.scene, context.edition.system
    settled = scene.settled(context.subject.assumed)
    unknown = context.subject.open | set(system.assigned)
    rows = list(table.rows)
    read = system.sources(names_in(table.dice))
    modified = is_modified(system, table)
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
            own_damage(arrival, row, set(system.definitions) - unknown) if arrival and not row.short else ""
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
    return say("Total") if is_modified(scene.system, table) else die_name(table)


def own_damage(arrival: Arrival, row: Row, known: set[str]) -> str:
    """The text is empty unless the row deals the same whoever the target is."""
    steps = list(flattened(row.steps))
    amounts = [step.amount for step in steps if isinstance(step, Damage)]
    read = arrival.program.system.sources(names_in(*amounts))
    if not amounts or not read <= known or any(isinstance(step, When | Roll | Set) for step in steps):
        return ""
    dealt = show(arrival.damage(row))
    return say("{damage} and more", damage=dealt) if arrival.leads_to_more(row) else dealt
