"""Results, tables and weapons have icons, and results perhaps a severity, on the site and on paper alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from critpress.content.prose import plain
from critpress.rules import Row, Table
from critpress.rules.building import Constant, Pool
from critpress.views.data import Severity
from critpress.views.pictures.icon_words import icon_from_words, icon_of_weapon
from critpress.words import say, spoken

if TYPE_CHECKING:
    from critpress.content.catalogue import Weapon
    from critpress.content.edition import Edition
    from critpress.views.renderer import Renderer

PERSON_ICON = "character"
_DICE = {
    "d4": "d4",
    "1d6": "perspective-dice-six",
    "d6": "rolling-dices",
    "d66": "rolling-dices",
    "d8": "dice-eight-faces-eight",
    "d10": "d10",
    "d100": "d10",
    "d12": "d12",
    "d20": "dice-twenty-faces-twenty",
}


def icon_for(
    renderer: Renderer, table: Table, row: Row, column: int | None = None, default: str = ""
) -> Markup:
    """Give `column`, counted from 0, for one of several results on a card. `default` is the system's."""
    return renderer.icon(icon_name(table, row, column, spoken().code) or default or die_icon(table))


def die_icon(table: Table | None) -> str:
    """A table that is rolled on one kind of die can show that die."""
    dice = table.dice.value if table and table.kind == "rolled" and isinstance(table.dice, Constant) else None
    if not isinstance(dice, Pool):
        return ""
    return _DICE.get(f"{dice.count}d{dice.die}") or _DICE.get(f"d{dice.die}", "")


def ruleset_icon(renderer: Renderer, edition: Edition) -> Markup:
    is_plain = edition.ruleset.kind != "system"
    return renderer.icon(edition.icon or die_icon(edition.system.crit_table if is_plain else None))


def weapon_icon(renderer: Renderer, weapon: Weapon | None, wielders: str = "", systems: str = "") -> Markup:
    """One that the author gave comes before one that is chosen from the weapon's name."""
    if weapon is None:
        return renderer.icon(wielders or systems)
    by_name = icon_of_weapon(plain(weapon.name), spoken().code)
    return renderer.icon(weapon.icon or wielders or by_name or systems)


def icon_name(table: Table, row: Row, column: int | None, language: str) -> str:
    if column is None:
        own, cells = row.icon, row.cells
    else:
        own, cells = row.icon or table.column_look(column)[0], row.cells[column : column + 1]
    name = plain(row.name or (row.own_label if table.kind == "reference" else ""))
    text = ". ".join(plain(" ".join(part for part in cell.parts if isinstance(part, str))) for cell in cells)
    return own or icon_from_words(name, text, language) or table.icon


def severity_of(table: Table, row: Row, column: int | None = None) -> Severity | None:
    """It is the row's own, or else the column's, or else the table's."""
    of_column = 0 if column is None else table.column_look(column)[1]
    return severity(row.severity or of_column or table.severity)


def severity(level: int) -> Severity | None:
    if not level:
        return None
    words = (
        say("severity of a wound|Light"),
        say("severity of a wound|Serious"),
        say("severity of a wound|Grievous"),
        say("severity of a wound|Mortal"),
    )
    return Severity(level, words[level - 1])
