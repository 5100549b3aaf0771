"""`critpress upgrade`."""

from __future__ import annotations

from pathlib import Path

import click

from critpress.authoring.upgrade import upgrade
from critpress.cli.options import project_option
from critpress.cli.report import counted, echo
from critpress.problems import ContentError


@click.command()
@project_option
def command(root: Path) -> None:
    """Bring a project from an earlier release up to date, in place. Its odds stay the same.

    \b
    Examples:
      critpress upgrade
    """
    done = upgrade(root)
    for place in done.reworded:
        echo(f"{place.file}:{place.line}: now uses 'reword': {place.source.strip()}")
    if done.reworded:
        echo(f"Changed {counted(len(done.reworded), 'row')}. Check that the words agree with what each does.")
    if done.errors:
        raise ContentError(done.errors)
    if not done.reworded:
        echo("Nothing to upgrade.")
