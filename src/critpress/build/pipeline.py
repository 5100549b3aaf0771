"""From a project folder to its output: load, check, work out, render, write.

Most of the program is imported only once there is work to do, so that an idle build ends at once.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from critpress.build.cache import Cache, prune
from critpress.build.output import Output
from critpress.build.record import Record, read_record
from critpress.build.trust import require_trust
from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault, Place, Problem, Problems
from critpress.views.addresses import PRINT_FOLDER
from critpress.work import Progress

if TYPE_CHECKING:
    from critpress.site.contents import PagesByKind
    from critpress.views.data import Download

Part = Literal["site", "print"]
PLAYERS_FOLDER, GM_FOLDER = "output", "output-gm"


@dataclass
class Built:
    up_to_date: bool = False
    site_pages: int = 0
    downloads: list[Download] = field(default_factory=list)
    reprint: list[str] = field(default_factory=list)  # the pieces whose content changed since the last build
    warnings: list[Problem] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)  # the names of the secrets, by kind
    withdrawn: list[str] = field(default_factory=list)  # files of the other part that could not stay
    outline: PagesByKind = field(default_factory=dict)  # the site's pages, without what is on them


def default_output(root: Path, for_gm: bool = False) -> Path:
    out = root / (GM_FOLDER if for_gm else PLAYERS_FOLDER)
    if out.is_symlink():
        raise Fault(f"{out} is a link to somewhere else; remove it, or name the folder to write with -o")
    return out


def check(root: Path, trusted: bool = False) -> Problems:
    """Every fault that can be found without laying out a PDF, in the players' edition and the GM's."""
    from critpress.build.stages import Stages, checked

    if not trusted:
        require_trust(root)
    problems, cache = Problems(), Cache()
    whole = checked(root, problems, cache)
    for for_gm in (False, True):
        stages = Stages(whole, for_gm, problems, cache)
        stages.planned_pieces()
        stages.site_files([])
        if not stages.project.left_out:
            break
    return problems


def build(
    root: Path,
    out: Path,
    only: Part | None = None,
    progress: Progress = lambda task, done, total: None,
    for_gm: bool = False,
    trusted: bool = False,
    afresh: bool = False,
) -> Built:
    """Raises `ContentError`, leaving the output as it was, if the content has any error.

    With `afresh`, it does not stop on finding the output up to date.
    """
    if not trusted:
        require_trust(root)
    _keep_editions_apart(root, out, for_gm)
    output, before, cache = Output(out), read_record(out), Cache(progress)
    inputs = all_files(root)
    request = str(out.resolve()), only, for_gm, inputs
    summary = cache.recall(_summary, request, before.encoded()) if inputs and not afresh else None
    if summary and output.is_intact(before):
        return Built(up_to_date=True, warnings=_strangers(output, before), left_out=json.loads(summary))

    from critpress.build.pool import POOL, result_of
    from critpress.paper.pdf.typeset import warm_up

    if only != "site":
        POOL.submit(warm_up)
    from critpress.build.compiling import compile_ahead
    from critpress.build.stages import Stages, checked, study_ahead

    problems = Problems()
    stages = Stages(checked(root, problems, cache), for_gm, problems, cache)
    if not only and stages.project.systems:  # with none, the worker has batches to set almost at once
        compile_ahead(root, stages.templates, stages.theme.folder)
    studying = None if only or stages.is_studied() else POOL.submit(study_ahead, root, for_gm)
    downloads = [] if only == "site" else stages.printed(stages.planned_pieces())
    result_of(studying)
    files = {} if only == "print" else stages.site_files(downloads)
    problems.raise_errors()

    pages = sum(address.endswith(".html") for address in files)
    files |= {download.address: download.data for download in downloads}
    revisions = {download.address: download.revision for download in downloads if download.revision}
    others = {at for at in before.files if only and at.startswith(f"{PRINT_FOLDER}/") == (only == "site")}
    kept = stages.still_public(before, others) if others else others
    after = output.write(files, Record({}, revisions, stages.sources(), for_gm), kept.__contains__)
    left_out = _worth_naming(stages.project.left_out)
    if not any(problems) and inputs == all_files(root):
        cache.keep(_summary(left_out), _summary, request, after.encoded())
    prune()
    reprint = [address for address, mark in revisions.items() if before.revisions.get(address, mark) != mark]
    warnings = [*problems, *_strangers(output, after)]
    return Built(False, pages, downloads, reprint, warnings, left_out, sorted(others - kept), stages.outline)


def _worth_naming(secrets: Mapping[str, set[str]]) -> dict[str, list[str]]:
    """A part, such as `orc/axe`, goes without saying when its owner is secret too."""
    every = set().union(*secrets.values())
    named = {
        kind: sorted(name for name in names if name.rpartition("/")[0] not in every)
        for kind, names in secrets.items()
    }
    return {kind: names for kind, names in named.items() if names}


def _summary(left_out: dict[str, list[str]]) -> bytes:
    """What a build with nothing to do must still say."""
    return json.dumps(left_out).encode()


def all_files(root: Path) -> list[dict[str, str]]:
    """A hash of every file that a build can read, or nothing if the build itself must look."""
    try:
        built_in = SHIPPED.digests("content", "examples", "locales", "templates")
        return [Folder(root).digests("content", "templates"), built_in]
    except (Fault, OSError):
        return []


def _keep_editions_apart(root: Path, out: Path, for_gm: bool) -> None:
    if not for_gm and out.resolve() == (root / GM_FOLDER).resolve():
        raise Fault(f"{out} is kept for the GM's edition; add --for gm, or name another folder")
    for folder in (out.resolve(), *out.resolve().parents) if for_gm else ():
        record = read_record(folder)
        if folder == (root / PLAYERS_FOLDER).resolve() or (record.files and not record.for_gm):
            raise Fault(f"{folder} is for players, so the GM's edition cannot go there; name another folder")


def _strangers(output: Output, record: Record) -> list[Problem]:
    names = [] if record.for_gm else output.strangers(record)
    message = "critpress did not write this file as it stands; check that players may see it, or delete it"
    return [Problem(Place((output.folder / name).as_posix()), message, "warning") for name in names]
