"""A project's tables, as they stand for the given variants and inputs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from critpress.analysis.table_odds import results_in_play, row_chances, scene_and_odds
from critpress.content.compile.system import MODIFIER
from critpress.content.edition import Edition, Ruleset
from critpress.exchange.odds import table_odds
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers.common import headings
from critpress.exchange.writers.reshape import weighted
from critpress.problems import Fault, Problems, unknown
from critpress.rules import Band, Row, Scene, Table
from critpress.rules.building import names_in, rollable, whole
from critpress.views.rows import row_texts


def gather(
    rulesets: Sequence[Ruleset], variants: Sequence[str], settings: Mapping[str, str], problems: Problems
) -> list[LooseTable]:
    """Each variant and input goes to the systems that have it. One that none has is a `Fault`."""
    names = [name.strip() for given in variants for name in given.split(",")]
    _check_known("variant", names, {"none", *(name for ruleset in rulesets for name in ruleset.variants)})
    editions = [_edition(ruleset, names) for ruleset in rulesets]
    problems.raise_errors()
    known = [{*edition.system.inputs, *edition.system.assigned} for edition in editions]
    _check_known("input", list(settings), set().union(*known))
    own_files = {ruleset.file for ruleset in rulesets if ruleset.kind == "table"}
    tables = []
    for ruleset, edition, inputs in zip(rulesets, editions, known, strict=True):
        scene = edition.scene().typed({name: text for name, text in settings.items() if name in inputs})
        system = scene.system
        if ruleset.kind == "system":
            own = [each for each in system.tables.values() if each.place.file not in own_files]
        else:
            own = [system.tables[ruleset.id]]
        for source in (
            each for table in own if not table.column_of for each in table.roll_columns or [table]
        ):
            if not source.has_odds:
                tables.append(_reference(scene, source, ruleset.id))
            elif ruleset.kind == "system":
                tables.append(
                    _system_table(scene, source, ruleset.id, is_asked=not inputs.isdisjoint(settings))
                )
            else:
                tables.append(_plain_table(scene, source))
    return tables


def _check_known(kind: str, names: list[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise Fault(unknown(kind, name, known))


def _edition(ruleset: Ruleset, names: list[str]) -> Edition:
    own = [name for name in names if name in ruleset.variants]
    return ruleset.edition(own if own or "none" in names else None)


def _title(scene: Scene, source: Table) -> str:
    is_enough = source.is_plain or source.title == scene.system.title
    return source.title if is_enough else f"{scene.system.title}: {source.title}"


def _reference(scene: Scene, source: Table, ruleset: str) -> LooseTable:
    table = _as_written(scene, source)
    columns = [source.key, *headings(table)]
    for own, row in zip(source.rows, table.rows, strict=True):
        row.cells.insert(0, own.label)
    return replace(table, kind="reference", columns=columns, names=(source.id, ruleset))


def _plain_table(scene: Scene, source: Table) -> LooseTable:
    table = _as_written(scene, source)
    table.names = (source.column_of or source.id,)
    if source.modifier and MODIFIER in scene.given:
        added = whole(scene.starting[MODIFIER])
        table.roll, table.modifier = f"{table.roll}{added:+}".removesuffix("+0"), None
    return _exact(table, source, results_in_play(scene, source), keep_ranges=True)


def _system_table(scene: Scene, source: Table, system: str, is_asked: bool) -> LooseTable:
    """It has its own dice's odds, unless the user names a fight or the dice alone say too little."""
    scene, odds = scene_and_odds(scene, source)
    table = _as_written(scene, source)
    table.names = (source.column_of or source.id, system)
    if odds and not (is_asked or odds.is_unmodified or odds.inputs):
        results, inputs = odds.results, ""
    else:
        results = results_in_play(scene, source)
        inputs = scene.describe(scene.telling_inputs())
    table.remark(
        table.place,
        f"'{table.title}' is exported {f'for {inputs}, ' if inputs else ''}as words and odds alone; "
        "when to roll on it, and any damage or further rolls, are left to the players",
    )
    return _exact(table, source, results, keep_ranges=not names_in(source.dice))


def _as_written(scene: Scene, source: Table) -> LooseTable:
    table = LooseTable(_title(scene, source), source.place, columns=list(source.columns), note=source.note)
    table.kind, table.modifier, table.puts_back = source.kind, source.modifier, source.puts_back
    with suppress(Fault):  # the dice may depend on an earlier roll
        table.roll = str(rollable(source.dice.evaluate(scene.starting))) if source.has_odds else ""
    width, settled = max(len(source.columns), 1), scene.settled(scene.system.inputs)
    for row in source.rows:
        cells = row.texts(scene.starting, settled)
        if any(row.cells_lead_to):
            cells = row_texts(scene, replace(row, leads_to=()), settled, linked=False)
        cells = cells if any(cells) or row.leads_to else [row.label]
        cells += [""] * (width - len(cells))
        if row.leads_to and cells[-1][-1:].isalnum():
            cells[-1] += "."
        onward = tuple(_title(scene, scene.system.tables[name]) for name in row.leads_to)
        table.rows.append(LooseRow(row.band or Band(0, 0), cells, row.place, onward))
    if source.is_deck:
        table.remark(table.place, f"'{table.title}' is a deck, so each copy of a card is one face of a die")
    return table


def _exact(
    table: LooseTable, source: Table, results: dict[tuple[Row, ...], Fraction], keep_ranges: bool
) -> LooseTable:
    """As written, if one roll of its dice gives its true odds; otherwise on one even die."""
    simple = bool(table.roll) and all(
        row.band and not row.natural and row.again is None for row in source.rows
    )
    if simple and keep_ranges:
        odds, outcomes = table_odds(table), row_chances(results)
        if all(
            odds.chance(row.band) == outcomes.get(own, 0)
            for row, own in zip(table.rows, source.rows, strict=True)
            if outcomes
        ):
            return table
    if not results:
        return replace(table, refusal="it is never rolled on with these inputs; give others with --set")
    exported = {own: (at, row) for at, (own, row) in enumerate(zip(source.rows, table.rows, strict=True))}
    ordered: list[tuple[list[LooseRow], Fraction]] = [
        ([exported[own][1] for own in together], results[together])
        for together in sorted(results, key=lambda together: [exported[own][0] for own in together])
    ]
    final = replace(table, rows=[row for own, (_, row) in exported.items() if own.again is None])
    try:
        even = weighted(final, ordered, table_odds(table).total if table.roll else 1)
    except Fault as fault:
        return replace(table, refusal=fault.message)
    if even.roll != table.roll or not simple or any(row.band not in table.bands for row in even.rows):
        table.remark(
            table.place,
            f"the format cannot hold the modifiers, tests or rerolls of '{table.title}', "
            f"so the exact odds of its final results are written on {even.roll}",
        )
    return even
