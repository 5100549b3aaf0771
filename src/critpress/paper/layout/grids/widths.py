"""Shares a grid's width among its columns, in ems."""

from __future__ import annotations

from critpress.paper.layout.grids.measure import TIGHT_PAD, Measured
from critpress.paper.layout.grids.reshape import is_folded
from critpress.paper.layout.styles import CELL_PAD

_SHARE_OF_SPARE = {"text": 4.0, "blank": 4.0, "number": 1.0}


def line_widths(measure: Measured, ems: float) -> list[float]:
    """Headings stay on one line where that leaves room to breathe. Figures share what is left evenly."""
    needs, columns = measure.needs, measure.grid.columns
    pad = min(CELL_PAD, (ems - CELL_PAD - sum(need.cells for need in needs)) / len(needs) / 2)
    widths = [need.cells + 2 * pad + (CELL_PAD if at == 0 else 0) for at, need in enumerate(needs)]
    wrapping = [need.whole - need.cells for need in needs]
    if sum(wrapping) + TIGHT_PAD * len(needs) <= ems - sum(widths):
        widths = [width + extra for width, extra in zip(widths, wrapping, strict=True)]
    words = [
        at
        for at, column in enumerate(columns)
        if column.kind == "text" or (column.kind == "key" and measure.long_keys)
    ]
    figures = [at for at, column in enumerate(columns) if column.kind == "number"]
    growing = figures if len(figures) > len(words) else words or [0]
    if is_folded(measure.grid):  # a wide gutter, so that no figure is read with the label after it
        widths[2] += min(ems - sum(widths), 3)
        growing = [at for at in growing if at != 2] or [2]
    for at in sorted(set(range(len(widths))) - set(growing)):
        widths[at] += min(1.2, (ems - sum(widths)) / len(widths))
    spare = ems - sum(widths)
    for count in range(len(growing), 0, -1):
        narrowest = sorted(growing, key=widths.__getitem__)[:count]
        level = (sum(widths[at] for at in narrowest) + spare) / count
        if level >= widths[narrowest[-1]] - 1e-9:
            return [level if at in narrowest else width for at, width in enumerate(widths)]
    return widths


def table_widths(measure: Measured, ems: float) -> list[float]:
    """Each column gets its least; then what keeps it on one line, if cheap; and text takes the rest."""
    needs, columns = measure.needs, measure.grid.columns
    widths = [need.least + 2 * CELL_PAD for need in needs]
    if sum(widths) > ems:
        return [width * ems / sum(widths) for width in widths]
    wanted = [need.whole + 2 * CELL_PAD + 0.1 for need in needs]
    for at in sorted(range(len(needs)), key=lambda at: wanted[at] - widths[at]):
        if wanted[at] - widths[at] <= (ems - sum(widths)) / 3:
            widths[at] = wanted[at]
    short = [at for at in range(len(needs)) if widths[at] < wanted[at]]
    spare = ems - sum(widths)
    if short and sum(wanted) > ems:
        weights = {at: (needs[at].bulk + 1) ** 0.8 for at in short}
    else:
        widths, spare = wanted, ems - sum(wanted)
        weights = {at: _SHARE_OF_SPARE.get(column.kind, 0.4) for at, column in enumerate(columns)}
    return [width + spare * weights.get(at, 0) / sum(weights.values()) for at, width in enumerate(widths)]
