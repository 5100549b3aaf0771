"""Settles which die a table is rolled on."""

from __future__ import annotations

from critpress import limits
from critpress.exchange.odds import odds_of, table_odds
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Fault
from critpress.rules import Band, Undecided, find_flaws

_USUAL = {(1, sides): f"1d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)}
_USUAL |= {(11, 66): "d66", (2, 12): "2d6", (3, 18): "3d6"}
_DIGIT_DICE = {"1d6*10+1d6": "d66", "10*1d6+1d6": "d66", "1d6*100+1d6*10+1d6": "d666"}


def usual_die(bands: list[Band]) -> str:
    return _USUAL.get(written_ends(bands), "")


def fits(roll: str, bands: list[Band]) -> bool:
    """Whether every roll has a row and every row a roll."""
    try:
        return all(flaw.kind == "overlap" for flaw in find_flaws(bands, odds_of(roll).rolls))
    except Fault:
        return False


def find_die(table: LooseTable) -> None:
    """For a table that names none. Leaves it so if nothing tells."""
    low, high = written_ends(table.bands)
    if table.likely_roll and fits(table.likely_roll, table.bands):
        table.roll = table.likely_roll
        table.remark(table.place, f"the table names no die; {table.roll} is taken from the text beside it")
    elif table.likely_roll and any(None in (band.lo, band.hi) for band in table.bands):
        return  # that die with a modifier, or a bigger one: only the user knows
    elif usual := usual_die(table.bands):
        table.roll = usual
        message = (
            f"no die is named; the rows run from {low} to {high}, so {usual} is used (--roll sets another)"
        )
        table.remark(table.place, message)


def check_die(table: LooseTable) -> None:
    """Spell the roll the one way, or refuse the table."""
    low, high = written_ends(table.bands)
    if not table.roll:
        guess = table.likely_roll or (f"1d{high}" if low == 1 else "2d6")
        table.refusal = (
            f"no die is named, and its rows ({low} to {high}) do not settle which it is; "
            f"give the die with --roll, as in --roll {guess}"
        )
        return
    try:
        spelled = odds_of(table.roll).spelled
        table.roll = _DIGIT_DICE.get(spelled, spelled)
        if table.roll in ("d66", "d666") and low == 1 and fits(even := f"1d({table.roll[1:]})", table.bands):
            table.remark(
                table.place, f"the rows start at 1, so this is one die of {high} sides, not tens and units"
            )
            table.roll = even
        odds = table_odds(table)
        if isinstance(odds.rolls, range):
            message = (
                f"a project's dice have at most {limits.SIDES:,} sides; scale the rows down before you build"
            )
            table.remark(table.place, message)
        for band in table.bands:
            odds.chance(band)
    except (Fault, Undecided) as fault:
        cause = str(fault) or "its odds have no exact value"
        table.refusal = f"its roll '{table.roll[:80]}' cannot be used ({cause}); give another with --roll"
