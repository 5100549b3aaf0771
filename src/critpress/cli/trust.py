"""`critpress trust`."""

from __future__ import annotations

from pathlib import Path

import click

from critpress.build.trust import code_in, set_trust
from critpress.cli.options import project_option
from critpress.cli.report import echo
from critpress.content.files import Folder
from critpress.problems import Fault


@click.command()
@click.option("--forget", is_flag=True, help="Take the trust back.")
@project_option
def command(forget: bool, root: Path) -> None:
    """Let the project in this folder run its own templates and scripts, from now on.

    \b
    Examples:
      critpress trust
      critpress trust --forget
    """
    if not (forget or (root / "content").is_dir()):
        raise Fault(f"there is no content folder in {root}; go into the project, or use --project")
    set_trust(root, not forget)
    echo(f"{root.resolve()} is {'no longer' if forget else 'now'} trusted.")
    for name in [] if forget else code_in(Folder(root)):
        echo(f"  It runs {name}")
