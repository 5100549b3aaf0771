"""Lays changes over a system's YAML. Variants and `extends` both work this way."""

from __future__ import annotations

import re
from typing import Any

from critpress.content.files import SHIPPED
from critpress.content.yaml_reader import Mapping, mapping_at
from critpress.content.yaml_slips import quote
from critpress.problems import Problems, Text, place_of, unknown
from critpress.rules import DASHES, SWITCH_WORDS

REMOVE, REPLACE = "remove", "replace"
# A bare value for one of these stands for that one key, and leaves the others as they are.
_SHORT_FOR = {"inputs.*": "default", "rows.*": "text"}
_BELOW = {"inputs": "inputs.*", "rows": "rows.*", "cards": "rows.*", "rules": "rules.*"}
_EFFECTS = ("damage", "effect", "steps", "again", "more")
_SAME_AS = {"text": "reword", "reword": "text"}
REWORDED = "this gives the row new text, but would leave what it does as it was"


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
    fresh = not isinstance(base, Mapping) or replaces or key_above in ("rules.*", "steps", "effect")
    entries = {} if fresh else {_folded(key): (key, value) for key, value in base.items()}
    for key, value in changes.items():
        folded = _folded(key)
        if key == REPLACE:
            continue
        if value != REMOVE:
            before = entries[folded][1] if folded in entries else None
            below = _BELOW.get(key_above, folded)
            if below == "rows.*":
                _check_rewording(key, before, value, problems)
            elif key_above == "rows.*" and folded in _SAME_AS and _SAME_AS[folded] not in changes:
                _, old = entries.pop(_SAME_AS[folded], (None, None))
                value = _reworded_cells(old, value) if folded == "reword" else value
            if before is not None and place_of(key).file.startswith(SHIPPED.prefix):
                key = entries[folded][0]  # faults are best reported in a file that the author can change
            entries[folded] = key, merged(before, value, problems, below)
        elif entries.pop(folded, None) is None:
            problems.error(key.place, unknown("thing to remove", key, [name for name, _ in entries.values()]))
    return mapping_at(changes.place if fresh else base.place, dict(entries.values()))


def _reworded_cells(old: Any, new: Any) -> Any:
    """A cell that is given new words keeps what it does."""
    if isinstance(old, list) and isinstance(new, list) and any(isinstance(cell, Mapping) for cell in old):
        return [
            mapping_at(cell.place, {**cell, Text("text"): words})
            if isinstance(cell, Mapping) and isinstance(words, str)
            else words
            for cell, words in zip([*old, *new], new, strict=False)
        ]
    return new


def _check_rewording(rolls: Text, before: Any, changes: Any, problems: Problems) -> None:
    """New text alone could print one thing while the odds follow another."""
    if not isinstance(before, Mapping):
        return
    old = {_folded(key): value for key, value in before.items()}
    new = {_folded(key): value for key, value in _spelt_out(changes, "text").items()}
    effects = {key: old[key] for key in _EFFECTS if old.get(key)}
    text = new.pop("text", None)
    if (
        not effects
        or new.keys() & {*(["effect"] if "effect" in effects else _EFFECTS), REPLACE}
        or text in (None, REMOVE, old.get("text", old.get("reword")))
    ):
        return
    at = next(key for key in changes if _folded(key) == "text") if isinstance(changes, Mapping) else rolls
    short = {"short": old["short"]} if "short" in old else {}
    name = rolls if re.fullmatch(r"\w[\w +–<=>-]*", rolls) else quote(rolls)
    problems.error(
        at.place,
        f"{REWORDED}. If only the words change, write {name}: {_in_braces({'reword': text, **new})} "
        "('critpress upgrade' does this to every such row). To change what it does, write this and edit it: "
        f"{name}: {_in_braces({'text': text, **short, **new, **effects})}",
    )


def _in_braces(value: Any) -> str:
    """As YAML on one line."""
    if isinstance(value, dict):
        keys = (key if key.isidentifier() else quote(key) for key in value)
        return (
            "{"
            + ", ".join(f"{key}: {_in_braces(item)}" for key, item in zip(keys, value.values(), strict=True))
            + "}"
        )
    return f"[{', '.join(map(_in_braces, value))}]" if isinstance(value, list) else quote(value)


def _spelt_out(value: Any, key: str) -> Any:
    place = place_of(value)
    return value if isinstance(value, Mapping) else mapping_at(place, {Text.at(key, place): value})
