"""A whole project, loaded. Faults are collected as it is read, so one run finds them all."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from critpress.content.catalogue import CatalogueReader, Combatant, Mode, Term, Weapon, Wielded
from critpress.content.edition import Bundle, Ruleset
from critpress.content.encounters import Encounter, read_encounters
from critpress.content.files import Folder, slug
from critpress.content.library import CATALOGUES, Library
from critpress.content.pages import Page, RolledTable, read_page
from critpress.content.phrases import read_language
from critpress.content.schema.settings import SettingsSpec
from critpress.problems import Fault, Place, Problems, Text, place_of, unknown
from critpress.words import Language, say, speaking

LISTED_PIECES = ("deck", "screen", "handout", "booklet")  # the settings may list any number of each


@dataclass(frozen=True, eq=False)
class Project:
    folder: Folder
    settings: SettingsSpec
    rulesets: Mapping[str, Ruleset]  # systems, then plain tables, then the tables in pages
    pages: Mapping[str, Page]
    weapons: Mapping[str, Weapon]
    party: Mapping[str, Combatant]
    foes: Mapping[str, Combatant]
    encounters: Mapping[str, Encounter]
    glossary: Mapping[str, Term]
    bundles: tuple[Bundle, ...]
    unread: frozenset[str]  # names of files with faults, so that a mention of one is no further fault
    language: Language
    typed_catalogues: Mapping[str, Any]
    secret_files: frozenset[str]
    comments: Mapping[str, int]  # the files that have any, and the length of those in each
    left_out: Mapping[str, set[str]] = field(default_factory=dict)  # the names of secrets, by kind
    for_gm: bool = False  # whether all that is made from it is marked as the GM's

    @property
    def systems(self) -> list[Ruleset]:
        return [ruleset for ruleset in self.rulesets.values() if ruleset.kind == "system"]

    @property
    def tables(self) -> list[Ruleset]:
        """Those with a file of their own."""
        return [ruleset for ruleset in self.rulesets.values() if ruleset.kind == "table"]

    def ruleset(self, name: str) -> Ruleset:
        if found := self.rulesets.get(name) or self.rulesets.get(slug(name)):
            return found
        self.refuse_secret(name, "system", "table", "page")
        if slug(name) in self.pages or re.search(r"\.(png|jpe?g|gif|webp|svg)\b", name, re.IGNORECASE):
            fix = f"link to a page with [words]({slug(name)}.md), and show a picture with ![words]({name})"
            raise Fault(f"'{name}' is not a system or a table; {fix}", place_of(name))
        raise Fault(unknown("system or table", name, self.rulesets), place_of(name))

    @property
    def combatants(self) -> list[Combatant]:
        return [*self.party.values(), *self.foes.values()]

    @property
    def modes(self) -> list[Mode]:
        """Every way to attack, with a weapon alone or in someone's hands."""
        arms: list[Weapon | Wielded] = [
            *self.weapons.values(),
            *(held for each in self.combatants for held in each.weapons),
        ]
        return [mode for each in arms for mode in each.modes]

    def refuse_secret(self, name: str, *kinds: str) -> None:
        for kind in kinds:
            if not {name, slug(name)}.isdisjoint(self.left_out.get(kind, ())):
                fix = f"remove this, make the {kind} public, or make this secret too"
                raise Fault(
                    f"the {kind} '{name}' is secret, and players would see this; {fix}", place_of(name)
                )

    def names(self) -> dict[str, set[str]]:
        """Of all that it publishes, by kind."""
        held = [(who, each) for who in self.combatants for each in who.weapons]
        return {
            "system": {each.id for each in self.systems},
            "table": self.rulesets.keys() - {each.id for each in self.systems},
            "page": set(self.pages),
            "weapon": set(self.weapons),
            "weapon mode": {
                f"{each.id}/{at.id}" for each in self.weapons.values() for at in each.modes if at.id
            },
            "party member": set(self.party),
            "foe": set(self.foes),
            "carried weapon": {f"{who.id}/{each.id}" for who, each in held if each.weapon},
            "encounter": set(self.encounters),
            "term": set(self.glossary),
            **{kind: set(map(str, getattr(self.settings, f"{kind}s") or ())) for kind in LISTED_PIECES},
        }


def load_project(root: Path, problems: Problems, with_rulesets: bool = True) -> Project:
    """The project as far as it can be read. See `content.checks` for the faults that need the solver."""
    library = Library(root, problems)
    names = [*library.files["systems"], *library.tables_in_order()] if with_rulesets else []
    rulesets = {name: ruleset for name in names if (ruleset := library.ruleset(name))}
    pages = sorted(_pages(library), key=lambda page: (page.order, page.id))
    for part in (part for page in pages for part in page.parts if isinstance(part, RolledTable)):
        rulesets[part.id] = library.maker.table(part.id, "page-table", part.spec)
    if not (names or pages):
        problems.error(
            Place("content"),
            "there is nothing to publish; add a table in content/tables, or run 'critpress import'",
        )
    for ruleset in rulesets.values():
        with problems.at(Place(ruleset.file)):
            ruleset.editions()
    for name in library.settings.in_play:
        if name not in names:
            problems.error(name.place, unknown("system", name, names))

    typed = {name: library.catalogue(name) for name in (*CATALOGUES, "encounters")}
    language = read_language(library.settings.language, library.top_file("phrases"), problems)
    with speaking(language):
        title = library.settings.title or Text(say("Critical hits"))
        catalogues = read_catalogues(
            typed, problems, "weapons" in library.files[""] and typed["weapons"] is None
        )
    return Project(
        library.folder,
        library.settings.but(title=title),
        rulesets,
        {page.id: page for page in pages},
        **catalogues,
        unread=frozenset(names) - rulesets.keys(),
        language=language,
        typed_catalogues=typed,
        secret_files=frozenset(library.secret_files | {page.file for page in pages if page.secret}),
        comments=library.comments,
    )


def read_catalogues(typed: Mapping[str, Any], problems: Problems, unread: bool = False) -> dict[str, Any]:
    """A project's fields for them. `unread` says that the weapons' file has a fault."""
    reader = CatalogueReader(problems, weapons_unread=unread)
    weapons = reader.weapons(typed["weapons"])
    combatants = {name: reader.combatants(typed[name], weapons) for name in ("party", "foes")}
    glossary = reader.glossary(typed["glossary"])
    encounters = read_encounters(typed["encounters"], combatants["party"], combatants["foes"], problems)
    named = {"weapons": weapons, **combatants, "encounters": encounters, "glossary": glossary}
    return {**named, "bundles": tuple(reader.bundles)}


def _pages(library: Library) -> Iterator[Page]:
    for name, source in library.files["pages"].items():
        with library.problems.at(Place(source[1])):
            yield read_page(name, source[1], library.text(source), library.problems)


def load_ruleset(root: Path, name: str, problems: Problems) -> Ruleset:
    """One system or table, reading no more of the project than that needs."""
    library = Library(root, problems)
    if slug(name) in library.files["systems"] or slug(name) in library.files["tables"]:
        if ruleset := library.ruleset(slug(name)):
            return ruleset
        problems.raise_errors()
    return load_project(root, problems).ruleset(name)
