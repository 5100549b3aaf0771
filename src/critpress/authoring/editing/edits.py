"""Changes to YAML that leave its comments, order and layout as they were typed.

A path is a list of keys and positions. A position also counts a mapping's entries, which tells equal keys
apart. Each change is read back, and one that would alter anything else raises a `Fault`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import yaml

from critpress.authoring.editing.splicing import Splicer, without_aliases
from critpress.authoring.editing.yaml_spans import Node, node_at, spans
from critpress.problems import Fault, Place

KeyPath = Sequence[str | int]


def edited(text: str, path: KeyPath, value: Any) -> str:
    """Sets a value, with any parents that it lacks. A list or mapping changes only where it differs."""
    text, trail, node = _follow(text, path)
    if len(trail) < len(path):
        for step in reversed(path[len(trail) :]):
            value = [value] if isinstance(step, int) else {step: value}
        if node.entries and isinstance(value, list) == isinstance(node.value, list):
            return inserted(text, trail, len(node.entries), value[0] if isinstance(value, list) else value)
    new = _as_read(value)
    if node.value == new:
        return text
    if isinstance(node.value, list) and isinstance(value, list) and node.value and value:
        return _edited_list(text, trail, node.value, value)
    if isinstance(node.value, tuple) and isinstance(value, dict) and dict(node.value).keys() & dict(new):
        for key in [key for key, _ in node.value if key not in dict(new)]:
            text = removed(text, [*trail, key])
        for key, item in value.items():
            text = edited(text, [*trail, str(key)], item)
        return text
    return _changed(text, trail, new, lambda splicer: splicer.replace(value))


def removed(text: str, path: KeyPath) -> str:
    """Takes an entry out, if it is there. Comments on lines of their own stay."""
    plain, trail, _ = _follow(text, path)
    if len(trail) < len(path):
        return text
    at = trail.pop()
    old = node_at(plain, trail).value
    return _changed(plain, trail, old[:at] + old[at + 1 :], lambda splicer: splicer.remove(at))


def inserted(text: str, path: KeyPath, index: int, value: Any) -> str:
    """Adds an item to a list, or `{key: value}` to a mapping, before the entry at `index`.

    Where there is neither yet, it starts a list.
    """
    text, trail, node = _follow(text, path)
    if len(trail) < len(path) or isinstance(node.value, str):
        return edited(text, path, [value])
    new = value if isinstance(node.value, tuple) else [value]
    if not node.entries:
        return edited(text, path, new)
    at = min(index, len(node.entries))
    wanted = node.value[:at] + _as_read(new) + node.value[at:]
    return _changed(text, trail, wanted, lambda splicer: splicer.insert(at, new))


def moved(text: str, path: KeyPath, old: int, new: int) -> str:
    """Moves an entry of a list or mapping, with the comments above and beside it."""
    text, trail, node = _follow(text, path)
    order = list(range(len(node.entries)))
    order.insert(new, order.pop(old))
    wanted = type(node.value)(node.value[at] for at in order)
    return _changed(text, trail, wanted, lambda splicer: splicer.reorder(order))


def renamed(text: str, path: KeyPath, key: str) -> str:
    """Changes the key that the path ends at, if it is there."""
    plain, trail, _ = _follow(text, path)
    if len(trail) < len(path):
        return text
    at = trail.pop()
    old = node_at(plain, trail).value
    wanted = (*old[:at], (key, old[at][1]), *old[at + 1 :])
    return _changed(plain, trail, wanted, lambda splicer: splicer.rename(at, key))


def _edited_list(text: str, path: KeyPath, old: list[Any], new: list[Any]) -> str:
    same_end = 0
    while same_end < min(len(old), len(new)) and old[-1 - same_end] == _as_read(new[-1 - same_end]):
        same_end += 1
    old_count, new_count = len(old) - same_end, len(new) - same_end
    for at, item in enumerate(new[:new_count]):
        text = edited(text, [*path, at], item) if at < old_count else inserted(text, path, at, item)
    for _ in range(new_count, old_count):
        text = removed(text, [*path, new_count])
    return text


def _follow(text: str, path: KeyPath) -> tuple[str, list[int], Node]:
    """The text, the positions that lead as far along the path as there is, and the node there.

    A value that is shared through an alias is first written out, so that it changes in one place only.
    """
    try:
        node = spans(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = Place("", mark.line + 1 if mark else 1)
        raise Fault("YAML cannot read this file; mend it as text first", place) from None
    trail: list[int] = []
    for step in path:
        keys = [entry.key and entry.key.value for entry in node.entries]
        if node.is_shared or any(entry.is_merge for entry in node.entries):
            return _follow(without_aliases(text), path)
        if step not in keys and step not in range(len(keys)):
            return text, trail, node
        trail.append(step if isinstance(step, int) else keys.index(step))
        node = node.entries[trail[-1]].node
    return _follow(without_aliases(text), path) if node.holds_shared else (text, trail, node)


def _changed(text: str, trail: list[int], value: Any, splice: Callable[[Splicer], str]) -> str:
    wanted = _with(spans(text).value, trail, value)
    for bars in (True, False):  # Text under a | would swallow a comment that is indented below it.
        with suppress(yaml.YAMLError):
            if spans(result := splice(Splicer(text, trail, bars))).value == wanted:
                return result
    raise Fault("this part of the file is laid out in an unusual way; change it as text")


def _as_read(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple((str(key), _as_read(item)) for key, item in value.items())
    if isinstance(value, list):
        return [_as_read(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _with(old: Any, trail: list[int], value: Any) -> Any:
    if not trail:
        return value
    at, *below = trail
    if isinstance(old, list):
        return [*old[:at], _with(old[at], below, value), *old[at + 1 :]]
    return (*old[:at], (old[at][0], _with(old[at][1], below, value)), *old[at + 1 :])
