"""A system as it is published: its rules with one set of variants, and all the text around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from critpress.content.blocks import Axis, Block, Layout, engine_blocks
from critpress.content.schema.settings import ArmorClassSpec
from critpress.content.schema.tables import TableSpec
from critpress.problems import Fault, Place, Text, place_of, unknown
from critpress.rules import USUAL, Scene, System, Value, Wording, split_tags
from critpress.rules.building import Expression, Scope
from critpress.words import say

Bundle = Mapping[Text, Text]  # inputs as the author typed them


@dataclass(frozen=True)
class Variant:
    id: str
    title: str
    text: Text
    ours: bool
    excludes: tuple[str, ...]
    place: Place


@dataclass(frozen=True)
class Example:
    id: str
    text: Wording
    variants: tuple[str, ...]
    given: Bundle
    dice: tuple[Text, ...]
    expect: Bundle
    place: Place


@dataclass(frozen=True, eq=False)
class Claim:
    id: str
    text: Text
    variants: tuple[str, ...]
    given: Bundle
    over: tuple[Axis, ...]
    test: Expression
    show: Wording
    holds: bool
    place: Place


@dataclass(frozen=True, eq=False)
class Edition:
    ruleset: Ruleset
    runnable: bool  # whether its rules were read without fault
    armor_class: ArmorClassSpec
    system: System
    scope: Scope  # for figures
    variants: tuple[Variant, ...]
    house_inputs: Bundle  # what the project's settings change for everyone
    summary: Wording
    credit: Text
    icon: Text
    stats: Wording | None
    trigger: Wording
    steps: tuple[Wording, ...]
    rulings: Mapping[str, Wording]
    blocks: Mapping[str, Block]
    lay_out: Callable[[], Layout]
    examples: Mapping[str, Example]
    claims: Mapping[str, Claim]
    without_crits: System | None = None  # as the author wrote it; `rules.baseline` has the default

    @property
    def made_from(self) -> object:
        return self.ruleset, self.system.variants

    @property
    def layout(self) -> Layout:
        return self.lay_out()

    def block(self, name: str) -> Block:
        known = self.blocks if name in self.blocks else {**engine_blocks(self.system.place), **self.blocks}
        if name not in known:
            raise Fault(unknown(f"block of {self.ruleset.id}", name, known))
        return known[name]

    def describe(self, scene: Scene, names: Iterable[str]) -> str:
        """Inputs in words. Where grids print descending AC, a bare "AC 15" would mislead."""
        plain = self.armor_class.show == "ascending" or not self.system.roles.is_armor_class(USUAL.defense)
        return scene.describe(names, {} if plain else {USUAL.defense: say("ascending AC")})

    def values(self, *bundles: Bundle) -> dict[str, Value]:
        """Bundles are shared by all systems, so inputs and tags that this one lacks are passed over."""
        values = {}
        for bundle in (self.house_inputs, *bundles):
            for typed, text in bundle.items():
                name = self.system.roles.own(typed)
                if given := self.system.inputs.get(name):
                    if given.kind == "tags":
                        known = {word.casefold() for word in given.words}
                        text = Text.at(
                            " ".join(tag for tag in split_tags(text) if tag.casefold() in known), text.place
                        )
                    values[str(name)] = self.system.read(name, text)
        return values

    def scene(self, *bundles: Bundle) -> Scene:
        return Scene(self.system, self.values(*bundles))


@dataclass(eq=False)
class Ruleset:
    """One system or plain table, from which an edition is made for any set of variants."""

    id: str
    kind: Literal["system", "table", "page-table"]
    file: str
    variants: Mapping[str, Variant]
    in_play: tuple[str, ...]
    make: Callable[[tuple[Variant, ...]], Edition]
    sources: list[object]  # all that `make` was given
    claimed: tuple[tuple[str, ...], ...] = ()  # the variants that each claim is about
    tables_read: dict[str, TableSpec] = field(default_factory=dict)  # the plain tables that it rolls on
    _editions: dict[tuple[str, ...], Edition] = field(default_factory=dict)

    @property
    def made_from(self) -> object:
        self.editions()  # which reads every table that any variant names
        return self.id, self.file, self.sources, sorted(self.tables_read.items())

    @property
    def title(self) -> str:
        return self.edition().system.title

    def edition(self, variants: Iterable[str] | None = None) -> Edition:
        """With those variants; by default, with the ones in play."""
        names = list(self.in_play if variants is None else variants)
        for name in names:
            if name not in self.variants:
                raise Fault(unknown(f"variant of {self.id}", name, self.variants), place_of(name))
            if clash := next((other for other in self.variants[name].excludes if other in names), None):
                raise Fault(
                    f"the variants '{name}' and '{clash}' exclude each other; pick one", place_of(name)
                )
        key = tuple(name for name in self.variants if name in names)
        if key not in self._editions:
            self._editions[key] = self.make(tuple(self.variants[name] for name in key))
        return self._editions[key]

    def editions(self) -> list[Edition]:
        """The edition in play, the rules as written, and each variant alone."""
        wanted = [self.in_play, (), *((name,) for name in self.variants)]
        return list(dict.fromkeys(self.edition(names) for names in wanted))

    def claims(self) -> list[tuple[Edition, Claim]]:
        """Each claim, with the edition that it is about."""
        editions = dict.fromkeys(self.edition(names) for names in self.claimed)
        found = [(edition, claim) for edition in editions for claim in edition.claims.values()]
        return sorted(found, key=lambda pair: pair[1].place)
