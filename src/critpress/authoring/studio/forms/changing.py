"""What a form does to its file. A path starts at an entry's key, as `reading` gives it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from critpress.authoring.editing.edits import edited, inserted, moved, removed
from critpress.authoring.studio import own_pictures
from critpress.authoring.studio.forms.parts import COUNTED
from critpress.authoring.studio.forms.source import KINDS, Source, Step, shape_at
from critpress.authoring.studio.keys import as_typed, typed_key
from critpress.authoring.studio.open_project import project_of
from critpress.authoring.trimming import trimmed_catalogues
from critpress.content.files import slug
from critpress.content.library import Library
from critpress.content.loose_marks import escape_loose_marks
from critpress.content.merge import REMOVE, REPLACE
from critpress.content.schema.base import split_at_commas
from critpress.content.schema.catalogue import WieldedSpec
from critpress.content.secrets import SECRET, is_marked, value_of
from critpress.content.yaml_reader import read_yaml
from critpress.exchange.files import distinct
from critpress.problems import Place, Problems, Text, located
from critpress.words import say, speaking

Changed = dict[str, dict[str, Any]]
# For each kind of entry, the files that name such entries, and the key of the list that does.
_NAMED_IN = {
    "weapons": [("party", "weapons"), ("foes", "weapons")],
    "party": [("encounters", "party")],
    "foes": [("encounters", "foes")],
}


@dataclass
class _Bare:
    """It is written with no quotes, as a person would write a number, or yes or no."""

    text: str

    def __str__(self) -> str:
        return self.text


def as_written(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): as_written(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_written(item) for item in value]
    return _Bare(value) if re.fullmatch(r"[+-]?[0-9]+|yes|no", value) else str(value)


class _File(Source):
    def __init__(self, library: Library, kind: str) -> None:
        super().__init__(library, kind)
        self.library = library

    def at(self, path: list[Step]) -> Any:
        node = as_typed(self.text)
        for step in path:
            found = (
                dict(enumerate(node)) if isinstance(node, list) else node if isinstance(node, dict) else {}
            )
            node = found.get(step)
        return node

    def put(self, path: list[Step], value: Any) -> None:
        self.text = edited(self.text, path, as_written(value))

    @contextmanager
    def spelt_out(self, path: list[Step]) -> Iterator[None]:
        """Each short form on the way is written in full, and is made short again if it still can be."""
        with located(Place(self.file)):
            self._adopt(str(path[0]))
            short: list[list[Step]] = []
            for above in (path[:length] for length in range(1, len(path))):
                node, (holder, model) = self.at(above), shape_at(self.kind, above)
                if holder is list and node and isinstance(node, str):
                    self.put(above, split_at_commas(Text(node)))
                elif holder and node and not isinstance(node, holder):  # the form showed it as empty
                    self.put(above, holder())
                elif not holder and model and model.shorthand and node and not isinstance(node, dict):
                    self.put(above, {model.shorthand: node})
                else:
                    continue
                short.append(above)
            yield
            for above in reversed(short):
                node, model = self.at(above), shape_at(self.kind, above).model
                if node and isinstance(node, list) and all(isinstance(each, str) for each in node):
                    self.put(above, ", ".join(node))
                elif model and isinstance(node, dict) and list(node) == [model.shorthand]:
                    self.put(above, node[model.shorthand])

    def is_built_in(self, key: str) -> bool:
        return slug(key) in self.built_in() and not self.at([REPLACE])

    def _adopt(self, key: str) -> None:
        """A built-in entry becomes the project's own, since changes laid over it could not clear a field."""
        if self.is_built_in(key) and not self.at([key, REPLACE]):
            project, built_in = project_of(self.library), self.built_in()
            if project.systems:
                built_in = read_yaml(trimmed_catalogues(project)[f"content/{self.kind}.yaml"], "", Problems())
            if entries := self.entries(built_in):
                self.put([key], {REPLACE: "yes", **entries[Text(key)]})

    def take_out(self, path: list[Step]) -> None:
        """What is left is made shorter or, if it is empty, goes too, unless that would lose a comment."""
        self.text = removed(self.text, path)
        *above, _ = path
        typed, left, (holder, model) = self.text, self.at(above), shape_at(self.kind, above)
        if model and not holder and isinstance(left, dict) and list(left) == [model.shorthand]:
            self.put(above, left[model.shorthand])
        elif len(above) > 1 and not left and not shape_at(self.kind, above[:-1]).holder:
            self.text = removed(typed, above)
        if self.text.count("#") < typed.count("#"):
            self.text = typed

    def changed(self) -> Changed:
        return {"files": {self.file: self.text}}


