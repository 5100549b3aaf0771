"""Roll tables and their rows."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress import limits
from critpress.content import commas
from critpress.content.compile.steps import StepCompiler
from critpress.content.schema.tables import MoreSpec, RowSpec, TableSpec
from critpress.problems import Fault, Text, located, place_of
from critpress.rules import Band, Row, Table, as_label, parse, parse_band, read_number, span
from critpress.rules.building import YES, Constant, Expression, More, roll_twice, rollable

_NATURAL = re.compile(r"\s*nat(?:ural)?\s+", re.IGNORECASE)
_TEST = re.compile(r"\s*if\s+", re.IGNORECASE)
_ROWS_COMPARED = 100


def closed_band(text: Text, what: str) -> Band:
    with located(text.place):
        band = parse_band(text, zeros_are_top=False)
        if band.lo is None or band.hi is None:
            raise Fault(f"{what} needs both ends, as in '-2 to +5'")
    return band


def compile_table(name: str, spec: TableSpec, compiler: StepCompiler) -> Table:
    problems = compiler.problems
    place = place_of(name) if place_of(name).file else spec.place
    dice: Expression = Constant(None)  # stands for dice that could not be read
    zeros_are_top = True
    with problems.at(spec.roll.place if spec.roll else place):
        if spec.roll:
            parsed = parse(spec.roll, compiler.scope)
            if isinstance(parsed, Constant) and isinstance(parsed.value, int):
                raise Fault(f"this is a number, not dice; did you mean 'd{spec.roll}'?")
            zeros_are_top = not isinstance(parsed, Constant) or span(rollable(parsed.value))[0] > 0
            dice = parsed
        elif "roll" not in spec.unread:
            raise Fault("this table does not say what to roll; add a line such as 'roll: d20'")
    modifier = None
    if spec.modifier:
        with problems.at(spec.modifier.place):
            modifier = closed_band(spec.modifier, "a modifier range")
            if (modifier.hi or 0) - (modifier.lo or 0) > limits.MODIFIER_RANGE:
                modifier = None
                raise Fault(f"this range is wider than the limit of {limits.MODIFIER_RANGE:,}; narrow it")
    if not spec.rows and "rows" not in spec.unread:
        problems.error(place, "this table has no rows; add 'rows:' with lines such as '1-5: Winded.'")
    if len(spec.rows) > limits.ROWS:
        problems.error(
            spec.rows[limits.ROWS].place, f"this table passes the limit of {limits.ROWS:,} rows; split it"
        )

    if spec.unread & {"roll", "rows"} or any(row.unread for row in spec.rows):
        problems.count_again()

    rows: dict[str, Row] = {}
    for row_spec in spec.rows if len(spec.rows) <= limits.ROWS else ():
        if "roll" in row_spec.unread:
            continue
        with problems.at(row_spec.place):
            row = _row(row_spec, name, spec, compiler, zeros_are_top)
            if row.id in rows and row_spec.id:
                problems.error(row_spec.id.place, f"another row has the id '{row.id}'; rename one")
            if row.id in rows:
                row = replace(row, id=f"{row.id}-{len(rows) + 1}")
            rows[row.id] = row
    ordered = list(rows.values())
    if len(tested := [row for row in ordered if row.natural or row.test]) > limits.TESTED_ROWS:
        message = f"this passes the limit of {limits.TESTED_ROWS} 'natural' and 'if' rows; use plain ranges"
        problems.error(tested[limits.TESTED_ROWS].place, message)
        ordered = []
    if any(row.place.file != place.file for row in ordered) and all(row.band for row in ordered):
        # Rows that another file added arrive last, wherever they belong.
        ordered.sort(
            key=lambda row: (row.natural, row.band and row.band.lo is not None, row.band and row.band.lo)
        )
    return Table(
        name,
        spec.title or as_label(name),
        place,
        dice,
        tuple(ordered),
        tuple(spec.columns),
        spec.note,
        modifier,
        spec.ours,
        whole=len(ordered) == len(spec.rows),
    )


def _row(spec: RowSpec, name: str, table: TableSpec, compiler: StepCompiler, zeros_are_top: bool) -> Row:
    key = spec.roll
    band, test, natural = None, None, _NATURAL.match(key)
    if not key:
        raise Fault("this row does not say which rolls land on it; write it as '1-5: Winded.'")
    if match := _TEST.match(key):
        test = compiler.expression(Text.at(key[match.end() :], key.place.shifted(match.end())))
    elif key.casefold() == "otherwise":
        test = YES
    else:
        with located(key.place):
            band = parse_band(key[natural.end() if natural else 0 :].rstrip(".)"), zeros_are_top)

    _check_cells(spec, table, compiler)
    again = None
    if spec.again is not None:
        with compiler.problems.at(spec.again.place):
            again = _again(spec.again, name)
    written = str(band).replace(" ", "-") if band else key
    return Row(
        id=spec.id or (f"natural-{written}" if natural else str(written)),
        own_label=spec.label or (as_label(key) if match else ""),
        place=key.place,
        cells=tuple(map(compiler.wording, spec.text)),
        band=band,
        natural=bool(natural),
        test=test,
        name=spec.name,
        short=None if spec.short is None else compiler.wording(spec.short),
        steps=compiler.damage(spec.damage) + compiler.steps(spec.steps),
        again=again,
        more=_more(spec.more, band, compiler) if spec.more else None,
        overlaps=spec.overlaps or table.overlaps,
        again_place=place_of(spec.again),
    )


def _again(text: Text, table: str) -> int:
    if any(map(str.isalpha, text)):
        raise Fault(
            f"'again' is what to add to one new roll, such as 0 or +10, not '{text}'; {roll_twice(table)}"
        )
    return read_number(text, "again")


def _check_cells(spec: RowSpec, table: TableSpec, compiler: StepCompiler) -> None:
    error, place = compiler.problems.error, spec.roll.place
    width = max(len(table.columns), 1)
    if not any(cell.strip() for cell in spec.text) and not (
        spec.name or spec.damage or spec.steps or spec.again or spec.unread
    ):
        error(place, f"the row for {spec.roll} is empty; say what happens, even if it is 'No effect.'")
    elif "columns" in table.unread:
        return
    elif len(spec.text) > width:
        gaps = commas.cuts(spec.text) if width == 1 else commas.in_sentences(spec.text)
        fix = f": {commas.rejoined(spec.text, gaps)}" if len(spec.text) - len(gaps) == width else ""
        error(
            place,
            f"this row has {len(spec.text)} cells for {width} column(s); "
            f"name each under 'columns', and put any cell with a comma in quotes{fix}",
        )
    elif gaps := commas.in_sentences(spec.text):
        _query_commas(spec, table, gaps, compiler)
    elif len(spec.text) == 1 and len(table.columns) < 2:
        cell = spec.text[0]
        source, start = cell.place.source, cell.place.column - 1
        if source.startswith(cell, start) and source[max(0, start - 9) : start].rstrip().endswith("["):
            error(cell.place, f'YAML would drop these brackets; put the text in quotes: "[{cell}]"')


def _query_commas(spec: RowSpec, table: TableSpec, gaps: dict[int, str], compiler: StepCompiler) -> None:
    """A short row is refused, since either reading fits. A full one is queried if it stands out."""
    cells, width = spec.text, len(table.columns)
    report = compiler.problems.error
    if len(cells) == width:
        report = compiler.problems.warn
        others = [row.text for row in table.rows[:_ROWS_COMPARED] if row is not spec]
        gaps = {
            at: gap
            for at, gap in gaps.items()
            if others
            and " " in cells[at]
            and not any(at < len(row) and row[at][:1].islower() for row in others)
        }
    if gaps:
        report(
            cells[min(gaps)].place,
            f"the comma before this starts a new cell; if that is meant, "
            f"write {commas.rejoined(cells, {}, width)}, "
            f"or else put the text in quotes: {commas.rejoined(cells, gaps, width)}",
        )


def _more(spec: MoreSpec, band: Band | None, compiler: StepCompiler) -> More | None:
    with compiler.problems.at(spec.place):
        if band is None or band.lo is None or band.hi is not None:
            raise Fault("'more' belongs on a row with an open top, such as '40+'")
        size = read_number(spec.every, "every")
        if size < 1:
            raise Fault("'every' must be 1 or more")
        return More(size, compiler.damage(spec.damage) + compiler.steps(spec.steps))
    return None
