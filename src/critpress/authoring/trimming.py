"""Copies of the built-in weapons, party, foes and glossary, for a project with just one system.

The originals set inputs for every built-in system. In a project's own files, an input that none of
its systems has is reported as a typo, so the copies leave those out.
"""

from __future__ import annotations

from itertools import takewhile

import yaml

from critpress.content.files import SHIPPED
from critpress.content.library import CATALOGUES
from critpress.content.project import Project
from critpress.rules import USUAL


def trimmed_catalogues(project: Project) -> dict[str, str]:
    editions = [edition for system in project.systems for edition in system.editions()]
    known = {name for edition in editions for name in edition.system.inputs}
    unknown = {name for bundle in project.bundles for name in bundle} - known
    keys = {*unknown, *(["tags"] if {USUAL.weapon_tags, USUAL.target_tags} <= unknown else [])}
    names = [f"content/{name}.yaml" for name in CATALOGUES]
    return {name: _without(SHIPPED.text(name), keys) for name in names}


def _without(text: str, keys: set[str]) -> str:
    document = yaml.compose(text, yaml.BaseLoader)
    assert document is not None
    dropped = [_drop(entry, keys) for _, entry in document.value]  # the keys at the top are names, not inputs
    if not any(dropped):
        return text
    notes = takewhile(lambda line: line.startswith("#"), text.splitlines(keepends=True))
    kept = "".join(note for note in notes if keys.isdisjoint(note.split()))
    return kept + str(yaml.serialize(document, Dumper=yaml.BaseDumper, allow_unicode=True, width=1000))


def _drop(node: yaml.Node, keys: set[str]) -> int:
    """Returns how many were dropped."""
    if isinstance(node, yaml.SequenceNode):
        return sum(_drop(item, keys) for item in node.value)
    if not isinstance(node, yaml.MappingNode):
        return 0
    before, node.value = len(node.value), [pair for pair in node.value if pair[0].value not in keys]
    return before - len(node.value) + sum(_drop(value, keys) for _, value in node.value)
