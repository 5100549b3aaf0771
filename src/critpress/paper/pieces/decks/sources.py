"""The tables behind a deck, with the odds of each draw and the copies that it gets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from critpress.analysis.deck_odds import deal, refuse_too_many
from critpress.analysis.table_odds import OwnOdds, scene_and_odds
from critpress.content.compile.system import MODIFIER
from critpress.content.edition import Edition
from critpress.content.schema.settings import DeckSpec
from critpress.problems import Fault, Text, located, unknown
from critpress.rules import Row, Scene, Table, distribution, span
from critpress.rules.building import Constant, rollable
from critpress.views.renderer import Renderer

_MOST_ROLLS = 100


class Draw(NamedTuple):
    rows: tuple[Row, ...]
    roll: int | None = None  # the bare dice, where a modifier is still to be added


@dataclass(frozen=True)
class Source:
    edition: Edition
    table: Table
    scene: Scene
    chances: dict[Draw, Fraction]
    own: OwnOdds | None = None  # there are none where the odds are those of a fight

    @property
    def modified(self) -> bool:
        return next(iter(self.chances)).roll is not None

    @property
    def left_out(self) -> list[Row]:
        """Only other inputs lead to these rows."""
        shown = {row for draw in self.chances for row in draw.rows}
        return [row for row in self.table.rows if row not in shown and row.again is None]


def _rolls(scene: Scene, table: Table) -> dict[Draw, Fraction]:
    """Where the modifier is only known at the table, a card must stand for a roll and not for a row."""
    system = scene.system
    is_open = table.modifier and table.modifier.lo != table.modifier.hi and MODIFIER not in scene.given
    if not (is_open and MODIFIER in system.inputs and isinstance(table.dice, Constant)):
        return {}
    dice = rollable(table.dice.value)
    low, high = span(dice)
    if high - low >= _MOST_ROLLS:
        return {}
    rolled, usual = distribution(dice), scene.starting[MODIFIER]
    return {
        Draw(table.land(roll, roll + usual, scene.starting).rows, roll): Fraction(
            rolled.weights[roll], rolled.total
        )
        for roll in sorted(rolled.listed)
    }


def _sources(renderer: Renderer, target: Text, spec: DeckSpec) -> list[Source]:
    """Each roll column of a table has odds of its own, so it counts as a table."""
    name, _, table_id = target.partition("/")
    with located(target.place):
        if name in renderer.project.unread or not (
            editions := renderer.editions(renderer.project.ruleset(name))
        ):
            return []
        system = editions[0].system
        table = system.tables.get(table_id) if table_id else system.crit_table
        if table is None and (table_id or not system.tables):
            raise Fault(unknown(f"table of {name}", table_id, system.tables))
        if table is None or not table.has_odds:
            raise Fault(
                f"'{target}' has no dice, so there is nothing to draw; put it on a screen or a handout"
            )
        given = {
            key: text
            for key, text in spec.set.items()
            if len(spec.tables) == 1 or key in system.inputs or key in system.assigned
        }
        scene = editions[0].scene().typed(dict(given.items()))
        shown = [table.column(spec.column)] if spec.column else table.roll_columns or [table]
        return [_source(editions[0], scene, table, each, bool(given)) for each in shown]


def _source(edition: Edition, scene: Scene, whole: Table, table: Table, is_set: bool) -> Source:
    """`table` is the whole, or one column of it."""
    system = scene.system
    scene, own = scene_and_odds(scene, table)
    if table.is_deck:
        size = sum(row.copies for row in table.rows)
        return Source(edition, table, scene, {Draw((row,)): Fraction(row.copies, size) for row in table.rows})
    if chances := _rolls(scene, table):
        return Source(edition, table, scene, chances)
    has_modifier = table.modifier and MODIFIER in system.inputs and not whole.roll_columns
    if own and not (is_set or has_modifier):
        return Source(edition, table, scene, {Draw(rows): each for rows, each in own.results.items()}, own)
    # A column of results that no rule names has the odds of its table.
    rolled = table if table.id in system.tables or whole.roll_columns else whole
    results = scene.results(rolled) if rolled.id in system.tables else {}
    if not results:
        raise Fault(
            f"with these inputs nothing ever rolls on '{table.id}'; change them under 'set', or remove it"
        )
    order = {row: at for at, row in enumerate(rolled.rows)}
    placed = sorted(([order[row] for row in rows], chance) for rows, chance in results.items())
    chances = {Draw(tuple(table.rows[at] for at in places)): chance for places, chance in placed}
    return Source(edition, table, scene, chances)


def read_sources(renderer: Renderer, spec: DeckSpec) -> list[Source]:
    """There are none if one of the deck's tables has faults of its own."""
    if not spec.tables:
        raise Fault("this deck names no table; add 'tables:'")
    found = [_sources(renderer, target, spec) for target in spec.tables]
    sources = [source for each in found for source in each] if all(found) else []
    for key in spec.set if sources else ():
        if not any(key in source.scene.given for source in sources):
            raise Fault(
                unknown("input", key, [name for source in sources for name in source.edition.system.inputs]),
                key.place,
            )
    return sources


def each_row_once(edition: Edition, table: Table) -> Source:
    """It stands in for a table whose odds are unknown until its faults are mended."""
    chances = {Draw((row,)): Fraction(1, len(table.rows)) for row in table.rows}
    return Source(edition, replace(table, kind="rolled"), edition.scene(), chances)


def copies_of(sources: Sequence[Source], chosen: int) -> list[dict[Draw, int]]:
    """A table that is written as cards has exactly those."""
    if not any(source.table.is_deck for source in sources):
        return deal([source.chances for source in sources], chosen)
    drawn = [{draw: draw.rows[0].copies for draw in source.chances} for source in sources]
    if len(sizes := {sum(counts.values()) for counts in drawn}) > 1:
        raise Fault(
            "a table written as 'cards' can share a deck only with others of as many cards; give it its own"
        )
    refuse_too_many(sizes.pop())
    return drawn
