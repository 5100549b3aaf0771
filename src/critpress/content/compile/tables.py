"""Roll tables and their rows."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Literal

from critpress import limits
from critpress.content import commas
from critpress.content.compile.steps import StepCompiler
from critpress.content.files import slug
from critpress.content.schema.tables import CellSpec, ColumnSpec, MoreSpec, RowSpec, TableSpec
from critpress.problems import Fault, Place, Text, located, place_of
from critpress.rules import Band, Row, Table, as_label, parse, parse_band, read_number, span
from critpress.rules.building import YES, Constant, Expression, More, RollOn, Step, roll_twice, rollable

_NATURAL = re.compile(r"\s*nat(?:ural)?\s+", re.IGNORECASE)
_TEST = re.compile(r"\s*if\s+", re.IGNORECASE)
_NO_ROLLS = re.compile(r"[-–—]*|none", re.IGNORECASE)
_ROWS_COMPARED = 100
_NO_DICE = Constant(None)
_Kind = Literal["rolled", "deck", "looked-up", "reference"]


def closed_band(text: Text, what: str) -> Band:
    with located(text.place):
        band = parse_band(text, zeros_are_top=False)
        if band.lo is None or band.hi is None:
            raise Fault(f"{what} needs both ends, as in '-2 to +5'")
    return band


def compile_table(name: str, spec: TableSpec, compiler: StepCompiler) -> Table:
    problems = compiler.problems
    place = place_of(name) if place_of(name).file else spec.place
    kind = _kind(spec, compiler)
    if kind == "deck":
        spec = _as_rolled(spec, compiler)
    if kind != "rolled" or not spec.roll_columns:
        return _table(name, spec, kind, place, compiler)
    # Each column is compiled as a table of its own, whose rows share their ids with the others'.
    count = len(spec.roll_columns)
    rolls, keyed = [spec.roll] * count, []
    with problems.at(spec.roll.place):
        rolls = _for_each_column(spec.roll, count)
    for at, row in enumerate(spec.rows, 1):
        with problems.at(row.roll.place):
            keys = _for_each_column(row.roll, count)
            if all(map(_NO_ROLLS.fullmatch, keys)):
                raise Fault("no column has rolls for this row; write it as '1-5 | 1-3: Winded.'")
            keyed.append((row.but(id=row.id or Text(at)), keys))
    columns = []
    for at, heading in enumerate(spec.roll_columns):
        own = [row.but(roll=keys[at]) for row, keys in keyed if not _NO_ROLLS.fullmatch(keys[at])]
        column = _table(name, spec.but(roll=rolls[at], rows=own), kind, place, compiler)
        columns.append(
            replace(column, whole=column.whole and len(keyed) == len(spec.rows)).as_column(heading)
        )
    rows = []
    for row, _ in keyed:
        twins = [column.by_id.get(row.id) for column in columns]
        if first := next(filter(None, twins), None):
            rows.append(replace(first, band=None, test=None, natural=False, own_label=row.label or row.roll))
    title = spec.title or as_label(name)
    whole = replace(columns[0], id=name, title=title, column_of="", heading="")
    return replace(whole, rows=tuple(rows), roll_columns=tuple(columns))


def _for_each_column(text: Text, count: int) -> list[Text]:
    parts, start = [], 0
    for part in text.split("|"):
        parts.append(Text.at(part.strip(), text.place.shifted(start + len(part) - len(part.lstrip()))))
        start += len(part) + 1
    if len(parts) not in (1, count):
        raise Fault(
            f"this has {len(parts)} parts for {count} roll columns; "
            "give one for each with | between, and 'none' where a column lacks the row"
        )
    return parts if len(parts) == count else parts * count


def _kind(spec: TableSpec, compiler: StepCompiler) -> _Kind:
    error = compiler.problems.error
    for row in spec.rows:
        if row.copies is not None:
            error(row.copies.place, "only a card has copies; write 'cards:' in place of 'roll:' and 'rows:'")
    if spec.cards or "cards" in spec.unread:
        chosen, others = "cards", ["look_up", "rows"]
    elif spec.look_up:
        chosen, others = "look_up", []
    else:
        return "rolled"
    for other in ("roll", "roll_columns", "modifier", *others):
        if given := getattr(spec, other):
            place = place_of(given[0] if isinstance(given, list) else given)
            error(place, f"a table with '{chosen}' has no '{other}'; remove one or the other")
    if chosen == "cards":
        return "deck"
    # A slip in one range must not turn the rest into words, which nothing checks.
    numbered = sum(_is_range(row.roll) for row in spec.rows)
    return "looked-up" if 2 * numbered >= len(spec.rows) else "reference"


def _is_range(key: str) -> bool:
    try:
        return bool(parse_band(key.rstrip(".)")))
    except Fault:
        return False


def _as_rolled(spec: TableSpec, compiler: StepCompiler) -> TableSpec:
    """Each copy of a card takes one face of an even die."""
    rows, size = [], 0
    for at, card in enumerate(spec.cards, 1):
        copies = 1
        if card.roll:
            compiler.problems.error(card.roll.place, "a card has no rolls; remove this, or write 'copies: 3'")
        if card.copies is not None:
            with compiler.problems.at(card.copies.place):
                if not 1 <= (given := read_number(card.copies, "copies")) <= limits.CARDS:
                    raise Fault(f"copies must be from 1 to {limits.CARDS:,}; to have none, remove the card")
                copies = given
        place = card.name.place if card.name else card.place
        roll = Text.at(f"{size + 1}-{size + copies}", place)
        own_id = card.id or Text(slug(card.name) if card.name else at)
        rows.append(card.but(roll=roll, id=own_id))
        size += copies
    unread = spec.unread | ({"rows"} if "cards" in spec.unread else set())
    roll = Text.at(f"1d({max(size, 1)})", spec.place)
    return spec.but(roll=roll, rows=rows, modifier=None, unread=unread)


def _table(name: str, spec: TableSpec, kind: _Kind, place: Place, compiler: StepCompiler) -> Table:
    problems = compiler.problems
    dice: Expression = _NO_DICE
    zeros_are_top = kind == "rolled"
    with problems.at(spec.roll.place if spec.roll else place):
        if spec.roll:
            if spec.roll.casefold() in ("no", "none"):
                raise Fault("for a table with no dice, name its first column, as in 'look_up: Damage'")
            parsed = parse(spec.roll, compiler.scope)
            if isinstance(parsed, Constant) and isinstance(parsed.value, int) and kind != "deck":
                raise Fault(f"this is a number, not dice; did you mean 'd{spec.roll}'?")
            zeros_are_top = not isinstance(parsed, Constant) or span(rollable(parsed.value))[0] > 0
            dice = parsed
        elif kind == "rolled" and not spec.unread & {"roll", "look_up"}:
            raise Fault(
                "this table does not say what to roll; add a line such as 'roll: d20', "
                "or if it has no dice, one such as 'look_up: Damage'"
            )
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
            row = _row(row_spec, name, spec, kind, compiler, zeros_are_top)
            if row.id in rows and row_spec.id.place.file:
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
        kind=kind,
        puts_back=spec.put_back or kind not in ("rolled", "deck"),
        key=spec.look_up,
        icon=spec.icon,
        severity=spec.severity,
        column_looks=tuple(
            (each.icon, each.severity) if isinstance(each, ColumnSpec) else ("", 0) for each in spec.columns_
        ),
        is_plain=not compiler.placeholders,
    )


def _row(
    spec: RowSpec, name: str, table: TableSpec, kind: _Kind, compiler: StepCompiler, zeros_are_top: bool
) -> Row:
    key = spec.roll
    band, test, natural = None, None, _NATURAL.match(key)
    if not key:
        raise Fault("this row does not say which rolls land on it; write it as '1-5: Winded.'")
    if kind == "reference":
        natural = match = None
    elif "|" in key:
        raise Fault(
            "these are rolls for several columns; name them, as in 'roll_columns: [Small, Large]'", key.place
        )
    elif match := _TEST.match(key):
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
            if table.look_up:
                raise Fault("this table has no dice to roll again; remove this, or use 'roll_on'")
            again = _again(spec.again, name)
    steps, leads_to = _actions(spec, compiler)
    acting = [_actions(cell, compiler) if isinstance(cell, CellSpec) else ((), ()) for cell in spec.text]
    if len(table.columns) < 2 or table.roll_columns:
        for cell in (cell for cell in spec.text if isinstance(cell, CellSpec)):
            compiler.problems.error(cell.place, "this cell cannot be rolled alone; move its keys to the row")
    written = str(band).replace(" ", "-") if band else key
    return Row(
        id=spec.id or (f"natural-{written}" if natural else str(written)),
        own_label=spec.label or (as_label(key) if match else key if kind == "reference" else ""),
        place=key.place,
        cells=tuple(map(compiler.wording, spec.texts)),
        band=band,
        natural=bool(natural),
        test=test,
        name=spec.name,
        icon=spec.icon,
        severity=spec.severity,
        short=None if spec.short is None else compiler.wording(spec.short),
        steps=steps,
        again=again,
        more=_more(spec.more, band, compiler) if spec.more else None,
        overlaps=spec.overlaps or table.overlaps,
        again_place=place_of(spec.again),
        cell_steps=tuple(own for own, _ in acting),
        leads_to=leads_to,
        cells_lead_to=tuple(tables for _, tables in acting),
        copies=(band.hi or 0) - (band.lo or 0) + 1 if band and kind == "deck" else 0,
    )


def _actions(spec: RowSpec | CellSpec, compiler: StepCompiler) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """These are its steps, and the tables that its `roll_on` names."""
    rolls = []
    for name in spec.roll_on:
        with compiler.problems.at(name.place):
            rolls.append(RollOn(name.place, compiler.need_table(name)))
    steps = (
        *compiler.damage(spec.damage),
        *compiler.effects(spec.effect),
        *compiler.steps(spec.steps),
        *rolls,
    )
    return steps, tuple(roll.table for roll in rolls)


def _again(text: Text, table: str) -> int:
    if any(map(str.isalpha, text)):
        raise Fault(
            f"'again' is what to add to one new roll, such as 0 or +10, not '{text}'; {roll_twice(table)}"
        )
    return read_number(text, "again")


def _check_cells(spec: RowSpec, table: TableSpec, compiler: StepCompiler) -> None:
    error, place = compiler.problems.error, spec.roll.place
    width = max(len(table.columns), 1)
    if not any(cell.strip() for cell in spec.texts) and not (
        spec.name or spec.damage or spec.effect or spec.steps or spec.again or spec.roll_on or spec.unread
    ):
        what = "this card" if table.cards else f"the row for {spec.roll}"
        error(place, f"{what} is empty; say what happens, even if it is 'No effect.'")
    elif table.unread & {"columns", "columns_"}:
        return
    elif len(spec.text) > width:
        gaps = commas.cuts(spec.texts) if width == 1 else commas.in_sentences(spec.texts)
        fix = f": {commas.rejoined(spec.texts, gaps)}" if len(spec.text) - len(gaps) == width else ""
        error(
            place,
            f"this row has {len(spec.text)} cells for {width} column(s); "
            f"name each under 'columns', and put any cell with a comma in quotes{fix}",
        )
    elif gaps := commas.in_sentences(spec.texts):
        _query_commas(spec, table, gaps, compiler)
    elif len(spec.text) == 1 and len(table.columns) < 2:
        cell = spec.texts[0]
        source, start = cell.place.source, cell.place.column - 1
        if source.startswith(cell, start) and source[max(0, start - 9) : start].rstrip().endswith("["):
            error(cell.place, f'YAML would drop these brackets; put the text in quotes: "[{cell}]"')


def _query_commas(spec: RowSpec, table: TableSpec, gaps: dict[int, str], compiler: StepCompiler) -> None:
    """A short row is refused, since either reading fits. A full one is queried if it stands out."""
    cells, width = spec.texts, len(table.columns)
    report = compiler.problems.error
    if len(cells) == width:
        report = compiler.problems.warn
        others = [row.texts for row in table.rows[:_ROWS_COMPARED] if row is not spec]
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
