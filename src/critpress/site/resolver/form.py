"""A reader can pick and change only the inputs that the exported rules read."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from critpress.content import prose
from critpress.content.catalogue import Weapon, Wielded
from critpress.content.edition import Bundle, Edition
from critpress.content.project import Project
from critpress.problems import Fault
from critpress.rules import USUAL, Dice, Input, Value, as_label, parse_dice, span
from critpress.rules.building import Choose
from critpress.site.resolver.expressions import ExpressionWriter, Json
from critpress.words import say

_COMMON_DICE = ("1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d4", "2d6", "2d8", "2d10", "3d6")
_LEEWAY, _HEALTH_LEEWAY = 20, 300  # how far a number with no range can be moved
_IN_VIEW = 3  # further fields than this fold away


class FormWriter:
    """Use one after the graph is written, when the writer has met every name that is read."""

    def __init__(self, project: Project, edition: Edition, writer: ExpressionWriter) -> None:
        self.project, self.edition, self.writer, self.roles = project, edition, writer, edition.system.roles
        self.inputs = {name: at for name, at in edition.system.inputs.items() if name in writer.definitions}
        self.scenes = [edition.scene()]  # the house's, and then one for each weapon and target
        # An input that some target has is a target's, whatever its name.
        self.of_targets = self.roles.of_the_target.union(*(each.defense for each in project.combatants))

    def write(self) -> dict[str, Json]:
        if not self.inputs:
            return {"attackers": [], "targets": [], "fields": [], "ofTargets": []}
        roles, loose = self.roles, self._weapons(self.project.weapons.values())
        attackers: list[Json] = [{"id": "", "weapons": loose}]
        targets: list[Json] = []
        for side, combatants in (("party", self.project.party), ("foe", self.project.foes)):
            for each in combatants.values():
                who = {"id": f"{side}-{each.id}", "name": each.name, "side": side}
                attackers += [{**who, "weapons": held}] if (held := self._weapons(each.weapons)) else []
                targets += self._pick(each.defense, **who)
        of_weapon = [] if loose else [roles.damage, roles.weapon_tags]
        always = [roles.skill, *of_weapon, roles.defense, roles.health, roles.target_tags]
        chosen = {step.name for step in self.edition.system.steps if isinstance(step, Choose)}
        if (wanted := self.edition.layout.resolver) is None:
            wanted = tuple(name for name in self.inputs if name not in chosen)
        others = [name for name in dict.fromkeys(wanted) if name in self.inputs and name not in always]
        names = [name for name in (*always, *others) if name in self.inputs]
        folded = others if len(others) > _IN_VIEW else []
        return {
            "attackers": attackers if any(at["given"] for who in attackers for at in who["weapons"]) else [],
            "targets": targets if any(target["given"] for target in targets) else [],
            "unseenDamage": roles.damage if roles.damage in self.inputs.keys() - names else None,
            "ofTargets": [name for name in self.inputs if name in self.of_targets],
            "defense": roles.defense,
            "fields": [self._field(self.inputs[name], name in folded) for name in names],
        }

    def _weapons(self, weapons: Iterable[Weapon | Wielded]) -> list[Json]:
        picks = []
        for weapon in weapons:
            for mode in weapon.modes:
                key = f"{weapon.id}.{mode.id}" if mode.id else weapon.id
                picks += self._pick(mode.inputs, id=key, name=weapon.name, mode=mode.name)
        return picks

    def _pick(self, bundle: Bundle, **named: str) -> list[Json]:
        """A bundle is left out if it has a fault, which the content checks report."""
        with suppress(Fault):
            self.scenes.append(scene := self.edition.scene(bundle))
            in_bundle = set(map(self.roles.own, bundle))
            names = [name for name in scene.given if name in in_bundle and name in self.inputs]
            return [{**named, "given": [[name, self.writer.value(scene.given[name])] for name in names]}]
        return []

    def _field(self, declared: Input, is_folded: bool) -> Json:
        name, label, hint = declared.name, prose.plain(declared.label), prose.plain(declared.text)
        side = "more" if is_folded else "target" if name in self.of_targets else "attacker"
        field: dict[str, Json] = {"name": name, "kind": declared.kind, "side": side, "hint": hint}
        label = say("Traits") if name == self.roles.target_tags == USUAL.target_tags else label
        field["label"] = label
        words = declared.words
        if declared.kind == "tags":
            tags = [tag for tag in words if (name, tag) in self.writer.tags_read]
            field["unread"] = [tag for tag in words if tag not in tags]
            return field | {"tags": [[tag, as_label(tag), prose.plain(words[tag])] for tag in tags]}
        known: list[Value] = []
        for scene in self.scenes:
            with suppress(Fault):
                known.append(scene.starting[name])
        if declared.kind == "number":
            return field | self._number(declared, [number for number in known if type(number) is int] or [0])
        if declared.kind == "dice":
            found = [*map(parse_dice, _COMMON_DICE), *(at for at in known if isinstance(at, int | Dice))]
            ordered = sorted(dict.fromkeys(found), key=lambda dice: span(dice)[::-1])
            return field | {"options": [[str(dice), self.writer.value(dice)] for dice in ordered]}
        options = [[key, self.writer.value(key), prose.plain(words[key] or key)] for key in words]
        return field | {"options": [["no", False], ["yes", True]] if declared.kind == "switch" else options}

    def _number(self, declared: Input, known: list[int]) -> dict[str, Json]:
        if declared.range and declared.range.lo is not None and declared.range.hi is not None:
            low, high = declared.range.lo, declared.range.hi
        elif declared.name == self.roles.health:
            low, high = 1, max(1, *known) + _HEALTH_LEEWAY
        else:
            low, high = min(known) - _LEEWAY, max(known) + _LEEWAY
        field: dict[str, Json] = {"least": low, "most": high, "signed": declared.signed}
        # The rules and the page's address keep ascending AC, which the field takes from `base` to show.
        armor = self.project.settings.armor_class
        if self.roles.is_armor_class(declared.name) and armor.show != "ascending":
            field["descending"] = {"base": armor.descending(0), "isBeside": armor.show == "both"}
        return field
