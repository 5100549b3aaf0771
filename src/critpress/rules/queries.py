"""A figure is an expression that may also ask the engine, as in `chance(x2) with bonus=7, ac=15`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from critpress.problems import Fault, unknown
from critpress.rules.bands import bands_text, runs
from critpress.rules.language.expression import Apply, Constant, Expression, Name
from critpress.rules.language.parser import Scope
from critpress.rules.language.values import Chance, Value, Worded, never
from critpress.rules.scene import Scene
from critpress.rules.survey import Arrival
from critpress.rules.system import System
from critpress.rules.tables import Row, Table

SCENE = "@scene"
VARIANT = "variant"

_TOTALS: dict[str, Callable[[Scene], Value]] = {
    "mean_damage": lambda scene: scene.mean_damage,
    "drop": lambda scene: Chance(scene.drop),
    "attacks_to_drop": lambda scene: scene.attacks_to_drop or Worded(never),
}


class NotReached(Fault):
    """The attack never gets this far. A grid leaves such a cell blank."""


class Figures(dict[str, Value]):
    """A figure sees these names. One that a step sets has a value only if the dice cannot change it."""

    def __init__(self, scene: Scene) -> None:
        super().__init__({SCENE: scene})
        self.scene = scene

    def __missing__(self, name: str) -> Value:
        scene = self.scene
        if name in scene.system.definitions:
            return scene.starting[name]
        if name in scene.system.assigned:
            return _only(scene.survey.assigned.get(name, ()), f"'{name}'")
        if name in _TOTALS:
            return _TOTALS[name](scene)
        raise KeyError(name)


def _only(values: Iterable[Value], what: str) -> Value:
    found = set(values)
    if not found:
        raise NotReached(f"the attack never reaches {what} with these inputs; change them")
    if len(found) > 1:
        raise Fault(
            f"{what} depends on the dice here; say which roll you mean, as in 'given: {{natural: 20}}'"
        )
    return found.pop()


def find_row(system: System, word: str) -> tuple[Table, Row]:
    """`word` is a row id, or `table.row` where two tables share an id."""
    for table in system.with_columns:
        if row := table.by_id.get(word.removeprefix(f"{table.id}.")):
            return table, row
    ids = [row.id for table in system.tables.values() for row in table.rows]
    raise Fault(unknown("row or mark", word, [*ids, *system.marks]))


def only_arrival(scene: Scene, table: Table) -> Arrival:
    """The scene must make exactly one kind of roll on the table."""
    arrivals = {
        (each.dice, each.plus): each for each in scene.survey.arrivals.get(table, ()) if each.dice is not None
    }
    return arrivals[_only(arrivals, f"the roll on '{table.id}'")]


def _chance(scene: Scene, word: str) -> Chance:
    if word in scene.system.marks:
        return Chance(scene.chance(word))
    table, row = find_row(scene.system, word)
    if row.again is not None:
        raise Fault(f"row {row.id} rolls again, so it is never the result; ask about another row")
    outcomes = scene.outcomes(table)
    if not outcomes:
        raise NotReached(f"the attack never reaches '{table.id}' with these inputs; change them")
    return Chance(scene.solver.widened(outcomes[row], table, *table.rows))


def _deals(scene: Scene, word: str) -> Value:
    table, row = find_row(scene.system, word)
    return _only(
        (each.damage(row) for each in scene.survey.arrivals.get(table, ())), f"the damage of row {row.id}"
    )


def _rolls(scene: Scene, word: str) -> str:
    table, row = find_row(scene.system, word)
    direct = only_arrival(scene, table).direct
    bands = runs([natural for natural, landing in direct.items() if row in landing.rows], list(direct))
    return Worded(bands_text, bands) if bands else Worded(never)


def _at_least(scene: Scene, word: str) -> Chance:
    if not (word.isascii() and word.isdigit() and len(word) < 5):
        raise Fault(f"at_least(…) takes an amount of damage, such as at_least(10), not '{word}'")
    return Chance(scene.damage(int(word)).at_least(int(word)) if int(word) else Fraction(1))


def figure_scope(rules: Scope) -> Scope:
    """Figures have the scope of a system's rules, and also the questions that only they may ask."""

    def asking(question: Callable[[Scene, str], Value]) -> Callable[[str], Expression]:
        return lambda word: Apply(question, (Name(SCENE), Constant(word)))

    questions = {"chance": _chance, "deals": _deals, "rolls": _rolls, "at_least": _at_least}
    return replace(
        rules,
        names={*rules.names, *_TOTALS},
        with_settings=_with_settings,
        word_functions={**rules.word_functions, **{name: asking(ask) for name, ask in questions.items()}},
    )


def _with_settings(expression: Expression, settings: dict[str, str]) -> Expression:
    return Apply(lambda scene: expression.evaluate(Figures(varied(scene, settings))), (Name(SCENE),))


def varied(scene: Scene, settings: dict[str, str]) -> Scene:
    """The settings are typed text. Of them, `variant` replaces the variants in play."""
    settings = dict(settings)
    if (names := settings.pop(VARIANT, None)) is not None and scene.system.with_variants:
        system = scene.system.with_variants(
            name for name in re.split(r"[\s,+]+", names) if name not in ("", "none")
        )
        kept = {
            name: value
            for name, value in scene.given.items()
            if name in system.inputs or name in system.assigned
        }
        scene = Scene(system, kept)
    return scene.typed(settings)
