"""The files of a new project, by name."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from string import Template

from critpress.authoring.trimming import trimmed_catalogues
from critpress.content.files import SHIPPED, Folder, slug
from critpress.content.library import CATALOGUES, shipped_systems
from critpress.content.project import load_project
from critpress.content.yaml_writer import inline
from critpress.problems import Fault, Problems, unknown

_FILES = Path(__file__).with_name("starter_files")
_SETTINGS = "content/settings.yaml"
_SYSTEM_SCHEMA = "# yaml-language-server: $schema=../../.critpress/system.schema.json\n"


def _file(name: str) -> bytes:
    return (_FILES / name).read_bytes()


def _common(*used: str) -> dict[str, bytes]:
    settings = _file("settings.yaml").decode()
    if used:
        settings = re.sub(r"(?m)^# use: .*$", f"use: [{', '.join(used)}]", settings)
    return {
        _SETTINGS: settings.encode(),
        "content/pages/index.md": _file("index.md"),
        ".gitignore": _file("gitignore"),
    }


def built_in_systems() -> list[str]:
    """Without those that only exist to be extended."""
    sources = shipped_systems().items()
    return [name for name, (_, file) in sources if not re.search(r"(?m)^base: yes", SHIPPED.text(file))]


def example_projects() -> list[str]:
    """Each is a folder under examples/ with content of its own."""
    paths = (name.split("/") for name in SHIPPED.names("examples"))
    return sorted({parts[1] for parts in paths if parts[2:3] == ["content"]})


def _known(name: str) -> str:
    if slug(name) in example_projects():
        raise Fault(f"'{name}' is a whole project, which can only be copied; write --from {name}")
    if slug(name) not in built_in_systems():
        raise Fault(unknown("built-in system", name, built_in_systems()))
    return slug(name)


def plain() -> dict[str, bytes]:
    return _common() | {"content/tables/quick.yaml": _file("table.yaml")}


def own_system() -> str:
    return _file("system.yaml").decode()


def rolling_on(table: str, title: str) -> str:
    """A system whose crits roll on one of the project's plain tables."""
    return Template(_file("rolling.yaml").decode()).substitute(table=inline(table), title=inline(title))


def using(system: str) -> dict[str, bytes]:
    return _common(_known(system), *CATALOGUES)


def copying(name: str) -> dict[str, bytes]:
    if slug(name) in example_projects():
        return _project_copy(f"examples/{slug(name)}/")
    if slug(name) in built_in_systems():
        return _system_copy(slug(name))
    raise Fault(unknown("built-in system", name, [*built_in_systems(), *example_projects()]))


def _project_copy(folder: str) -> dict[str, bytes]:
    """What a build has left in the example's folder is not copied."""
    names = (name for name in SHIPPED.names(folder) if not name.startswith(f"{folder}output/"))
    files = {name.removeprefix(folder): SHIPPED.path(name).read_bytes() for name in names}
    return files | {".gitignore": _file("gitignore")}


def _system_copy(name: str) -> dict[str, bytes]:
    rules = _SYSTEM_SCHEMA + SHIPPED.text(shipped_systems()[name][1]).removeprefix(_SYSTEM_SCHEMA)
    return with_samples({f"content/systems/{name}.yaml": rules.encode()})


def with_samples(files: dict[str, bytes]) -> dict[str, bytes]:
    """A project of these files, and the built-in catalogues as far as its systems can read them."""
    with tempfile.TemporaryDirectory() as scratch:
        write_new(Path(scratch), _common(*CATALOGUES) | files)
        catalogues = trimmed_catalogues(load_project(Path(scratch), Problems()))
    return _common() | files | {file: text.encode() for file, text in catalogues.items()}


def theme_copy(name: str) -> dict[str, bytes]:
    """The copy has the built-in theme's name, so each of its files stands in for the built-in one."""
    from critpress.views.theme import THEMES, theme_names

    if name not in (names := theme_names(SHIPPED)):
        raise Fault(unknown("built-in theme", name, names))
    return {file: SHIPPED.path(file).read_bytes() for file in SHIPPED.names(f"{THEMES}/{name}")}


def github_pages() -> dict[str, bytes]:
    """critpress is in no package index, so the workflow installs a copy that is kept beside it."""
    from critpress.authoring.wheel import own_wheel

    name, wheel = own_wheel()
    return {".github/workflows/pages.yml": _file("pages.yml"), f".github/{name}": wheel}


def write_new(root: Path, files: Mapping[str, bytes]) -> list[str]:
    """Writes the files that do not exist yet, and returns their names."""
    written = []
    for name, data in files.items():
        if (root / name).is_symlink() or (root / name).exists():
            continue
        path = Folder(root).path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except OSError:
            path.unlink()  # half a file would be kept by the next try
            raise
        written.append(name)
    return written
