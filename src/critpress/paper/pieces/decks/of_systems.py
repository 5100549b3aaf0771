"""Finds the tables of a project's own systems that a deck can stand in for, with nobody asking."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.defaults import only_on_a_crit
from critpress.content.library import shipped_systems
from critpress.paper.pieces.decks.sources import Source
from critpress.problems import Text
from critpress.rules.building import Constant, RollOn
from critpress.views.renderer import Renderer


def own_crit_tables(renderer: Renderer) -> Iterator[tuple[Text, Text]]:
    """Gives a deck's name and its table, for each that a crit rolls on and the system's own file holds."""
    own = (each for each in renderer.project.systems if each.id not in shipped_systems())
    for edition in renderer.in_play(own):
        ruleset, system = edition.ruleset, edition.system
        rolled = {step.table for step in only_on_a_crit(system) if isinstance(step, RollOn)}
        for name, table in system.tables.items():
            if name in rolled and table.place.file == ruleset.file:
                yield (
                    Text.at(f"{ruleset.id}-{name}", table.place),
                    Text.at(f"{ruleset.id}/{name}", table.place),
                )


def suits_everyone(source: Source) -> bool:
    """One deck serves the whole table of players only if the roll is the same for them all."""
    own, table = source.own, source.table
    return table.is_deck or bool(
        own and isinstance(table.dice, Constant) and not (own.is_unmodified or own.inputs)
    )
