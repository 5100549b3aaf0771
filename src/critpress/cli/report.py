"""Writing to the terminal. Whatever a user's text holds, it is shown and never obeyed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

import click

from critpress.problems import Problem

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SOURCE_WIDTH = 120


def harmless(text: str) -> str:
    """Without the characters that a terminal would take as commands."""
    return _CONTROL.sub("\ufffd", text)


def echo(text: str = "", err: bool = False, **style: Any) -> None:
    click.secho(harmless(text), err=err, **style)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=1))


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        echo(str(problem), err=True, fg="red" if problem.severity == "error" else "yellow")
        place = problem.place
        if place.source.strip():
            start = max(0, place.column - _SOURCE_WIDTH // 2) if len(place.source) > _SOURCE_WIDTH else 0
            echo("    " + place.source[start : start + _SOURCE_WIDTH].replace("\t", " "), err=True)
            echo("    " + " " * (place.column - 1 - start) + "^", err=True, dim=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
