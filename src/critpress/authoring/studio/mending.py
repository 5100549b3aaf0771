"""The ways to mend a gap, an overlap or a row that no roll reaches, each as changes that the grid makes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from critpress.exchange.die import usual_die
from critpress.exchange.odds import odds_of
from critpress.exchange.table import written_ends
from critpress.rules import Band, Flaw, find_flaws

Fix = dict[str, Any]


def fixes(flaw: Flaw, bands: list[Band], rows: list[int], roll: str) -> list[Fix]:
    """The likeliest comes first. `rows` has the position in the grid of each band."""
    if flaw.kind == "overlap":
        return list(_for_overlap(flaw, bands, rows))
    return [*_other_die(bands, roll), *(_for_gap(flaw, bands, rows) if flaw.kind == "gap" else ())]


def _range(row: int, old: Band, new: Band) -> Fix:
    changes = [{"do": "set", "row": row, "box": "roll", "value": str(new)}]
    return {"kind": "range", "old": old.pretty(), "new": new.pretty(), "changes": changes}


def _for_gap(flaw: Flaw, bands: list[Band], rows: list[int]) -> Iterator[Fix]:
    low, high = flaw.band.lo, flaw.band.hi
    below = [(band.hi, at) for at, band in enumerate(bands) if None not in (band.hi, low)]
    below = [(end, at) for end, at in below if (end or 0) < (low or 0)]
    above = [(band.lo, at) for at, band in enumerate(bands) if None not in (band.lo, high)]
    above = [(end, at) for end, at in above if (end or 0) > (high or 0)]
    position = 0
    if below:
        at = max(below)[1]
        position = rows[at] + 1
        yield _range(rows[at], bands[at], Band(bands[at].lo, high))
    if above:
        at = min(above)[1]
        yield _range(rows[at], bands[at], Band(low, bands[at].hi))
    changes = [{"do": "insert", "row": position, "value": str(flaw.band)}]
    yield {"kind": "row", "new": flaw.band.pretty(), "changes": changes}


def _for_overlap(flaw: Flaw, bands: list[Band], rows: list[int]) -> Iterator[Fix]:
    shared = flaw.band
    for at in flaw.rows[::-1][:2]:
        band = bands[at]
        has_below = shared.lo is not None and shared.lo - 1 in band
        has_above = shared.hi is not None and shared.hi + 1 in band
        if has_below and not has_above:
            yield _range(rows[at], band, Band(band.lo, (shared.lo or 0) - 1))
        elif has_above and not has_below:
            yield _range(rows[at], band, Band((shared.hi or 0) + 1, band.hi))
    changes = [{"do": "set", "row": rows[at], "box": "overlaps", "value": True} for at in flaw.rows[1:]]
    yield {"kind": "both", "changes": changes}


def _other_die(bands: list[Band], roll: str) -> Iterator[Fix]:
    """Only a die that leaves no roll without a row, and no row without a roll, is offered."""
    low, high = written_ends(bands)
    die = usual_die(bands) or (f"1d{high}" if low == 1 and 1 < high <= 1000 else "")
    flaws = find_flaws(bands, odds_of(die).rolls) if die else []
    if die and die.removeprefix("1") != roll.removeprefix("1") and all(f.kind == "overlap" for f in flaws):
        die = die.removeprefix("1")
        yield {"kind": "die", "new": die, "changes": [{"do": "head", "key": "roll", "value": die}]}
