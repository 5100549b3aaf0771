"""The same odds in a simpler shape, for formats that cannot say as much."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from critpress import limits
from critpress.exchange.odds import table_odds
from critpress.exchange.table import LooseRow, LooseTable, is_closed, written_ends
from critpress.problems import Fault
from critpress.rules import Band


def spelled_out(roll: str) -> str:
    """Other tools take `d66` for one die of 66 sides."""
    digits = {"d66": "1d6*10+1d6", "d666": "1d6*100+1d6*10+1d6"}
    roll = digits.get(roll) or re.sub(r"(?<!\d)d666?\b", lambda match: f"({digits[match[0]]})", roll)
    return re.sub(r"d\((\d+)\)", r"d\1", roll)


def with_closed_ends(table: LooseTable, tool: str) -> LooseTable:
    """Open ends stop at the furthest total that the roll and its modifier reach."""
    if is_closed(table.bands):
        return table
    if table_odds(table).endless:
        table.remark(table.place, f"{tool} has no open ranges, so '{table.title}' has its odds on one die")
        return as_weights(table)
    rolls, modifier = table_odds(table).rolls, table.modifier or Band(0, 0)
    reach = Band(rolls[0] + min(modifier.lo or 0, 0), rolls[-1] + max(modifier.hi or 0, 0))
    low, high = written_ends([*table.bands, reach])
    rows = []
    for row in table.rows:
        band = Band(low if row.band.lo is None else row.band.lo, high if row.band.hi is None else row.band.hi)
        rows.append(replace(row, band=band))
    table.remark(
        table.place, f"{tool} has no open ranges, so the rows of '{table.title}' run from {low} to {high}"
    )
    return replace(table, rows=rows)


def as_weights(table: LooseTable) -> LooseTable:
    """On one even die. Rows that come up together become one."""
    odds = table_odds(table)
    starts = {band.lo for band in table.bands if band.lo is not None}
    edges = sorted(starts | {band.hi + 1 for band in table.bands if band.hi is not None})
    stretches = [
        Band(lo, None if hi is None else hi - 1)
        for lo, hi in zip([None, *edges], [*edges, None], strict=True)
    ]
    covering: list[list[int]] = [[] for _ in stretches]
    for index, band in enumerate(table.bands):
        for stretch in band.within([edges[0] - 1, *edges]):
            covering[stretch].append(index)
    shares: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for stretch_band, indexes in zip(stretches, covering, strict=True):
        shares[tuple(indexes)] += odds.chance(stretch_band)
    results = [([table.rows[index] for index in indexes], share) for indexes, share in sorted(shares.items())]
    return weighted(table, results, odds.total)


def weighted(
    table: LooseTable, results: Sequence[tuple[Sequence[LooseRow], Fraction]], sides: int = 1
) -> LooseTable:
    """A row for each result that can come up, on a die of `sides` if that is exact, or else the smallest."""
    results = [(rows, share) for rows, share in results if share and rows]
    least = math.lcm(*(share.denominator for _, share in results))
    sides = sides if sides % least == 0 and sides <= limits.SIDES else least
    if sides > limits.NUMBER or not results:
        raise Fault(
            f"the odds of '{table.title}' fit no die of up to {limits.NUMBER:,} sides; use smaller dice",
            table.place,
        )
    even = replace(table, rows=[], modifier=None)
    for rows, share in results:
        cells = [
            " Also: ".join(filter(None, column)) for column in zip(*(row.cells for row in rows), strict=True)
        ]
        even.add_weighted(int(share * sides), cells, rows[0].place)
        even.rows[-1].leads_to = tuple(title for row in rows for title in row.leads_to)
    even.roll = f"1d({sides})" if sides in (66, 666) else f"1d{sides}"
    if any(len(rows) > 1 for rows, _ in results):
        table.remark(table.place, f"rows of '{table.title}' that come up together are written as one")
    reached = {id(row) for rows, _ in results for row in rows}
    if missed := [row for row in table.rows if id(row) not in reached]:
        rows_left = "this row" if len(missed) == 1 else f"this row and {len(missed) - 1} more"
        table.remark(
            missed[0].place, f"left out of '{table.title}': {rows_left}, which cannot come up on this roll"
        )
    return even
