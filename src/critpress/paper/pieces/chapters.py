"""What the booklet holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import escape

from critpress.content.catalogue import Combatant, Wielded
from critpress.content.edition import Bundle, Edition
from critpress.content.prose import plain
from critpress.content.schema.settings import EntrySpec
from critpress.paper.layout.frames import Heading
from critpress.paper.pieces.chosen import entries, is_among, is_named
from critpress.paper.pieces.topics import topic_of
from critpress.problems import Place, Text
from critpress.rules import USUAL, Input
from critpress.views import addresses
from critpress.views.blocks import block_views
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow, Item
from critpress.views.facts import facts_of
from critpress.views.pages import page_views
from critpress.views.renderer import Renderer
from critpress.words import say, say_html


@dataclass(frozen=True)
class Chapter:
    heading: Heading
    views: list[BlockView]
    place: Place


def chapters(renderer: Renderer) -> Iterator[Chapter]:
    project = renderer.project
    tables = renderer.in_play(project.tables)
    views = [view for edition in tables for view in block_views(renderer, edition, edition.layout.page)]
    for chapter in (_system(renderer, edition) for edition in renderer.in_play(project.systems)):
        # A plain table that the system rolls on is printed once, among the tables.
        yield replace(chapter, views=[view for view in chapter.views if not is_among(view, views)])
    if tables:
        yield Chapter(Heading(say_html("Tables"), icon=renderer.icon("")), views, tables[0].system.place)
    for page in project.pages.values():
        if page.id != addresses.HOME_PAGE:
            yield Chapter(Heading(renderer.inline(page.title)), page_views(renderer, page), page.title.place)
    if lists := [
        *_weapons(renderer),
        *_combatants(renderer, say("The party"), project.party),
        *_combatants(renderer, say("Foes"), project.foes),
    ]:
        yield Chapter(
            Heading(say_html("Arms and combatants"), icon=renderer.icon("crossed-swords")),
            lists,
            lists[0].place,
        )
    if project.glossary:
        items = tuple(
            Item("term", renderer.inline(term.name), renderer.inline(term.text))
            for term in project.glossary.values()
        )
        views = [BlockView("glossary", "terms", items=items)]
        yield Chapter(Heading(say_html("Glossary")), views, next(iter(project.glossary.values())).name.place)


def own_chapters(renderer: Renderer, specs: Sequence[EntrySpec]) -> list[Chapter]:
    """A whole system or page is a chapter. So is each run of tables, or of parts of one system or page."""
    found: list[Chapter] = []
    open_to = None
    for entry in (listed := entries(renderer, specs, lambda layout: [])):
        views = [
            replace(view, title=EMPTY) if view.title == entry.source else view for view, _ in entry.views
        ]
        if entry.system and entry.is_whole:
            found.append(_system(renderer, entry.system))
            found[-1].views[:] = [view for view in found[-1].views if not is_named(view, entry, listed)]
        elif entry.source == open_to and not entry.is_whole:
            found[-1].views.extend(views)
        else:
            icon = renderer.icon(entry.system.icon) if entry.system else EMPTY
            found.append(Chapter(Heading(entry.source, icon=icon), views, entry.place))
        open_to = None if entry.is_whole else entry.source
    return found


def _system(renderer: Renderer, edition: Edition) -> Chapter:
    topic = topic_of(renderer, edition)
    views = block_views(renderer, edition, dict.fromkeys([*edition.layout.page, edition.blocks["rulings"]]))
    others = [variant for variant in edition.ruleset.variants.values() if variant not in edition.variants]
    items = tuple(
        Item("variant", renderer.inline(each.title), renderer.inline(each.text), each.ours) for each in others
    )
    if items or edition.credit:
        title = say_html("Variants") if items else EMPTY
        views.append(
            BlockView("variants", "variants", title, items=items, note=renderer.inline(edition.credit))
        )
    return Chapter(Heading(topic.title, below=topic.summary, icon=topic.icon), views, topic.place)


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


def _weapons(renderer: Renderer) -> Iterator[BlockView]:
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


def _combatants(renderer: Renderer, title: str, group: Mapping[str, Combatant]) -> Iterator[BlockView]:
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
