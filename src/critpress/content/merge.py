"""Lays changes over a system's YAML. Variants and `extends` both work this way."""

from __future__ import annotations

from typing import Any

from critpress.content.yaml_reader import Mapping, mapping_at
from critpress.problems import Problems, Text, unknown
from critpress.rules.bands import DASHES

REMOVE, REPLACE = "remove", "replace"


def _folded(key: str) -> str:
    return key.translate(DASHES).casefold().replace("_", " ")


def merged(base: Any, changes: Any, problems: Problems, key_above: str = "") -> Any:
    """Mappings merge key by key; lists, text and a `when` are replaced whole.

    The value `remove` deletes a key, and `replace: yes` in a mapping drops all that it had before.
    """
    if not isinstance(changes, Mapping) or (key_above == "changes" and base is None):
        return changes  # a variant's own changes wait until the variant is used
    if isinstance(base, Text) and key_above == "inputs.*":
        base = mapping_at(base.place, {Text.at("default", base.place): base})
    fresh = (
        not isinstance(base, Mapping) or changes.get(Text(REPLACE)) in ("yes", "true") or key_above == "when"
    )
    entries = {} if fresh else {_folded(key): (key, value) for key, value in base.items()}
    for key, value in changes.items():
        folded = _folded(key)
        if key == REPLACE:
            continue
        if value != REMOVE:
            before = entries[folded][1] if folded in entries else None
            below = f"{key_above}.*" if key_above in ("inputs", "rows") else folded
            if isinstance(before, Mapping) and isinstance(value, Text) and below in _SHORT_FOR:
                value = mapping_at(value.place, {Text.at(_SHORT_FOR[below], value.place): value})
            entries[folded] = key, merged(before, value, problems, below)
        elif entries.pop(folded, None) is None:
            problems.error(key.place, unknown("thing to remove", key, [name for name, _ in entries.values()]))
    return mapping_at(changes.place if fresh else base.place, dict(entries.values()))


# Bare text in place of one of these changes that one key, and keeps the rest.
_SHORT_FOR = {"inputs.*": "default", "rows.*": "text"}
