"""What a key's annotation can say, and the pydantic-core validator that follows from it.

pydantic itself would do this, but takes as long to start as all the rest of `odds`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as core

_SIMPLE = {bool: "bool", int: "int", float: "float"}


class Reading:
    """In `Annotated`, this changes how a value is read. `typed_as` is a type or JSON Schema for editors."""

    def __init__(self, changed: Callable[[Any], Any], typed_as: Any = None) -> None:
        self.changed, self.typed_as = changed, typed_as


class Key(str):
    """In `Annotated`, this is what the author writes, where Python needs another name."""


def read_by(function: Callable[[Any], Any], typed_as: Any) -> Reading:
    return Reading(lambda _: core.no_info_plain_validator_function(function), typed_as)


def read_with_problems(function: Callable[[Any, Any], Any], typed_as: Any) -> Reading:
    return Reading(lambda _: _with_problems(function), typed_as)


def before(function: Callable[[Any], Any], typed_as: Any) -> Reading:
    return Reading(partial(core.no_info_before_validator_function, function), typed_as)


def after(function: Callable[[Any], Any]) -> Reading:
    return Reading(partial(core.no_info_after_validator_function, function))


def limited(**bounds: float) -> Reading:
    """The bounds of a number are `ge`, `gt` and `le`."""
    return Reading(lambda schema: schema | bounds)


@cache
def validator(annotation: Any) -> SchemaValidator:
    """Its context must be the `Problems` that collects faults."""
    return SchemaValidator(core_schema(annotation))


def core_schema(annotation: Any) -> Any:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        schema = core_schema(inner[0])
        for each in inner[1:]:
            schema = each.changed(schema) if isinstance(each, Reading) else schema
        return schema
    if origin in (Union, UnionType) and inner[1:] == (type(None),):
        return core.nullable_schema(core_schema(inner[0]))
    if origin is list:
        return core.list_schema(core_schema(inner[0]))
    if origin is dict:
        return core.dict_schema(*map(core_schema, inner))
    if hasattr(annotation, "read"):
        return _with_problems(annotation.read)
    return {"type": _SIMPLE.get(annotation, "any")}


def _with_problems(function: Callable[[Any, Any], Any]) -> Any:
    return core.with_info_plain_validator_function(lambda value, info: function(value, info.context))
