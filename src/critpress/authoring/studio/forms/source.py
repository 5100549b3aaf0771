"""A file of entries as it was typed, and the schema of each place in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from critpress.authoring.studio.keys import usual_key
from critpress.content.files import SHIPPED
from critpress.content.library import Library
from critpress.content.merge import REPLACE, merged
from critpress.content.schema.base import Model
from critpress.content.schema.catalogue import CombatantSpec, EncounterSpec, WeaponSpec
from critpress.content.secrets import with_marks
from critpress.content.yaml_reader import Mapping, read_yaml
from critpress.problems import Problems

KINDS: dict[str, type[Model]] = {
    "party": CombatantSpec,
    "weapons": WeaponSpec,
    "foes": CombatantSpec,
    "encounters": EncounterSpec,
}
Step = str | int


class Shape(NamedTuple):
    holder: type | None  # list or dict, if there are several
    model: type[Model] | None  # None for text or a switch

    def below(self, step: Step) -> Shape:
        if self.holder or not self.model:
            return Shape(None, self.model)
        if (field := self.model.fields().get(name := usual_key(str(step)))) is None or name == "inputs":
            return Shape(None, None)
        kind = field.annotation
        kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
        models = (each for each in get_args(kind) if isinstance(each, type) and issubclass(each, Model))
        return Shape(get_origin(kind) if get_origin(kind) in (list, dict) else None, next(models, None))


def shape_at(kind: str, path: Sequence[Step]) -> Shape:
    shape = Shape(dict, KINDS[kind])
    for step in path:
        shape = shape.below(step)
    return shape


class Source:
    def __init__(self, library: Library, kind: str) -> None:
        self.kind, self.uses_built_in = kind, kind in library.settings.use
        found = library.files[""].get(kind)
        self.file = found[1] if found else f"content/{kind}.yaml"
        self.text = library.folder.text(self.file) if found else ""

    def entries(self, built_in: Any = None) -> Mapping | None:
        """Unlike the library's, these keep the GM's <!-- comments -->. None if the file cannot be read."""
        unheard = Problems()
        own = read_yaml(self.text, self.file, unheard)
        if not isinstance(own, Mapping):
            return None
        own = with_marks(own, self.file, self.kind == "foes", KINDS[self.kind].shorthand or "", unheard)
        found: Mapping = merged(built_in or self.built_in(), own, unheard) if self.uses_built_in else own
        found.pop(REPLACE, None)  # type: ignore[call-overload]
        return found

    def built_in(self) -> Any:
        name = f"content/{self.kind}.yaml"
        return read_yaml(SHIPPED.text(name), SHIPPED.prefix + name, Problems()) if self.uses_built_in else {}
