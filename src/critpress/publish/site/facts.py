"""A bundle of inputs as a stat line, in the words of the systems that read it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from critpress.content.edition import Bundle
from critpress.content.prose import plain
from critpress.content.schema.settings import ArmorClassSpec
from critpress.publish.site.workshop import Workshop
from critpress.rules.inputs import AC, HP, Input, split_tags
from critpress.rules.language.values import Value, show


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    label: str
    value: str
    is_tags: bool


def facts_of(shop: Workshop, bundles: Sequence[Bundle]) -> list[Fact]:
    """What all the bundles agree on. Inputs that no system reads are left out."""
    facts = []
    for name, text in bundles[0].items():
        systems = (edition.system for _, edition in shop.systems if name in edition.system.inputs)
        if (system := next(systems, None)) is None:
            continue
        given, value = system.inputs[name], ""
        if given.kind == "tags":
            shared = [set(split_tags(bundle.get(name, ""))) for bundle in bundles]
            tags = dict.fromkeys(split_tags(text))
            value = ", ".join(tag for tag in tags if all(tag in each for each in shared))
        elif all(bundle.get(name) == text for bundle in bundles):
            with shop.problems.at(text.place):
                value = _shown(given, system.read(name, text), shop.project.settings.armor_class)
        if value:
            # The input is what a target has left, but a bundle gives it at full health.
            label = "Hit points" if name == HP else plain(system.label(name))
            facts.append(Fact(str(name), label, value, given.kind == "tags"))
    return facts


def _shown(given: Input, value: Value, armor_class: ArmorClassSpec) -> str:
    if given.kind == "option":
        return plain(given.words[value] or value)
    if given.name != AC or armor_class.show == "ascending" or not isinstance(value, int):
        return given.show(value)
    descending = show(armor_class.base - value)
    return descending if armor_class.show == "descending" else f"{given.show(value)} ({descending})"
