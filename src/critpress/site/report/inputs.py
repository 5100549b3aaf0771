"""Puts a system's inputs into words. Only the usual ones are called AC and hit points."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from markupsafe import escape

from critpress.analysis.versions import Version
from critpress.content import prose
from critpress.content.edition import Bundle, Edition
from critpress.content.encounters import Encounter, fighters_in
from critpress.problems import Fault
from critpress.rules import Figures, System
from critpress.views.data import Cell, Column, Grid, GridRow
from critpress.words import say


def own_label(system: System, name: str) -> str:
    """The label is empty for AC and hit points, which have phrases of their own."""
    is_usual = system.roles.is_armor_class(name) or system.roles.is_hit_points(name)
    return "" if is_usual else prose.plain(system.label(name))


def target_numbers(edition: Edition, defense: int | None, health: int | None) -> list[str]:
    system, found = edition.system, []
    if defense is not None:
        label = own_label(system, system.roles.defense)
        found.append(f"{label} {defense}" if label else say("AC {ac}", ac=edition.armor_class.text(defense)))
    if health is not None:
        if label := own_label(system, system.roles.health):
            found.append(f"{label} {health}")
        else:
            found.append(say("{count} hit point", "{count} hit points", count=health))
    return found


def attack_inputs(version: Version, bundle: Bundle, *leaving: str) -> str:
    """The text names the inputs that the rules read, less those that are zero, off or empty."""
    edition, roles = version.edition, version.edition.system.roles
    left_out = {roles.defense, roles.health, *leaving, *version.choices}
    with suppress(Fault):  # the study warns of an attack that the rules cannot read
        scene = edition.scene(bundle).but(version.choices)
        read = [name for name in scene.direct_inputs() if name not in left_out]
        names = [name for name in read if scene.starting[name] or name == roles.skill]
        # Rules that bring their own damage dice say so in the line for a weapon's card.
        own = edition.stats.fill(Figures(scene)) if edition.stats and roles.damage not in names else ""
        return ", ".join(filter(None, [prose.plain(own), scene.describe(names)]))
    return ""


def attackers(version: Version, encounters: Sequence[Encounter]) -> Grid:
    of_the_target = version.edition.system.roles.target_tags
    lines = [(who.name, attack_inputs(version, who.attack, of_the_target)) for who in fighters_in(encounters)]
    rows = tuple(GridRow(tuple(Cell(escape(text)) for text in line)) for line in lines)
    return Grid((Column("key", escape(say("Attacker"))), Column("text", escape(say("Numbers")))), rows)
