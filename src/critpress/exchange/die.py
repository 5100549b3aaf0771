"""Settles which die a table is rolled on, or that it has none."""

from __future__ import annotations

import re
from contextlib import suppress

from critpress import limits
from critpress.exchange.odds import ends_of, odds_of, table_odds, totals_with
from critpress.exchange.table import LooseTable, is_closed, written_ends
from critpress.problems import Fault
from critpress.rules import Band, Undecided, find_flaws

_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_USUAL = {(1, sides): f"1d{sides}" for sides in _SIDES} | {(11, 66): "d66", (2, 12): "2d6", (3, 18): "3d6"}
_DIGIT_DICE = {"1d6*10+1d6": "d66", "10*1d6+1d6": "d66", "1d6*100+1d6*10+1d6": "d666"}


def usual_die(bands: list[Band]) -> str:
    return _USUAL.get(written_ends(bands), "")


def is_percentile_and_more(table: LooseTable) -> bool:
    """Rows numbered from `01` that carry on past 100 are a d100's, with something added."""
    is_padded = any(re.match(r"\W*01(?!\d)", row.written) for row in table.rows)
    return is_padded and 100 < written_ends(table.bands)[1] <= 300


def _fits(roll: str, bands: list[Band], allowed: str = "overlap") -> bool:
    """Whether every roll has a row and every row a roll."""
    with suppress(Fault):
        return all(flaw.kind == allowed for flaw in find_flaws(bands, odds_of(roll).rolls))
    return False


def suggested_die(bands: list[Band]) -> str:
    """A die that spans the rows and leaves them no fault, if there is one."""
    low, high = written_ends(bands)
    die = usual_die(bands)
    if not die and is_closed(bands) and 0 <= low < high < limits.SIDES:
        if low <= 1:
            die = f"1d{high}" if low else f"1d{high + 1}-1"
        elif low <= 10 and high / low in _SIDES:
            die = f"{low}d{high // low}"
    return die if die and _fits(die, bands, allowed="") else ""


def settle_die(table: LooseTable, is_given: bool) -> None:
    """Leaves the table with a die spelled the one way, as one to look up, or refused."""
    try:
        if table.roll:
            _weigh_named_die(table, is_given)
        if not table.roll:
            _find_die(table)
        if table.roll:
            table.roll = _spelled(table.roll)
            table.kind = "deck" if table.kind == "deck" else "rolled"
            _check_odds(table)
            _reach_every_row(table)
    except (Fault, Undecided) as fault:
        cause = str(fault) or "its odds have no exact value"
        table.refusal = f"its roll '{table.roll[:80]}' cannot be used ({cause}); give another with --roll"


def _spelled(roll: str) -> str:
    spelled = odds_of(roll).spelled
    return _DIGIT_DICE.get(spelled, spelled)


def _weigh_named_die(table: LooseTable, is_given: bool) -> None:
    """A die stands despite a few faults, unless the rows are plainly another die's."""
    named, bands = _spelled(table.roll), table.bands
    low, high = written_ends(bands)
    counts_from_one = named in ("d66", "d666") and low == 1
    if counts_from_one and 2 * high > (sides := int(named[1:])) and _fits(f"1d({sides})", bands):
        table.roll = f"1d({sides})"
        table.remark(
            table.place, f"the rows start at 1, so this is one die of {sides} sides, not tens and units"
        )
        return
    if is_given or _fits(named, bands):
        return
    least = ends_of(named)[0]
    too_low = sum(band.hi is not None and 0 < band.hi < least for band in bands)
    is_slip = counts_from_one or (len(bands) > 2 and (_is_dwarfed(named, bands) or 2 * too_low >= len(bands)))
    if counts_from_one and high < 11:
        table.roll = "1d6"
        table.remark(table.place, f"{named} never rolls {low} to {high}, so it is read as a slip for 1d6")
    elif is_slip or any(ends_of(die) == (low, high) and _fits(die, bands) for die in table.likely_rolls):
        table.roll = ""
        table.remark(table.place, f"the rows ({low} to {high}) do not fit {named}, so that die is not used")


