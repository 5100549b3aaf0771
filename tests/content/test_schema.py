"""The JSON Schemas, applied to files as an editor reads them."""

import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator
from loading import ROOT

from critpress.content.schema.files import KINDS, json_schema

FILES = [
    path
    for folder in ("content", "examples", "tests/formats/1/content")
    for path in sorted((ROOT / folder).rglob("*.yaml"))
]
FOLDERS = {"systems": "system", "examples": "system", "tables": "table"}


class EditorLoader(yaml.SafeLoader):
    """Editors follow YAML 1.2, in which `yes`, `no` and `off` are words."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
)


@cache
def validator(kind):
    return Draft202012Validator(json_schema(kind))


def errors(kind, text):
    data = json.loads(json.dumps(yaml.load(text, EditorLoader)))
    return [f"{error.json_path}: {error.message[:200]}" for error in validator(kind).iter_errors(data)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_is_a_valid_schema_with_no_private_key(kind):
    Draft202012Validator.check_schema(validator(kind).schema)
    assert '"@' not in json.dumps(validator(kind).schema)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_shipped_content_is_accepted(path):
    kind = FOLDERS.get(path.parent.name) or (path.stem if path.stem in KINDS else "combatants")
    assert errors(kind, path.read_text("utf-8")) == []


def test_a_file_that_changes_another_is_accepted():
    text = "extends: margin\nvariants: {d6: remove}\nrulings: {replace: yes}\nlayout: {weapon_card: remove}\n"
    assert errors("system", text + "tables: {severity: {rows: {replace: yes, 1+: Hit.}}}") == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("table", "rol: d6"),
        ("table", "rows: {1: {txt: a}}"),
        ("system", "rules: {attack: [{when: {a: [{damge: 1}]}}]}"),
        ("system", "base: maybe"),
        ("settings", "print: {papr: a4}"),
        ("combatants", "hild: {defence: {}}"),
        ("glossary", "AC: {aslo: x}"),
    ],
)
def test_a_misspelling_is_rejected(kind, text):
    assert len(errors(kind, text)) == 1
