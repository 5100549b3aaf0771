"""`critpress roll`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from critpress.cli.options import (
    json_option,
    load_scene,
    project_option,
    set_option,
    typed_by_user,
    variant_option,
)
from critpress.cli.report import echo, harmless, print_json
from critpress.content.prose import plain
from critpress.problems import Fault
from critpress.rules import BadFace, ScriptedFaces, random_faces, read_number, split_tags, thrown


@click.command()
@click.argument("system")
@variant_option
@set_option
@click.option("--seed", type=int, metavar="N", help="Roll the same dice each time that this number is given.")
@click.option("--dice", "faces", metavar="20,9,2", help="The face of each die that you rolled, in order.")
@json_option
@project_option
def command(
    system: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    seed: int | None,
    faces: str | None,
    as_json: bool,
    root: Path,
) -> None:
    """Roll one attack under SYSTEM, or once on a table, and show each step.

    \b
    Examples:
      critpress roll wounds
      critpress roll my-system --set bonus=7 --set ac=15 --dice 20,9,2
    """
    if seed is not None and faces is not None:
        raise click.UsageError("give --seed or --dice, not both")
    edition, scene = load_scene(root, system, variants, settings)
    if edition.ruleset.kind != "system" and not scene.system.tables[edition.ruleset.id].has_odds:
        raise click.UsageError(f"'{edition.ruleset.id}' is looked up and has no dice, so it cannot be rolled")
    with typed_by_user():
        script = (
            None
            if faces is None
            else ScriptedFaces(read_number(face, "--dice") for face in split_tags(faces))
        )
        source = script or random_faces(seed)
        try:
            trace = scene.roll(source)
        except BadFace as fault:
            raise Fault(fault.message) from None
    lines: list[dict[str, Any]] = [
        {"kind": line.kind, "label": plain(line.label), "detail": plain(line.detail)} for line in trace.lines
    ]
    # These are thrown last, so they never change what a seed gives. Real dice are the player's to roll.
    for line, traced in zip(lines, trace.lines, strict=True):
        if traced.dice and script is None:
            line["text_dice"] = [thrown(dice, source, [])[1] for dice in traced.dice]
    if script and script.spare:
        echo(
            f"The roll ended after {script.used} dice; not used: {', '.join(map(str, script.spare))}",
            err=True,
            fg="yellow",
        )
    if as_json:
        print_json(
            {
                "steps": lines,
                "damage": trace.damage,
                "rows": [row.id for row in trace.rows],
                "dice": trace.faces,
            }
        )
        return
    for line in lines:
        label = click.style(
            harmless(line["label"]), bold=True, fg="red" if line["kind"] in ("mark", "row") else None
        )
        click.echo(f"{label}{': ' if line['label'] and line['detail'] else ''}{harmless(line['detail'])}")
        for rolled in line.get("text_dice", ()):
            click.echo(f"  {rolled}")
    if scene.system.deals_damage:
        echo(f"Total damage: {trace.damage}", bold=True)
