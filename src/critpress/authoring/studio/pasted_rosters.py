"""Adds a party, foes or weapons from a spreadsheet or a stat block, and says how it was read."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from critpress.authoring.rosters import with_rosters
from critpress.authoring.studio.forms.inputs import usual_label
from critpress.authoring.studio.open_project import editions_of, lasting_part
from critpress.content.library import Library
from critpress.content.prose import plain
from critpress.exchange.rosters.importing import find_entries
from critpress.problems import ContentError, Problems
from critpress.rules import USUAL
from critpress.views.facts import label_of
from critpress.words import speaking


def add(root: Path, kind: str, name: str, data: bytes, replace: bool = False) -> dict[str, Any]:
    """If some of them are here already, it changes nothing until it is told to replace those."""
    found = find_entries(name, data, kind, remarks := Problems())
    try:
        added = with_rosters(root, found, replace)
    except ContentError:
        with_rosters(root, found, True)  # any other fault is raised again
        return {"wouldReplace": True}
    project = lasting_part(Library(root, Problems()))
    with speaking(project.language):
        labels = {name: usual_label(name) for name in (*USUAL, "name", "weapon", "text", "tags")} | {
            name: label_of(each.system, name)
            for each in editions_of(project, "")[::-1]
            for name in each.system.inputs
        }

    def labelled(became: str) -> str:
        return re.sub(r"(?:^|(?<=; ))\w+", lambda word: labels.get(word[0], word[0]), became)

    (roster,) = added.rosters.values()
    return {
        "files": added.files,
        "added": [{"id": key, "name": plain(each["name"])} for key, each in roster.entries.items()],
        "used": [[heading, labelled(became)] for heading, became in roster.used.items()],
        "left": roster.left,
        "hasSystem": bool(project.systems),
        "notes": [*remarks, *added.problems],
    }
