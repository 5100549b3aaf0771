"""Chances as aligned lines with bars."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence

import click

from critpress.cli.report import harmless
from critpress.rules import Amount, ends, figures

_BAR_WIDTH = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"


def print_bars(rows: Sequence[tuple[str, Amount | None, str]]) -> None:
    """Each row is a label, its chance and any text. Bars are scaled to the likeliest row."""
    chances = [chance for _, chance, _ in rows if chance is not None]
    longest = max((ends(chance)[1] for chance in chances), default=0) or 1
    label_width = max((len(label) for label, _, _ in rows), default=0)
    rare_width = max((len(figures.rarity(chance)) for chance in chances), default=0)
    indent = label_width + rare_width + _BAR_WIDTH + 17
    text_width = max(30, shutil.get_terminal_size((120, 24)).columns - indent)
    for label, chance, text in rows:
        percent, rare, bar = "", "", ""
        if chance is not None:
            percent, rare = figures.percent(chance), figures.rarity(chance)
            eighths = max(round(ends(chance)[1] / longest * _BAR_WIDTH * 8), ends(chance)[1] > 0)
            bar = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
        words = ("\n" + " " * indent).join(textwrap.wrap(harmless(text), text_width, break_on_hyphens=False))
        start = f"  {harmless(label):>{label_width}}  {percent:>7}  {rare:<{rare_width}}  "
        click.echo(f"{start}{click.style(bar, fg='red')}{' ' * (_BAR_WIDTH - len(bar))}  {words}".rstrip())
