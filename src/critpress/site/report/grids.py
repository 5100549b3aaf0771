"""Sets findings as tables. Each cell has the figure with crits, and under it the figure without."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from critpress.analysis.lethality.findings import Figure, Outcome, Pair
from critpress.site.report import charts
from critpress.site.report.numbers import UNKNOWN, bare_text, change_text, full_text, rarity
from critpress.site.report.parts import Exhibit
from critpress.views.data import Cell, Column, Grid, GridRow
from critpress.words import say, say_html


class _Stacked(Markup):
    """A table with such a cell says what its second line is."""


def stacked(crits: Markup, plain: Markup | None = None) -> Markup:
    both = '<span class="with">{}</span> <span class="without"><span class="unseen">{}, </span>{}</span>'
    return crits if plain is None else _Stacked(Markup(both).format(crits, say("without crits"), plain))


def _html(value: Pair | Figure | str | None) -> Markup:
    if isinstance(value, Pair):
        return stacked(_html(value.crits), _html(value.plain) if value.plain else None)
    if isinstance(value, Figure):
        rare = rarity(value)
        return escape(bare_text(value)) + (Markup(" <small>({})</small>").format(rare) if rare else "")
    return value if isinstance(value, Markup) else escape(UNKNOWN if value is None else value)


def grid(
    headings: Sequence[str], rows: Iterable[Sequence[Pair | Figure | str | None]], over: str = ""
) -> Grid:
    """The first column names the row. A column with no figure in it is left out."""
    table = list(rows)
    kept = [at for at in range(len(headings)) if any(row[at] not in (None, Pair()) for row in table)]
    lines = tuple(GridRow(tuple(Cell(_html(row[at])) for at in kept)) for row in table)
    paired = any(isinstance(cell.html, _Stacked) for line in lines for cell in line.cells)
    key = Column("key", escape(headings[0]), say_html("<i>Italic: no crits</i>") if paired else Markup())
    columns = (key, *(Column("number", escape(headings[at])) for at in kept[1:]))
    return Grid(columns, lines, escape(over), len(columns) - 1 if over else 0)


def damage_exhibit(title: str, heading: str, found: Sequence[Outcome]) -> Exhibit:
    bars = []
    for each in found:
        text = full_text(each.mean.crits) + (f" ({change_text(each.mean.gain)})" if each.mean.gain else "")
        bars.append(charts.Bar(each.name, text, each.mean.size, Pair(each.mean.plain).size))
    rows = [(each.name, each.mean, each.drop) for each in found]
    table = grid([heading, say("Average damage"), say("Drops in one turn")], rows)
    caption = say("Average damage in the sample turn, and what crits add to it.")
    return Exhibit(title, caption, charts.bars(bars), table)
