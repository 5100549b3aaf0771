"""Gaps, overlaps and rows that no roll reaches, each at its line and with its likely fix."""

from __future__ import annotations

from critpress.exchange.die import suggested_die
from critpress.exchange.odds import table_odds, totals_with
from critpress.exchange.table import LooseTable, written_ends
from critpress.problems import Problem
from critpress.rules import Flaw, find_flaws


def flaws_in(table: LooseTable) -> list[Flaw]:
    """These are on the bare dice. A table with none must cover every number between its ends."""
    low, high = written_ends(table.bands)
    return find_flaws(table.bands, table_odds(table).rolls if table.roll else range(low, high + 1))


def describe_faults(table: LooseTable) -> list[Problem]:
    """These are what `check` will refuse."""
    flaws = flaws_in(table)
    if table.modifier:
        flaws = find_flaws(table.bands, totals_with(table_odds(table).rolls, table.modifier))
    die = suggested_die(table.bands) if flaws else ""
    better = f"the rows fit {die}, so import with {table.option}--roll {die} --force" if die else ""
    problems = [
        Problem(row.place, f"row {row.band} has no text; write its result", "warning")
        for row in table.rows
        if not row.text and not row.leads_to
    ]
    for flaw in flaws:
        rows = [table.rows[index] for index in flaw.rows] or table.rows[:1]
        if flaw.kind == "overlap":
            names = ", ".join(str(row.band) for row in rows[:6]) + (", …" if len(rows) > 6 else "")
            message = f"rows {names} share rolls; narrow them, or add 'overlaps: yes' if every match applies"
        elif flaw.kind == "gap":
            what = f"this roll of {table.roll}" if table.roll else "this"
            message = f"no row covers {what}; {better or f'add a row, or widen row {rows[0].band}'}"
        else:
            message = f"{table.roll} never rolls this; {better or 'mend the row, or change the die'}"
        problems.append(Problem(rows[-1].place, f"{flaw}: {message}", "warning"))
    return problems
