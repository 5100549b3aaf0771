"""The pages of weapons, party members and foes: their cards, under each system."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from critpress.analysis.defaults import ever
from critpress.content.catalogue import Combatant, Weapon, Wielded
from critpress.content.edition import Edition
from critpress.content.prose import plain
from critpress.problems import Text
from critpress.rules.inputs import AC, DAMAGE, HP
from critpress.rules.steps import CRIT
from critpress.site.composer import Composer
from critpress.site.model import Link, SitePage
from critpress.site.workshop import Workshop
from critpress.views import addresses
from critpress.views.cards import card_view
from critpress.views.data import BlockView
from critpress.views.facts import Fact, facts_of

_TITLES = {"weapons": "Weapons", "party": "Party", "foes": "Foes"}
_SUMMARIES = {
    "weapons": "What each one does on a crit, whoever holds it.",
    "party": "Each member’s crits, with the sums already done.",
    "foes": "How hard each one is to drop, and what its own crits do.",
}


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    icon: Markup
    stats: Sequence[Markup]
    assumed: Sequence[Markup]
    triggers: Sequence[Markup]
    faces: Sequence[Sequence[BlockView]]


@dataclass(frozen=True, slots=True)
class CardSet:
    id: str
    system: Link
    cards: Sequence[Card]


def catalogue_pages(shop: Workshop) -> dict[str, list[SitePage]]:
    """For each catalogue with entries: the page that lists them, then the page of each."""
    project = shop.project
    carriers: dict[Weapon | None, dict[str, Link]] = defaultdict(dict)
    found: dict[str, list[SitePage]] = {name: [] for name in _TITLES}
    for name, combatants in (("party", project.party), ("foes", project.foes)):
        for combatant in combatants.values():
            found[name].append(page := _combatant_page(shop, name, combatant))
            for held in combatant.weapons:
                carriers[held.weapon][page.address] = page.link
    found["weapons"] = [_weapon_page(shop, weapon, carriers[weapon]) for weapon in project.weapons.values()]
    return {name: [_listing(name, pages), *pages] for name, pages in found.items() if pages}


def _listing(name: str, pages: Sequence[SitePage]) -> SitePage:
    links = [page.link for page in pages]
    return SitePage(
        addresses.CATALOGUES[name],
        "listing.html",
        _TITLES[name],
        Markup(_SUMMARIES[name]),
        data={"links": links},
    )


def _weapon_page(shop: Workshop, weapon: Weapon, carriers: Mapping[str, Link]) -> SitePage:
    facts = list(facts_of(shop.renderer, [mode.inputs for mode in weapon.modes]).values())
    held = Wielded(weapon.id, weapon.name, weapon, weapon.modes)
    return _page(shop, "weapons", weapon, facts, [held], list(carriers.values()))


def _combatant_page(shop: Workshop, catalogue: str, combatant: Combatant) -> SitePage:
    weapons = {
        held.weapon.id: Link(addresses.of_entry("weapons", held.weapon.id), plain(held.weapon.name))
        for held in combatant.weapons
        if held.weapon
    }
    facts = list(facts_of(shop.renderer, [combatant.defense]).values())
    return _page(shop, catalogue, combatant, facts, combatant.weapons, list(weapons.values()))


def _page(
    shop: Workshop,
    catalogue: str,
    entry: Weapon | Combatant,
    facts: Sequence[Fact],
    weapons: Sequence[Wielded],
    related: Sequence[Link],
) -> SitePage:
    address, composer = addresses.of_entry(catalogue, entry.id), shop.composer()
    wielded, sets = isinstance(entry, Combatant), []
    for ruleset, edition in shop.systems:
        with shop.problems.at(entry.place):
            system = Link(addresses.of_ruleset(ruleset), plain(edition.system.title))
            anchor = composer.anchor(ruleset.id)
            cards = [_card(shop, composer, edition, held, entry.icon, wielded) for held in weapons]
            sets.append(CardSet(anchor, system, cards))
    return SitePage(
        address,
        "cards.html",
        plain(entry.name),
        shop.renderer.inline(entry.text),
        shop.renderer.icon(entry.icon),
        parent=Link(addresses.CATALOGUES[catalogue], _TITLES[catalogue]),
        detail=" · ".join(filter(None, map(_in_brief, facts))),
        jumps=[Link(f"{address}#{each.id}", each.system.title) for each in sets],
        meanings=composer.meanings,
        data={
            "facts": facts,
            "sets": sets,
            "related": related,
            "relation": "Carries" if wielded else "Carried by",
        },
    )


def _in_brief(fact: Fact) -> str:
    if fact.kind == "tags" or fact.name == DAMAGE:
        return fact.value
    return {AC: f"{fact.label} {fact.value}", HP: f"{fact.value} hp"}.get(fact.name, "")


def _card(
    shop: Workshop, composer: Composer, edition: Edition, held: Wielded, icon: Text, wielded: bool
) -> Card:
    card = card_view(shop.renderer, edition, held.modes, wielded)
    has_steps = any(view.kind == "steps" for face in card.faces for view in face)
    triggers = dict.fromkeys(
        shop.filled(edition.trigger, scene)
        if CRIT not in edition.system.marks
        or ever(edition, scene, card.subject.open, lambda each: each.chance(CRIT))
        else Markup("This attack never crits under these rules.")
        for _, scene in card.subject.modes
        if not has_steps
    )
    return Card(
        plain(held.name),
        shop.renderer.icon(held.weapon.icon if held.weapon else icon),
        [*map(Markup("{} to hit").format, card.to_hit), *map(shop.renderer.inline, card.damage)],
        [view.intro for view in card.assumed],
        [composer.text(trigger) for trigger in triggers if trigger],
        [composer.views(face) for face in card.faces],
    )
