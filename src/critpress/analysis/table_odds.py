"""A table's own odds: those of one roll of its dice, whatever attack may lead to it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from critpress.content.compile.system import COLUMN
from critpress.problems import Fault
from critpress.rules import Dice, Row, Scene, Table, table_uses
from critpress.rules.building import TOTAL, RollOn, names_in, rollable


@dataclass(frozen=True)
class OwnOdds:
    results: dict[tuple[Row, ...], Fraction]  # in the table's order; rows that overlap come up together
    dice: Dice | int
    inputs: list[str]  # the dice or the rows' tests read these, so printed odds must state them
    is_unmodified: bool  # play adds a modifier that these odds leave out

    @property
    def outcomes(self) -> dict[Row, Fraction]:
        """A row that the dice alone never reach is left out."""
        return row_chances(self.results)


def row_chances(results: dict[tuple[Row, ...], Fraction]) -> dict[Row, Fraction]:
    found: dict[Row, Fraction] = {}
    for rows, chance in results.items():
        for row in rows:
            found[row] = found.get(row, 0) + chance
    return found


def results_in_play(scene: Scene, table: Table) -> dict[tuple[Row, ...], Fraction]:
    """These are the odds in this fight. For a plain table's column, that column is the one chosen."""
    system = scene.system
    if table.heading and table.is_plain and COLUMN in system.inputs and table.id in system.tables:
        scene = scene.but({COLUMN: str(table.heading)})
    return scene.results(table) if table in system.with_columns else {}


def _rolling_on(scene: Scene, table: Table) -> Scene:
    """Where an option picks both the table and its dice, the option becomes one that leads to this table."""
    system = scene.system
    read = system.sources(names_in(table.dice)) - scene.given.keys()
    for name, given in system.inputs.items():
        if name in read and given.kind == "option":
            for word in (scene.starting[name], *given.words):
                chosen = scene.but({name: word})
                if table in map(system.printed, table_uses(chosen, chosen.settled())):
                    scene = chosen
                    break
    return scene


def scene_and_odds(scene: Scene, table: Table) -> tuple[Scene, OwnOdds | None]:
    """This is the scene in which the table is rolled on, and the table's own odds there.

    There are none where the table has no dice, or where only an attack can say what they come to.
    A table with roll columns has none as a whole. Ask for each of `table.roll_columns`.
    """
    scene = _rolling_on(scene, table)
    return scene, _own_odds(scene, table)


def _own_odds(scene: Scene, table: Table) -> OwnOdds | None:
    system = scene.system
    dice = system.bare_dice if table is system.crit_table else None
    if dice is not None and not any(row.overlaps for row in table.rows):
        chances = scene.outcomes(table).items()
        return OwnOdds({(row,): chance for row, chance in chances if chance}, dice, [], bool(table.modifier))
    read = names_in(table.dice, *(row.test for row in table.rows)) - {TOTAL}
    rolls = [step for step in system.steps if isinstance(step, RollOn)]
    uses = [step for step in rolls if table in (system.table_of(step), system.tables[step.table])]
    if (
        not table.has_odds
        or table.roll_columns
        or not read <= system.definitions.keys() - system.assigned.keys()
    ):
        return None
    if uses and all(step.dice for step in uses):
        return None
    originals = {replace(row, steps=(), cell_steps=(), more=None): row for row in table.rows}
    bare = replace(table, rows=tuple(originals))
    only_the_roll = {system.start: (RollOn(table.place, table.id),)}
    alone = replace(system, turn=None, rules=only_the_roll, tables={table.id: bare})
    rolled = Scene(alone, {name: value for name, value in scene.given.items() if name in system.inputs})
    is_unmodified = bool(table.modifier) or any(step.plus for step in uses)
    results: dict[tuple[Row, ...], Fraction]
    try:
        if alone.bare_dice is not None and not any(row.overlaps for row in table.rows):
            results = {(row,): chance for row, chance in rolled.outcomes(bare).items()}
        else:
            results = rolled.results(bare)
    except Fault:
        if is_unmodified:
            return None  # the rows need not cover rolls that the modifier rules out
        raise
    order = {row: at for at, row in enumerate(originals)}
    ordered = sorted(results, key=lambda rows: [order[row] for row in rows])
    return OwnOdds(
        {tuple(originals[row] for row in rows): results[rows] for rows in ordered if results[rows]},
        rollable(table.dice.evaluate(rolled.starting)),
        rolled.direct_inputs(),
        is_unmodified,
    )
