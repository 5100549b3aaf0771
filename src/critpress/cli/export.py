"""`critpress export`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from critpress.cli.options import project_option, set_option, typed_by_user, variant_option
from critpress.cli.report import echo, print_problems
from critpress.content.files import slug
from critpress.content.project import load_project, load_ruleset
from critpress.exchange.choosing import chosen
from critpress.exchange.exporting import FORMATS, Format
from critpress.exchange.files import distinct, write_files
from critpress.exchange.gather import gather
from critpress.exchange.table import LooseTable
from critpress.problems import NOWHERE, ContentError, Problem, Problems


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
    skipped = [
        Problem(table.place, f"skipped '{table.title}': {table.refusal}", "warning")
        for table in tables
        if table.refusal
    ]
    tables = [table for table in tables if not table.refusal]
    if not tables:
        raise ContentError(
            [*skipped, Problem(NOWHERE, "there is no table to export; add one with 'critpress import'")]
        )
    if output:
        _write_each(tables, FORMATS[format_name], output, force)
    else:
        sys.stdout.buffer.write(FORMATS[format_name].write(tables).encode())
        sys.stdout.flush()
    print_problems(dict.fromkeys([*skipped, *(remark for table in tables for remark in table.remarks)]))


def _write_each(tables: list[LooseTable], file_format: Format, output: Path, force: bool) -> None:
    names = [name + file_format.suffix for name in distinct(slug(table.title) for table in tables)]
    write_files(
        output,
        {name: file_format.write([table]) for name, table in zip(names, tables, strict=True)},
        output,
        force,
    )
    for name in names:
        echo(f"Wrote {output / name}")
