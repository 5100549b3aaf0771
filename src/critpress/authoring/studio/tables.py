"""The project's plain tables, as the grid shows and changes them."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path, PurePosixPath
from typing import Any

from critpress.analysis.table_odds import scene_and_odds
from critpress.authoring.studio import grid_changes, own_pictures
from critpress.authoring.studio.keys import usual_key
from critpress.authoring.studio.mending import fixes
from critpress.authoring.studio.table_file import HEAD_KEYS, ROW_KEYS, TableFile, TableView
from critpress.content.edition import Edition
from critpress.content.files import Folder, slug
from critpress.content.library import Library
from critpress.content.schema.tables import SEVERITIES
from critpress.content.secrets import is_marked, is_secret_file, value_of
from critpress.content.yaml_reader import read_yaml
from critpress.paper.pieces.decks.results import main_column
from critpress.problems import Fault, Place, Problem, Problems, place_of
from critpress.rules import Dice, Flaw, Row, Table, Undecided, as_label, distribution, figures
from critpress.rules.building import Constant, coverage_faults
from critpress.views.icons import die_icon, icon_name
from critpress.views.renderer import NEUTRAL_ICON
from critpress.words import Language, speaking


def listed(root: Path) -> list[dict[str, Any]]:
    library, found = Library(root, Problems()), []
    for name in library.tables_in_order():
        source = library.files["tables"][name]
        raw = library.read(source)
        title = value_of(raw, "title")
        found.append(
            {
                "id": name,
                "file": source[1],
                "title": str(title) if title and isinstance(title, str) else as_label(name),
                "hasCards": not value_of(raw, "look_up"),
            }
        )
    return found


def change(root: Path, file: str, changes: list[dict[str, Any]]) -> dict[str, Any]:
    """An icon's value may be a picture from `own_pictures.bare`, which is then added to the project."""
    table, files, replaced = TableFile(Folder(root).text(file)), dict[str, Any](), list[str]()
    for each in changes:
        if each["do"] == "column-icon" or "icon" in (each.get("box"), each.get("key")):
            replaced += table.view.icons
            each = each | {"value": own_pictures.named(root, each["value"], files)}
        grid_changes.apply(table, each)
    return {"files": own_pictures.without_unused(root, files | {file: table.text}, replaced)}


def remove(root: Path, file: str) -> dict[str, Any]:
    """The screens that list the table let go of it."""
    from critpress.authoring.studio.screens import without

    return {"files": {file: None} | without(root, slug(PurePosixPath(file).stem))}


def grid(root: Path, file: str, language: str = "en") -> dict[str, Any]:
    """There are no `rows` if the grid would not be faithful to the file, which is then left as text."""
    name, problems = slug(PurePosixPath(file).stem), Problems()
    raw = read_yaml(Folder(root).text(file), file, problems)
    if problems.error_count or not isinstance(raw, dict) or _repeats(raw) or not TableView(raw).is_plain():
        return {"id": name, "faults": [_fault(each) for each in problems]}
    view = TableView(raw)
    rows = [_row(view, at) for at in range(len(view.bodies))]
    shown = {
        "id": name,
        "kind": "deck" if view.is_deck else "look-up" if "look_up" in view.head else "rolled",
        "head": {key: str(view.head.get(key, "")).strip() for key in HEAD_KEYS}
        | {"secret": is_marked(raw) or is_secret_file(file)},
        "secretByName": is_secret_file(file),
        "headings": [str(each).strip() for each in view.headings] + [""] * (view.width - len(view.headings)),
        "usualIcon": NEUTRAL_ICON,
        "columnIcons": [each.strip() for each in view.column_icons],
        "rows": rows,
        "faults": [],
    }
    with speaking(Language(language)):
        _judge(root, name, file, view, shown)
    return shown


def _repeats(raw: Any) -> bool:
    """A value that an alias shares would be written out by an edit, and so come apart from its twin."""
    seen, waiting = set(), [raw]
    while waiting:
        if id(value := waiting.pop()) in seen:
            return True
        seen.add(id(value))
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return False


def _row(view: TableView, at: int) -> dict[str, Any]:
    fields, cells = view.fields(at), [str(cell).strip() for cell in view.cells(at)]
    shown: dict[str, Any] = {key: str(fields.get(key, "")).strip() for key in ROW_KEYS}
    if (word := shown["severity"].casefold()) in SEVERITIES:
        shown["severity"] = str(SEVERITIES.index(word) + 1)
    return shown | {
        "cells": cells + [""] * (view.width - len(cells)),
        "more": [key for key in fields if key not in (*ROW_KEYS, "text")],
        "line": _start(view, at).line,
        "usualIcon": "",
        "odds": "",
        "share": 0,
        "faults": [],
    }


