"""A whole project, loaded. Faults are collected as it is read, so one run finds them all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from critpress.content.catalogue import CatalogueReader, Combatant, Term, Weapon
from critpress.content.edition import Bundle, Ruleset
from critpress.content.files import Folder, slug
from critpress.content.library import Library
from critpress.content.pages import Page, RolledTable, read_page
from critpress.content.schema.settings import SettingsSpec
from critpress.problems import Fault, Place, Problems, place_of, unknown
from critpress.rules.system import System


@dataclass(frozen=True, eq=False)
class Project:
    folder: Folder
    settings: SettingsSpec
    rulesets: Mapping[str, Ruleset]  # systems, then plain tables, then the tables in pages
    pages: Mapping[str, Page]
    weapons: Mapping[str, Weapon]
    party: Mapping[str, Combatant]
    foes: Mapping[str, Combatant]
    glossary: Mapping[str, Term]
    bundles: tuple[Bundle, ...]
    runnable: set[System]  # the systems that were read without fault
    unread: frozenset[str]  # names of files with faults, so that a mention of one is no further fault
    # The texts that a ruleset and the catalogues came from, for telling whether stored results still hold.
    written_in: Callable[[Ruleset], list[str]]
    catalogue_texts: list[str]
    for_gm: bool = False  # whether it holds the secrets too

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
        raise Fault(unknown("system or table", name, self.rulesets), place_of(name))


def load_project(root: Path, problems: Problems) -> Project:
    """The project as far as it can be read. See `content.checks` for the faults that need the solver."""
    library = Library(root, problems)
    names = [*library.files["systems"], *library.files["tables"]]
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

    typed_weapons = library.catalogue("weapons")
    reader = CatalogueReader(
        problems, weapons_unread="weapons" in library.files[""] and typed_weapons is None
    )
    weapons = reader.weapons(typed_weapons)
    party, foes = (reader.combatants(library.catalogue(name), weapons) for name in ("party", "foes"))
    glossary = reader.glossary(library.catalogue("glossary"))
    return Project(
        library.folder,
        library.settings,
        rulesets,
        {page.id: page for page in pages},
        weapons,
        party,
        foes,
        glossary,
        tuple(reader.bundles),
        library.maker.runnable,
        frozenset(names) - rulesets.keys(),
        library.written_in,
        library.catalogue_texts("weapons", "party", "foes"),
    )


def _pages(library: Library) -> Iterator[Page]:
    for name, (folder, file) in library.files["pages"].items():
        with library.problems.at(Place(file)):
            library.texts[file] = folder.text(file)
            yield read_page(name, file, library.texts[file], library.problems)


def load_ruleset(root: Path, name: str, problems: Problems) -> Ruleset:
    """One system or table, reading no more of the project than that needs."""
    library = Library(root, problems)
    if slug(name) in library.files["systems"] or slug(name) in library.files["tables"]:
        if ruleset := library.ruleset(slug(name)):
            return ruleset
        problems.raise_errors()
    return load_project(root, problems).ruleset(name)
