"""A page embeds the resolver as some HTML, and the files that it loads."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from critpress import limits
from critpress.content.edition import Edition, Ruleset
from critpress.content.files import LOCAL
from critpress.content.prose import plain
from critpress.rules import Table
from critpress.site.resolver.data import edition_script, table_script
from critpress.site.resolver.tables import drawable
from critpress.site.rules_pages import edition_address
from critpress.views import addresses
from critpress.views.data import EMPTY
from critpress.views.icons import PERSON_ICON, die_icon, weapon_icon
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import say
from critpress.work import digest

FOLDER = "resolver"
_LIMITS = {"steps": limits.TRACE_STEPS, "repeats": limits.REPEATS, "number": limits.NUMBER}
_LIMITS |= {"dice": limits.DICE, "parts": limits.EXPRESSION_DEPTH, "work": limits.DICE_WORK}


@dataclass(frozen=True, slots=True)
class Playable:
    """The home page can play a system, or draw from a table."""

    id: str
    title: str
    rules: str  # the address of its data
    page: str
    icon: Markup = EMPTY
    is_deck: bool = False


class Resolvers:
    """Ask for each ruleset's resolver, and then for the home page's. Addresses in HTML start with `LOCAL`."""

    def __init__(self, renderer: Renderer, templates: Templates, files: dict[str, bytes]) -> None:
        self.renderer, self.templates, self.files = renderer, templates, files
        self._systems: list[Playable] = []
        self._tables: list[Playable] = []
        self._tables_by_system: dict[str, list[Playable]] = {}

    def for_pages(self, ruleset: Ruleset) -> dict[str, Markup]:
        """They are by the page's address. Rules that have faults, no dice or too much data get none."""
        return self._for_editions(ruleset, self.renderer.editions(ruleset))

    def offer_at_home(self, ruleset: Ruleset) -> None:
        """This is enough where the home page is the only one to be made."""
        self._for_editions(ruleset, self.renderer.editions(ruleset)[:1])

    def _for_editions(self, ruleset: Ruleset, editions: list[Edition]) -> dict[str, Markup]:
        is_system = ruleset.kind == "system"
        if not editions or not (is_system or editions[0].system.tables[ruleset.id].has_odds):
            return {}
        scripts = [edition_script(self.renderer, edition) for edition in editions]
        if not scripts[0]:
            return {}
        variants = [
            {
                "id": ",".join(edition.system.variants) or "none",
                "title": " + ".join(plain(each.title) for each in edition.variants) or say("As written"),
                "ours": any(variant.ours for variant in edition.variants),
                "data": self._publish("rules", "js", script),
                "page": edition_address(ruleset, edition, editions[0]),
            }
            for edition, script in zip(editions, scripts, strict=True)
            if script
        ]
        self._offer_at_home(ruleset, editions[0], str(variants[0]["data"]))
        tables = editions[0].system.tables
        shared = {
            "id": ruleset.id,
            "inputs": list(dict.fromkeys(name for edition in editions for name in edition.system.inputs)),
            "is_system": is_system,
            "is_deck": not is_system and tables[ruleset.id].is_deck,
            "has_dice": is_system or not all(table.is_deck for table in tables.values()),
            "variants": variants,
        }
        return {str(shown["page"]): self._html("resolver.html", shown=shown, **shared) for shown in variants}

    def for_home(self) -> Markup:
        if not (self._systems or self._tables):
            return EMPTY
        icon, members = self.renderer.icon, self.renderer.project.party.values() if self._systems else ()
        return self._html(
            "play.html",
            party=[
                (f"party-{each.id}", plain(each.name), icon(each.icon or PERSON_ICON)) for each in members
            ],
            weapons={
                held.id: weapon_icon(self.renderer, held.weapon, "" if held.weapon else each.icon)
                for each in members
                for held in each.weapons
            },
            emblem=icon(""),
            systems=self._systems,
            tables={"": self._tables, **self._tables_by_system},
        )

    def _offer_at_home(self, ruleset: Ruleset, edition: Edition, rules: str) -> None:
        system, page = edition.system, LOCAL + addresses.of_ruleset(ruleset)

        def playable(name: str, table: Table, data: str) -> Playable:
            icon = self.renderer.icon(table.icon or edition.icon or die_icon(table))
            return Playable(name, plain(table.title), data, page, icon, table.is_deck)

        if ruleset.kind != "system":
            self._tables.append(playable(ruleset.id, system.tables[ruleset.id], rules))
            return
        self._systems.append(Playable(ruleset.id, plain(system.title), rules, page))
        self._tables_by_system[ruleset.id] = [
            playable(f"{ruleset.id}/{table.id}", table, self._publish("rules", "js", script))
            for table in drawable(system)
            for script in [table_script(self.renderer, edition, table)]
        ]

    def _html(self, template: str, **data: object) -> Markup:
        return Markup(self.templates.render(f"site/{template}", root=LOCAL, **self._assets, **data))

    @cached_property
    def _assets(self) -> dict[str, str]:
        render = self.templates.render
        return {
            "styles": self._publish("resolver", "css", render("site/resolver.css")),
            "script": self._publish("resolver", "js", render("site/resolver.js", limits=_LIMITS)),
        }

    def _publish(self, stem: str, suffix: str, text: str) -> str:
        """A file is named after its content, so that a browser never pairs an old script with new data."""
        address = f"{FOLDER}/{stem}-{digest(text)[:12]}.{suffix}"
        self.files[address] = text.encode()
        return LOCAL + address
