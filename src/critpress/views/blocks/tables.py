"""A roll table is shown in full with its odds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from markupsafe import Markup

from critpress.analysis.table_odds import results_in_play, row_chances, scene_and_odds
from critpress.content.blocks import Axis
from critpress.content.compile.system import COLUMN, MODIFIER
from critpress.content.files import slug
from critpress.problems import Fault, Text
from critpress.rules import Row, Scene, System, Table, die_text
from critpress.rules.building import (
    FUNCTIONS,
    Constant,
    RollOn,
    extremes,
)
from critpress.views.blocks.context import Context
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow, odds_of
from critpress.views.icons import severity, severity_of
from critpress.views.rows import row_labels, row_texts
from critpress.words import number, say, say_html

_MOST_MODIFIERS = 5


def row_anchor(system: System, table: Table, row: Row) -> str:
    """The anchor is the same wherever the row is shown."""
    signs = row.id.replace("+", "-up").replace("--", "-to-minus-")
    words = [
        *dict.fromkeys([slug(system.id), slug(table.column_of or table.id)]),
        slug(f"minus{signs}" if signs[:1] == "-" else signs),
    ]
    return "-".join(words)


def die_name(table: Table) -> str:
    """This heads the roll column."""
    if table.kind != "rolled":
        return table.key
    return die_text(table.dice.value) if isinstance(table.dice, Constant) else say("column heading|Roll")


def is_modified(system: System, table: Table) -> bool:
    return any(isinstance(step, RollOn) and step.table == table.id and step.plus for step in system.steps)


def table_view(context: Context) -> BlockView:
    block, system = context.block, context.edition.system
    table = system.tables[block.subject]
    title = context.inline(table.title)
    across = block.across or _modifiers(system, table)
    is_asked = bool(across or block.given or block.each)
    rolled = table.roll_columns or (table,)
    odds = [
        column
        for each in (rolled if block.odds else ())
        for column in (_odds_in_play(context, each, across) if is_asked else _odds_alone(context, each))
    ]
    if table.roll_columns:  # on paper, a blank would let the figure beside it stand under both columns
        never = {row.id: Fraction(0) for row in table.rows if row.again is None}
        odds = [column._replace(chances=never | column.chances) for column in odds]
    longest = max((chance for column in odds for chance in column.chances.values()), default=Fraction(1))
    keys = [] if table.is_deck else [_key_column(context, each) for each in rolled]
    headings = table.columns or [say("Result")]
    # Inside the first of several results, a name would seem to be that column's alone.
    has_names = len(headings) > 1 and any(row.name for row in table.rows)
    names = [Column("text" if keys else "key", say_html("Name"))] if has_names else []
    copies = [Column("number", say_html("of a card|Copies"))] if table.is_deck else []
    texts = [
        Column("text", context.inline(heading), EMPTY, _icon(context, icon), severity(level))
        for at, heading in enumerate(headings)
        for icon, level in [table.column_look(at)]
    ]
    settled = context.scene.settled(context.subject.assumed)
    shown = cache(partial(odds_of, longest=longest))  # most rows have the same chance as another
    rows = []
    for row in table.rows:
        labels = row_labels(table, row) if keys else []
        labels += [f"**{row.name}**" if row.name and keys else row.name for _ in names]
        said = row_texts(context.scene, replace(row, name="") if names else row, settled)
        words = [*said, *[""] * len(texts)][: len(texts)]
        cells = [
            *(Cell(context.inline(text, row.place)) for text in (*labels, *words)),
            *(Cell(context.inline(number(row.copies))) for _ in copies),
            *(Cell(odds=shown(own[row.id])) if row.id in own else Cell() for _, own, _ in odds),
        ]
        rows.append(
            GridRow(
                tuple(cells),
                row_anchor(system, table, row),
                _icon(context, row.icon),
                severity_of(table, row),
            )
        )
    over = say_html("Odds") if odds and (across or table.roll_columns) else EMPTY
    if over and across and not any(label for label, _ in across.listed):
        over = say_html("Odds by {input}", input=context.heading(across, in_sentence=True))
    columns = (*keys, *names, *texts, *copies, *(column.heading for column in odds))
    grid = Grid(columns, tuple(rows), over, len(odds) if over else 0)
    note = context.inline(" ".join(_notes(table, odds)))
    return BlockView(
        block.id,
        "table",
        title,
        table.ours,
        context.inline(table.note),
        grid=grid,
        note=note,
        icon=_icon(context, table.icon),
    )


def _icon(context: Context, name: str) -> Markup:
    return context.renderer.icon(name) if name else EMPTY


class _OddsColumn(NamedTuple):
    heading: Column
    chances: dict[str, Fraction]  # by the row's id
    note: str


def _key_column(context: Context, table: Table) -> Column:
    if table.heading:
        return Column("key", context.inline(table.heading), context.inline(die_name(table)))
    is_total = table.has_odds and not table.modifier and is_modified(context.edition.system, table)
    return Column("key", context.inline(say("Total") if is_total else die_name(table)))


def _odds_alone(context: Context, table: Table) -> list[_OddsColumn]:
    """Beside rules, the heading says that these are the dice's own odds. A plain table has no others."""
    scene, odds = scene_and_odds(context.scene, table)
    if odds is None:
        return []
    sub = ""
    if odds.is_unmodified:
        sub = say("under Odds|{dice}, no modifier", dice=die_text(odds.dice))
    elif table.is_deck:
        sub = say("under Odds|of one draw")
    elif not (table.heading or context.edition.ruleset.kind != "system"):
        sub = say("under Odds|on {dice}", dice=die_text(odds.dice))
    heading = Column("odds", context.inline(table.heading or say("Odds")), context.inline(sub))
    inputs = context.edition.describe(scene, odds.inputs)
    note = say("Odds are for {inputs}.", inputs=inputs) if inputs else ""
    return [_OddsColumn(heading, {row.id: chance for row, chance in odds.outcomes.items()}, note)]


