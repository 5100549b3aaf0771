"""`critpress dice`."""

from __future__ import annotations

from fractions import Fraction

import click

from critpress.cli.bars import print_bars
from critpress.cli.options import json_option, typed_by_user
from critpress.cli.report import echo, print_json
from critpress.rules import Amount, Band, Bounds, Distribution, figures, full_distribution, parse_dice, pretty

_MOST_LINES = 110


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@json_option
def command(expression: tuple[str, ...], as_json: bool) -> None:
    """Show the exact odds of any dice.

    \b
    Examples:
      critpress dice 2d6+1
      critpress dice 4d6kh3
      critpress dice '1d6!' --json
    """
    with typed_by_user():
        dice = parse_dice(" ".join(expression))
        rolled = full_distribution(dice)
    if as_json:
        listed = {str(value): str(rolled.share(value)) for value in rolled.listed}
        rest = {"remainder": str(rolled.remainder)} if rolled.tail else {}
        inexact = {"approximate": True} if isinstance(rolled.mean, Bounds) or rolled.tail_overlaps else {}
        print_json({"mean": figures.exact(rolled.mean), "distribution": listed, **rest, **inexact})
        return
    echo(f"{pretty(dice)}: mean {figures.short_decimal(rolled.mean)}", bold=True)
    print_bars([(label, chance, "") for label, chance in _lines(rolled)])


def _lines(rolled: Distribution) -> list[tuple[str, Amount]]:
    """One line for each result, or for each stretch of them where there are very many."""
    values = list(rolled.listed)
    if rolled.tail:
        values = [value for value in values if rolled.share(value) * 100_000 >= 1] or values
    size = -(-len(values) // _MOST_LINES)
    bands = [Band(values[at], values[min(at + size, len(values)) - 1]) for at in range(0, len(values), size)]
    shares = [
        Fraction(sum(rolled.listed[values[at]] for at in band.within(values)), rolled.total) for band in bands
    ]
    doubt = rolled.remainder if rolled.tail_overlaps else 0
    lines: list[tuple[str, Amount]] = [
        (band.pretty(), Bounds(share, share + doubt)) for band, share in zip(bands, shares, strict=True)
    ]
    rest = Fraction(1) - sum(shares)
    return [*lines, ("other", Bounds(rest - doubt, rest))] if rolled.tail else lines
