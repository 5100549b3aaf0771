"""The form's fields and pickers, limited to the inputs that the exported rules really read."""

from __future__ import annotations

from critpress.content import prose
from critpress.content.schema.settings import ArmorClassSpec
from critpress.publish.resolver.offer import Pick
from critpress.publish.resolver.packing import Json, Packer
from critpress.publish.resolver.tabulator import Tabulator
from critpress.rules.dice.terms import span
from critpress.rules.inputs import AC, BONUS, DAMAGE, HP, TARGET_TAGS, Input
from critpress.rules.language.values import Value, show
from critpress.rules.system import as_label

_IN_VIEW = 3  # further fields than this fold away


class FormWriter:
    """Make one after the graph is written, so that the packer holds every cell that is read."""

    def __init__(self, tabulator: Tabulator, packer: Packer, armor_class: ArmorClassSpec) -> None:
        self.armor_class = armor_class
        self.tabulator, self.packer, self.offer = tabulator, packer, tabulator.offer
        self.inputs = tabulator.system.inputs
        self.read_tags = {cell.names for cell in packer.cells if cell.kind == "tag"}
        self.read = {cell.names[0] for cell in packer.cells if cell.kind in ("input", "tag")}

    def write(self) -> dict[str, Json]:
        offer = self.offer
        attackers = [
            {"id": at.id, "name": at.name, "group": at.group, "weapons": list(map(self._pick, at.weapons))}
            for at in offer.attackers
            if at.weapons or not at.id
        ]
        targets = [{"group": group, **self._pick(pick)} for group, pick in offer.targets]
        if not any(weapon["given"] for attacker in attackers for weapon in attacker["weapons"]):
            attackers = []
        tags = [declared for declared in self.inputs.values() if declared.kind == "tags"]
        return {
            "attackers": attackers,
            "targets": targets if any(target["given"] for target in targets) else [],
            "anyWeapon": self._any_weapon(),
            "fields": self._fields(),
            "startingTags": [[each.name, sorted(self._starting_tags(each))] for each in tags],
        }

    def _any_weapon(self) -> str:
        """Says what is rolled, where no field shows it."""
        is_unseen = DAMAGE in self.read and DAMAGE not in self.offer.changeable
        return f"Any ({show(self.offer.edition.scene().starting[DAMAGE])})" if is_unseen else "Any"

    def _starting_tags(self, declared: Input) -> frozenset[str]:
        return frozenset(self.offer.edition.scene().starting[declared.name])

    def _pick(self, pick: Pick) -> Json:
        given = [[name, self._given(value)] for name, value in pick.given.items() if name in self.read]
        return {"id": pick.id, "name": pick.name, "given": given}

    def _given(self, value: Value) -> Json:
        if isinstance(value, frozenset):
            return sorted(value)
        return self.packer.key(self.tabulator.cells.keys.of(value))

    def _fields(self) -> list[Json]:
        names = [name for name in self.offer.changeable if name in self.read]
        others = [name for name in names if name not in self.offer.always]
        folded = others if len(others) > _IN_VIEW else []
        return [
            {"side": "more" if name in folded else "target" if name in (AC, HP, TARGET_TAGS) else "attacker"}
            | self._field(self.inputs[name])
            for name in names
        ]

    def _field(self, declared: Input) -> dict[str, Json]:
        name = declared.name
        field: dict[str, Json] = {
            "name": name,
            "kind": declared.kind,
            "label": "Traits" if name == TARGET_TAGS else prose.plain(declared.label),
            "hint": prose.plain(declared.text),
        }
        if declared.kind == "tags":
            tags = [tag for tag in declared.words if (name, tag) in self.read_tags]
            return field | {"tags": [[tag, as_label(tag), prose.plain(declared.words[tag])] for tag in tags]}
        field["cell"] = self.packer.cell(self.tabulator.starting(name))
        options = self.tabulator.options[name]
        if declared.kind == "number":
            field |= {"least": options[0], "most": options[-1], "signed": declared.signed}
            if name == AC and self.armor_class.show != "ascending":
                field |= self._descending(prose.plain(declared.label), range(options[0], options[-1] + 1))
            return field | {"personal": name == BONUS}
        if declared.kind == "dice":
            ordered = sorted(options, key=lambda dice: span(dice)[::-1])
            return field | {"options": [[str(dice), self._given(dice), show(dice)] for dice in ordered]}
        labels = [prose.plain(declared.words.get(option) or show(option)) for option in options]
        listed = zip(map(show, options), map(self._given, options), labels, strict=True)
        return field | {"options": list(listed)}

    def _descending(self, label: str, ascending: range) -> dict[str, Json]:
        """The rules and the page's address keep ascending AC, so the field looks up what to show."""
        numbers: list[Json] = [self.armor_class.base - ac for ac in ascending]
        if self.armor_class.show == "both":
            return {"label": f"Ascending {label}", "beside": numbers}
        return {"label": f"{label} (descending)", "hint": "Lower is harder to hit.", "shown": numbers}
