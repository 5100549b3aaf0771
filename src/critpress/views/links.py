"""The links and images in an author's text are resolved, and those that lead nowhere are reported."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from critpress.content.files import LOCAL, slug
from critpress.content.project import Project
from critpress.problems import Fault, Place, Problems, place_of, unknown
from critpress.views import addresses
from critpress.views.pictures.images import Images

_REFERENCE = re.compile(rf'(href|src)="{LOCAL}([^"]*)"')
_ENTRIES = {"weapons": "weapon", "party": "party member", "foes": "foe", "glossary": "term"}
_ID = re.compile(r' id="([^"]*)"')


class Links:
    """Resolved addresses still start with `LOCAL`, which stands for the top of the site."""

    def __init__(self, project: Project, images: Images, problems: Problems) -> None:
        self.project, self.images, self.problems = project, images, problems
        self._headings: dict[str, set[str]] = {}
        self._wanted: list[tuple[str, str, Place]] = []

    def resolve(self, markup: str, source: Sequence[str], page: str | None = None) -> str:
        """`source` is the located text that the markup was made from."""
        if page is not None:
            self._headings[addresses.of_page(page)] = set(_ID.findall(markup))

        def resolved(match: re.Match[str]) -> str:
            written = html.unescape(match[2])
            place = _find(written, source)
            with self.problems.at(place):
                target = unquote(written)
                address = (
                    self.images.address(target, place.file)
                    if match[1] == "src"
                    else self._link(target, place, page)
                )
                return f'{match[1]}="{LOCAL}{quote(address, safe="/#")}"'
            return f'data-broken-{match[1]}=""'

        return _REFERENCE.sub(resolved, markup) if LOCAL in markup else markup

    def _link(self, target: str, place: Place, page: str | None) -> str:
        name, _, fragment = target.partition("#")
        if not name and page is None:
            raise Fault(f"the link '{target}' names no page; write it as 'page.md{target}'")
        address = self._address(name) if name else addresses.of_page(page or "")
        if not fragment:
            return address
        self._wanted.append((address, slug(fragment), place))
        return f"{address}#{slug(fragment)}"

    def _address(self, name: str) -> str:
        project, path = self.project, PurePosixPath(name)
        stem, suffix = slug(path.stem), path.suffix.casefold()
        if stem in project.pages and suffix not in (".yaml", ".yml"):
            return addresses.of_page(stem)
        if suffix in ("", ".yaml", ".yml", ".html"):
            if stem in project.rulesets:
                return addresses.of_ruleset(project.rulesets[stem])
            if stem in project.unread or stem == addresses.HOME_PAGE:
                return addresses.HOME
            if stem in addresses.CATALOGUES and getattr(project, stem):
                return addresses.CATALOGUES[stem]
        project.refuse_secret(stem, "page", "system", "table")
        if stem in _ENTRIES and _ENTRIES[stem] in project.left_out:
            raise Fault(f"all in '{name}' is secret, so players have no such page; remove this link")
        known = [f"{page}.md" for page in project.pages] + [
            f"{each.id}.yaml" for each in project.systems + project.tables
        ]
        raise Fault("broken link: " + unknown("page", path.name or name, known))

    def check_fragments(self) -> None:
        """Call once every page has been resolved."""
        for address, fragment, place in self._wanted:
            if fragment not in (headings := self._headings.get(address, set())):
                self.problems.error(place, "broken link: " + unknown("heading", fragment, headings))


def _find(needle: str, source: Sequence[str]) -> Place:
    for text in source:
        if needle in text and place_of(text).file:
            place = place_of(text)
            column = place.source.find(needle)
            return place if column < 0 else place.shifted(column + 1 - place.column)
    return next((place_of(text) for text in source if place_of(text).file), Place(""))
