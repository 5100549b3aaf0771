"""The project while its party, weapons, foes or encounters are typed. Only their files are read again."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from critpress.content.edition import Edition, Ruleset
from critpress.content.files import Folder
from critpress.content.library import Library
from critpress.content.project import Project, load_project, read_catalogues
from critpress.problems import Problems
from critpress.words import speaking

_TYPED = ("weapons", "party", "foes", "encounters")
_LARGEST_READ = 200_000  # bytes


@lru_cache(maxsize=1)
def _loaded(root: Path, *_: object) -> Project:
    return load_project(root, Problems())


def other_files(library: Library) -> object:
    typed = {file for kind, (_, file) in library.files[""].items() if kind in _TYPED}
    return snapshot(library.folder.root, typed)


def lasting_part(library: Library) -> Project:
    """It stays the same object until some other file changes."""
    return _loaded(library.folder.root, other_files(library))


def project_of(library: Library, lasting: Project | None = None) -> Project:
    """Faults in the four files go to the library's problems."""
    lasting = lasting or lasting_part(library)
    typed = {**lasting.typed_catalogues, **{kind: library.catalogue(kind) for kind in _TYPED}}
    unread = "weapons" in library.files[""] and typed["weapons"] is None
    with speaking(lasting.language):
        return replace(lasting, typed_catalogues=typed, **read_catalogues(typed, library.problems, unread))


def in_play(ruleset: Ruleset) -> Edition:
    """If the settings ask for variants that cannot be had, it is the rules as written."""
    with Problems().at(ruleset.edition(()).system.place):
        return ruleset.edition()
    return ruleset.edition(())


def editions_of(project: Project, first: str) -> list[Edition]:
    """Each system as it is played, starting with the one named."""
    return [in_play(each) for each in sorted(project.systems, key=lambda each: each.id != first)]


def snapshot(root: Path, but: Collection[str] = ()) -> tuple[object, ...]:
    """It changes when any file does, but for those named. A large file goes by its size and its time."""
    folder = Folder(root)
    names = [name for top in ("content", "templates") for name in folder.names(top) if name not in but]
    stats = {name: (root / name).stat() for name in names if (root / name).is_file()}
    return tuple(
        (name, stat.st_size, stat.st_mtime_ns if stat.st_size > _LARGEST_READ else (root / name).read_bytes())
        for name, stat in stats.items()
    )
