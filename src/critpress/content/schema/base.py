"""What every schema shares: located text, forgiving keys, and errors that do not stop the reading."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticUseDefault

from critpress.content import commas
from critpress.content.yaml_reader import mapping_at
from critpress.problems import NOWHERE, Place, Problems, Text, nearest, place_of, unknown

_SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean"]}
_SCALARS: dict[str, Any] = {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}
_EXPECTED = {
    "dict_type": "'name: value' lines",
    "list_type": "a list, with '- ' before each item",
    "bool_parsing": "yes or no",
    "bool_type": "yes or no",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
}


def _text(value: object) -> Text:
    if not isinstance(value, str):
        source, start = place_of(value).source, place_of(value).column - 1
        alone = source.startswith(("[", "{"), start) and not re.search(r"[\[{]", source[:start])
        quoted = f": {json.dumps(source[start:].strip(), ensure_ascii=False)}" if alone else ""
        raise ValueError(f"text is needed here, not a list or 'name: value'; put it in quotes{quoted}")
    return value if isinstance(value, Text) else Text(value)


def _joined(value: object) -> Text:
    """A list of tags reads the same as the tags with commas between."""
    if isinstance(value, list):
        return Text.at(", ".join(map(_text, value)), place_of(value))
    return _text(value)


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [] if value == "" else [value]


def _comma_listed(value: object) -> object:
    if isinstance(value, Text):
        return [
            Text.at(word[0], value.place.shifted(word.start())) for word in re.finditer(r"[^,\s]+", value)
        ]
    return value


def _whole_numbers(texts: list[Text]) -> list[Text]:
    if gaps := commas.in_numbers(texts):
        raise ValueError(
            "YAML would cut a number at its comma; put a space after a comma that ends a cell, "
            f"or else put the text in quotes: {commas.rejoined(texts, gaps)}"
        )
    return texts


Words = Annotated[Text, PlainValidator(_text), WithJsonSchema(_SCALAR)]
Setting = Annotated[Text, PlainValidator(_joined), WithJsonSchema(_SCALARS)]
Names = Annotated[list[Words], BeforeValidator(_comma_listed), WithJsonSchema(_SCALARS)]
Texts = Annotated[
    list[Words], BeforeValidator(_listed), AfterValidator(_whole_numbers), WithJsonSchema(_SCALARS)
]
Raw = Annotated[Any, PlainValidator(lambda value: value), WithJsonSchema({})]
NOTHING = Text("")


def as_list(schema_input: Any) -> BeforeValidator:
    """One item may stand for a list of one."""
    return BeforeValidator(_listed, json_schema_input_type=schema_input)


def split_at_commas(value: object) -> object:
    """Unlike `Names`, an item may have spaces in it."""
    if not isinstance(value, Text):
        return value
    parts = re.finditer(r"[^,\s][^,]*", value)
    return [Text.at(part[0].rstrip(), value.place.shifted(part.start())) for part in parts]


def several_of(*choices: str) -> Any:
    """A list of choices, or the choices with commas between."""
    listed = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"enum": list(choices)}}]}
    return BeforeValidator(split_at_commas, json_schema_input_type=Annotated[Any, WithJsonSchema(listed)])


def one_of(*choices: str) -> Any:
    def choose(value: object) -> str:
        word = re.sub(r"[\s_]+", "-", _text(value).strip().casefold())
        if word not in choices:
            raise ValueError(unknown("choice", _text(value), choices))
        return word

    return PlainValidator(
        choose, json_schema_input_type=Annotated[str, WithJsonSchema({"enum": list(choices)})]
    )


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid", arbitrary_types_allowed=True)
    shorthand: ClassVar[str | None] = None  # the key that a bare value stands for
    takes_inputs: ClassVar[bool] = False  # whether any other key sets an input
    expected: ClassVar[str] = "'name: value' lines are needed here"  # the message for anything else

    place: Annotated[Place, PlainValidator(lambda place: place), WithJsonSchema({})] = Field(
        NOWHERE, alias="@place"
    )
    # Keys that were given but are faulty, so that their absence is not reported as well.
    unread: Annotated[set[str], PlainValidator(lambda names: names), WithJsonSchema({})] = Field(
        set(), alias="@unread"
    )

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """With these fields and the defaults, unchecked. A copy is far quicker than filling defaults in."""
        return cast(Self, _blank(cls)).model_copy(update=fields)

    @classmethod
    def keys(cls) -> list[str]:
        """As an author writes them."""
        hidden = ("place", "unread", "inputs" if cls.takes_inputs else "")
        return [field.alias or name for name, field in cls.model_fields.items() if name not in hidden]

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        """For an unknown key that is a common slip: the key that it belongs to, and the message."""
        return None

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any, info: ValidationInfo) -> Any:
        place = place_of(data)
        if cls.shorthand and not isinstance(data, dict):
            keeps_default = data == "" and cls.model_fields[cls.shorthand].default
            return {**({} if keeps_default else {cls.shorthand: data}), "@place": place, "@unread": set()}
        assert isinstance(info.context, Problems)
        known = cls.keys()
        if not isinstance(data, dict):
            if data != "":
                info.context.error(place, cls.expected)
            return {"@place": place, "@unread": set() if data == "" else set(known)}
        tidy: dict[str, Any] = {"@place": place, "@unread": set()}
        for key, value in data.items():
            name = key if key in known else re.sub(r"[\s-]+", "_", key.strip().casefold())
            if name not in known and cls.takes_inputs:
                tidy.setdefault("inputs", {})[key] = value
                continue
            if name not in known and name in ("secret", "draft"):
                fix = "put 'secret: yes' at the top of its file, or hide a few words between <!-- and -->"
                info.context.error(place_of(key), f"'{key}' hides nothing here; {fix}")
                continue
            if name not in known and (misplaced := cls.misplaced(key)):
                info.context.error(place_of(key), misplaced[1])
                tidy["@unread"].add(misplaced[0])
                continue
            if name not in known:
                info.context.error(place_of(key), unknown("key", key, known))
                # Reading it as what was probably meant avoids errors that only follow from this one.
                if (name := nearest(key, set(known) - set(data))) is None:
                    tidy["@unread"].add(key)
                    continue
            if name in tidy:
                info.context.error(place_of(key), f"'{name}' is given twice; keep one")
            tidy[name] = value
        return mapping_at(place, tidy)

    @field_validator("*", mode="wrap")
    @classmethod
    def _carry_on(cls, value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        assert isinstance(info.context, Problems)
        try:
            return handler(value)
        except ValidationError as error:
            errors = error.errors()
        if value == "":  # a key with nothing after it is the same as no key
            raise PydanticUseDefault
        _report(errors, info.field_name or "", place_of(value), info.context)
        info.data["unread"].add(info.field_name)
        if isinstance(value, dict):
            faulty = {each["loc"][0] for each in errors if each["loc"]}
            with suppress(ValidationError):  # one faulty entry need not cost the others
                return handler({key: item for key, item in value.items() if key not in faulty})
        raise PydanticUseDefault

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Callable[[Any], Any]) -> Any:
        schema = handler(core_schema)
        resolved = handler.resolve_ref_schema(schema)  # type: ignore[attr-defined]
        resolved["properties"].pop("@place", None)
        resolved["properties"].pop("@unread", None)
        if cls.takes_inputs:
            resolved["properties"].pop("inputs", None)
            resolved["additionalProperties"] = _SCALARS
        if cls.shorthand:
            resolved["type"] = ["object", "array", *_SCALAR["type"]]
        return schema


@cache
def _blank(model: type[Model]) -> Model:
    return model.model_construct()


def _report(errors: list[ErrorDetails], name: str, fallback: Place, problems: Problems) -> None:
    for error in errors:
        place = place_of(error["input"])
        if expected := _EXPECTED.get(error["type"]):
            dashes = ", with no '- ' before them" * (
                error["type"] == "dict_type" and isinstance(error["input"], list)
            )
            message = f"{name.rstrip('_')} needs {expected} here{dashes}"
        elif error["type"] == "value_error":
            message = str(error["ctx"]["error"])
        else:
            message = f"{name.rstrip('_')}: {error['msg'].lower()}"
        problems.error(place if place.file else fallback, message)


_Model = TypeVar("_Model", bound=Model)


def validated(model: type[_Model], data: Any, problems: Problems) -> _Model:
    """Whatever is faulty is reported and left at its default."""
    return model.model_validate(data, context=problems)