def _odds_in_play(context: Context, table: Table, across: Axis | None) -> list[_OddsColumn]:
    """A point at which the attack never reaches the table gets no column."""
    given, columns, note = context.block.given, [], None
    for point in context.points(across):
        if not (reached := row_chances(results_in_play(point.scene, table))):
            continue
        chances = {row: Fraction(0) for row in table.rows if row.again is None} | reached
        if note is None:
            stated = {*given, *([across.name] if across else []), *([COLUMN] if table.is_plain else [])}
            behind = inputs_behind(point.scene, table, stated)
            # With no axis to head the column, only the note can say which fight this is.
            inputs = context.edition.describe(point.scene, [*([] if across else given), *behind])
            note = say("Odds are for {inputs}.", inputs=inputs) if inputs else ""
        heading = Column("odds", point.label or say_html("Odds"), point.sub)
        if table.heading:
            heading = Column("odds", context.inline(table.heading), point.one_line)
        columns.append(_OddsColumn(heading, {row.id: chance for row, chance in chances.items()}, note))
    return columns


def _modifiers(system: System, table: Table) -> Axis | None:
    """A declared range of modifiers gets a few columns, ends included."""
    if table.modifier is None or table is not system.crit_table or MODIFIER not in system.inputs:
        return None
    low, high = table.modifier.lo or 0, table.modifier.hi or 0
    spread = {low + round((high - low) * at / (_MOST_MODIFIERS - 1)) for at in range(_MOST_MODIFIERS)}
    if low < 0 < high and 0 not in spread:
        spread = spread - {min(spread - {low, high} or {0}, key=abs)} | {0}
    return Axis(MODIFIER, table.place, tuple(("", Text(value)) for value in sorted(spread)))


def not_put_back(table: Table) -> str:
    if table.is_deck:
        return say("Do not put a drawn card back. Odds are for the first draw.")
    return say("Each result comes up only once; if it repeats, try again. Odds are for the first time.")


def _notes(table: Table, odds: list[_OddsColumn]) -> list[str]:
    notes = [] if table.puts_back else [not_put_back(table)]
    if table.rerolls and odds:
        notes.append(say("Odds include rerolls."))
    if any(row.overlaps for row in table.rows) and (odds or not table.has_odds):
        notes.append(say("Where rows overlap, each applies."))
    return [*notes, *dict.fromkeys(column.note for column in odds if column.note)]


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
