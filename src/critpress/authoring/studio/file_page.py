"""The one page of the site that a file makes, with the faults that are met on the way to it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from critpress.authoring.studio.offered_names import offered
from critpress.build.stages import Stages
from critpress.content.files import LOCAL, slug
from critpress.content.project import Project, load_project
from critpress.paper.browser.plates import data_url
from critpress.problems import ContentError, Fault, Place, Problems
from critpress.site.assets import assets
from critpress.site.contents import KINDS, PagesByKind, home_page
from critpress.site.model import SitePage
from critpress.site.one_page import inner_page
from critpress.site.sources import PageSources
from critpress.site.text_pages import markdown_page
from critpress.site.writer import PageWriter
from critpress.views import addresses
from critpress.views.direction import direction
from critpress.words import speaking
from critpress.work import Work

_CARDS = ("weapons", "party", "foes")
_NO_PAGES: PagesByKind = {kind: [] for kind in KINDS}
_ADDRESS = re.compile(r'(?<=url\(")[^"]+|(?<=src=")[^"]+')


def examined(root: Path, file: str, line: int = 1, known: Sequence[str] = ()) -> dict[str, Any]:
    """`line` chooses among a catalogue's entries. `known` are the fonts and pictures that the browser has.

    The solver's checks are left to `faults.found`, since they would keep the page waiting.
    """
    problems, answer = Problems(), dict[str, Any]()
    try:
        with problems.at(Place(file)):
            whole = load_project(root, problems)
            with suppress(Fault), speaking(whole.language):  # the project's faults are recorded already
                answer["names"] = offered(whole, file)
            answer["page"] = _drawn(whole, file, line, known, problems)
    except ContentError as error:
        problems.extend(error.problems)
    return answer | {"faults": list(problems)}


def _drawn(
    whole: Project, file: str, line: int, known: Collection[str], problems: Problems
) -> dict[str, Any] | None:
    """It is the page that players get, unless they get none."""
    for for_gm in (False, True) if (address := _address(whole, file, line)) else ():
        stages = Stages(whole, for_gm, problems, Work())
        with speaking(whole.language):
            sources = PageSources(stages.renderer, only=address)
            if page := _page(sources, file):
                html = PageWriter(stages.renderer, stages.templates, _home(sources), _NO_PAGES).html(page)
                return _with_files(stages, html, known) | {"title": page.title, "address": address}
    return None


def _address(project: Project, file: str, line: int) -> str:
    for page in project.pages.values():
        if page.file == file:
            return addresses.of_page(page.id)
    for ruleset in project.rulesets.values():
        if ruleset.file == file:
            return addresses.of_ruleset(ruleset)
    if (name := _top_name(file)) in _CARDS:
        own = [
            (each.place.line, each.id) for each in getattr(project, name).values() if each.place.file == file
        ]
        above = [each for each in own if each[0] <= line]
        return addresses.of_entry(name, (max(above) if above else min(own))[1]) if own else ""
    if name in ("settings", "phrases") or file.startswith(("templates/site/", "templates/themes/")):
        return addresses.HOME
    return addresses.CATALOGUES["glossary"] if name == "glossary" else ""


def _top_name(file: str) -> str:
    return slug(PurePosixPath(file).stem) if posixpath.dirname(file) == "content" else ""


def _page(sources: PageSources, file: str) -> SitePage | None:
    """There is none if this edition lacks it."""
    if sources.only != addresses.HOME:
        return inner_page(sources, lambda _: {}, _NO_PAGES)
    opening = sources.project.pages.get(addresses.HOME_PAGE)
    if opening is None and file.startswith("content/") and not _top_name(file):
        return None  # the file is the opening page itself, and is secret
    return _home(sources, markdown_page(sources, opening) if opening else None)


def _home(sources: PageSources, opening: SitePage | None = None) -> SitePage:
    """Its lists are left out, since they would take every other page."""
    home = home_page(sources.renderer, _NO_PAGES, opening)
    return replace(home, data={**home.data, "play": ""})


def _with_files(stages: Stages, html: str, known: Collection[str]) -> dict[str, Any]:
    files, _ = assets(stages.theme, stages.templates, stages.problems)
    css = b"\n".join(files.get(f"assets/{name}.css", b"") for name in ("site", "custom")).decode()
    css, html = css.replace('url("../', 'url("'), html.replace(LOCAL, "")
    held = {name.removeprefix("assets/"): data for name, data in files.items()} | stages.renderer.images.files
    sent = {
        name: data_url(name, held[name])
        for name in set(_ADDRESS.findall(css + html))
        if name in held and name not in known
    }
    code = stages.project.language.code
    return {"html": html, "css": css, "files": sent, "language": code, "direction": direction(code)}
