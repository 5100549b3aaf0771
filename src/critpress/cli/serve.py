"""`critpress serve`."""

from __future__ import annotations

import errno
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from critpress.build.pipeline import Part, build
from critpress.build.record import read_record
from critpress.cli.build import default_output
from critpress.cli.interrupts import interruptible
from critpress.cli.options import project_option, trust_option
from critpress.cli.progress import progress_bar
from critpress.cli.report import echo, print_problems
from critpress.problems import NOWHERE, ContentError, Fault, Problem
from critpress.work import digest

if TYPE_CHECKING:
    from critpress.authoring.live import Live
    from critpress.authoring.server import Server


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
    from critpress.authoring.live import Live
    from critpress.authoring.watching import saves

    if not (root / "content").is_dir():
        raise Fault(f"there is no content folder in {root}; start with 'critpress new', or use --project")
    gm, players = (Live(default_output(root, for_gm), for_gm) for for_gm in (True, False))
    with suppress(KeyboardInterrupt), _listen(host, port, gm, players) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            echo(f"Serving at {server.url} until you press Ctrl+C.")
            if not server.is_private:
                echo("Anyone on your network can read the players' edition.", err=True, fg="yellow")
            if browse:
                click.launch(server.url)
            lacking = [] if only else _without_pango()
            for _ in saves(root, lambda: gm.is_lost or players.is_lost):
                _rebuild(root, "site" if lacking else only, trust, server, lacking)
        finally:
            server.shutdown()
    echo("Stopped.", err=True)


def _listen(host: str, port: int, gm: Live, players: Live) -> Server:
    from critpress.authoring.server import Server

    try:
        return Server(host, port, gm, players)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fix = "stop the program that has it, or choose another with --port"
            raise Fault(f"port {port} is in use, perhaps by another 'critpress serve'; {fix}") from None
        raise Fault(f"cannot listen on {host}:{port}: {error.strerror}; check --host and --port") from None


def _without_pango() -> list[Problem]:
    """A warning, if PDFs cannot be made. If they can, the first save need not wait for this import."""
    from critpress.paper.pdf.typeset import weasyprint

    try:
        weasyprint()
    except Fault as fault:
        return [Problem(NOWHERE, f"only the site is built. {fault.message}", "warning")]
    return []


def _rebuild(root: Path, only: Part | None, trust: bool, server: Server, standing: list[Problem]) -> None:
    """The GM's edition is shown first. Faults quote the content, so only the GM's pages are told of them."""
    start = time.perf_counter()
    problems = standing
    for live in (server.gm, server.players):
        with server.drawing:
            problems = list(dict.fromkeys([*problems, *_problems_in_building(root, live, only, trust)]))
        failed = any(problem.severity == "error" for problem in problems)
        server.gm.announce(_version(server.gm), problems)
        if failed:
            break
    server.players.announce(_version(server.players), ())
    print_problems(problems)
    took = time.perf_counter() - start
    echo("Not built. Mend the errors and save." if failed else f"Built in {took:.2f} s.", err=True)


def _version(live: Live) -> str:
    return digest(repr(read_record(live.folder).files))[:16]


def _problems_in_building(root: Path, live: Live, only: Part | None, trust: bool) -> list[Problem]:
    try:
        with interruptible(), progress_bar() as progress:
            return build(root, default_output(root, live.for_gm), only, progress, live.for_gm, trust).warnings
    except ContentError as error:
        return error.problems
    except Fault as fault:
        return [Problem(fault.place, fault.message)]
    except Exception as error:  # the next save may well build, so the server stays up
        echo(traceback.format_exc(), err=True)
        return [Problem(NOWHERE, f"critpress itself failed ({error!r}); the terminal has the details")]
