"""The project's systems and their variants, and the examples that can be added to them."""

from __future__ import annotations

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from critpress.authoring import starter
from critpress.authoring.editing.edits import edited
from critpress.authoring.studio import screens, settings, starting
from critpress.authoring.studio.forms.changing import as_written
from critpress.authoring.studio.forms.source import Source
from critpress.authoring.studio.open_project import in_play, lasting_part, project_of
from critpress.content.edition import Ruleset
from critpress.content.files import SHIPPED
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.content.prose import plain
from critpress.problems import Fault, Problems
from critpress.rules import Figures
from critpress.words import speaking


def listed(root: Path) -> list[dict[str, Any]]:
    project = lasting_part(Library(root, Problems()))
    with speaking(project.language):
        return [_described(each) for each in project.systems]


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
    library, copies = Library(root, Problems()), starter.copying(name)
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
