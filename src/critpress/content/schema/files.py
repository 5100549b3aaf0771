"""JSON Schemas made from the models, so that editors can complete and explain keys."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from critpress.content.files import Folder
from critpress.content.schema.catalogue import CombatantSpec, TermSpec, WeaponSpec
from critpress.content.schema.settings import SettingsSpec
from critpress.content.schema.systems import SystemSpec
from critpress.content.schema.tables import TableSpec

FOLDER = ".critpress"
KINDS: dict[str, Any] = {
    "table": TableSpec,
    "system": SystemSpec,
    "settings": SettingsSpec,
    "weapons": dict[str, WeaponSpec],
    "combatants": dict[str, CombatantSpec],
    "glossary": dict[str, TermSpec],
}


def json_schema(kind: str) -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **TypeAdapter(KINDS[kind]).json_schema(),
    }


def write_schemas(project_root: Path) -> None:
    for kind in KINDS:
        path = Folder(project_root).path(f"{FOLDER}/{kind}.schema.json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(json_schema(kind), indent=1) + "\n", encoding="utf-8")
