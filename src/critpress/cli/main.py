"""The `critpress` command. Each subcommand is imported only when it is used."""

from __future__ import annotations

import gc
import importlib
import io
import sys
from pathlib import Path
from typing import Any

import click

from critpress.cli.report import print_problems
from critpress.gc_tuning import collect_seldom
from critpress.problems import ContentError, Fault

# Each command's module, and its line in the help.
COMMANDS = {
    "new": ("new", "Start a project."),
    "import": ("import_", "Bring in roll tables from a file or pasted text."),
    "check": ("check", "Report every fault in the content."),
    "build": ("build", "Make the site and the PDFs."),
    "serve": ("serve", "Preview in a browser, rebuilding on each save."),
    "trust": ("trust", "Let a project run its own templates and scripts."),
    "phrases": ("phrases", "List critpress's own words, to reword or translate."),
    "odds": ("odds", "Show a system's or table's exact odds."),
    "roll": ("roll", "Roll one attack, step by step."),
    "fight": ("fight", "Estimate how a whole fight goes, with crits and without."),
    "dice": ("dice", "Show the odds of any dice."),
    "export": ("export", "Write tables for Foundry, Roll20, Markdown or CSV."),
    "upgrade": ("upgrade", "Bring a project from an earlier release up to date."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"critpress.cli.{COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (ContentError, Fault) as error:
            print_problems(error.problems)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="critpress")
@click.option("--project", type=click.Path(path_type=Path), metavar="DIR", help="The project's folder.")
@click.pass_context
def cli(context: click.Context, project: Path | None) -> None:
    """Printable critical-hit cards, GM screens and a reference site, with exact odds.

    \b
    Examples:
      critpress new my-crits
      critpress import wounds.csv
      critpress build
    """
    context.obj = project


def main() -> None:
    # A Windows pipe is not UTF-8 by default, and odds are full of − and ×.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    collect_seldom()
    try:
        cli(prog_name="critpress")
    finally:
        if pool := sys.modules.get("critpress.build.pool"):
            pool.POOL.stop()
        gc.freeze()  # spares Python a last search through everything that the command made
