"""Gets a row's card while it is typed. Only its table is read again."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from critpress.authoring.studio.looks import faces_of, with_only
from critpress.content.library import Library
from critpress.content.prose import plain
from critpress.paper.browser.plates import Message, Talking
from critpress.paper.pieces.decks.one_card import card_flow, deck_spec, rulesets_of, sample_flow
from critpress.problems import Fault, Place, Problems, place_of
from critpress.words import Language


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