def _start(view: TableView, row: int) -> Place:
    return place_of(view.keys[row] if view.is_keyed else view.bodies[row])


def _fault(problem: Problem) -> dict[str, Any]:
    return {"message": problem.message, "severity": problem.severity, "line": problem.place.line}


def _judge(root: Path, name: str, file: str, view: TableView, shown: dict[str, Any]) -> None:
    """Adds what the engine says: each row's odds, and each fault at its row."""
    rows, problems = shown["rows"], Problems()
    starts = sorted(
        [(_start(view, at), at) for at in range(len(rows))]
        + [(key.place, -1) for key in view.raw if usual_key(key) not in ("rows", "cards")]
    )

    def row_at(place: Place) -> int:
        at = bisect_right(starts, (place, len(rows)))
        return starts[at - 1][1] if at else -1

    edition, flaws = None, list[tuple[Flaw, Problem]]()
    library = Library(root, problems)
    for icon in (each for each in view.icons if "." in each):
        with problems.at(icon.place):
            own_pictures.judge_icon(library, icon)
    with problems.at(Place(file)):
        ruleset = library.ruleset(name)
        edition = ruleset.edition() if ruleset else None
    if edition and (table := edition.system.tables.get(name)):
        shown["takesDice"] = table.kind in ("rolled", "looked-up")
        shown["usualIcon"] = die_icon(table) or NEUTRAL_ICON
        for row in (row for row in table.rows if row_at(row.place) >= 0) if _has_one_result(rows) else ():
            usual = icon_name(table, replace(row, icon=""), None, library.settings.language)
            rows[row_at(row.place)]["usualIcon"] = usual or shown["usualIcon"]
        with suppress(Fault):  # it is already among the problems
            flaws = list(coverage_faults(edition.system, table)) if table.banded else []
        bands, positions = [band for band, _ in table.banded], [row_at(row.place) for _, row in table.banded]
        for flaw, problem in flaws:
            mends = fixes(flaw, bands, positions, shown["head"]["roll"] if table.has_odds else "")
            if not table.has_odds or table.modifier:
                mends = [each for each in mends if each["kind"] != "die"]
            about = {"flaw": flaw.kind, "rolls": flaw.band.pretty(), "fixes": mends}
            (rows[at] if (at := row_at(problem.place)) >= 0 else shown)["faults"].append(
                _fault(problem) | about
            )
        chances = _chances(edition, table, [flaw for flaw, _ in flaws])
        for row, chance in chances.items():
            share = float(chance / (max(chances.values()) or 1))
            rows[row_at(row.place)] |= {"odds": figures.percent(chance), "share": share}
    for problem in set(problems) - {problem for _, problem in flaws}:
        if problem.place.file == file:
            owner = rows[at] if (at := row_at(problem.place)) >= 0 else shown
            # A row that is not yet written says so by its empty box.
            if at < 0 or any(owner["cells"]) or owner["name"] or owner["more"]:
                owner["faults"].append(_fault(problem))
    for owner in (shown, *rows):
        owner["faults"].sort(key=lambda fault: (fault["line"], "flaw" not in fault, fault["message"]))


def _has_one_result(rows: list[dict[str, Any]]) -> bool:
    """Otherwise each of a card's cells has an icon, and the row has none until it is given one."""
    columns = zip(*(row["cells"] for row in rows), strict=True)
    lengths = [[len(cell.replace("*", "")) for cell in column if cell] for column in columns if any(column)]
    return not lengths or main_column(lengths) is not None


def _chances(edition: Edition, table: Table, flaws: list[Flaw]) -> dict[Row, Fraction]:
    """Beside a flaw, a row has odds only if its own range settles them."""
    if not table.has_odds or table.roll_columns:
        return {}
    with suppress(Fault, Undecided):
        if table.is_deck:
            size = sum(row.copies for row in table.rows)
            return {row: Fraction(row.copies, size) for row in table.rows} if table.whole else {}
        if not flaws and table.whole and (own := scene_and_odds(edition.scene(), table)[1]):
            outcomes = own.outcomes
            return {
                row: outcomes.get(row, Fraction()) for row in table.rows if row in outcomes or not row.again
            }
        is_simple = len(table.banded) == len(table.rows) and not table.rerolls
        if is_simple and isinstance(table.dice, Constant) and isinstance(table.dice.value, Dice):
            rolled = distribution(table.dice.value, max(0, min(table.edges[-1] + 1, 4096)))
            doubted = {at for flaw in flaws if flaw.kind == "overlap" for at in flaw.rows}
            return {
                row: rolled.chance(band) for at, (band, row) in enumerate(table.banded) if at not in doubted
            }
    return {}
