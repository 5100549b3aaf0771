"""From a project folder to its output: load, check, work out, render, write."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from critpress.content.files import SHIPPED, Folder
from critpress.problems import ContentError, Fault, Problem, Problems
from critpress.publish import cache
from critpress.publish.output import Output
from critpress.publish.record import read_record

if TYPE_CHECKING:
    from critpress.publish.publisher import Download, Publisher

Part = Literal["site", "print"]
Progress = Callable[[str, int, int], None]  # what is being done, how much of it is done, and of how much
PRINT_PREFIX = "print/"


@dataclass
class Built:
    up_to_date: bool = False
    site_pages: int = 0
    downloads: list[Download] = field(default_factory=list)
    reprint: list[str] = field(default_factory=list)  # the pieces whose content changed since the last build
    warnings: list[Problem] = field(default_factory=list)


def _quiet(task: str, done: int, total: int) -> None:
    return None


def _checked(root: Path, problems: Problems) -> Publisher:
    from critpress.content.checks import check_project
    from critpress.content.project import load_project
    from critpress.publish.publisher import Publisher

    project = load_project(root, problems)
    publisher = Publisher(project, problems)
    publisher.documents.expect(project.pages.values())
    systems = [] if problems.error_count else project.systems
    keys = {system.id: f"passed {publisher.system_key(system)}" for system in systems}
    passed = {name for name, key in keys.items() if cache.load(key)}
    check_project(project, problems, passed)
    if not any(problems):
        for name in keys.keys() - passed:
            cache.store(keys[name], b"yes")
    return publisher


def _is_studied(publisher: Publisher) -> bool:
    if not publisher.project.systems:
        return True
    from critpress.publish.lethality.pages import report_key

    return cache.load(report_key(publisher)) is not None


def _study(root: Path) -> None:
    """In a worker, while the PDFs are set: leaves the lethality report in the cache."""
    from critpress.content.project import load_project
    from critpress.publish.lethality.pages import lethality_pages
    from critpress.publish.publisher import Publisher

    with suppress(ContentError, Fault):  # the build itself will meet these, and report them
        problems = Problems()
        publisher = Publisher(load_project(root, problems), problems)
        problems.raise_errors()
        lethality_pages(publisher, _quiet)


def check(root: Path) -> Problems:
    """Every fault that can be found without laying out a PDF."""
    from critpress.publish.paper.plan import plan_print
    from critpress.publish.site.build import build_site

    problems = Problems()
    publisher = _checked(root, problems)
    with problems.at(publisher.project.settings.place):
        plan_print(publisher)
    with problems.at(publisher.project.settings.place):
        build_site(publisher, [], _quiet)
    return problems


def build(root: Path, out: Path, only: Part | None = None, progress: Progress = _quiet) -> Built:
    """Raises `ContentError`, leaving the output as it was, if the content has any error."""
    output = Output(out)
    before = read_record(out)
    stamp = _inputs_stamp(root, out, only)
    if stamp and cache.load(stamp) == before.encoded() and output.is_intact(before):
        return Built(up_to_date=True)

    from critpress.publish.paper.pdf.typeset import warm_up
    from critpress.publish.pool import POOL, result_of

    if only != "site":
        POOL.submit(warm_up)
    problems = Problems()
    publisher = _checked(root, problems)
    studying = None if only or problems.error_count or _is_studied(publisher) else POOL.submit(_study, root)
    downloads: list[Download] = []
    files: dict[str, bytes] = {}
    with problems.at(publisher.project.settings.place):
        if only != "site":
            from critpress.publish.paper.plan import plan_print
            from critpress.publish.paper.press import print_all

            plan = plan_print(publisher)
            downloads = [] if problems.error_count else print_all(publisher, plan, progress)
    with problems.at(publisher.project.settings.place):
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
    after = output.write(
        files, revisions, lambda address: bool(only) and address.startswith(PRINT_PREFIX) == (only == "site")
    )
    warnings = list(problems)
    if stamp and not warnings and stamp == _inputs_stamp(root, out, only):
        cache.store(stamp, after.encoded())
    cache.prune()
    reprint = [address for address, mark in revisions.items() if before.revisions.get(address, mark) != mark]
    return Built(False, pages, downloads, reprint, warnings)


def _inputs_stamp(root: Path, out: Path, only: Part | None) -> str | None:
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
    return cache.digest("build", str(out.resolve()), str(only), *parts)
