"""`critpress build`."""

from __future__ import annotations

from pathlib import Path

import click

from critpress.build.pipeline import Built, Part, build, default_output
from critpress.cli.interrupts import interruptible
from critpress.cli.options import project_option, trust_option
from critpress.cli.progress import progress_bar
from critpress.cli.report import counted, echo, print_problems


@click.command()
@click.option(
    "-o",
    "--output",
    "out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="OUT",
    help="The folder to write. By default, output in the project, or output-gm for the GM.",
)
@click.option("--only", type=click.Choice(["site", "print"]), help="Make just the site, or just the PDFs.")
@click.option(
    "--for",
    "reader",
    type=click.Choice(["players", "gm"], case_sensitive=False),
    default="players",
    help="Players get no secrets, and this is the default. The GM gets everything.",
)
@trust_option
@project_option
def command(out: Path | None, only: Part | None, reader: str, trust: bool, root: Path) -> None:
    """Make the reference site and the PDFs. Content with errors is refused.

    \b
    Examples:
      critpress build
      critpress build --for gm
      critpress build --only print -o ~/to-print
    """
    out = out or default_output(root, reader == "gm")
    with interruptible(), progress_bar() as progress:
        built = build(root, out, only, progress, reader == "gm", trust)
    print_problems(built.warnings)
    _summarise(built, out)
    if reader == "gm":
        echo(f"This is the GM's edition, with every secret in it. Do not publish {out}.", fg="yellow")


def _summarise(built: Built, out: Path) -> None:
    if built.up_to_date:
        echo(f"Nothing has changed; {out} is up to date.")
    if built.site_pages:
        echo(f"Site: {out / 'index.html'} ({counted(built.site_pages, 'page')})")
    pieces = [download for download in built.downloads if download.address.endswith(".pdf")]
    for piece in pieces:
        changed = ": changed, so print it again" if piece.address in built.reprint else ""
        echo(
            f"Print: {out / piece.address} ({counted(piece.pages, 'page')}){changed}",
            fg="yellow" if changed else None,
        )
    for download in built.downloads:
        if download not in pieces:
            echo(f"Images: {out / download.address}")
    if built.withdrawn:
        cause = (
            "they may show something that is now deleted or secret; build without --only to make them again"
        )
        echo(
            f"Removed {counted(len(built.withdrawn), 'older file')} ({_some(built.withdrawn)}), as {cause}.",
            fg="yellow",
        )
    if built.left_out:
        secrets = ", ".join(
            f"{counted(len(names), kind)} ({_some(names)})" for kind, names in built.left_out.items()
        )
        echo(f"Left out as secret: {secrets}. 'critpress build --for gm' and 'serve' show them.")


def _some(names: list[str]) -> str:
    return ", ".join(names[:6]) + ", …" * (len(names) > 6)
