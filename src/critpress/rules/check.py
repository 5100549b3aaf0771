"""These checks find what only a system's dice reveal: gaps, overlaps and rows that no roll reaches."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from critpress.problems import Fault, Place, Problem, Problems
from critpress.rules.bands import Band, Flaw, find_flaws
from critpress.rules.dice.distribution import distribution
from critpress.rules.dice.terms import Dice, span
from critpress.rules.language.expression import Constant
from critpress.rules.steps import Do, RollOn, UseRow
from critpress.rules.system import System
from critpress.rules.tables import Row, Table
from critpress.words import ENGLISH, speaking


def check_bands(rows: Sequence[tuple[Band, Place]], problems: Problems, line: str = "row") -> None:
    """Bands that any number may be looked up in must have no hole between them, and no overlap."""
    bands = [band for band, _ in rows]
    for flaw in find_flaws(bands, _around_edges(bands)):
        problems.error(rows[flaw.rows[-1]][1], _describe(flaw, bands, "", False, line))


def _around_edges(bands: Sequence[Band]) -> set[int]:
    """These few numbers stand for all those from the lowest band to the highest."""
    ends = [end for band in bands for end in (band.lo, band.hi) if end is not None]
    low, high = min(ends, default=0), max(ends, default=0)
    return {near for end in ends for near in (end - 1, end, end + 1) if low <= near <= high}


def _describe(
    flaw: Flaw, bands: Sequence[Band], roll: str, can_overlap: bool = True, line: str = "row"
) -> str:
    if flaw.kind == "unreachable":
        return (
            f"no roll of {roll} reaches {flaw.band}; "
            "change the dice or the row, or declare a 'modifier:' range"
        )
    if flaw.kind == "overlap":
        names = " and ".join(str(bands[row]) for row in flaw.rows[:4])
        meant = ", or add 'overlaps: yes' if both apply" if can_overlap else ""
        return f"{line}s {names} overlap on {flaw.band}; narrow one{meant}"
    if not flaw.rows:
        return f"nothing covers {flaw.band}; add a {line} for it"
    beside = bands[flaw.rows[0]]
    above = beside.hi is not None and flaw.band.lo is not None and beside.hi < flaw.band.lo
    wider = Band(beside.lo, flaw.band.hi) if above else Band(flaw.band.lo, beside.hi)
    return f"nothing covers {flaw.band}; add a {line} for it, or widen {beside} to {wider}"


@speaking(ENGLISH)
def check_tables(system: System, problems: Problems) -> None:
    """These faults can be found with no input."""
    for table in system.tables.values():
        with problems.at(table.place):
            _check_rerolls(table)
            _check_hidden_rows(table, problems)
            if table.banded and not table.column_of:
                _check_coverage(system, table, problems)
            for column in table.roll_columns:
                _check_hidden_rows(column, problems)
                if column.banded:
                    _check_coverage(system, column, problems)
    for step in system.steps:
        if isinstance(step, RollOn):
            with problems.at(step.place):
                _check_rollable(system.tables[step.table], step)


def _check_rollable(table: Table, step: RollOn) -> None:
    if table.kind == "reference":
        raise Fault(f"'{table.id}' has no dice and no numbers, so it cannot be rolled on; link to it instead")
    if table.kind == "looked-up" and not step.dice:
        raise Fault(
            f"'{table.id}' has no dice; give the number to look up in a step, "
            f"as in '{{roll_on: {table.id}, look_up: excess}}'"
        )
    if table.is_deck and (step.dice or step.plus):
        raise Fault(f"'{table.id}' is a deck, so a draw takes no 'dice' or 'plus'; remove that")


def check_loops(system: System, problems: Problems) -> None:
    """Rules must not run each other whatever the dice show."""
    always = {name: [step for step in steps if isinstance(step, Do)] for name, steps in system.rules.items()}
    try:
        TopologicalSorter({name: [step.rule for step in steps] for name, steps in always.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        step = next(step for step in always[loop[-2]] if step.rule == loop[-1])
        problems.error(
            step.place, f"this loop has no end: {' → '.join(loop)}; repeat it only on some rolls, with 'when'"
        )


def _check_rerolls(table: Table) -> None:
    if table.rows and len(table.rerolls) == len(table.rows):
        raise Fault("every row rolls again, so this loop has no end; give one row a result")
    if len([row for row in table.rows if row.more]) > 1:
        raise Fault("only one row can have 'more'; keep it on the top row")


def _check_hidden_rows(table: Table, problems: Problems) -> None:
    naturals = [row for row in table.rows if row.natural]
    for index, row in enumerate(naturals):
        for earlier in naturals[:index]:
            if row.band and earlier.band and earlier.band.covers(row.band):
                message = (
                    f"no roll reaches this row, as {earlier.label} comes first; swap them, or narrow one"
                )
                problems.error(row.place, message)


def fixed_dice(system: System, table: Table) -> Dice | int | None:
    """A table's dice are fixed if nothing but its declared modifier ever changes its roll."""
    rolls = [step for step in system.steps if isinstance(step, RollOn)]
    uses = [step for step in rolls if table in (system.tables[step.table], system.table_of(step))]
    if any(step.dice or (step.plus and not table.modifier) for step in uses):
        return None
    return table.dice.value if isinstance(table.dice, Constant) else None


