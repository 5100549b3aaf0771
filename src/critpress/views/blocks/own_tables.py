"""A card's own tables: only those that its owner can come to, by the raw roll, or else just what to roll."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from critpress.analysis.own_tables import OwnTable, own_tables
from critpress.rules import (
    Arrival,
    Band,
    NotReached,
    Row,
    Value,
    bands_text,
    die_text,
    lookups_to_read,
    runs,
    signed,
)
from critpress.rules.building import OPERATORS, Apply, Choose, Expression, Lookup, Name, Roll, Set
from critpress.views.blocks.brief import own_damage
from critpress.views.blocks.context import Context
from critpress.views.blocks.grids import lookup_view
from critpress.views.data import BlockView, Cell, Column, Grid, GridRow
from critpress.views.rows import row_texts
from critpress.words import say, say_html


def _known(context: Context) -> set[str]:
    """What is chosen or changes in play is not known, nor is what any combatant gives as a defense."""
    project, system = context.renderer.project, context.edition.system
    theirs = {name for each in project.combatants for name in each.defense}
    steps = (node.step for node in context.scene.program.nodes)
    changing = {step.name for step in steps if isinstance(step, Choose | Roll | Set)}
    known = context.scene.settled(context.subject.assumed - theirs)
    return {name for name in known if changing.isdisjoint(system.sources([name]))}


def _found(context: Context) -> list[OwnTable]:
    return list(own_tables(context.edition, context.scene, _known(context), context.subject.open))


def own_lookup_views(context: Context) -> Iterator[BlockView]:
    for lookup in lookups_to_read(context.scene, _known(context)):
        block = replace(context.block, id=lookup.id, subject=lookup.id)
        yield replace(lookup_view(replace(context, block=block)), place=lookup.place)


def own_table_views(context: Context) -> Iterator[BlockView]:
    for own in _found(context):
        table, lines = own.table, _lines(context, own)
        heading, intro = _what_to_roll(context, own), table.note
        if table.kind == "looked-up":
            heading = table.key
        elif own.faces:
            dice, plus = own.rolls[0]
            heading = die_text(dice)
            if plus:
                counted = say("Roll {dice} alone: the {plus} is counted.", dice=heading, plus=signed(plus))
                intro = " ".join(filter(None, [intro, counted]))
        elif len(own.rolls) != 1 or None in own.rolls[0]:
            said = heading and say("Roll {dice}.", dice=f"**{heading}**")
            heading, intro = say("Total"), " ".join(filter(None, [said, intro]))
        result = " · ".join(table.columns) if not any(row.short for row in own.rows) else ""
        columns = [
            Column("key", context.inline(heading)),
            Column("text", context.inline(result or say("Result"))),
        ]
        if not all(_is_given(dealt, words) for _, words, dealt, _ in lines):
            columns.append(Column("number", say_html("Damage")))
        rows = tuple(
            GridRow(
                tuple(Cell(context.inline(text, row.place)) for text in (label, words, dealt)[: len(columns)])
            )
            for label, words, dealt, row in lines
        )
        title, grid = context.inline(table.title), Grid(tuple(columns), rows)
        yield BlockView(
            table.id, "table", title, table.ours, context.inline(intro), grid=grid, place=table.place
        )


def _is_given(dealt: str, words: str) -> bool:
    """Damage that the words already give is not worth a column. A number with no plus may count anything."""
    return bool(re.search(rf"\+{dealt}\b", words)) if dealt.isdigit() else dealt in words


def _lines(context: Context, own: OwnTable) -> list[tuple[str, str, str, Row]]:
    """Each line has its rolls, words and damage. Neighbours that say the same share one."""
    scene, known = context.scene, _known(context)
    arrival = Arrival(scene.program, own.table, scene.frame, None, 0)

    def said(row: Row) -> tuple[str, str]:
        if row.short:
            return row.short.fill(scene.starting, known), ""
        texts = row_texts(scene, row, known)
        return " · ".join(text or "–" for text in texts) if any(texts) else "", own_damage(
            arrival, row, known
        )

    says = {row: said(row) for row in dict.fromkeys([*own.rows, *own.faces.values()])}
    lines = []
    if own.faces:
        for texts, alike in groupby(own.faces, key=lambda face: says[own.faces[face]]):
            faces = list(alike)
            lines.append((bands_text(runs(faces, list(own.faces))), *texts, own.faces[faces[0]]))
        return lines
    band = None
    for row in own.rows:
        own_band = None if row.natural or row.own_label or row.overlaps else row.band
        if (
            band
            and own_band
            and band.hi is not None
            and band.hi + 1 == own_band.lo
            and says[row] == lines[-1][1:3]
        ):
            band = Band(band.lo, own_band.hi)
            if band != Band(None, None):
                lines[-1] = (band.pretty(), *says[row], row)
                continue
        band = own_band
        lines.append((row.label, *says[row], row))
    return lines


def _what_to_roll(context: Context, own: OwnTable) -> str:
    return " / ".join(dict.fromkeys(_roll(context, own, dice, plus) for dice, plus in own.rolls))


def _roll(context: Context, own: OwnTable, dice: Value, plus: int | None) -> str:
    if dice is not None and plus is not None:
        return die_text(OPERATORS["+"](dice, plus))
    if dice is not None:
        text = die_text(dice)
    else:
        text = _called(context, {step.dice or own.table.dice for step in own.steps}) or say(
            "the attacker’s dice"
        )
    if plus is not None:
        return f"{text} {signed(plus)}" if plus else text
    added = _called(context, {step.plus for step in own.steps})
    return f"{text} + {added}" if added else say("{dice} + modifier", dice=text)


def _called(context: Context, expressions: set[Expression | None]) -> str:
    """This is what readers know the one expression as, if they see it named anywhere."""
    system = context.edition.system
    match list(expressions):
        case [Name(name)] if name in system.inputs or (
            name in system.assigned and system.assigned[name].label
        ):
            return system.in_sentence(name)
        case [Name(name)] if name in system.definitions:
            return _called(context, {system.definitions[name].expression})
        case [Apply(Lookup() as lookup)]:
            return lookup.title
    return ""


def rolls_to_make(context: Context) -> dict[str, str]:
    """Each roll is named once, with all the tables that it is made on. Results' columns are left out."""
    system, titles = context.edition.system, defaultdict(list)
    for own in _found(context):
        if own.rolls and own.table.kind != "looked-up":
            whole = system.printed(own.table)
            named = own.table if whole.roll_columns else whole
            titles[f"**{_what_to_roll(context, own)}**"].append(named.title)
    return {roll: ", ".join(dict.fromkeys(names)) for roll, names in titles.items()}


def table_rolls_view(context: Context) -> BlockView:
    rows = tuple(
        GridRow((Cell(context.inline(titles)), Cell(context.inline(roll))))
        for roll, titles in rolls_to_make(context).items()
    )
    if not rows:
        raise NotReached("the attack rolls on no table")
    columns = Column("text", say_html("Table")), Column("text", say_html("column heading|Roll"))
    return BlockView("table-rolls", "table-rolls", grid=Grid(columns, rows))
