"""Gets a row's card while it is typed. Only its table is read again, and the look is kept between edits."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from critpress.build.stages import Stages
from critpress.content.files import Folder
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.content.prose import plain
from critpress.paper.browser.plates import Message, Platemaker, Talking
from critpress.paper.browser.sheets import drawn, face_pages
from critpress.paper.fitting.fitter import Fitter
from critpress.paper.layout.faces import Flow
from critpress.paper.pieces.one_card import card_flow, deck_spec, rulesets_of, sample_flow
from critpress.paper.plan import press_for
from critpress.paper.press import Press
from critpress.problems import Fault, Place, Problems, place_of
from critpress.views.pictures.images import Images
from critpress.views.renderer import Renderer
from critpress.words import Language, speaking
from critpress.work import Work

_LARGEST_READ = 200_000  # bytes
_CARDS_FROM_A_LOOK = 1000  # it remembers all that it has set, so it is then begun afresh
_cards = count()


def snapshot(root: Path, but: Collection[str] = ()) -> tuple[object, ...]:
    """It changes when any file does, but for those named. A large file goes by its size and its time."""
    folder = Folder(root)
    names = [name for top in ("content", "templates") for name in folder.names(top) if name not in but]
    stats = {name: (root / name).stat() for name in names if (root / name).is_file()}
    return tuple(
        (name, stat.st_size, stat.st_mtime_ns if stat.st_size > _LARGEST_READ else (root / name).read_bytes())
        for name, stat in stats.items()
    )


@dataclass(frozen=True)
class _Look:
    project: Project
    images: Images
    press: Press
    fitter: Fitter


@lru_cache(maxsize=2)
def _look(root: Path, for_gm: bool, *_: object) -> _Look:
    problems = Problems()
    project = replace(load_project(root, problems, with_rulesets=False), for_gm=for_gm)
    stages = Stages(project, True, problems, Work())
    renderer = Renderer(project, problems, stages.renderer.images)
    with speaking(project.language):
        press = press_for(renderer, stages.theme)
    return _Look(project, renderer.images, press, stages.fitter(problems))


def look_of(root: Path, for_gm: bool, files: object) -> _Look:
    """It is kept for as long as `files` is the same."""
    return _look(root, for_gm, files, next(_cards) // _CARDS_FROM_A_LOOK)


def with_only(library: Library, names: set[str], for_gm: bool = False) -> tuple[_Look, Renderer]:
    """Of the systems and tables, only those named are read."""
    present = names & {*library.files["tables"], *library.files["systems"]}
    rulesets = {name: ruleset for name in sorted(present) if (ruleset := library.ruleset(name))}
    for_gm = for_gm or any(each.file in library.secret_files for each in rulesets.values())
    root, tables = library.folder.root, {file for _, file in library.files["tables"].values()}
    look = look_of(root, for_gm, snapshot(root, tables))
    return look, Renderer(replace(look.project, rulesets=rulesets), library.problems, look.images)


def faces_of(look: _Look, flows: Sequence[Flow], known: Sequence[str], title: str) -> Talking[Message | None]:
    if not flows:
        return None
    maker = Platemaker(look.fitter, look.images.files, known)
    fitted = yield from maker.answered(look.fitter.fit([flows]))
    faces = [face for flow in flows for face in fitted.get(flow, ())]
    return drawn(maker, face_pages(faces)) | {"title": title} if faces else None


def card_of(
    root: Path, table: str, row: int, side: str, known: Sequence[str]
) -> tuple[Talking[Message | None], Language]:
    """`row` counts the rows or cards of the table's file, from 0. A cover needs no table, nor does a back."""
    library = Library(root, Problems())
    names = {table, *rulesets_of(deck_spec(library.settings, table))}
    look, renderer = with_only(library, names)
    rulesets = renderer.project.rulesets

    def talking() -> Talking[Message | None]:
        flow, title = None, str(look.project.settings.title)
        if side == "cover" or (side == "back" and not table):
            flow = sample_flow(renderer, look.press, side)
        elif table in rulesets and table in library.files["tables"]:
            with suppress(Fault):  # the table's own view shows its faults
                edition, title = rulesets[table].edition(), rulesets[table].title
                flow = card_flow(renderer, look.press, edition, _is_in(library, table, row), side)
        else:
            return None
        return (yield from faces_of(look, [flow] if flow else [], known, plain(title)))

    return talking(), look.project.language


def _is_in(library: Library, table: str, row: int) -> Callable[[Place], bool]:
    """Rows that cannot be read are missing from the table, so a row is known by where it is written."""
    spec = library.table_spec(table)
    starts = [
        min(filter(_is_known, (each.place, place_of(each.roll), place_of(each.name))), default=spec.place)
        for each in spec.cards or spec.rows
    ]
    return lambda place: place.file == spec.place.file and bisect_right(starts, place) == row + 1


def _is_known(place: Place) -> bool:
    return bool(place.file)
