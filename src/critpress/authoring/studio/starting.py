"""New projects and new tables: from pasted text or a file, from an example, or blank."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from critpress.authoring import starter
from critpress.authoring.studio import settings
from critpress.authoring.studio.tables import listed
from critpress.content.files import SHIPPED, Folder, slug
from critpress.content.library import shipped_systems
from critpress.content.loose_marks import escape_loose_marks
from critpress.content.phrases import built_in_languages
from critpress.content.schema.settings import FORMAT
from critpress.content.yaml_reader import read_yaml
from critpress.exchange.faults import describe_faults
from critpress.exchange.importing import Imported, import_tables
from critpress.exchange.table import LooseRow, LooseTable, written_ends
from critpress.exchange.writers import project
from critpress.problems import ContentError, Fault, Place, Problem, Problems
from critpress.rules import Band

_LETTER_REGIONS = ("US", "CA", "MX", "CL", "CO", "CR", "GT", "PA", "PH", "PR", "SV", "VE")
_SIDES = (4, 6, 8, 10, 12, 20, 30, 100)
_OPTION = re.compile(r" \([^()]*--[a-z][^()]*\)|(?:[;.]|, or) [^;.]* --[a-z][^;]*")
_ABOUT = re.compile(r"(?m)^(?:title|description|summary):.*(?:\n +.*)*")


def examples(root: Path) -> list[dict[str, str]]:
    """Whole projects come first, and of those the ones with the most tables for the grid."""
    projects = sorted(
        starter.example_projects(), key=lambda name: -len(SHIPPED.names(f"examples/{name}/content/tables"))
    )
    files = {name: f"examples/{name}/content/settings.yaml" for name in projects}
    files |= {name: shipped_systems()[name][1] for name in starter.built_in_systems()}
    return [{"name": name, **_about(SHIPPED.text(file))} for name, file in files.items()]


def _about(text: str) -> dict[str, str]:
    """Only these few lines are read, since a whole system takes a browser long to parse."""
    raw = read_yaml("\n".join(_ABOUT.findall(text)), "", Problems())
    said = str(raw.get("description") or raw.get("summary", ""))
    return {"title": str(raw["title"]), "description": re.split(r"(?<=\.)\s", said)[0].replace("**", "")}


def from_example(root: Path, name: str, locale: str = "en") -> dict[str, Any]:
    files = {file: data.decode() for file, data in starter.copying(name).items()}
    title = next(each["title"] for each in examples(root) if each["name"] == name)
    if name not in starter.example_projects():  # the command line's first page and settings speak of files
        del files["content/pages/index.md"]
        files[settings.FILE] = _settings(title, "en", locale)
    elif "paper:" not in files[settings.FILE]:
        files[settings.FILE] = settings.with_setting(files[settings.FILE], ["print", "paper"], _paper(locale))
    # An example that is built on a system opens at its cards, and not at some small table beside it.
    has_system = any(file.startswith("content/systems/") for file in files)
    tables = [] if has_system else sorted(file for file in files if file.startswith("content/tables/"))
    first = min(tables, key=lambda file: "\ncards:" not in files[file], default=None)
    return {"name": title, "files": files, "file": first, "notes": []}


def from_paste(root: Path, text: str, title: str, locale: str = "en", add: bool = False) -> dict[str, Any]:
    """`title` is for a table that has none."""
    return from_files(root, [(_unused(root, title) if add else title, text.encode())], locale, add)


def from_files(
    root: Path, files: Sequence[tuple[str, bytes]], locale: str = "en", add: bool = False
) -> dict[str, Any]:
    """With `add`, the tables join the open project."""
    tables, notes = list[LooseTable](), list[dict[str, Any]]()
    for name, data in files:
        imported, die = _imported(name, data)
        tables += imported.tables
        flaws = {fault for table in imported.tables for fault in describe_faults(table)}  # the grid has these
        notes += [{"die": die}] if die else []
        notes += [_note(each) for each in imported.problems if each not in flaws]
    return _made(root, tables, locale, add) | {"notes": notes}


def blank(root: Path, title: str, locale: str = "en", add: bool = False) -> dict[str, Any]:
    title = _unused(root, title) if add else title
    rows = [LooseRow(Band(face, face), [""], Place("")) for face in range(1, 7)]
    return _made(root, [LooseTable(title, Place(""), "d6", rows)], locale, add) | {"notes": []}


def _unused(root: Path, title: str) -> str:
    taken = {each["title"] for each in listed(root)}
    return next(each for at in count(1) if (each := f"{title} {at}" if at > 1 else title) not in taken)


def _imported(name: str, data: bytes) -> tuple[Imported, str]:
    """A table whose die is in doubt still comes in, with the nearest, since the grid can change it."""
    try:
        return import_tables(name, data), ""
    except (Fault, ContentError) as refusal:
        lines = sum(bool(line.strip()) for line in data.splitlines())
        try:
            tables = import_tables(name, data, f"d{max(lines, 2)}").tables
            low, high = written_ends([band for table in tables for band in table.bands])
            sides = high if high == lines else next((each for each in _SIDES if each >= high), high)
            die = "2d6" if (low, sides) == (2, 12) else f"d{sides}"
            return import_tables(name, data, die), die
        except (Fault, ContentError):
            plainly = (Problem(each.place, _plainly(each.message)) for each in refusal.problems)
            raise ContentError(plainly) from None


def _plainly(message: str) -> str:
    """The command line's options mean nothing here."""
    return _OPTION.sub("", message)


def _note(problem: Problem) -> dict[str, Any]:
    return {"line": problem.place.line, "message": _plainly(problem.message)}


def _made(root: Path, tables: list[LooseTable], locale: str, add: bool) -> dict[str, Any]:
    folders = [name for name in Folder(root).names("content") if name.count("/") > 1] if add else []
    taken = sorted({slug(PurePosixPath(name).stem) for name in folders} | {*shipped_systems()})
    files = {f"content/tables/{name}": text for name, text in project.files(tables, taken).items()}
    first, title = next(iter(files)), tables[0].title
    if not add:
        language = locale.partition("-")[0]
        files[settings.FILE] = _settings(
            title, language if language in built_in_languages() else "en", locale
        )
    return {"name": title, "files": files, "file": first}


def _paper(locale: str) -> str:
    return "letter" if locale == "en" or locale.rpartition("-")[2].upper() in _LETTER_REGIONS else "a4"


def _settings(title: str, language: str, locale: str) -> str:
    text = f"format: {FORMAT}\ntitle: x\nlanguage: {language}\nprint:\n  paper: {_paper(locale)}\n"
    return settings.with_setting(text, ["title"], escape_loose_marks(title))
