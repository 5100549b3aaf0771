"""What the booklet holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from critpress.content.catalogue import Combatant
from critpress.content.edition import Bundle, Edition, Ruleset
from critpress.paper.layout.frames import Heading
from critpress.paper.pieces.piece import Shop
from critpress.paper.pieces.topics import topic_of
from critpress.problems import Place, Text
from critpress.rules.inputs import AC, DAMAGE, HP, TARGET_TAGS, WEAPON_TAGS
from critpress.views import addresses
from critpress.views.blocks import block_views
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow, Item
from critpress.views.facts import facts_of
from critpress.views.pages import page_views


@dataclass(frozen=True)
class Chapter:
    heading: Heading
    views: list[BlockView]
    place: Place


def front_matter(shop: Shop) -> list[BlockView]:
    home = shop.renderer.project.pages.get(addresses.HOME_PAGE)
    return page_views(shop.renderer, home) if home else []


def chapters(shop: Shop) -> Iterator[Chapter]:
    renderer, project = shop.renderer, shop.renderer.project
    for ruleset in project.systems:
        yield from (_system(shop, ruleset, edition) for edition in renderer.editions(ruleset)[:1])
    tables = [edition for table in project.tables for edition in renderer.editions(table)[:1]]
    if tables:
        views = [view for edition in tables for view in block_views(renderer, edition, edition.layout.page)]
        yield Chapter(Heading(Markup("Tables"), icon=renderer.icon("")), views, tables[0].system.place)
    for page in project.pages.values():
        if page.id != addresses.HOME_PAGE:
            yield Chapter(Heading(renderer.inline(page.title)), page_views(renderer, page), page.title.place)
    if lists := [
        *_weapons(shop),
        *_combatants(shop, "The party", project.party),
        *_combatants(shop, "Foes", project.foes),
    ]:
        yield Chapter(
            Heading(Markup("Arms and combatants"), icon=renderer.icon("crossed-swords")),
            lists,
            lists[0].place,
        )
    if project.glossary:
        items = tuple(
            Item("term", renderer.inline(term.name), renderer.inline(term.text))
            for term in project.glossary.values()
        )
        views = [BlockView("glossary", "terms", items=items)]
        yield Chapter(Heading(Markup("Glossary")), views, next(iter(project.glossary.values())).name.place)


def _system(shop: Shop, ruleset: Ruleset, edition: Edition) -> Chapter:
    renderer, topic = shop.renderer, topic_of(shop, edition)
    views = block_views(renderer, edition, dict.fromkeys([*edition.layout.page, edition.blocks["rulings"]]))
    others = [variant for variant in ruleset.variants.values() if variant not in edition.variants]
    items = tuple(
        Item("variant", renderer.inline(each.title), renderer.inline(each.text), each.ours) for each in others
    )
    if items or edition.credit:
        views.append(
            BlockView(
                "variants",
                "variants",
                Markup("Variants") if items else EMPTY,
                items=items,
                note=renderer.inline(edition.credit),
            )
        )
    return Chapter(Heading(topic.title, below=topic.summary, icon=topic.icon), views, topic.place)


def _listed(
    shop: Shop, title: str, headings: Mapping[str, str], rows: Iterable[list[str]], place: Place
) -> Iterator[BlockView]:
    """Without the columns that are empty throughout."""
    body = [[shop.renderer.inline(text) for text in row] for row in rows]
    kept = [at for at in range(len(headings)) if any(row[at] for row in body)]
    columns = [
        Column("number" if kind == "number" else "text", Markup(heading))
        for heading, kind in headings.items()
    ]
    grid = Grid(
        tuple(columns[at] for at in kept), tuple(GridRow(tuple(Cell(row[at]) for at in kept)) for row in body)
    )
    yield BlockView("", "grid", Markup(title), grid=grid, place=place)


def _as_read(shop: Shop, name: str, *bundles: Bundle) -> str:
    """Where the bundles differ, each one's value."""
    texts: dict[str, None] = {}
    for bundle in bundles:
        fact = facts_of(shop.renderer, [bundle]).get(name)
        # What no system reads is still the author's to list, as it was typed.
        texts[fact.value if fact else bundle.get(Text(name), "")] = None
    return " / ".join(text or "none" for text in texts) if any(texts) else ""


def _weapons(shop: Shop) -> Iterator[BlockView]:
    weapons = list(shop.renderer.project.weapons.values())
    rows = [
        [
            f"**{weapon.name}**",
            *(
                _as_read(shop, name, *(mode.inputs for mode in weapon.modes))
                for name in (DAMAGE, WEAPON_TAGS)
            ),
            weapon.text,
        ]
        for weapon in weapons
    ]
    if weapons:
        yield from _listed(
            shop,
            "Weapons",
            {"Weapon": "text", "Damage": "number", "Tags": "text", "Notes": "text"},
            rows,
            weapons[0].place,
        )


def _combatants(shop: Shop, title: str, group: Mapping[str, Combatant]) -> Iterator[BlockView]:
    rows = []
    for each in group.values():
        arms = ", ".join(
            held.name if held.weapon else _as_read(shop, DAMAGE, held.modes[0].inputs)
            for held in each.weapons
        )
        rows.append(
            [
                f"**{each.name}**",
                *(_as_read(shop, name, each.defense) for name in (AC, HP, TARGET_TAGS)),
                arms,
                each.text,
            ]
        )
    headings = {
        "Name": "text",
        "AC": "number",
        "HP": "number",
        "Tags": "text",
        "Attacks": "text",
        "Notes": "text",
    }
    if group:
        yield from _listed(shop, title, headings, rows, next(iter(group.values())).place)
