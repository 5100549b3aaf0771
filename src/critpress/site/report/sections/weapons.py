"""Sets weapons side by side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from critpress.analysis.lethality.findings import Arms
from critpress.rules import as_label
from critpress.site.report.grids import damage_exhibit
from critpress.site.report.parts import ReportPart
from critpress.words import say


def weapons_section(arms: Arms) -> Iterator[ReportPart]:
    exhibits = []
    if arms.weapons:
        exhibits.append(damage_exhibit(say("Every weapon"), say("Weapon"), arms.weapons))
    if arms.like_dice:
        exhibits.append(damage_exhibit(say("Same average, different dice"), say("Dice"), arms.like_dice))
    if arms.no_trait:
        # A tag keeps its hyphens, as it does on cards.
        named = [replace(each, name=as_label(each.name[0]) + each.name[1:]) for each in arms.traits]
        named.append(replace(arms.no_trait, name=say("No trait")))
        exhibits.append(damage_exhibit(say("What a trait is worth"), say("Trait"), named))
    if exhibits:
        yield ReportPart("weapons", say("Weapons side by side"), exhibits=exhibits)