def _check_coverage(system: System, table: Table, problems: Problems) -> None:
    dice = fixed_dice(system, table)
    if dice is not None and not any(row.test or row.again for row in table.rows):
        for row in table.rows:
            if row.natural and row.band and not row.band.within(list(distribution(dice).listed)):
                problems.error(row.place, f"{dice} never shows {row.band}; change the dice or the row")
    problems.extend(problem for _, problem in coverage_faults(system, table))


def coverage_faults(system: System, table: Table) -> Iterator[tuple[Flaw, Problem]]:
    """Each flaw's rows are counted among `table.banded`."""
    bands = [band for band, _ in table.banded]
    dice = fixed_dice(system, table)
    if dice is None or any(row.test or row.again for row in table.rows):
        totals = _around_edges(bands)
        digits = isinstance(table.dice, Constant) and "d66" in str(table.dice.value)
        no_gaps = digits or any(row.test or (row.natural and row.again is None) for row in table.rows)
        flaws = [flaw for flaw in find_flaws(bands, totals) if flaw.kind != "gap" or not no_gaps]
    else:
        flaws = find_flaws(bands, _totals(table, dice))
    used = {step.row for step in system.steps if isinstance(step, UseRow) and step.table == table.id}
    for flaw in flaws:
        rows = [table.banded[index][1] for index in flaw.rows]
        if flaw.kind == "unreachable" and (rows[0].id in used or _is_for_other_dice(system, table, rows[0])):
            continue
        if (flaw.kind == "overlap" and _meant(rows)) or (flaw.kind == "gap" and not table.whole):
            continue
        if (
            flaw.kind == "gap"
            and dice
            and span(dice)[1] == math.inf
            and (flaw.band.hi or 0) >= table.edges[-1]
        ):
            flaw = replace(flaw, band=Band(flaw.band.lo, None))
        under = (
            f"under {table.heading}, "
            if table.column_of and system.tables[table.column_of].roll_columns
            else ""
        )
        roll = f"{dice}{f' with a modifier of {table.modifier}' if table.modifier else ''}"
        place = table.place_to_mend(*(row.place for row in rows[::-1]))
        yield flaw, Problem(place, under + _describe(flaw, bands, roll) + _hint(flaw, dice))


def _is_for_other_dice(system: System, table: Table, row: Row) -> bool:
    """Roll columns may share a row's range, which only some of their dice reach."""
    for column in system.tables[table.column_of].roll_columns if table.column_of else ():
        dice, twin = fixed_dice(system, column), column.by_id.get(row.id)
        shares = dice is not None and twin and twin.band == row.band
        if shares and dice and row.band and row.band.within(sorted(_totals(column, dice))):
            return True
    return False


def _meant(rows: Sequence[Row]) -> bool:
    unmarked = [row.band for row in rows if row.band and not row.overlaps]
    return not any(flaw.kind == "overlap" for flaw in find_flaws(unmarked, _around_edges(unmarked)))


def _hint(flaw: Flaw, dice: Dice | int | None) -> str:
    top = flaw.band.hi
    if flaw.kind == "gap" and top is not None and flaw.band.lo == top and str(dice) == f"1d{top}":
        return f", or roll 1d{top - 1}"
    if flaw.kind == "unreachable" and top == 0 and str(dice) == "1d10":
        return "; the 0 on a d10 is written 10"
    return ""


def _totals(table: Table, dice: Dice | int) -> set[int]:
    rolled = distribution(dice, max(0, min(table.edges[-1] + 1, 4096)))
    taken = [row.band for row in table.rows if row.natural and row.band]
    naturals = [value for value in rolled.listed if not any(value in band for band in taken)]
    if rolled.tail:
        naturals += [
            near
            for near in (*table.edges, table.edges[-1] + 1)
            if rolled.tail.low <= near <= rolled.tail.high
        ]
    low, high = (table.modifier.lo or 0, table.modifier.hi or 0) if table.modifier else (0, 0)
    totals: set[int] = set()
    covered_to = None
    for natural in sorted(naturals):
        totals.update(
            range(natural + low if covered_to is None else max(natural + low, covered_to), natural + high + 1)
        )
        covered_to = natural + high
    return totals
