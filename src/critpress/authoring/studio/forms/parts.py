"""One entry as the parts of a form: a part for each key of its schema, and one for each input."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from critpress.authoring.studio.forms.inputs import TAGS, Inputs, Part, choice, usual_label
from critpress.authoring.studio.forms.source import Shape, Step
from critpress.authoring.studio.keys import typed_key
from critpress.content.catalogue import Combatant, Weapon
from critpress.content.files import slug
from critpress.content.prose import plain
from critpress.content.schema.base import Model, split_at_commas
from critpress.content.secrets import SECRET, is_marked, value_of
from critpress.content.yaml_writer import inline
from critpress.problems import Place, Problem, Text, place_of
from critpress.rules import as_label

Bundle = dict[Text, Text]
COUNTED = re.compile(r"(.*?)\s*(?:[*×]\s*(.*))?", re.DOTALL)


class Form:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.project = inputs, inputs.project
        self._starts: list[tuple[Place, Part]] = []

    def of_entry(self, kind: str, key: Text, entry: Any, model: type[Model]) -> Part:
        return self._part(Shape(None, model), kind, [key], key.place, entry, {})

    def place(self, fault: Problem) -> None:
        """A fault belongs to the last part that starts at or before it, and of those to the innermost."""
        before = [
            each for each in self._starts if each[0].file == fault.place.file and each[0] <= fault.place
        ]
        _, part = max(reversed(before), key=lambda each: each[0], default=self._starts[0])
        part["faults"].append(fault)

    def _started(self, name: str, path: list[Step], start: Place) -> Part:
        self._starts.append((start, part := {"name": name, "path": path, "faults": []}))
        return part

    def _part(self, shape: Shape, name: str, path: list[Step], start: Place, raw: Any, under: Bundle) -> Part:
        """`under` holds the inputs that apply here unless this part gives its own."""
        part = self._started(name, path, start)
        if shape.holder:
            items = [
                self._part(shape.below(step), name, [*path, step], place, item, under)
                for step, place, item in _items(shape, raw)
            ]
            part |= {"kind": "list", "parts": items}
        elif shape.model:
            part |= {"kind": "group", "parts": list(self._keys(shape, name, path, raw, under))}
        elif name in ("party", "foes"):
            who, count = match.groups("1") if (match := COUNTED.fullmatch(_text(raw))) else ("", "1")
            part |= _one_of(who, getattr(self.project, name)) | {"kind": "counted", "count": count}
        elif name == "weapon":
            part |= _one_of(_text(raw), self.project.weapons)
        else:
            part |= {"kind": "icon" if name == "icon" else "text", "value": _text(raw)}
        return part

    def _keys(self, shape: Shape, name: str, path: list[Step], raw: Any, under: Bundle) -> Iterator[Part]:
        model = shape.model
        assert model
        if not isinstance(raw, dict):
            raw = {Text.at(model.shorthand, place_of(raw)): raw} if model.shorthand and raw else {}
        keys = {key: key for key in raw}
        known = {each: keys.pop(typed_key(raw, each), each) for each in model.keys() if each != TAGS}  # noqa: SIM118
        own = _bundle({key: raw[key] for key in keys})
        is_carried, is_armed = "weapon" in known, bool(value_of(raw, "weapon") or value_of(raw, "weapons"))
        if weapon := self.project.weapons.get(slug(_text(value_of(raw, "weapon")))):
            under = {**weapon.modes[0].inputs, **under}
        for each, key in known.items():
            below = (
                own if model.takes_inputs else _bundle(value_of(raw, "attack")) if each == "weapons" else {}
            )
            part = self._part(shape.below(each), each, [*path, key], place_of(key), raw.get(key, ""), below)
            if each == SECRET:
                part |= {"kind": "switch", "value": is_marked(raw)}
                part["folded"] = len(path) > 1 and not part["value"]
            elif each == "name" and isinstance(path[-1], str):
                part |= {"value": part["value"] or as_label(path[-1])}
            elif each == "name" and weapon:
                part |= {"placeholder": plain(weapon.name), "folded": not part["value"]}
            elif each == "attack" and not is_armed:
                for field in part["parts"]:
                    field["folded"] &= field["name"] not in self.inputs.usual("unarmed")
            elif each == "attack" and isinstance(held := value_of(raw, "weapons"), list):
                for field in part["parts"]:
                    # Where every weapon has a figure of its own, the system's default applies to none.
                    figures = [_text(value_of(one, field["name"])) for one in held]
                    if field.get("isFigure") and all(figures):
                        field["placeholder"] = ", ".join(dict.fromkeys(figures))
            yield part
        usual = self.inputs.usual(("" if is_armed else "unarmed") if is_carried else name)
        offered = self.inputs.of_side(name == "defense", set(keys)) if model.takes_inputs else {}
        for each, takers in offered.items():
            key = keys.pop(typed_key(raw, each) if each == TAGS else each, each)
            others = {**under, **{at: text for at, text in own.items() if at != key}}
            part = self._started(each, [*path, key], place_of(key))
            part |= self.inputs.field(takers, _text(raw.get(key, "")), others)
            part["folded"] = key not in raw and each not in usual
            yield part
        for key in keys:  # no system knows these, but they can still be seen and cleared
            part = self._started("", [*path, key], place_of(key))
            part |= {"kind": "text", "label": usual_label(key), "value": _text(raw[key]), "folded": False}
            yield part


def _items(shape: Shape, raw: Any) -> list[tuple[Step, Place, Any]]:
    if shape.holder is dict:
        return [(key, key.place, item) for key, item in raw.items()] if isinstance(raw, dict) else []
    items = split_at_commas(raw)
    return [(at, place_of(item), item) for at, item in enumerate(items)] if isinstance(items, list) else []


def _text(raw: Any) -> str:
    if isinstance(raw, list):
        return ", ".join(map(_text, raw))
    return inline(raw) if isinstance(raw, dict) else str(raw or "")


def _bundle(raw: Any) -> Bundle:
    return {key: Text(_text(value)) for key, value in raw.items()} if isinstance(raw, dict) else {}


def _one_of(typed: str, known: Mapping[str, Combatant | Weapon]) -> Part:
    names = {name: plain(each.name) for name, each in known.items()}
    ids = {slug(said): name for name, said in names.items()} | {name: name for name in names}
    return choice(ids.get(slug(typed), typed) if typed else "", names)
