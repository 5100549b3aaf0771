"""Makes a project's party, foes or weapons from entries, and keeps an account of which figure went where."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from critpress.content.files import slug
from critpress.content.project import Project
from critpress.exchange.files import distinct
from critpress.exchange.rosters import figures
from critpress.exchange.rosters.entries import Entry, Fact, all_facts, folded, text_of
from critpress.problems import Fault, Problems
from critpress.rules import USUAL, Input, split_tags

Inputs = dict[str, Any]
_HIGHEST_DESCENDING = 9
_KEYWORDS = ("replace", "remove", "secret")  # no entry can go by one of these


@dataclass
class Roster:
    kind: str
    entries: dict[str, Inputs]  # by id, as they go in the project's file
    used: dict[str, str]  # each heading, and the input that it became
    left: list[str]


def roster_of(kind: str, entries: list[Entry], project: Project, problems: Problems) -> Roster:
    for entry in entries:
        if not entry.name:
            problems.warn(entry.place, "this has no name, so it is left out; give it one")
    if not (named := [entry for entry in entries if entry.name]):
        raise Fault("nothing here has a name; add a column of names, or a name above each", entries[0].place)
    translator = _Translator(project, named, problems)
    ids = distinct((slug(entry.name) for entry in named), taken=_KEYWORDS)
    made = dict(
        zip(ids, map(translator.weapon if kind == "weapons" else translator.combatant, named), strict=True)
    )
    return Roster(
        kind, made, translator.used, [each for each in translator.left if each not in translator.used]
    )


class _Translator:
    def __init__(self, project: Project, entries: Sequence[Entry], problems: Problems) -> None:
        self.problems = problems
        systems = [each.edition().system for each in project.systems]
        self.inputs = [given for system in systems for given in system.inputs.values()]
        self.roles = systems[0].roles if systems else USUAL
        self.weapons = project.weapons
        self.base = project.settings.armor_class.base
        descends = self.roles.is_armor_class(USUAL.defense) and _descends(entries)
        self.descends_from = self.base if descends else None
        # Each heading, and the input that it became.
        self.used = {entry.heading: "name" for entry in entries if entry.heading}
        self.left: dict[str, None] = {}

    def weapon(self, entry: Entry) -> Inputs:
        attacks = [self._inputs([*entry.facts, *attack]) for attack in entry.attacks or [[]]]
        modes = {"modes": {f"Use {at}": each for at, each in enumerate(attacks, 1)}}
        return {"name": entry.name, **(attacks[0] if len(attacks) == 1 else modes)}

    def combatant(self, entry: Entry) -> Inputs:
        own = self._inputs(entry.facts)
        made = {"name": entry.name} | ({"text": own.pop("text")} if "text" in own else {})
        defense = {name: own.pop(name) for name in list(own) if name in self.roles.of_the_target}
        attacks = [(text_of(attack, "weapon"), self._inputs(attack)) for attack in entry.attacks]
        for hit_dice in (fact for fact in entry.facts if fact.meaning == "hit dice"):
            self._from_hit_dice(hit_dice, defense, [inputs for _, inputs in attacks] or [own])
        if len(attacks) == 1 and not attacks[0][0]:
            own |= attacks.pop()[1]
        held = [
            {"weapon": slug(name), **inputs}
            if slug(name) in self.weapons
            else {"name": name or f"Attack {at}", **inputs}
            for at, (name, inputs) in enumerate(attacks, 1)
        ]
        parts = {"attack": own, "defense": defense, "weapons": held}
        return made | {key: value for key, value in parts.items() if value}

    def _from_hit_dice(self, fact: Fact, defense: Inputs, attacks: list[Inputs]) -> None:
        """They stand in for figures that an old-school block leaves out."""
        try:
            count, average = figures.hit_dice(fact.text)
        except Fault:
            return
        if self.roles.is_hit_points(USUAL.health) and USUAL.health not in defense:
            self._put(fact, defense, USUAL.health, (str(average), "their average, where none is given"))
        for inputs in attacks if self.roles.skill == USUAL.skill else ():
            if USUAL.skill not in inputs:
                self._put(fact, inputs, USUAL.skill, (f"+{count}", "+1 for each, where none is given"))

    def _inputs(self, facts: list[Fact]) -> Inputs:
        inputs: Inputs = {}
        for fact in facts:
            if not fact.text.strip("-–—"):
                continue
            try:
                self._read(fact, inputs)
            except Fault as fault:
                self.problems.warn(fact.place, f"{fact.heading} is left out here: {fault.message}")
        return inputs

    def _read(self, fact: Fact, inputs: Inputs) -> None:
        text, roles = fact.text, self.roles
        match fact.meaning:
            case "weapon" | "text":
                self.used[fact.heading] = fact.meaning
                if fact.meaning == "text":  # a sheet may have both a description and notes
                    inputs["text"] = " · ".join(filter(None, [inputs.get("text"), text]))
            case "skill":
                self._put(fact, inputs, roles.skill, figures.bonus(text))
            case "thac0":
                self._put(fact, inputs, roles.skill, figures.bonus_from_thac0(text, self.base))
            case "defense":
                self._put(fact, inputs, roles.defense, figures.armor_class(text, self.descends_from))
            case "health":
                self._put(fact, inputs, roles.health, figures.hit_points(text))
            case "damage":
                self._put(fact, inputs, roles.damage, figures.damage(text))
            case "tags":
                self._tags(fact, inputs)
            case "hit dice":
                count = str(figures.hit_dice(text)[0])
                self._put(fact, inputs, self._named(lambda words: words.endswith(fact.meaning)), (count, ""))
            case _:
                self._put(fact, inputs, self._named(folded(fact.heading).__eq__), (text, ""))

    def _named(self, matches: Callable[[str], bool]) -> str:
        return next((each.name for each in self.inputs if any(map(matches, _names(each)))), "")

    def _tags(self, fact: Fact, inputs: Inputs) -> None:
        known = {
            word.casefold()
            for each in self.inputs
            if each.name == self.roles.weapon_tags
            for word in each.words
        }
        for tag in split_tags(fact.text.casefold()):
            if tag in known:
                inputs.setdefault("tags", []).append(tag)
                self.used[fact.heading] = "tags"
            else:
                self.left[f"'{tag}' in {fact.heading}" if known else fact.heading] = None

    def _put(self, fact: Fact, inputs: Inputs, name: str, figure: figures.Figure) -> None:
        """A figure must suit every system that has the input. With no system, the usual names stand."""
        (text, assumed), takers = figure, [each for each in self.inputs if each.name == name]
        if not name or (self.inputs and not takers):
            self.left[fact.heading or "a column with no heading"] = None
            return
        for given in takers:
            text = next((word for word, said in given.words.items() if folded(said) == folded(text)), text)
            given.read(text)
        inputs[str(name)] = int(text) if re.fullmatch("[1-9][0-9]{0,8}", text) else str(text)
        account = f"{name} ({assumed})" if assumed else name
        if not any(each.startswith(account) for each in self.used.get(fact.heading, "").split("; ")):
            self.used[fact.heading] = "; ".join(filter(None, [self.used.get(fact.heading), account]))


def _names(given: Input) -> list[str]:
    return [folded(given.name), folded(given.own_label) or folded(given.name)]


def _descends(entries: Sequence[Entry]) -> bool:
    """THAC0 goes with descending armor class. So does an old-school list in which none is as high as 10."""
    facts = all_facts(entries)
    meanings = {fact.meaning for fact in facts}
    armor = [fact.text for fact in facts if fact.meaning == "defense"]
    highest = max((int(text) for text in armor if text.isdecimal()), default=0)
    if "thac0" in meanings:
        return highest <= _HIGHEST_DESCENDING + 1
    return highest <= _HIGHEST_DESCENDING and ("hit dice" in meanings or len(armor) > 2)
