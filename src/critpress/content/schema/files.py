"""JSON Schemas made from the models, so that editors can complete and explain keys."""

from __future__ import annotations

import ast
import inspect
import json
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from critpress.content.files import Folder
from critpress.content.merge import REMOVE, REPLACE
from critpress.content.schema.annotations import Reading, core_schema
from critpress.content.schema.base import SCALAR, SCALARS, Model
from critpress.content.schema.catalogue import CombatantSpec, EncounterSpec, TermSpec, WeaponSpec
from critpress.content.schema.settings import SettingsSpec
from critpress.content.schema.systems import SystemSpec
from critpress.content.schema.tables import TableSpec
from critpress.rules import SWITCH_WORDS

FOLDER = ".critpress"
KINDS: dict[str, Any] = {
    "table": TableSpec,
    "system": SystemSpec,
    "settings": SettingsSpec,
    "weapons": dict[str, WeaponSpec],
    "combatants": dict[str, CombatantSpec],
    "encounters": dict[str, EncounterSpec],
    "glossary": dict[str, TermSpec],
}


_SWITCH = {"enum": [True, False, *SWITCH_WORDS]}  # editors read `yes` and `no` as words
_TYPES = {str: "string", int: "integer", float: "number", NoneType: "null"}
_BOUNDS = {"ge": "minimum", "le": "maximum"}
Schema = dict[str, Any]


def _docstrings(model: type) -> dict[str, str]:
    (definition,) = ast.parse(inspect.getsource(model)).body
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): ast.literal_eval(text.value)
        for field, text in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr)
    }


class _Writer:
    """A file that is `layered` over another may `remove` any key, and `replace` any mapping."""

    def __init__(self, layered: bool) -> None:
        self.layered = layered
        self.replace = {REPLACE: _SWITCH} if layered else {}
        self.models: dict[str, Schema] = {}

    def of(self, annotation: Any) -> Schema:
        if isinstance(annotation, dict):
            return annotation
        origin, inner = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            typed = [each.typed_as for each in inner[1:] if isinstance(each, Reading) and each.typed_as]
            bounds = {_BOUNDS[key]: at for key, at in core_schema(annotation).items() if key in _BOUNDS}
            return self.of(typed[-1] if typed else inner[0]) | bounds
        if origin in (Union, UnionType):
            choices = map(self.of, inner)
            return {"anyOf": [each for choice in choices for each in choice.get("anyOf", [choice])]}
        if origin is list:
            return {"items": self.of(inner[0]), "type": "array"}
        if origin is dict:
            found = {"additionalProperties": self._removable(self.of(inner[1])), "type": "object"}
            return found | ({"properties": dict(self.replace)} if self.layered else {})
        if issubclass(annotation, Model):
            if annotation.__name__ not in self.models:
                self.models[annotation.__name__] = {}  # a step holds steps
                self.models[annotation.__name__] = self.model(annotation)
            return {"$ref": f"#/$defs/{annotation.__name__}"}
        return _SWITCH if annotation is bool else {"type": _TYPES[annotation]} if annotation in _TYPES else {}

    def model(self, model: type[Model]) -> Schema:
        texts = {name: text for each in model.__mro__[-3::-1] for name, text in _docstrings(each).items()}
        keys = {}
        for key in model.keys():  # noqa: SIM118
            name, annotation = model.fields()[key]
            found, default = dict(self.of(annotation)), getattr(model, name)
            if not isinstance(default, Model):
                found["default"] = default
            if not any("$ref" in each for each in found.get("anyOf", [found])[:1]):
                found["title"] = key.replace("_", " ").title()
            keys[key] = self._removable(found) | ({"description": texts[name]} if name in texts else {})
        return {
            "additionalProperties": SCALARS if model.takes_inputs else False,
            "description": model.__doc__,
            "properties": keys | self.replace,
            "title": model.__name__,
            "type": ["object", "array", *SCALAR["type"]] if model.shorthand else "object",
        }

    def _removable(self, schema: Schema) -> Schema:
        return {"anyOf": [schema, {"const": REMOVE}]} if self.layered else schema


def json_schema(kind: str) -> Schema:
    return schema_of(KINDS[kind], layered=kind not in ("table", "settings"))


def schema_of(shape: Any, layered: bool = False) -> Schema:
    writer = _Writer(layered)
    schema = (writer.of if get_origin(shape) else writer.model)(shape)
    if get_origin(shape) is dict:  # a file of entries may speak for all of them at once
        schema["properties"]["secret"] = dict(_SWITCH)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": writer.models, **schema}


def write_schemas(project_root: Path) -> None:
    for kind in KINDS:
        path = Folder(project_root).path(f"{FOLDER}/{kind}.schema.json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(json_schema(kind), indent=1) + "\n", encoding="utf-8")
