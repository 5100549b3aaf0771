"""Lays changes over a system's YAML. Variants and `extends` both work this way."""

from __future__ import annotations

from typing import Any

from critpress.content.files import SHIPPED
from critpress.content.yaml_reader import Mapping, mapping_at
from critpress.problems import Problems, Text, place_of, unknown
from critpress.rules.bands import DASHES
from critpress.rules.inputs import SWITCH_WORDS

REMOVE, REPLACE = "remove", "replace"
# A bare value for one of these stands for that one key, and leaves the others as they are.
_SHORT_FOR = {"inputs.*": "default", "rows.*": "text"}


def _folded(key: str) -> str:
    return key.translate(DASHES).casefold().replace("_", " ")


def merged(base: Any, changes: Any, problems: Problems, key_above: str = "") -> Any:
    """Mappings merge key by key; lists, text and steps are replaced whole.

    The value `remove` deletes a key, and `replace: yes` in a mapping drops all that it had before.
    """
    if (
        base is not None
        and key_above in _SHORT_FOR
        and (isinstance(base, Mapping) or isinstance(changes, Mapping))
    ):
        base, changes = (_spelt_out(side, _SHORT_FOR[key_above]) for side in (base, changes))
    if not isinstance(changes, Mapping) or (key_above in ("changes", "without crits") and base is None):
        return changes  # a variant's own changes wait until the variant is used
    replaces = SWITCH_WORDS.get(str(changes.get(Text(REPLACE))).casefold())
    fresh = not isinstance(base, Mapping) or replaces or key_above in ("rules.*", "steps")
    entries = {} if fresh else {_folded(key): (key, value) for key, value in base.items()}
    for key, value in changes.items():
        folded = _folded(key)
        if key == REPLACE:
            continue
        if value != REMOVE:
            before = entries[folded][1] if folded in entries else None
            below = f"{key_above}.*" if key_above in ("inputs", "rows", "rules") else folded
            if before is not None and place_of(key).file.startswith(SHIPPED.prefix):
                key = entries[folded][0]  # faults are best reported in a file that the author can change
            entries[folded] = key, merged(before, value, problems, below)
        elif entries.pop(folded, None) is None:
            problems.error(key.place, unknown("thing to remove", key, [name for name, _ in entries.values()]))
    return mapping_at(changes.place if fresh else base.place, dict(entries.values()))


def _spelt_out(value: Any, key: str) -> Any:
    place = place_of(value)
    return value if isinstance(value, Mapping) else mapping_at(place, {Text.at(key, place): value})
