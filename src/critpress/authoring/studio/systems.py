"""The project's systems and their variants, and the examples that can be added to them."""

from __future__ import annotations

import tempfile
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from critpress.authoring import starter
from critpress.authoring.editing.edits import edited, inserted
from critpress.authoring.studio import screens, settings, starting
from critpress.authoring.studio.forms.changing import as_written
from critpress.authoring.studio.forms.source import Source
from critpress.authoring.studio.open_project import in_play, lasting_part, project_of
from critpress.content.edition import Ruleset
from critpress.content.files import SHIPPED
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.content.prose import plain
from critpress.exchange.files import distinct
from critpress.problems import Fault, Problems
from critpress.rules import Figures, Row, System, Table
from critpress.rules.building import RollOn, Say, UseRow
from critpress.words import say, speaking


def listed(root: Path) -> list[dict[str, Any]]:
    project = lasting_part(Library(root, Problems()))
    with speaking(project.language):
        return [_described(each) | _uncounted(project, in_play(each).system) for each in project.systems]


def _described(ruleset: Ruleset) -> dict[str, Any]:
    edition, summary = in_play(ruleset), ""
    with suppress(Fault):
        summary = plain(edition.summary.fill(Figures(edition.scene()))) if edition.runnable else ""
    variants = [
        {"id": name, "title": plain(each.title), "text": plain(each.text), "isOn": name in ruleset.in_play}
        for name, each in ruleset.variants.items()
    ]
    file = None if ruleset.file.startswith(SHIPPED.prefix) else ruleset.file
    title = plain(edition.system.title)
    return {"id": ruleset.id, "title": title, "summary": summary, "variants": variants, "file": file}


def _uncounted(project: Project, system: System) -> dict[str, Any]:
    """These are the tables that a fight never comes to, and those with rows that do nothing in one."""
    reached = {step.table for step in system.steps if isinstance(step, RollOn | UseRow)}
    rolled = [table for table in system.tables.values() if table.id in reached]
    own = {table.id for table in rolled if table.is_plain}
    wordy = [
        {
            "title": plain(table.title),
            "file": project.rulesets[table.id].file if table.is_plain else None,
            "idle": idle,
            "rows": len(table.rows),
        }
        for table in rolled
        if (idle := sum(map(_is_only_words, table.rows))) and (table.is_plain or idle == len(table.rows))
    ]
    unrolled = [table for table in _plain_tables(project) if table.id not in own]
    return {
        "unrolled": [plain(table.title) for table in unrolled],
        "canRoll": any(map(_can_be_rolled, unrolled)),
        "wordy": wordy,
    }


def _is_only_words(row: Row) -> bool:
    steps = chain(row.all_steps, *row.cell_steps)
    return row.again is None and all(isinstance(step, Say) for step in steps)


def _plain_tables(project: Project) -> list[Table]:
    tables = (in_play(each).system.tables.get(each.id) for each in project.tables)
    return [table for table in tables if table and table.kind != "reference"]


def _can_be_rolled(table: Table) -> bool:
    return table.has_odds and not table.needs_column


def own_tables(root: Path) -> list[dict[str, str]]:
    """`add_rolling` takes any of these."""
    tables = _plain_tables(lasting_part(Library(root, Problems())))
    return [{"id": table.id, "title": plain(table.title)} for table in tables if _can_be_rolled(table)]


def play(root: Path, system: str, variant: str, on: bool) -> dict[str, Any]:
    """A variant that is put in play takes out any that cannot be used with it."""
    ruleset = lasting_part(Library(root, Problems())).ruleset(system)
    known = ruleset.variants

    def clashes(other: str) -> bool:
        return on and (other in known[variant].excludes or variant in known[other].excludes)

    kept = [str(name) for name in ruleset.in_play if name in known and name != variant and not clashes(name)]
    return settings.change(root, ["in_play", system, "variants"], kept + [variant] * on or "")


