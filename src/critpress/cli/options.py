"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from critpress.cli.report import harmless
from critpress.problems import Fault, Problems

if TYPE_CHECKING:
    from critpress.content.edition import Edition, Ruleset
    from critpress.rules import Scene


def _project(context: click.Context, _: click.Parameter, given: Path | None) -> Path:
    return given or context.obj or Path()


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"'{harmless(pair)}' needs a name and a value, as in --set ac=15")
    return {name.strip(): value.strip() for name, _, value in (pair.partition("=") for pair in pairs)}


project_option = click.option(
    "--project",
    "root",
    type=click.Path(path_type=Path, file_okay=False),
    callback=_project,
    metavar="DIR",
    help="The project's folder. By default, this one.",
)
variant_option = click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="A variant to use in place of those in play; 'none' for the rules as written. May be repeated.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_settings,
    metavar="NAME=VALUE",
    help="An input. May be repeated.",
)
trust_option = click.option(
    "--trust", is_flag=True, help="Run the project's own templates and scripts, this time only."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")


@contextmanager
def typed_by_user() -> Iterator[None]:
    """A fault with no place in the content is a fault in the command: exit status 2."""
    try:
        yield
    except Fault as fault:
        if fault.place.file:
            raise
        raise click.UsageError(harmless(fault.message)) from None


def chosen_edition(ruleset: Ruleset, variants: Iterable[str]) -> Edition:
    names = [name.strip() for given in variants for name in given.split(",")]
    return ruleset.edition([name for name in names if name != "none"] if names else None)


def load_scene(
    root: Path, name: str, variants: Iterable[str], settings: dict[str, str]
) -> tuple[Edition, Scene]:
    from critpress.content.project import load_ruleset

    problems = Problems()
    with typed_by_user():
        edition = chosen_edition(load_ruleset(root, name, problems), variants)
        problems.raise_errors()
        return edition, edition.scene().typed(settings)
