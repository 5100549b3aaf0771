"""The stages of a build, each handed what it needs. Faults are recorded, so that one run finds them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from critpress.analysis.checks import check_project
from critpress.build.cache import Cache
from critpress.build.record import Record
from critpress.content.players import for_players
from critpress.content.project import Project, load_project
from critpress.problems import ContentError, Fault, Problems
from critpress.views.addresses import PRINT_FOLDER
from critpress.views.data import Download
from critpress.views.own_art import read_own_art
from critpress.views.pictures.in_styles import with_pictures
from critpress.views.pictures.sharpness import warn_of_coarse_pictures
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.views.theme import read_theme
from critpress.words import speaking
from critpress.work import Work, digest

if TYPE_CHECKING:
    from critpress.paper.fitting.fitter import Fitter
    from critpress.paper.pieces.piece import Piece
    from critpress.site.contents import PagesByKind


def checked(root: Path, problems: Problems, work: Work) -> Project:
    project = load_project(root, problems)
    check_project(project, problems, work)
    return project


class Stages:
    def __init__(self, whole: Project, for_gm: bool, problems: Problems, work: Work) -> None:
        self.project = replace(whole, for_gm=True) if for_gm else for_players(whole, problems)
        self.problems, self.work = problems, work
        self.renderer = Renderer(self.project, problems, work=work if isinstance(work, Cache) else None)
        self.templates = Templates(
            self.project.folder, partial(with_pictures, self.renderer.images, problems)
        )
        self.theme = read_theme(self.project.settings.theme, self.project.folder, problems)
        self.outline: PagesByKind = {}  # of the site, once it is made

    @contextmanager
    def _stage(self) -> Iterator[None]:
        with self.problems.at(self.project.settings.place), speaking(self.project.language):
            yield

    def planned_pieces(self, file: str = "") -> list[Piece]:
        from critpress.paper.plan import plan_print

        with self._stage():
            return plan_print(self.renderer, self.theme, file)
        return []

    def fitter(self, problems: Problems) -> Fitter:
        from critpress.paper.fitting.fitter import Fitter

        return Fitter(self.theme, self.templates, read_own_art(self.renderer).background, problems)

    def printed(self, pieces: Sequence[Piece]) -> list[Download]:
        from critpress.paper.pdf.compositor import Compositor
        from critpress.paper.pdf.printing import print_all

        images = self.renderer.images.files
        with self._stage():
            if not self.problems.error_count:
                made = print_all(pieces, Compositor(self.fitter(self.problems), images, self.work))
                pdfs = {each.address: each.data for each in made if each.address.endswith(".pdf")}
                warn_of_coarse_pictures(pdfs, self.renderer.images, self.problems, self.work)
                return made
        return []

    def site_files(self, downloads: Sequence[Download]) -> dict[str, bytes]:
        from critpress.site.build import build_site
        from critpress.site.one_page import outline_of

        with self._stage():
            files, pages = build_site(self.renderer, self.theme, self.templates, downloads, self.work)
            self.outline = outline_of(pages)
            return files
        return {}

    def one_page(self, address: str, outline: PagesByKind) -> dict[str, bytes]:
        from critpress.site.one_page import one_page

        with self._stage():
            return one_page(self.renderer, self.templates, address, outline)
        return {}

    def studies(self) -> list[tuple[Any, ...]]:
        """The calls that the lethality report will make."""
        if self.problems.error_count or not self.project.systems:
            return []
        from critpress.analysis.lethality.roster import read_roster
        from critpress.analysis.lethality.study import study_calls

        roster = read_roster(self.project, Problems(), self.work)
        return [
            call
            for each in self.project.systems
            for call in study_calls(self.renderer.editions(each), roster)
        ]

    def is_studied(self) -> bool:
        """Weapons alone are quicker to measure here than a worker is to read the project."""
        from critpress.analysis.lethality.arms import measure_arms

        with self._stage():
            return all(self.work.recall(*call) for call in self.studies() if call[0] is not measure_arms)
        return True

    def sources(self) -> list[str]:
        """One of these goes whenever something is deleted, made secret or put in a comment."""
        project = self.project
        names = [f"{kind} {name}" for kind, names in project.names().items() for name in names]
        names += [f"comments {sorted(project.comments.items())}", f"for the GM: {project.for_gm}"]
        return sorted(digest(name)[:8] for name in names)

    def still_public(self, before: Record, others: set[str]) -> set[str]:
        """Of the files of the part that was not built, those that cannot show what is no longer public."""
        if before.sources and set(before.sources) <= set(self.sources()):
            return others
        if before.for_gm or not all(address.startswith(f"{PRINT_FOLDER}/") for address in others):
            return set()
        # A fault in a piece is no fault in the site that was asked for.
        pieces = Stages(self.project, False, Problems(), self.work).planned_pieces()
        unchanged = {(f"{PRINT_FOLDER}/{piece.name}.pdf", piece.revision) for piece in pieces}
        return {address for address, _ in before.revisions.items() & unchanged}


def study_ahead(root: Path, for_gm: bool) -> None:
    """In a worker, while the PDFs are planned: leaves the site's slowest figures in the cache."""
    from critpress.site.rules_pages import rules_pages
    from critpress.site.sources import PageSources

    with suppress(ContentError, Fault):  # the build itself will meet these, and report them
        problems, cache = Problems(), Cache()
        stages = Stages(load_project(root, problems), for_gm, problems, cache)
        with speaking(stages.project.language):
            for call in stages.studies():
                cache.result(*call)
            for ruleset in stages.project.systems:
                rules_pages(PageSources(stages.renderer), ruleset, {}, [])
