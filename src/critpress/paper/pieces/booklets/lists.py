"""The booklet's lists of weapons, party and foes, with a column for each input that the rules read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from markupsafe import escape

from critpress.content.catalogue import Combatant, Wielded
from critpress.content.edition import Bundle
from critpress.content.prose import plain
from critpress.problems import Place, Text
from critpress.rules import USUAL, Input
from critpress.views.data import BlockView, Cell, Column, Grid, GridRow
from critpress.views.facts import facts_of
from critpress.views.renderer import Renderer
from critpress.words import say

_Listed = tuple[Column, list[str]]  # a column, and the text of each of its cells


def _column(heading: str, texts: Iterable[str], is_number: bool = False) -> _Listed:
    return Column("number" if is_number else "text", escape(heading)), list(texts)


def _list_view(renderer: Renderer, title: str, place: Place, *columns: _Listed) -> BlockView:
    """A column that is empty throughout is left out."""
    kept = [
        (column, [Cell(renderer.inline(text)) for text in texts]) for column, texts in columns if any(texts)
    ]
    rows = zip(*(cells for _, cells in kept), strict=True)
    grid = Grid(tuple(column for column, _ in kept), tuple(map(GridRow, rows)))
    return BlockView("", "grid", escape(title), grid=grid, place=place)


def _inputs_in(renderer: Renderer, role: str, usual_label: str) -> dict[str, str]:
    """Labels each input that plays the role in any system. One of a system's own goes by its own label."""
    labels = {getattr(USUAL, role): usual_label}
    for system in (each.edition().system for each in renderer.project.systems):
        if (name := getattr(system.roles, role)) in system.inputs:
            labels.setdefault(name, plain(system.label(name)))
    return labels


def _role_columns(
    renderer: Renderer, role: str, usual_label: str, rows: list[list[Bundle]]
) -> Iterator[_Listed]:
    for name, label in _inputs_in(renderer, role, usual_label).items():
        yield _column(label, (_as_read(renderer, name, *row) for row in rows), not role.endswith("_tags"))


def _other_inputs(renderer: Renderer) -> dict[str, Input]:
    """The rules read these inputs, which have no column yet, and no `stats` picks among them."""
    found: dict[str, Input] = {}
    for edition in renderer.in_play(renderer.project.systems):
        system = edition.system
        listed = set(system.roles) - {system.roles.skill}
        for name in () if edition.stats else edition.scene().direct_inputs():
            if name not in listed:
                found.setdefault(name, system.inputs[name])
    return found


def _other_columns(renderer: Renderer, rows: list[list[Bundle]]) -> Iterator[_Listed]:
    for name, given in _other_inputs(renderer).items():
        texts = (_as_read(renderer, name, *row) for row in rows)
        yield _column(plain(given.label), texts, given.kind in ("number", "dice"))


def _as_read(renderer: Renderer, name: str, *bundles: Bundle) -> str:
    """Where the bundles differ, each one's value is given."""
    texts: dict[str, None] = {}
    for bundle in bundles:
        fact = facts_of(renderer, [bundle]).get(name) if name in bundle else None
        # What no system reads is still the author's to list, as it was typed.
        texts[fact.value if fact else bundle.get(Text(name), "")] = None
    return " / ".join(text or say("no value|none") for text in texts) if any(texts) else ""


def weapons_list(renderer: Renderer) -> Iterator[BlockView]:
    if weapons := list(renderer.project.weapons.values()):
        modes = [[mode.inputs for mode in weapon.modes] for weapon in weapons]
        yield _list_view(
            renderer,
            say("Weapons"),
            weapons[0].place,
            _column(say("Weapon"), (f"**{weapon.name}**" for weapon in weapons)),
            *_role_columns(renderer, "damage", say("Damage"), modes),
            *_other_columns(renderer, modes),
            *_role_columns(renderer, "weapon_tags", say("Tags"), modes),
            _column(say("Notes"), (weapon.text for weapon in weapons)),
        )


def _wielders_own(held: Wielded) -> Bundle:
    """The list of weapons gives the rest."""
    weapons = [mode.inputs for mode in held.weapon.modes] if held.weapon else []
    inputs = held.modes[0].inputs
    return {name: text for name, text in inputs.items() if all(each.get(name) != text for each in weapons)}


def _skill_in_every_attack(renderer: Renderer, combatant: Combatant) -> Bundle:
    """Only this has a column, since one for each of an attacker's inputs would be too many."""
    skills = _inputs_in(renderer, "skill", "")
    first, *rest = map(_wielders_own, combatant.weapons)
    return {
        name: text
        for name, text in first.items()
        if name in skills and all(each.get(name) == text for each in rest)
    }


def combatants_list(renderer: Renderer, title: str, group: Mapping[str, Combatant]) -> Iterator[BlockView]:
    others = {name: plain(given.label) for name, given in _other_inputs(renderer).items()}

    def attack(held: Wielded, shared: Bundle) -> str:
        """What the wielder gives, and no column holds, follows the name."""
        inputs, damages = _wielders_own(held), []
        for name, label in _inputs_in(renderer, "damage", say("Damage")).items():
            if text := _as_read(renderer, name, inputs):  # a bare number would not say what it is
                damages.append(say("{input} {value}", input=label, value=text) if text.isdigit() else text)
        own = ", ".join(
            say("{input} {value}", input=others[name], value=_as_read(renderer, name, inputs))
            for name in inputs
            if name in others and name not in shared
        )
        called = " ".join([*[held.name] * bool(held.weapon), " / ".join(damages)]).strip()
        return f"{called} ({own})" if own else called

    if members := list(group.values()):
        defenses = [[each.defense] for each in members]
        shared = [_skill_in_every_attack(renderer, each) for each in members]
        attacks = (
            ", ".join(attack(held, common) for held in each.weapons)
            for each, common in zip(members, shared, strict=True)
        )
        yield _list_view(
            renderer,
            title,
            members[0].place,
            _column(say("Name"), (f"**{each.name}**" for each in members)),
            *_role_columns(renderer, "defense", say("AC"), defenses),
            *_role_columns(renderer, "health", say("HP"), defenses),
            *_role_columns(renderer, "target_tags", say("Tags"), defenses),
            *_other_columns(renderer, defenses),
            *_other_columns(renderer, [[each] for each in shared]),
            _column(say("Attacks"), attacks),
            _column(say("Notes"), (each.text for each in members)),
        )
