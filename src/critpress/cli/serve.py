"""`critpress serve`."""

from __future__ import annotations

import errno
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from critpress.build.pipeline import Part
from critpress.cli.options import project_option, trust_option
from critpress.cli.progress import progress_bar
from critpress.cli.report import echo, print_problems
from critpress.problems import Fault

if TYPE_CHECKING:
    from critpress.authoring.serve.background import Outcome
    from critpress.authoring.serve.builder import Builder
    from critpress.authoring.serve.server import Server


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="8000, or 0 for any that is free.")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. By default only this computer can connect; 0.0.0.0 lets a phone in.",
)
@click.option("--only", type=click.Choice(["site"]), help="Leave out the PDFs.")
@click.option("--open", "browse", is_flag=True, help="Open the site in your browser.")
@trust_option
@project_option
def command(port: int, host: str, only: Part | None, browse: bool, trust: bool, root: Path) -> None:
    """Build, show the result in a browser, and do it again on each save. Ctrl+C stops it.

    \b
    Examples:
      critpress serve --open
      critpress serve --port 8080 --only site
    """
    from critpress.authoring.serve.background import Job
    from critpress.authoring.serve.builder import Builder
    from critpress.authoring.serve.watching import saves

    if not (root / "content").is_dir():
        raise Fault(f"there is no content folder in {root}; start with 'critpress new', or use --project")
    builder = Builder(Job(root, only, trust), progress_bar, _report)
    with suppress(KeyboardInterrupt), _listen(host, port, builder) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            echo(f"Serving at {server.url} until you press Ctrl+C.")
            if not server.is_private:
                echo("Anyone on your network can read the players' edition.", err=True, fg="yellow")
            if browse:
                click.launch(server.url)
            for _ in saves(root, lambda: builder.gm.is_lost or builder.players.is_lost):
                builder.note_save()
        finally:
            builder.stop()
            server.shutdown()
    echo("Stopped.", err=True)


def _listen(host: str, port: int, builder: Builder) -> Server:
    from critpress.authoring.serve.edition import Edition
    from critpress.authoring.serve.server import Server

    try:
        return Server(host, port, Edition(builder, builder.gm), Edition(builder, builder.players))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fix = "stop the program that has it, or choose another with --port"
            raise Fault(f"port {port} is in use, perhaps by another 'critpress serve'; {fix}") from None
        raise Fault(f"cannot listen on {host}:{port}: {error.strerror}; check --host and --port") from None


def _report(outcome: Outcome, seconds: float) -> None:
    print_problems(outcome.problems)
    echo("Not built. Mend the errors and save." if outcome.failed else f"Built in {seconds:.2f} s.", err=True)
