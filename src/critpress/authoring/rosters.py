"""Adds an imported party, foes or weapons to a project's files."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from critpress.authoring.editing.edits import edited, inserted
from critpress.content.files import slug
from critpress.content.library import Library
from critpress.content.project import load_project
from critpress.content.secrets import SECRET, is_marked
from critpress.exchange.rosters.entries import Entry
from critpress.exchange.rosters.inputs import Roster, roster_of
from critpress.problems import ContentError, Problem, Problems, place_of


@dataclass
class Added:
    files: dict[str, str] = field(default_factory=dict)  # the new text of each
    rosters: dict[str, Roster] = field(default_factory=dict)  # by file
    problems: Problems = field(default_factory=Problems)
    advice: list[str] = field(default_factory=list)


def with_rosters(root: Path, found: Mapping[str, list[Entry]], replace: bool) -> Added:
    """Writes nothing. Unless told to replace them, it refuses names that the project's own files have."""
    library, project, added = Library(root, Problems()), load_project(root, Problems()), Added()
    clashes = []
    for kind, entries in found.items():
        roster = roster_of(kind, entries, project, added.problems)
        file, text = f"content/{kind}.yaml", _new_file(kind)
        if kind in library.files[""]:
            file = library.files[""][kind][1]
            text = library.folder.text(file)
        own = library.top_file(kind)
        keys = {slug(key): key for key in own} if isinstance(own, dict) else {}
        has_entries, new = bool(keys), {}
        for name, entry in roster.entries.items():
            if kind in library.settings.use:
                entry = {**entry, "replace": True} if name in getattr(project, kind) else entry
            if name in keys and not replace:
                message = f"'{entry['name']}' is here already; rename it, or give --force to replace it"
                clashes.append(Problem(place_of(keys[name]), message))
            if name in keys and is_marked(own[keys[name]]):
                entry = {**entry, SECRET: True}
            if name in keys or not has_entries:
                text, has_entries = edited(text, [keys.get(name, name)], entry), True
            else:
                new[name] = entry
        if new:  # all at once, since each change reads the whole file back
            text = inserted(text, [], sys.maxsize, new)
        added.files[file], added.rosters[file] = text, roster
        if kind == "foes":
            added.advice.append("Foes are kept from players; add 'secret: no' to any that they may see.")
        elif kind == "party" and kind in library.settings.use:
            added.advice.append("To drop the sample party, take 'party' out of 'use' in the settings.")
    if not project.systems:
        added.advice.append("Their figures matter once the project has a system, as with 'use: [plain-d6]'.")
    if clashes:
        raise ContentError(clashes)
    return added


def _new_file(kind: str) -> str:
    schema = "weapons" if kind == "weapons" else "combatants"
    return f"# yaml-language-server: $schema=../.critpress/{schema}.schema.json\n"
