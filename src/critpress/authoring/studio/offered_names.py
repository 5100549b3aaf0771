"""The project's own names, which the studio's editor offers beside the keys of a file's schema."""

from __future__ import annotations

import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from critpress.content.edition import Edition
from critpress.content.library import CATALOGUES, shipped_systems
from critpress.content.project import Project
from critpress.content.prose import plain
from critpress.rules.building import FUNCTIONS, KEYWORDS
from critpress.views.pictures.icon_set import icon_names

Names = dict[str, dict[str, str]]  # by kind, each name with a few words about it
_PICTURE = re.compile(r".*\.(png|jpe?g|gif|webp|svg)", re.IGNORECASE)


def offered(project: Project, file: str) -> Names:
    """A system is offered what it declares itself, and any other file what any system does."""
    names = _of_the_project(project, file)
    own = [each for each in project.systems if each.file == file]
    for ruleset in own or project.systems:
        for edition in ruleset.editions():
            for kind, found in _of_a_system(edition).items():
                names.setdefault(kind, {}).update(found)
    return names


def icons(root: Path) -> list[str]:
    return sorted(icon_names())


def _of_the_project(project: Project, file: str) -> Names:
    systems = {each.id: plain(each.title) for each in project.systems}
    tables = {each.id: plain(each.title) for each in project.tables}
    blocks = {f"{each.id}/{block}": "" for each in project.systems for block in each.edition().blocks}
    targets = {each.file: plain(each.title) for each in (*project.systems, *project.tables)}
    targets |= {each.file: plain(each.title) for each in project.pages.values()}
    targets |= {each: "" for each in project.folder.names("content") if _PICTURE.fullmatch(each)}
    folder = posixpath.dirname(f"/{file}")
    return {
        "system": systems,
        "parent": dict.fromkeys(shipped_systems(), "") | systems,
        "built-in": dict.fromkeys([*shipped_systems(), *CATALOGUES], ""),
        "table": tables,
        "embed": tables | blocks,
        "link": {
            quote(posixpath.relpath(f"/{each}", folder)): title
            for each, title in targets.items()
            if each != file and each.startswith("content/")
        },
        "keyword": dict.fromkeys((*KEYWORDS, "otherwise"), ""),
        **{
            kind: {each.id: plain(each.name) for each in getattr(project, kind).values()}
            for kind in ("weapons", "party", "foes")
        },
    }


def _of_a_system(edition: Edition) -> Names:
    system, scope = edition.system, edition.scope
    tables = {name: table for name, table in system.tables.items() if not table.column_of}
    return {
        "input": {name: plain(given.label) for name, given in system.inputs.items()},
        "value": dict.fromkeys(set(scope.names) - system.inputs.keys(), ""),
        "word": {word: name for name, words in scope.words.items() for word in words},
        "function": {name: _signature(count) for name, (_, count) in {**FUNCTIONS, **scope.functions}.items()}
        | dict.fromkeys(scope.word_functions, _signature(1)),
        "table": {name: plain(table.title) for name, table in tables.items()},
        "row": {f"{name}.{row}": "" for name, table in tables.items() for row in table.by_id},
        "mark": dict.fromkeys(system.marks, ""),
        "rule": dict.fromkeys(system.rules, ""),
        "lookup": dict.fromkeys(system.lookups, ""),
        "checklist": dict.fromkeys(system.checklists, ""),
        "example": dict.fromkeys(edition.examples, ""),
        "block": dict.fromkeys(edition.blocks, ""),
        "variant": {each.id: plain(each.title) for each in edition.ruleset.variants.values()},
    }


def _signature(count: int | None) -> str:
    return f"({', '.join('abcdef'[:count]) if count else 'a, b, …'})"