def offered(root: Path) -> list[dict[str, str]]:
    """The built-in systems come first."""
    with_systems = {
        name for name in starter.example_projects() if SHIPPED.names(f"examples/{name}/content/systems")
    }
    found = sorted(starting.examples(root), key=lambda each: each["name"] in with_systems)
    return [each for each in found if each["name"] in {*with_systems, *starter.built_in_systems()}]


def add(root: Path, name: str, samples: bool) -> dict[str, Any]:
    """Copies an example's systems, and the tables that they roll on. Nothing of the project's is replaced."""
    return _added(Library(root, Problems()), starter.copying(name), samples)


def add_rolling(root: Path, table: str, samples: bool) -> dict[str, Any]:
    """Adds the starter system that rolls on this table. It is secret if the table is."""
    project = lasting_part(library := Library(root, Problems()))
    ruleset = project.ruleset(table)
    with speaking(project.language):
        title = say("d20 with {table}", table=in_play(ruleset).system.title)
    text = starter.rolling_on(table, title)
    text = inserted(text, [], 1, {"secret": True}) if ruleset.file in project.secret_files else text
    (name,) = distinct([f"d20-{table}"], taken=[*library.files["systems"], *library.files["tables"]])
    return _added(library, starter.with_samples({f"content/systems/{name}.yaml": text.encode()}), samples)


def _added(library: Library, copies: dict[str, bytes], samples: bool) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        starter.write_new(Path(scratch), copies)
        example = load_project(Path(scratch), Problems())
    for each in example.systems:
        if each.id in {*library.files["systems"], *library.files["tables"]}:
            raise Fault(f"this project already has a system or table called '{each.id}'")
    tables = {table: spec.place.file for each in example.systems for table, spec in each.tables_read.items()}
    kept = [table for table in tables if table in library.files["tables"]]
    wanted = [each.file for each in example.systems] + [tables[each] for each in tables if each not in kept]
    files = {file: copies[file].decode() for file in wanted}
    files |= _samples(library, example, copies) if samples else {}
    return {"files": files, "system": example.systems[0].id, "ownTables": kept}


def _samples(library: Library, example: Project, copies: dict[str, bytes]) -> dict[str, str]:
    """Each kind comes only if the project has none of it, but for weapons that the samples carry."""
    own = project_of(library)
    lacking = [kind for kind in ("party", "foes", "weapons") if not getattr(own, kind)]
    lacking += ["encounters"] * ({"party", "foes"} <= {*lacking} and not own.encounters)
    files = {}
    for kind in lacking:
        source = Source(library, kind)
        if (
            (copy := copies.get(f"content/{kind}.yaml"))
            and source.entries() == {}
            and not source.uses_built_in
        ):
            files[source.file] = f"{source.text}\n".lstrip("\n") + copy.decode()
    if (weapons := Source(library, "weapons")).file not in files:
        fighters = [who for kind in {"party", "foes"} & {*lacking} for who in getattr(example, kind).values()]
        carried = {held.weapon.id for who in fighters for held in who.weapons if held.weapon}
        for key, weapon in (example.typed_catalogues["weapons"] or {}).items():
            if key in carried - own.weapons.keys():
                files[weapons.file] = weapons.text = edited(weapons.text, [key], as_written(weapon))
    return files


def remove(root: Path, system: str) -> dict[str, Any]:
    """The settings then say nothing of it."""
    library, (settings_file, before) = Library(root, Problems()), settings.source(root)
    text = screens.without(root, system).get(settings_file, before)
    text = settings.with_setting(text, ["in_play", system], "")
    if system in (used := library.settings.use):
        text = settings.with_setting(text, ["use"], [str(each) for each in used if each != system] or "")
    folder, file = library.files["systems"][system]
    files: dict[str, str | None] = {} if folder is SHIPPED else {file: None}
    return {"files": files | ({settings_file: text} if text != before else {})}
