"""Which of the systems' inputs a weapon, an attack or a defense is asked for, and how."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from critpress.content.edition import Bundle, Edition
from critpress.content.project import Project
from critpress.content.prose import plain
from critpress.content.secrets import value_of
from critpress.problems import Fault
from critpress.rules import SWITCH_WORDS, USUAL, Input, as_label, split_tags
from critpress.rules.building import Choose
from critpress.views.facts import label_of
from critpress.words import say

Part = dict[str, Any]  # JSON, for templates/studio/views/form.js
TAGS = "tags"


class Inputs:
    """Rules do not say whose an input with no role is, so the project's own entries are the guide."""

    def __init__(self, project: Project, editions: Sequence[Edition], kind: str) -> None:
        self.project, self.editions = project, editions
        roles = [each.system.roles for each in editions]

        def given(kinds: Sequence[str], key: str) -> set[str]:
            files = (project.typed_catalogues[each] for each in kinds)
            entries = (entry for file in files if isinstance(file, dict) for entry in file.values())
            bundles = (value_of(entry, key) if key else entry for entry in entries)
            return {name for bundle in bundles if isinstance(bundle, dict) for name in bundle}

        of_weapons = given(["weapons"], "") | {each.damage for each in roles}
        of_targets = given(["party", "foes"], "defense").union(*(each.of_the_target for each in roles))
        of_attackers = of_weapons | given(["party", "foes"], "attack")
        for each in editions:
            of_attackers |= each.system.sources(each.system.roles.of_the_attacker) - of_targets
        self._elsewhere = {True: of_attackers - of_targets, False: of_targets - of_attackers}
        self._usual = {
            "weapons": of_weapons | {TAGS},
            "attack": given([kind], "attack") - of_weapons - {TAGS} | {each.skill for each in roles},
            "defense": of_targets | {TAGS},
            "unarmed": {each.damage for each in roles},
        }

    def usual(self, place: str) -> set[str]:
        """These are in view even when they are empty."""
        return self._usual.get(place, set())

    def of_side(self, is_target: bool, typed: set[str]) -> dict[str, list[tuple[Edition, Input]]]:
        """By the key that each is written under, with tags last. Any that is typed is among them."""
        found: dict[str, list[tuple[Edition, Input]]] = {}
        for edition in self.editions:
            for key, given in self._keyed(edition, is_target, typed):
                found.setdefault(key, []).append((edition, given))
        return dict(sorted(found.items(), key=lambda pair: pair[1][0][1].kind == "tags"))

    def _keyed(self, edition: Edition, is_target: bool, typed: set[str]) -> Iterator[tuple[str, Input]]:
        system, roles = edition.system, edition.system.roles
        own_tags, other_tags = (roles.weapon_tags, roles.target_tags)[:: -1 if is_target else 1]
        chosen = {step.name for step in system.steps if isinstance(step, Choose)}
        for name, given in system.inputs.items():
            if name in typed:
                yield str(name), given
            elif name == own_tags:
                yield TAGS, given
            elif name not in {*self._elsewhere[is_target], *chosen, other_tags}:
                yield str(name), given

    def field(self, takers: Sequence[tuple[Edition, Input]], typed: str, bundle: Bundle) -> Part:
        """Its placeholder is what the input comes to when it is left empty."""
        edition, given = takers[0]
        label = label_of(edition.system, given.name)
        words = {word: plain(said) for _, each in takers for word, said in each.words.items()}
        known = {word.casefold(): word for word in words}
        part: Part = {"kind": "text", "label": label, "hint": plain(given.text), "value": typed}
        if given.kind == "tags":
            tags = [known.get(tag.casefold(), tag) for tag in split_tags(typed)]
            pills = [[tag, as_label(tag), words.get(tag, "")] for tag in dict.fromkeys([*words, *tags])]
            is_usual = given.name in (USUAL.weapon_tags, USUAL.target_tags)
            return part | {
                "kind": "tags",
                "label": "" if is_usual else label,
                "value": tags,
                "options": pills,
            }
        usual = ""
        with suppress(Fault):
            usual = given.show(edition.scene(bundle).starting[given.name]) if edition.runnable else ""
        if given.kind == "switch":
            words = {"yes": say("Yes"), "no": say("No")}
            known = {word: "yes" if is_on else "no" for word, is_on in SWITCH_WORDS.items()}
        if words:
            value, options = (
                known.get(typed.casefold(), typed),
                {at: words[at] or as_label(at) for at in words},
            )
            return part | choice(value, options) | {"placeholder": options.get(usual, usual)}
        return part | {"placeholder": usual, "range": str(given.range or ""), "isFigure": True}


def usual_label(name: str) -> str:
    """For a key that no system gives a label."""
    labels = {USUAL.defense: say("AC"), USUAL.health: say("Hit points"), USUAL.skill: say("Attack bonus")}
    return labels.get(name) or as_label(name)


def choice(value: str, options: dict[str, str]) -> Part:
    """A value that is none of the options stays on show, beside its fault."""
    listed = options | ({value: value} if value and value not in options else {})
    return {"kind": "option", "value": value, "options": list(listed.items())}
