"""Each weapon, party member and foe has a page, with its cards under each system."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.catalogue import Combatant, Weapon, Wielded
from critpress.content.edition import Edition
from critpress.content.prose import plain
from critpress.problems import Text
from critpress.rules import System
from critpress.site.composer import Composer
from critpress.site.model import Link, SitePage
from critpress.site.sources import PageSources
from critpress.views import addresses
from critpress.views.cards import card_view
from critpress.views.data import BlockView
from critpress.views.facts import Fact, facts_of
from critpress.views.icons import PERSON_ICON, weapon_icon
from critpress.words import say, say_html


@dataclass(frozen=True, slots=True)
class SiteCard:
    title: str
    icon: Markup
    stats: Sequence[Markup]
    assumed: Sequence[Markup]
    triggers: Sequence[Markup]
    faces: Sequence[Sequence[BlockView]]


def catalogue_pages(sources: PageSources) -> list[list[SitePage]]:
    """Each catalogue with entries has a page that lists them, and then the page of each."""
    project = sources.project
    listings = {
        "weapons": (say("Weapons"), say_html("What each one does on a crit, whoever holds it.")),
        "party": (say("Party"), say_html("Each member’s crits, with the sums already done.")),
        "foes": (say("Foes"), say_html("How hard each one is to drop, and what its own crits do.")),
    }
    carriers: dict[Weapon | None, dict[str, Link]] = defaultdict(dict)
    found: dict[str, list[SitePage]] = {name: [] for name in listings}
    for name, combatants in (("party", project.party), ("foes", project.foes)):
        for combatant in combatants.values():
            carried = {held.weapon.id: plain(held.weapon.name) for held in combatant.weapons if held.weapon}
            links = [Link(addresses.of_entry("weapons", key), title) for key, title in carried.items() if key]
            found[name].append(page := _page(sources, name, combatant, links))
            for held in combatant.weapons:
                carriers[held.weapon][page.address] = page.link
    for weapon in project.weapons.values():
        found["weapons"].append(_page(sources, "weapons", weapon, list(carriers[weapon].values())))
    catalogues = []
    for name, pages in found.items():
        data = {"links": [page.link for page in pages]}
        listing = SitePage(addresses.CATALOGUES[name], "listing.html", *listings[name], data=data)
        catalogues += [[listing, *(replace(page, parent=listing.link) for page in pages)]] if pages else []
    return catalogues


def _page(sources: PageSources, catalogue: str, entry: Weapon | Combatant, related: list[Link]) -> SitePage:
    address, composer = addresses.of_entry(catalogue, entry.id), Composer(sources.glossary)
    if isinstance(entry, Combatant):
        bundles, weapons = [entry.defense], entry.weapons
    else:
        bundles = [mode.inputs for mode in entry.modes]
        weapons = (Wielded(entry.id, entry.name, entry, entry.modes),)
    facts = list(facts_of(sources.renderer, bundles).values())
    wielded, systems, sets = isinstance(entry, Combatant), [each.system for _, each in sources.systems], []
    for ruleset, edition in sources.systems if sources.wants_cards(address) else ():
        with sources.problems.at(entry.place):
            system = Link(addresses.of_ruleset(ruleset), plain(edition.system.title))
            anchor = composer.anchor(ruleset.id)
            cards = [_card(sources, composer, edition, held, entry.icon, wielded) for held in weapons]
            sets.append((anchor, system, cards))
    if isinstance(entry, Weapon):
        icon = weapon_icon(sources.renderer, entry)
    else:
        icon = sources.renderer.icon(entry.icon or (PERSON_ICON if catalogue == "party" else ""))
    return SitePage(
        address,
        "cards.html",
        plain(entry.name),
        sources.renderer.inline(entry.text),
        icon,
        detail=" · ".join(filter(None, (_in_brief(fact, systems) for fact in facts))),
        jumps=[Link(f"{address}#{anchor}", system.title) for anchor, system, _ in sets],
        meanings=composer.meanings,
        data={"facts": facts, "sets": sets, "related": related, "wielded": wielded},
    )


def _in_brief(fact: Fact, systems: Sequence[System]) -> str:
    for roles in (system.roles for system in systems if fact.name in system.inputs):
        if roles.is_hit_points(fact.name):
            return say("{amount} hp", amount=fact.value)
        if fact.name in (roles.defense, roles.health):
            return f"{fact.label} {fact.value}"
        if fact.name == roles.damage:
            return fact.value
    return fact.value if fact.kind == "tags" else ""


def _card(
    sources: PageSources, composer: Composer, edition: Edition, held: Wielded, icon: Text, wielded: bool
) -> SiteCard:
    card = card_view(sources.renderer, edition, held.modes, wielded)
    return SiteCard(
        plain(held.name),
        weapon_icon(
            sources.renderer, held.weapon, "" if held.weapon and held.weapon.id else icon, edition.icon
        ),
        [*card.stats, *filter(None, [card.traits])],
        [view.intro for view in card.assumed],
        [composer.text(trigger) for trigger in card.triggers()],
        [composer.views(face) for face in card.faces],
    )
