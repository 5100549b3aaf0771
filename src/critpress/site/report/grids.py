"""Sets findings as tables. Each cell has the figure with crits, and under it the figure without."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from critpress.analysis.lethality.findings import Figure, Outcome, Pair
from critpress.site.report.numbers import UNKNOWN, bare_text, rarity
from critpress.site.report.turns import in_turns
from critpress.views.data import Cell, Column, Grid, GridRow
from critpress.words import say, say_html


def _figure(figure: Figure | None) -> Markup:
    if figure is None:
        return Markup(UNKNOWN)
    rare = rarity(figure)
    return escape(bare_text(figure)) + (Markup(" <small>({})</small>").format(rare) if rare else "")


def _cell(value: Pair | Figure | str | None) -> Cell:
    if isinstance(value, str):
        return Cell(escape(value))
    if not isinstance(value, Pair):
        return Cell(_figure(value))
    if value.plain is None:
        return Cell(_figure(value.crits))
    both = Markup(
        '<span class="with">{}</span> <span class="without"><span class="unseen">{}, </span>{}</span>'
    )
    return Cell(both.format(_figure(value.crits), say("without crits"), _figure(value.plain)))


def grid(
    headings: Sequence[str], rows: Iterable[Sequence[Pair | Figure | str | None]], over: str = ""
) -> Grid:
    """The first column names the row. A column with no figure in it is left out."""
    table = list(rows)
    kept = [at for at in range(len(headings)) if any(row[at] not in (None, Pair()) for row in table)]
    paired = any(isinstance(value, Pair) and value.plain for row in table for value in row)
    key = Column("key", escape(headings[0]), say_html("<i>Italic: no crits</i>") if paired else Markup())
    columns = (key, *(Column("number", escape(headings[at])) for at in kept[1:]))
    lines = tuple(GridRow(tuple(_cell(row[at]) for at in kept)) for row in table)
    return Grid(columns, lines, escape(over), len(columns) - 1 if over else 0)


def side_by_side(heading: str, rows: Iterable[tuple[str, Pair]]) -> Grid:
    return grid(
        [heading, say("With crits"), say("No crits")], [(name, pair.crits, pair.plain) for name, pair in rows]
    )


def drop_labels() -> tuple[str, str]:
    """These head the chance to drop a target at once, and how long it takes on average."""
    if in_turns():
        return say("Drops in one turn"), say("Turns needed")
    return say("Drops in one attack"), say("Attacks needed")


def outcomes(heading: str, found: Sequence[Outcome]) -> Grid:
    """Attacks needed are shown only where every row has them."""
    counted = all(each.attacks.crits for each in found)
    return grid(
        [heading, say("Average damage"), *drop_labels()],
        [(each.name, each.mean, each.drop, each.attacks if counted else None) for each in found],
    )
