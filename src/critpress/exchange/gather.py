"""A project's tables, as they stand for the given variants and inputs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from critpress.content.edition import Edition, Ruleset
from critpress.exchange.odds import table_odds
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers.reshape import weighted
from critpress.problems import Fault, Problems, unknown
from critpress.rules import Band, Scene, Table
from critpress.rules.building import names_in, rollable, whole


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
        if ruleset.kind == "system":
            own = [table for table in scene.system.tables.values() if table.place.file not in own_files]
            tables += [_system_table(scene, table, ruleset.id) for table in own]
        elif scene.system.crit_table:
            tables.append(_plain_table(scene, scene.system.crit_table))
    return tables


def _check_known(kind: str, names: list[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise Fault(unknown(kind, name, known))


def _edition(ruleset: Ruleset, names: list[str]) -> Edition:
    own = [name for name in names if name in ruleset.variants]
    return ruleset.edition(own if own or "none" in names else None)


def _plain_table(scene: Scene, source: Table) -> LooseTable:
    table = _as_written(scene, source)
    table.names = (source.id,)
    if source.modifier and scene.given:
        added = sum(whole(scene.starting[name]) for name in scene.system.inputs)
        table.roll, table.modifier = f"{table.roll}{added:+}".removesuffix("+0"), None
    return _exact(table, scene, source, keep_ranges=True)


def _system_table(scene: Scene, source: Table, system: str) -> LooseTable:
    table = _as_written(scene, source)
    table.names = (source.id, system)
    if table.title != scene.system.title:
        table.title = f"{scene.system.title}: {table.title}"
    inputs = scene.describe(scene.telling_inputs())
    table.remark(
        table.place,
        f"'{table.title}' is exported {f'for {inputs}, ' if inputs else ''}as words and odds alone; "
        "when to roll on it, and any damage or further rolls, are left to the players",
    )
    return _exact(table, scene, source, keep_ranges=not names_in(source.dice))


def _as_written(scene: Scene, source: Table) -> LooseTable:
    table = LooseTable(
        source.title, source.place, columns=list(source.columns), note=source.note, modifier=source.modifier
    )
    with suppress(Fault):  # the dice may depend on an earlier roll
        table.roll = str(rollable(source.dice.evaluate(scene.starting)))
    width, settled = max(len(source.columns), 1), scene.settled(scene.system.inputs)
    for row in source.rows:
        cells = row.texts(scene.starting, settled)
        cells = cells if any(cells) else [row.label]
        table.rows.append(LooseRow(row.band or Band(0, 0), cells + [""] * (width - len(cells)), row.place))
    return table


def _exact(table: LooseTable, scene: Scene, source: Table, keep_ranges: bool) -> LooseTable:
    """As written, if one roll of its dice gives its true odds; otherwise on one even die."""
    results = scene.results(source)
    simple = bool(table.roll) and all(
        row.band and not row.natural and row.again is None for row in source.rows
    )
    if simple and keep_ranges:
        odds, outcomes = table_odds(table), scene.outcomes(source)
        if all(
            odds.chance(row.band) == outcomes[own]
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
