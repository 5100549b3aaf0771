"""JSON Schemas made from the models, so that editors can complete and explain keys."""

from __future__ import annotations

import ast
import inspect
import json
from itertools import pairwise
from pathlib import Path
from typing import Any, get_origin

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from critpress.content.files import Folder
from critpress.content.merge import REMOVE, REPLACE
from critpress.content.schema.base import Model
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


_SWITCH = {"enum": [True, False, *SWITCH_WORDS]}


def _docstrings(model: type) -> dict[str, str]:
    (definition,) = ast.parse(inspect.getsource(model)).body
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): ast.literal_eval(text.value)
        for field, text in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr)
    }


class _AsTyped(GenerateJsonSchema):
    """Editors read `yes` and `no` as words."""

    def bool_schema(self, schema: Any) -> dict[str, Any]:
        return dict(_SWITCH)

    def model_schema(self, schema: Any) -> dict[str, Any]:
        """Adds each key's docstring here, since pydantic would read them all at every start."""
        found = super().model_schema(schema)
        for model in schema["cls"].__mro__:
            for name, text in _docstrings(model).items() if issubclass(model, Model) else ():
                key = model.model_fields[name].alias or name
                found["properties"].get(key, {}).setdefault("description", text)
        return found


class _Layered(_AsTyped):
    """A file that is laid over another may `remove` any key, and `replace` any mapping."""

    def dict_schema(self, schema: Any) -> dict[str, Any]:
        found = super().dict_schema(schema)
        values = _removable(found["additionalProperties"])
        return {**found, "properties": {REPLACE: dict(_SWITCH)}, "additionalProperties": values}

    def model_fields_schema(self, schema: Any) -> dict[str, Any]:
        found = super().model_fields_schema(schema)
        keys = {key: _removable(value) for key, value in found["properties"].items()}
        return {**found, "properties": {**keys, REPLACE: dict(_SWITCH)}}


def _removable(schema: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, {"const": REMOVE}]}


def json_schema(kind: str) -> dict[str, Any]:
    generator = _AsTyped if kind in ("table", "settings") else _Layered
    schema = TypeAdapter(KINDS[kind]).json_schema(schema_generator=generator)
    if get_origin(KINDS[kind]) is dict:  # a file of entries may speak for all of them at once
        schema["properties"]["secret"] = dict(_SWITCH)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def write_schemas(project_root: Path) -> None:
    for kind in KINDS:
        path = Folder(project_root).path(f"{FOLDER}/{kind}.schema.json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(json_schema(kind), indent=1) + "\n", encoding="utf-8")
