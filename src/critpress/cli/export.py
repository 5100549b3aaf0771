"""`critpress export`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from critpress.cli.options import project_option, set_option, typed_by_user, variant_option
from critpress.cli.report import echo, print_problems
from critpress.content.project import load_project, load_ruleset
from critpress.exchange.choosing import chosen
from critpress.exchange.exporting import FORMATS, exportable
from critpress.exchange.files import write_files
from critpress.exchange.gather import gather
from critpress.problems import Problems


@click.command()
@click.argument("format_name", metavar="FORMAT", type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option(
    "--table",
    "wanted",
    multiple=True,
    metavar="NAME",
    help="Only this table, by title or file name. May be repeated.",
)
@click.option("--system", metavar="NAME", help="Only this system's tables.")
@variant_option
@set_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write a file for each table into this folder.",
)
@click.option("--force", is_flag=True, help="Replace files that exist there.")
@project_option
def command(
    format_name: str,
    wanted: tuple[str, ...],
    system: str | None,
    variants: tuple[str, ...],
    settings: dict[str, str],
    output: Path | None,
    force: bool,
    root: Path,
) -> None:
    """Print the project's tables for another tool.

    FORMAT is foundry (the same as foundry-v13), foundry-v12, roll20, markdown, obsidian or csv.

    \b
    Examples:
      critpress export foundry -o foundry
      critpress export roll20 --table wounds
      critpress export csv --system my-system --set bonus=7 --set ac=15
    """
    problems = Problems()
    with typed_by_user():
        rulesets = (
            [load_ruleset(root, system, problems)]
            if system
            else list(load_project(root, problems).rulesets.values())
        )
        problems.raise_errors()
        tables = gather(rulesets, variants, settings, problems)
        tables = chosen(tables, wanted) if wanted else tables
    for table in tables:
        if table.kind == "reference" and FORMATS[format_name].needs_dice:
            table.refusal = f"it has no dice, which {format_name} needs; export it as markdown or csv"
    tables, skipped = exportable(tables)
    if output:
        files = FORMATS[format_name].files(tables)
        write_files(output, files, output, force)
        for name in files:
            echo(f"Wrote {output / name}")
    else:
        sys.stdout.buffer.write(FORMATS[format_name].write(tables).encode())
        sys.stdout.flush()
    print_problems(dict.fromkeys([*skipped, *(remark for table in tables for remark in table.remarks)]))
