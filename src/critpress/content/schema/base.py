"""What every schema shares: located text, forgiving keys, and errors that do not stop the reading."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic_core import ErrorDetails, ValidationError

from critpress.content import commas
from critpress.content.schema.annotations import Key, Reading, after, before, read_by, validator
from critpress.problems import NOWHERE, Place, Problems, Text, nearest, place_of, unknown

SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean"]}
SCALARS: dict[str, Any] = {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}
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


Words = Annotated[Text, read_by(_text, SCALAR)]
Setting = Annotated[Text, read_by(_joined, SCALARS)]
Names = Annotated[list[Words], before(_comma_listed, SCALARS)]
Texts = Annotated[list[Words], before(_listed, SCALARS), after(_whole_numbers)]
Raw = Any
NOTHING = Text("")


def as_list(typed_as: Any) -> Reading:
    """One item may stand for a list of one."""
    return before(_listed, typed_as)


def split_at_commas(value: object) -> object:
    """Unlike `Names`, an item may have spaces in it."""
    if not isinstance(value, Text):
        return value
    parts = re.finditer(r"[^,\s][^,]*", value)
    return [Text.at(part[0].rstrip(), value.place.shifted(part.start())) for part in parts]


def several_of(*choices: str) -> Reading:
    """A list of choices, or the choices with commas between."""
    listed = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"enum": list(choices)}}]}
    return before(split_at_commas, listed)


def one_of(*choices: str) -> Reading:
    def choose(value: object) -> str:
        word = re.sub(r"[\s_]+", "-", _text(value).strip().casefold())
        if word not in choices:
            raise ValueError(unknown("choice", _text(value), choices))
        return word

    return read_by(choose, {"enum": list(choices)})


class Field(NamedTuple):
    name: str
    annotation: Any


class Model:
    """Each annotated attribute of a subclass is a key, with its default. Instances never change."""

    shorthand: ClassVar[str | None] = None  # the key that a bare value stands for
    takes_inputs: ClassVar[bool] = False  # whether any other key sets an input
    expected: ClassVar[str] = "'name: value' lines are needed here"  # the message for anything else

    place: Place = NOWHERE
    # Keys that were given but are faulty, so that their absence is not reported as well.
    unread: frozenset[str] = frozenset()

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """With these fields and the defaults, unchecked."""
        made = cls()
        vars(made).update(fields)
        return made

    def but(self, **fields: Any) -> Self:
        return self.of(**vars(self) | fields)

    @property
    def made_from(self) -> object:
        return vars(self)

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        """By their keys, as an author writes them."""
        return {
            _key(name, annotation): Field(name, annotation)
            for model in reversed(cls.__mro__[:-2])
            # With no names of the class, since a key may be called `set` or `range`.
            for name, annotation in get_annotations(model, locals={}, eval_str=True).items()
        }

    @classmethod
    def keys(cls) -> list[str]:
        return [key for key in cls.fields() if not (cls.takes_inputs and key == "inputs")]

    @classmethod
    def misplaced(cls, key: str) -> tuple[str, str] | None:
        """For an unknown key that is a common slip: the key that it belongs to, and the message."""
        return None

    @classmethod
    def read(cls, data: Any, problems: Problems) -> Self:
        """Whatever is faulty is reported and left at its default."""
        given, unread = cls._tidy_keys(data, problems)
        found = {}
        for key, value in given.items():
            name, annotation = cls.fields()[key]
            validate = validator(annotation).validate_python
            try:
                found[name] = validate(value, context=problems)
            except ValidationError as error:
                if value == "":  # a key with nothing after it is the same as no key
                    continue
                _report(errors := error.errors(), name, place_of(value), problems)
                unread.add(name)
                if isinstance(value, dict):
                    faulty = {each["loc"][0] for each in errors if each["loc"]}
                    with suppress(ValidationError):  # one faulty entry need not cost the others
                        rest = {key: item for key, item in value.items() if key not in faulty}
                        found[name] = validate(rest, context=problems)
        return cls.of(**found, place=place_of(data), unread=frozenset(unread))

    @classmethod
    def _tidy_keys(cls, data: Any, problems: Problems) -> tuple[dict[str, Any], set[str]]:
        """The values by their proper keys, and the keys that cannot be read."""
        if cls.shorthand and not isinstance(data, dict):
            keeps_default = data == "" and getattr(cls, cls.shorthand)
            return {} if keeps_default else {cls.shorthand: data}, set()
        known = cls.keys()
        if not isinstance(data, dict):
            if data != "":
                problems.error(place_of(data), cls.expected)
            return {}, set() if data == "" else set(known)
        tidy: dict[str, Any] = {}
        unread = set()
        for key, value in data.items():
            name = key if key in known else re.sub(r"[\s-]+", "_", key.strip().casefold())
            if name not in known and cls.takes_inputs:
                tidy.setdefault("inputs", {})[key] = value
                continue
            if name not in known and name in ("secret", "draft"):
                fix = "put 'secret: yes' at the top of its file, or hide a few words between <!-- and -->"
                problems.error(place_of(key), f"'{key}' hides nothing here; {fix}")
                continue
            if name not in known and (misplaced := cls.misplaced(key)):
                problems.error(place_of(key), misplaced[1])
                unread.add(misplaced[0])
                continue
            if name not in known:
                problems.error(place_of(key), unknown("key", key, known))
                # Reading it as what was probably meant avoids errors that only follow from this one.
                if (name := nearest(key, set(known) - set(data))) is None:
                    unread.add(key)
                    continue
            if name in tidy:
                problems.error(place_of(key), f"'{name}' is given twice; keep one")
            tidy[name] = value
        return tidy, unread


def _key(name: str, annotation: Any) -> str:
    return next(
        (str(each) for each in getattr(annotation, "__metadata__", ()) if isinstance(each, Key)), name
    )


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
