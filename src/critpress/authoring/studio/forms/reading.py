"""What a view shows of a file of entries: their list, and the form of one of them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from critpress.analysis.checks import check_catalogues
from critpress.authoring.editing.yaml_spans import spans
from critpress.authoring.studio.forms.inputs import Inputs
from critpress.authoring.studio.forms.parts import Form
from critpress.authoring.studio.forms.source import KINDS, Source
from critpress.authoring.studio.keys import as_typed
from critpress.authoring.studio.open_project import editions_of, project_of
from critpress.content.files import slug
from critpress.content.library import Library
from critpress.content.prose import plain
from critpress.content.secrets import is_marked, is_secret_file, value_of
from critpress.problems import Fault, Place, Problem, Problems, Text
from critpress.rules import as_label
from critpress.words import speaking


def read(
    root: Path,
    kind: str,
    key: str = "",
    at: int = 0,
    line: int = 0,
    system: str = "",
    found: Sequence[dict[str, Any]] = (),
) -> dict[str, Any]:
    """The open entry is the one at `line`, or else the one with that key, or else the one `at` that place.

    `found` are faults from the check of the whole project, which sees more and comes later.
    """
    library = Library(root, problems := Problems())
    project, source = project_of(library), Source(library, kind)
    check_catalogues(project, problems)
    for each in found:
        place = Place(each["file"], each["line"], each["column"])
        problems.extend([Problem(place, each["message"], each["severity"])])
    editions = editions_of(project, system)
    faults = [each for each in problems if each.place.file == source.file]
    shown: dict[str, Any] = {
        "file": source.file,
        "faults": faults,
        "systems": [{"id": each.ruleset.id, "title": plain(each.system.title)} for each in editions],
        "counts": {name: len(getattr(project, name)) for name in KINDS},
    }
    if (entries := source.entries()) is None or not _can_be_edited(source.text):
        return shown
    keys = list(entries)
    starts = _starts(source.text)
    owners = {slug(each): each for each in keys}

    def owner(line: int) -> Text | None:
        before = bisect_right(list(starts.values()), line)
        return owners.get(slug(list(starts)[before - 1])) if before else None

    by_owner: dict[str | None, list[Problem]] = {}
    for fault in faults:
        by_owner.setdefault(owner(fault.place.line), []).append(fault)
    built_in = {slug(each) for each in source.built_in()}
    shown["faults"] = by_owner.get(None, [])
    shown["entries"] = [
        {
            "key": each,
            "id": slug(each),
            "name": _words(entries[each], "name") or as_label(each),
            "text": _words(entries[each], "text"),
            "isSecret": is_marked(entries[each]),
            "isFaulty": each in by_owner,
            "canMove": slug(each) not in built_in,
        }
        for each in keys
    ]
    if keys:
        wanted = owner(line) or owners.get(key and slug(key))
        at = keys.index(wanted) if wanted else min(at, len(keys) - 1) % len(keys)
        form = Form(Inputs(project, editions, kind))
        with speaking(project.language):
            shown |= {"at": at, "form": form.of_entry(kind, keys[at], entries[keys[at]], KINDS[kind])}
        shown["form"]["isSecretByName"] = is_secret_file(f"{source.file}/{keys[at]}")
        for fault in by_owner.get(keys[at], ()):
            form.place(fault)
    return shown


def _can_be_edited(text: str) -> bool:
    try:
        return isinstance(as_typed(text), dict)
    except (yaml.YAMLError, Fault):
        return False


def _starts(text: str) -> dict[str, int]:
    """The line of each key, in order."""
    keys = (entry.key for entry in spans(text).entries if entry.key)
    return {str(key.value): text.count("\n", 0, key.start) + 1 for key in keys}


def _words(entry: Any, key: str) -> str:
    return plain(text.partition("<!--")[0]) if isinstance(text := value_of(entry, key), str) else ""
