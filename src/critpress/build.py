"""From a project folder to its output: load, check, work out, render, write."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from critpress.content.files import SHIPPED, Folder
from critpress.problems import ContentError, Fault, Place, Problem, Problems
from critpress.publish import cache
from critpress.publish.output import Output
from critpress.publish.record import Record, read_record
from critpress.publish.trust import require_trust

if TYPE_CHECKING:
    from critpress.content.project import Project
    from critpress.publish.publisher import Download, Publisher

Part = Literal["site", "print"]
Progress = Callable[[str, int, int], None]  # what is being done, how much of it is done, and of how much
PRINT_PREFIX = "print/"
PLAYERS_FOLDER, GM_FOLDER = "output", "output-gm"


@dataclass
class Built:
    up_to_date: bool = False
    site_pages: int = 0
    downloads: list[Download] = field(default_factory=list)
    reprint: list[str] = field(default_factory=list)  # the pieces whose content changed since the last build
    warnings: list[Problem] = field(default_factory=list)
    left_out: dict[str, int] = field(default_factory=dict)  # how many secrets of each kind
    withdrawn: list[str] = field(default_factory=list)  # files of the other part that could not stay


def _quiet(task: str, done: int, total: int) -> None:
    return None


def _checked(root: Path, problems: Problems) -> Project:
    from critpress.content.checks import check_project
    from critpress.content.project import load_project

    project = load_project(root, problems)
    systems = [] if problems.error_count else project.systems
    keys = {system.id: cache.digest("passed", system.file, *project.written_in(system)) for system in systems}
    passed = {name for name, key in keys.items() if cache.load(key)}
    check_project(project, problems, passed)
    if not any(problems):
        for name in keys.keys() - passed:
            cache.store(keys[name], b"yes")
    return project


def _publisher(whole: Project, problems: Problems, for_gm: bool) -> Publisher:
    from critpress.content.players import for_players
    from critpress.publish.publisher import Publisher

    return Publisher(replace(whole, for_gm=True) if for_gm else for_players(whole, problems), problems)


def _is_studied(publisher: Publisher) -> bool:
    if not publisher.project.systems:
        return True
    from critpress.publish.lethality.pages import report_key

    return cache.load(report_key(publisher)) is not None


def _study(root: Path, for_gm: bool) -> None:
    """In a worker, while the PDFs are set: leaves the lethality report in the cache."""
    from critpress.content.project import load_project
    from critpress.publish.lethality.pages import lethality_pages

    with suppress(ContentError, Fault):  # the build itself will meet these, and report them
        problems = Problems()
        publisher = _publisher(load_project(root, problems), problems, for_gm)
        problems.raise_errors()
        lethality_pages(publisher, _quiet)


def check(root: Path, trusted: bool = False) -> Problems:
    """Every fault that can be found without laying out a PDF, in the players' edition and the GM's."""
    from critpress.publish.paper.plan import plan_print
    from critpress.publish.site.build import build_site

    if not trusted:
        require_trust(root)
    problems = Problems()
    whole = _checked(root, problems)
    for for_gm in (False, True):
        publisher = _publisher(whole, problems, for_gm)
        with problems.at(whole.settings.place):
            plan_print(publisher)
        with problems.at(whole.settings.place):
            build_site(publisher, [], _quiet)
        if not publisher.project.left_out:
            break
    return problems


def build(
    root: Path,
    out: Path,
    only: Part | None = None,
    progress: Progress = _quiet,
    for_gm: bool = False,
    trusted: bool = False,
) -> Built:
    """Raises `ContentError`, leaving the output as it was, if the content has any error."""
    if not trusted:
        require_trust(root)
    output, before = Output(out), read_record(out)
    if for_gm:
        _refuse_players_folder(root, out)
    stamp = _inputs_stamp(root, out, only, for_gm)
    if stamp and (stored := cache.load(cache.digest(stamp, before.encoded()))) and output.is_intact(before):
        return Built(up_to_date=True, warnings=_strangers(output, before), left_out=json.loads(stored))

    from critpress.publish.paper.pdf.typeset import warm_up
    from critpress.publish.pool import POOL, result_of

    if only != "site":
        POOL.submit(warm_up)
    problems = Problems()
    publisher = _publisher(_checked(root, problems), problems, for_gm)
    project = publisher.project
    publisher.documents.expect(project.pages.values())
    wanted = not (only or problems.error_count or _is_studied(publisher))
    studying = POOL.submit(_study, root, for_gm) if wanted else None
    downloads: list[Download] = []
    files: dict[str, bytes] = {}
    with problems.at(project.settings.place):
        if only != "site":
            from critpress.publish.paper.plan import plan_print
            from critpress.publish.paper.press import print_all

            plan = plan_print(publisher)
            downloads = [] if problems.error_count else print_all(publisher, plan, progress)
    with problems.at(project.settings.place):
        if only != "print":
            from critpress.publish.site.build import build_site

            result_of(studying)
            files = build_site(publisher, downloads, progress)
    problems.raise_errors()
    for memory in publisher.memories.values():
        memory.save()

    pages = sum(address.endswith(".html") for address in files)
    files |= {download.address: download.data for download in downloads}
    revisions = {download.address: download.revision for download in downloads if download.revision}
    others = {name for name in before.files if only and name.startswith(PRINT_PREFIX) == (only == "site")}
    kept = _still_safe(publisher, before, others) if others else others
    after = output.write(files, Record({}, revisions, _sources(project), for_gm), kept.__contains__)
    left_out = {kind: len(names) for kind, names in project.left_out.items()}
    if stamp and not any(problems) and stamp == _inputs_stamp(root, out, only, for_gm):
        cache.store(cache.digest(stamp, after.encoded()), json.dumps(left_out).encode())
    cache.prune()
    reprint = [address for address, mark in revisions.items() if before.revisions.get(address, mark) != mark]
    warnings = [*problems, *_strangers(output, after)]
    return Built(False, pages, downloads, reprint, warnings, left_out, sorted(others - kept))


def _refuse_players_folder(root: Path, out: Path) -> None:
    for folder in (out.resolve(), *out.resolve().parents):
        record = read_record(folder)
        if folder == (root / PLAYERS_FOLDER).resolve() or (record.files and not record.for_gm):
            raise Fault(f"{folder} is for players, so the GM's edition cannot go there; name another folder")


def _strangers(output: Output, record: Record) -> list[Problem]:
    names = [] if record.for_gm else output.strangers(record)
    message = (
        "critpress did not write this file as it stands, so it may hold anything; check it before you publish"
    )
    return [Problem(Place((output.folder / name).as_posix()), message, "warning") for name in names]


def _sources(project: Project) -> list[str]:
    """One of these goes whenever something is deleted, made secret or put in a comment."""
    names = [f"{kind} {name}" for kind, names in project.names().items() for name in names]
    names += [f"comments {sorted(project.comments.items())}", f"for the GM: {project.for_gm}"]
    return sorted(cache.digest(name)[:8] for name in names)


def _still_safe(publisher: Publisher, before: Record, others: set[str]) -> set[str]:
    """Of the files of the part that was not built, those that cannot show what is no longer public."""
    if before.sources and set(before.sources) <= set(_sources(publisher.project)):
        return others
    if before.for_gm or not all(address.startswith(PRINT_PREFIX) for address in others):
        return set()
    from critpress.publish.paper.plan import plan_print
    from critpress.publish.publisher import Publisher

    unchanged = set()
    with suppress(Fault):
        pieces = plan_print(Publisher(publisher.project, Problems()))
        unchanged = {(f"{PRINT_PREFIX}{piece.name}.pdf", piece.revision) for piece in pieces}
    return {address for address, _ in before.revisions.items() & unchanged}


def _inputs_stamp(root: Path, out: Path, only: Part | None, for_gm: bool) -> str | None:
    """A hash of every file that a build can read, or None if the build itself must look."""
    project = Folder(root)
    try:
        files = [
            (folder, name)
            for folder in (project, SHIPPED)
            for top in ("content", "templates")
            for name in folder.names(top)
        ]
        files += [(SHIPPED, name) for name in SHIPPED.names("examples")]
        parts = [
            part
            for folder, name in files
            for part in (folder.prefix + name, cache.file_digest(folder.path(name)))
        ]
    except (Fault, OSError):
        return None
    return cache.digest("build", str(out.resolve()), f"{only} {for_gm}", *parts)