def _is_dwarfed(die: str, bands: list[Band]) -> bool:
    """Rows that span a far bigger die are that die's, and no modifier's."""
    least, most = ends_of(die)
    return least == most or (
        written_ends(bands)[1] >= 3 * most and is_closed(bands) and bool(usual_die(bands))
    )


def _find_die(table: LooseTable) -> None:
    bands, told = table.bands, table.likely_rolls
    low, high = ends = written_ends(bands)
    # Rows that are open at an end fit many dice, so they cannot choose among several.
    choices = told if len(told) == 1 else [die for die in told if is_closed(bands) and ends_of(die) == ends]
    is_rolled = table.kind == "rolled"
    spanned = [
        die for die in choices if is_rolled and _spans(bands, *ends_of(die)) and not _is_dwarfed(die, bands)
    ]
    if found := [die for die in choices if _fits(die, bands)] or spanned:
        table.roll = found[0]
        table.remark(table.place, f"{table.roll} is taken from the text beside the table")
    elif is_rolled and len(told) < 2 and is_percentile_and_more(table):
        table.roll = "1d100"
        table.remark(table.place, "the rows are numbered from 01, so 1d100 is used (--roll sets another)")
    elif is_rolled and (is_closed(bands) or not told) and (usual := usual_die(bands)):
        table.roll = usual
        table.remark(
            table.place, f"the rows run from {low} to {high}, so {usual} is used (--roll sets another)"
        )
    else:
        die = suggested_die(bands) if len(told) < 2 else ""
        how = f"give its die, as in {table.option}--roll {die}" if die else "give its die with --roll"
        if is_rolled and is_closed(bands) and len(told) < 2:
            table.refusal = f"its rows ({low} to {high}) do not settle which die it has; {how}"
        else:
            table.kind = "looked-up"
            why = f"its dice vary ({', '.join(told[:5])})" if len(told) > 1 else "it names no die that fits"
            table.remark(
                table.place, f"'{table.title}' is looked up and has no odds, as {why}; to roll on it, {how}"
            )


def _spans(bands: list[Band], least: float, most: float) -> bool:
    return all(any(band.meets(end, end) for band in bands) for end in (least, most))


def _check_odds(table: LooseTable) -> None:
    odds = table_odds(table)
    if isinstance(odds.rolls, range):
        message = (
            f"a project's dice have at most {limits.SIDES:,} sides; scale the rows down before you build"
        )
        table.remark(table.place, message)
    for band in table.bands:
        odds.chance(band)


def _reach_every_row(table: LooseTable) -> None:
    """Rows that carry on past the die get the least modifier that reaches them all."""
    bands, rolls = table.bands, table_odds(table).rolls
    down = min(0, *(band.hi - rolls[0] if band.hi is not None else 0 for band in bands))
    up = max(0, *(band.lo - rolls[-1] if band.lo is not None else 0 for band in bands))
    low = written_ends(bands)[0]
    if rolls[0] < low <= rolls[0] + up and not usual_die(bands) and None not in (band.lo for band in bands):
        down = low - rolls[0]  # as for 1d6 + wounds, where there is always one
    if not (up or down) or up - down > limits.MODIFIER_RANGE or not _spans(bands, rolls[0] + down, rolls[-1]):
        return
    bare, modified = (
        {flaw.band for flaw in find_flaws(bands, totals) if flaw.kind == "gap"}
        for totals in (rolls, totals_with(rolls, Band(down, up)))
    )
    if modified <= bare:
        table.modifier = Band(down, up)
        die = suggested_die(bands) and usual_die(bands)
        other = f", or if the die is wrong, import with {table.option}--roll {die} --force" if die else ""
        table.remark(
            table.place,
            f"some rows lie past {table.roll}, so the table gets 'modifier: {down} to {up:+}'; "
            f"change that to what your game adds{other}",
        )
