"""Facts give bundles of inputs in the words of the systems that read them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from critpress.content.edition import Bundle
from critpress.content.prose import plain
from critpress.rules import Input, Kind, System, Value, split_tags
from critpress.views.renderer import Renderer
from critpress.words import say


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    label: str
    value: str
    kind: Kind


def fact(renderer: Renderer, system: System, name: str, value: Value) -> Fact:
    given: Input = system.inputs[name]
    if given.kind == "option":
        text = plain(given.words[value] or value)
    elif system.roles.is_armor_class(name):
        text = renderer.project.settings.armor_class.text(value)
    else:
        text = given.show(value)
    return Fact(str(name), label_of(system, name), text, given.kind)


def label_of(system: System, name: str) -> str:
    """The input is what a target has left, but a bundle or a form gives it at full health."""
    return say("Hit points") if system.roles.is_hit_points(name) else plain(system.inputs[name].label)


def facts_of(renderer: Renderer, bundles: Sequence[Bundle]) -> dict[str, Fact]:
    """The facts are what all the bundles agree on. Inputs that no system has are left out."""
    systems = [edition.system for edition in renderer.in_play(renderer.project.systems)]
    facts = []
    for name, text in bundles[0].items():
        if (system := next((each for each in systems if each.roles.own(name) in each.inputs), None)) is None:
            continue
        if (given := system.inputs[system.roles.own(name)]).kind == "tags":
            shared = [set(split_tags(bundle.get(name, ""))) for bundle in bundles]
            tags = [tag for tag in dict.fromkeys(split_tags(text)) if all(tag in each for each in shared)]
            facts.append(Fact(str(name), plain(given.label), ", ".join(tags), "tags"))
        elif all(bundle.get(name) == text for bundle in bundles):
            with renderer.problems.at(text.place):
                facts.append(fact(renderer, system, name, system.read(name, text)))
    return {each.name: each for each in facts if each.value}
