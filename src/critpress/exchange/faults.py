"""Gaps, overlaps and rows that no roll reaches, each at its line and with its likely fix."""

from __future__ import annotations

from critpress.exchange.die import fits, usual_die
from critpress.exchange.odds import table_odds
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Problem
from critpress.rules import Band, Flaw, find_flaws


def flaws_in(table: LooseTable) -> list[Flaw]:
    return find_flaws(table.bands, table_odds(table).rolls)


def describe_faults(table: LooseTable) -> list[Problem]:
    flaws = flaws_in(table)
    better = _better_die(table) if flaws else ""
    reach = _reaching_modifier(table)
    problems = [
        Problem(row.place, f"row {row.band} has no text; write its result", "warning")
        for row in table.rows
        if not row.text
    ]
    for flaw in flaws:
        rows = [table.rows[index] for index in flaw.rows] or table.rows[:1]
        if flaw.kind == "overlap":
            names = ", ".join(str(row.band) for row in rows[:6]) + (", …" if len(rows) > 6 else "")
            message = f"rows {names} share rolls; narrow them, or add 'overlaps: yes' if every match applies"
        elif flaw.kind == "gap":
            fix = better or f"add a row, or widen row {rows[0].band}"
            message = f"no row covers this roll of {table.roll}; {fix}"
        else:
            fix = f"if a modifier reaches it, add 'modifier: {reach}'; otherwise {better or 'mend the row'}"
            message = f"{table.roll} never rolls this; {fix}"
        problems.append(Problem(rows[-1].place, f"{flaw}: {message}", "warning"))
    return problems


def _better_die(table: LooseTable) -> str:
    low, high = written_ends(table.bands)
    even = f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")
    single = (
        table.roll.startswith("1d") and low in (0, 1) and all(None not in (b.lo, b.hi) for b in table.bands)
    )
    die = usual_die(table.bands) or (even if single else "")
    if not die or die == table.roll or not fits(die, table.bands):
        return ""
    return f"the rows fit {die}, so import with --roll {die} or write 'roll: {die}'"


def _reaching_modifier(table: LooseTable) -> str:
    rolls, (low, high) = table_odds(table).rolls, written_ends(table.bands)
    reach = Band(min(low - rolls[0], 0), max(high - rolls[-1], 0))
    return f"{reach.lo} to {reach.hi:+}"
