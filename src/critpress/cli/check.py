"""`critpress check`."""

from __future__ import annotations

from pathlib import Path

import click

from critpress.build.pipeline import check
from critpress.cli.options import json_option, project_option, trust_option
from critpress.cli.report import counted, echo, print_json, print_problems
from critpress.problems import ContentError, Fault


@click.command()
@json_option
@trust_option
@project_option
def command(as_json: bool, trust: bool, root: Path) -> None:
    """Report every fault in the content, each with its place and a likely fix.

    \b
    Examples:
      critpress check
      critpress check --json
    """
    try:
        problems = list(check(root, trust))
    except (ContentError, Fault) as error:
        problems = error.problems
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        listed = [
            {
                "file": each.place.file,
                "line": each.place.line,
                "column": each.place.column,
                "severity": each.severity,
                "message": each.message,
            }
            for each in problems
        ]
        print_json({"ok": not errors, "problems": listed})
    else:
        print_problems(problems)
        echo(
            f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
            if problems
            else "No faults found."
        )
    if errors:
        raise SystemExit(1)