def put(root: Path, kind: str, path: list[Step], value: str | bool | list[str]) -> Changed:
    """An empty value takes the key out."""
    file = _File(Library(root, Problems()), kind)
    with file.spelt_out(path):
        old = file.at(path)
        if isinstance(value, list) and not isinstance(old, list) and (len(value) < 2 or "," in (old or "")):
            value = ", ".join(value)
        if isinstance(value, bool):
            _mark(file, path, value)
        elif value:
            file.put(path, value)
        else:
            file.take_out(path)
        held = file.at(path[:-1])
        if shape_at(kind, path[:-1]) == (None, WieldedSpec) and not _is_named(held):
            file.put([*path[:-1], "name"], _unnamed(file))
    return file.changed()


def put_icon(root: Path, kind: str, path: list[Step], value: str | dict[str, Any]) -> Changed:
    """The value may be a picture from `own_pictures.bare`, which is then added to the project."""
    old, files = _File(Library(root, Problems()), kind).at(path), dict[str, Any]()
    files |= put(root, kind, path, own_pictures.named(root, value, files))["files"]
    return {"files": own_pictures.without_unused(root, files, [old] if isinstance(old, str) else [])}


def _mark(file: _File, path: list[Step], is_secret: bool) -> None:
    """The mark is left out where the entry would be the same without it."""
    typed = file.text
    file.text = removed(typed, path)
    entries = file.entries()
    by_default = bool(len(path) == 2 and entries and is_marked(entries.get(Text(path[0]))))
    if by_default != is_secret or file.text.count("#") < typed.count("#"):
        file.text = typed
        file.put(path, "yes" if is_secret else "no")


def _is_named(held: Any) -> bool:
    return bool(held if isinstance(held, str) else value_of(held, "weapon") or value_of(held, "name"))


def _unnamed(file: _File) -> str:
    with speaking(project_of(file.library).language):
        return say("weapon|Attack")


def add(root: Path, kind: str, path: list[Step], name: str = "") -> Changed:
    """With no path it adds an entry, and otherwise an item at the end of that list."""
    file = _File(Library(root, Problems()), kind)
    project, shape = project_of(file.library), shape_at(kind, path)
    if not path:
        taken = [REMOVE, REPLACE, SECRET, *map(slug, [*as_typed(file.text), *file.built_in()])]
        first_foe = {"foes": next(iter(project.foes), "")} if kind == "encounters" else {}
        with located(Place(file.file)):
            file.put([*distinct([slug(name)], taken)], {"name": escape_loose_marks(name), **first_foe})
        return file.changed()
    with file.spelt_out([*path, 0]):
        items = file.at(path) or []
        if shape.holder is dict:
            file.put([*path, *distinct([slug(name)], [*map(slug, items)])], {"name": name})
        else:
            known = list(getattr(project, slug(str(path[-1]))))
            new = [each for each in known if each not in map(_named_by, items)] or known
            file.text = inserted(file.text, path, len(items), new[0] if new else {"name": _unnamed(file)})
    return file.changed()


def _named_by(item: Any) -> str:
    match = COUNTED.fullmatch(str(value_of(item, "weapon") if isinstance(item, dict) else item))
    return slug(match[1]) if match else ""


def move(root: Path, kind: str, path: list[Step], by: int) -> Changed:
    file = _File(Library(root, Problems()), kind)
    *above, step = path
    with file.spelt_out(path):
        items = file.at(above)
        steps: list[Step] = list(items) if isinstance(items, dict) else list(range(len(items)))
        listed: list[Step] = steps if above else list(file.entries() or ())
        if 0 <= (new := listed.index(step) + by) < len(listed) and listed[new] in steps:
            file.text = moved(file.text, above, steps.index(step), steps.index(listed[new]))
    return file.changed()


def remove(root: Path, kind: str, path: list[Step]) -> Changed:
    """An entry that is removed also leaves the hands that carry it, and the encounters that it is in."""
    file = _File(library := Library(root, Problems()), kind)
    if len(path) > 1:
        with file.spelt_out(path):
            file.take_out(path)
        return file.changed()
    key = str(path[0])
    with located(Place(file.file)):
        file.text = edited(file.text, [key], REMOVE) if file.is_built_in(key) else removed(file.text, [key])
    changed = file.changed()
    for other_kind, name in _NAMED_IN.get(kind, ()):
        other = _File(library, other_kind)
        for owner, entry in (other.entries() or {}).items():
            is_short = name == KINDS[other_kind].shorthand and not isinstance(entry, dict)
            items = split_at_commas(entry if is_short else value_of(entry, name))
            found = enumerate(items if isinstance(items, list) else ())
            for at in reversed([at for at, item in found if _named_by(item) == slug(key)]):
                carried: list[Step] = [owner, typed_key(entry, name), at]
                with other.spelt_out(carried):
                    other.take_out(carried)
                changed["files"] |= other.changed()["files"]
    return changed
