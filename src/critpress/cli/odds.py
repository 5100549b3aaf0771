"""`critpress odds`."""

from __future__ import annotations

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from critpress.cli.bars import print_bars
from critpress.cli.options import json_option, load_scene, project_option, set_option, variant_option
from critpress.cli.report import echo, print_json
from critpress.content.compile.system import COLUMN
from critpress.content.edition import Edition
from critpress.content.prose import plain
from critpress.rules import CRIT, Amount, Band, Bounds, Row, Scene, Table, as_label, ends, figures
from critpress.views.rows import row_labels, row_texts

_MOST_LINES = 30


@click.command()
@click.argument("system")
@variant_option
@set_option
@json_option
@project_option
def command(
    system: str, variants: tuple[str, ...], settings: dict[str, str], as_json: bool, root: Path
) -> None:
    """Show the exact odds of one attack or turn under SYSTEM, or of one roll on a table.

    \b
    Examples:
      critpress odds wounds
      critpress odds my-system --set bonus=7 --set ac=15 --set damage=1d8+1
      critpress odds my-system --variant gentle --json
    """
    edition, scene = load_scene(root, system, variants, settings)
    if edition.ruleset.kind != "system" and not edition.system.tables[edition.ruleset.id].has_odds:
        raise click.UsageError(f"'{edition.ruleset.id}' is looked up and has no dice, so it has no odds")
    if as_json:
        print_json(_as_json(scene))
    else:
        _print(edition, scene)


def _table(scene: Scene) -> Table | None:
    """Where a table is rolled by column, this is the one chosen."""
    table = scene.system.crit_table
    if table and table.needs_column and COLUMN in scene.system.inputs:
        return table.column(scene.starting[COLUMN])
    return table


def _outcomes(scene: Scene) -> dict[Row, Fraction]:
    table = _table(scene)
    return scene.outcomes(table, CRIT if CRIT in scene.system.marks else None) if table else {}


def _as_json(scene: Scene) -> dict[str, Any]:
    system = scene.system
    amounts: dict[str, Amount | None] = {mark: scene.chance(mark) for mark in system.marks}
    rest: dict[str, Any] = {"outcomes": {row.id: str(chance) for row, chance in _outcomes(scene).items()}}
    if system.deals_damage:
        amounts["mean_damage"] = scene.mean_damage
        if system.roles.health in system.inputs:
            amounts |= {"drop": scene.drop, "attacks_to_drop": scene.attacks_to_drop}
        count = scene.damage_extent()
        curve = scene.damage(count)
        weights = curve.weights[:count]
        rest["distribution"] = {
            str(at): str(Fraction(weight, curve.total)) for at, weight in enumerate(weights) if weight
        }
        rest["remainder"] = str(Fraction(curve.total - sum(weights), curve.total))
        if curve.doubt:
            rest["approximate"] = True
    if any(isinstance(amount, Bounds) for amount in amounts.values()) or scene.program.wandering:
        rest["approximate"] = True
    return {
        name: None if amount is None else figures.exact(amount) for name, amount in amounts.items()
    } | rest


def _print(edition: Edition, scene: Scene) -> None:
    system = scene.system
    variants = ", ".join(plain(variant.title) for variant in edition.variants)
    echo(plain(system.title) + (f" ({variants})" if variants else ""), bold=True)
    if inputs := scene.describe(scene.telling_inputs()):
        echo(f"With {inputs}")
    if system.marks:
        echo("\nThe turn's first attack" if system.turn else "", bold=True)
        print_bars([(as_label(mark), scene.chance(mark), "") for mark in system.marks])
    if (table := _table(scene)) and (outcomes := _outcomes(scene)):
        echo(f"\n{plain(table.title)}, given a crit" if CRIT in system.marks else "", bold=True)
        if table.roll_columns:
            echo("Rolls: " + " / ".join(plain(each.heading) for each in table.roll_columns))
        settled = scene.settled(system.inputs)
        print_bars(
            [
                (
                    f"×{row.copies}" if row.copies else " / ".join(row_labels(table, row)),
                    outcomes.get(row),
                    plain(" · ".join(filter(None, row_texts(scene, row, settled, linked=False)))),
                )
                for row in table.rows
            ]
        )
    if system.deals_damage:
        _print_damage(scene)


def _print_damage(scene: Scene) -> None:
    span, mean = "turn" if scene.system.turn else "attack", figures.decimal(scene.mean_damage)
    echo(f"\nDamage of one {span}, with misses and extra attacks: mean {mean}", bold=True)
    count = scene.damage_extent(Fraction(1, 10_000))
    curve = scene.damage(count)
    size = -(-count // _MOST_LINES) if sum(map(bool, curve.weights[:count])) > _MOST_LINES else 1
    bands = [(0, 0), *((low, min(low + size, count) - 1) for low in range(1, count, size))]
    lines = [(Band(low, high).pretty(), curve.within(low, high), "") for low, high in bands]
    lines.append((f"{count}+", curve.at_least(count), ""))
    print_bars([line for line in lines if ends(line[1])[0]])
    if (health := scene.system.roles.health) in scene.system.inputs:
        attacks = scene.attacks_to_drop
        target = (
            f"{scene.hp} hit points" if scene.system.roles.is_hit_points(health) else scene.describe([health])
        )
        echo(f"\nAgainst {target}", bold=True)
        echo(f"  Drops in one {span}: {figures.chance_text(scene.drop)}")
        echo(f"  Mean {span}s to drop: {'never' if attacks is None else figures.decimal(attacks)}")
