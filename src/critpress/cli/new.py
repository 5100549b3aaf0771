"""`critpress new`."""

from __future__ import annotations

from pathlib import Path

import click

from critpress.cli.options import typed_by_user
from critpress.cli.report import echo
from critpress.content.files import Folder
from critpress.problems import Fault


def _list(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from critpress.authoring.starter import built_in_systems, example_projects

        echo("\n".join([*built_in_systems(), *example_projects()]))
        context.exit()


@click.command()
@click.argument("root", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--from",
    "copied",
    metavar="NAME",
    help="Copy this example project, or this built-in system with weapons, party, foes and glossary.",
)
@click.option("--use", "used", metavar="NAME", help="Refer to a built-in system without copying it.")
@click.option("--theme", metavar="NAME", help="Copy this built-in theme's files, for you to change.")
@click.option("--github-pages", is_flag=True, help="Add a workflow that publishes the site on GitHub Pages.")
@click.option(
    "--list",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_list,
    help="Name the built-in systems and examples.",
)
def command(root: Path, copied: str | None, used: str | None, theme: str | None, github_pages: bool) -> None:
    """Start a project in DIR, with a small table to edit. No file is ever overwritten.

    \b
    Examples:
      critpress new my-crits
      critpress new --list
      critpress new my-crits --from NAME
      critpress new . --theme grim
      critpress new . --github-pages
    """
    from critpress.authoring import starter
    from critpress.content.schema.files import write_schemas

    if copied and used:
        raise click.UsageError("give --from or --use, not both")
    files: dict[str, bytes] = {}
    if not Folder(root).names("content"):
        with typed_by_user():
            files = starter.copying(copied) if copied else starter.using(used) if used else starter.plain()
    elif copied or used or not (theme or github_pages):
        raise Fault(f"{root} already holds a project; name a new folder")
    fresh = bool(files)
    if theme:
        with typed_by_user():
            files |= starter.theme_copy(theme)
    if github_pages:
        files |= starter.github_pages()
    try:
        written = starter.write_new(root, files)
        write_schemas(root)
    except OSError as error:
        raise Fault(f"cannot write {error.filename or root}: {error.strerror}") from None

    for name in files:
        echo(f"Wrote {root / name}" if name in written else f"Kept {root / name}, which was already there")
    if fresh:
        go = "" if root.resolve() == Path.cwd().resolve() else f"go into {root} and "
        echo(f"Next, {go}run 'critpress serve' or 'critpress build'.", err=True)
    if theme:
        echo(f"To use the copy, set 'theme: {theme}' in the settings, and run 'critpress trust'.", err=True)
    if github_pages:
        echo("To publish, push to GitHub, and set Settings > Pages > Source to GitHub Actions.", err=True)
