"""What a sheet or a stat block says of one creature or weapon, and what its headings usually mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from critpress.problems import Place

_SPELLINGS = {
    "name": "name|character|character name|pc|hero|monster|creature|foe|enemy|npc|nom|nombre|charakter",
    "weapon": "weapon|weapons|weapon name|main weapon|attack name|waffe|arme|arma",
    "text": "description|text|notes|note|remarks|comments|beschreibung|notizen|descripción|notas",
    "tags": "tags|properties|traits",
    "skill": "attack|attack bonus|atk|atk bonus|att|ab|to hit|hit bonus|attack mod|attack modifier|"
    "angriff|angriffsbonus|attaque|ataque",
    "thac0": "thac0|thaco",
    "defense": "ac|aac|armor class|armour class|ascending ac|defense|defence|rk|rüstungsklasse|ca",
    "health": "hp|hit points|hitpoints|max hp|hp max|maximum hp|max hit points|health|tp|trefferpunkte|pv|pg",
    "hit dice": "hd|hit dice",
    "damage": "damage|dmg|dam|damage dice|damage die|schaden|dégâts|daño",
}
_MEANINGS = {spelling: meaning for meaning, listed in _SPELLINGS.items() for spelling in listed.split("|")}
OF_AN_ATTACK = ("weapon", "skill", "thac0", "damage", "tags")
OF_A_BODY = ("defense", "health", "hit dice")


def folded(heading: str) -> str:
    """Drops case, stops, a remark in brackets and the number of a second weapon."""
    words = re.sub(r"\(.*?\)|[.*]|[ #]+\d$|(?<=[a-z])[1-9]$", "", heading.casefold())
    return " ".join(re.findall(r"[^\W_]+", words))


def meaning_of(heading: str) -> str:
    return _MEANINGS.get(folded(heading), "")


class Fact(NamedTuple):
    heading: str
    text: str
    place: Place

    @property
    def meaning(self) -> str:
        return meaning_of(self.heading)


@dataclass
class Entry:
    name: str
    place: Place
    facts: list[Fact] = field(default_factory=list)
    attacks: list[list[Fact]] = field(default_factory=list)
    heading: str | None = None  # of the column of names, if it is from a sheet


def text_of(facts: list[Fact], meaning: str) -> str:
    return next((fact.text for fact in facts if fact.meaning == meaning), "")


def all_facts(entries: Sequence[Entry]) -> list[Fact]:
    return [fact for entry in entries for some in (entry.facts, *entry.attacks) for fact in some]
