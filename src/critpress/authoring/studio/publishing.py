"""The players' site and the exports, as the command line would write them."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from critpress.build.stages import Stages, checked
from critpress.content.project import load_project
from critpress.exchange.choosing import chosen
from critpress.exchange.exporting import FORMATS, exportable
from critpress.exchange.gather import gather
from critpress.problems import Problem, Problems
from critpress.work import Work


@dataclass(frozen=True)
class Made:
    files: list[tuple[str, bytes]]
    warnings: list[Problem]


def site(root: Path) -> Made:
    problems, work = Problems(), Work()
    files = Stages(checked(root, problems, work), False, problems, work).site_files([])
    problems.raise_errors()
    return Made(sorted(files.items()), list(problems))


def exported(root: Path, format_name: str, table: str = "") -> Made:
    """A file for each table, or for the one that is named."""
    problems = Problems()
    rulesets = list(load_project(root, problems).rulesets.values())
    problems.raise_errors()
    every = gather(rulesets, (), {}, problems)
    tables, skipped = exportable(chosen(every, (table,)) if table else every)
    files = [(name, text.encode()) for name, text in FORMATS[format_name].files(tables).items()]
    return Made(
        files, list(dict.fromkeys([*skipped, *(remark for each in tables for remark in each.remarks)]))
    )
