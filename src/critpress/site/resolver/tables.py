"""Tables are written as data: where a roll lands, and each row as its card shows it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from critpress.content.edition import Edition
from critpress.rules import Row, System, Table, Wording
from critpress.rules.building import TOTAL, Landing, dice_in_text, literal, names_in
from critpress.site.resolver.expressions import ExpressionWriter, Json
from critpress.views.blocks.tables import row_anchor
from critpress.views.icons import icon_for, severity_of
from critpress.views.renderer import Renderer
from critpress.views.rows import row_texts


def drawable(system: System) -> Iterator[Table]:
    """These tables of a system need no attack to settle their dice or their rows."""
    for whole in system.tables.values():
        if whole.has_odds and not whole.is_plain and not whole.column_of:
            for table in whole.roll_columns or [whole]:
                read = names_in(table.dice, *(row.test for row in table.rows))
                if read <= {TOTAL, *system.definitions}:
                    yield table


def pile_of(table: Table) -> Json:
    """A row of a rolled table counts as one card."""
    copies = [[row.id, row.copies or 1] for row in table.rows if row.again is None]
    return {"copies": copies, "putsBack": table.puts_back}


class TableWriter:
    """`first_steps` is by row. Without it, rows run no steps, and read as a printed deck's cards do."""

    def __init__(
        self,
        writer: ExpressionWriter,
        renderer: Renderer,
        edition: Edition,
        first_steps: Mapping[object, int | None] | None = None,
    ) -> None:
        self.writer, self.renderer, self.edition, self.system = writer, renderer, edition, edition.system
        self.is_alone, self.first_steps = first_steps is None, first_steps or {}
        self.tables: dict[Table, int] = {}
        self.rows: dict[tuple[Table, Row], int] = {}
        self.icons: dict[str, int] = {}

    def table(self, table: Table) -> int:
        return self.tables.setdefault(table, len(self.tables))

    def row(self, table: Table, row: Row) -> int:
        return self.rows.setdefault((table, row), len(self.rows))

    def write(self) -> dict[str, Json]:
        """Each list is written after all that can add to it."""
        return {
            "tables": [self._table(table) for table in self.tables],
            "rows": [self._row(table, row) for table, row in self.rows],
            "icons": list(self.icons),
            "definitions": list(self.writer.definitions.items()),
            "total": TOTAL,
        }

    def _table(self, table: Table) -> Json:
        """The first of `firstFits` that holds wins. Failing that, the total falls between two edges."""
        fits = [
            {"landing": self._landing(table, (row,), None), "natural": row.band and asdict(row.band)}
            | {"test": row.test and self.writer.expression(row.test)}
            for row in table.first_fits
        ]
        totals = [table.edges[0] - 1, *table.edges] if table.edges else [0]
        found = [table.rows_at(total) or table.otherwise for total in totals]
        landings = [self._landing(table, rows, table.endless_row) for rows in found]
        title = self.writer.inline(table.title)
        packed = {"title": title, "firstFits": fits, "edges": table.edges, "landings": landings}
        return packed | ({"isDeck": True} if table.is_deck else {})

    def _landing(self, table: Table, rows: tuple[Row, ...], top: Row | None) -> Json:
        packed: Json = {"rows": [self.row(table, row) for row in rows]}
        if top and top in rows and top.more and top.band:
            more = {"after": self.rows[table, top], "from": top.band.lo, "every": top.more.size}
            packed["more"] = more | {"steps": self.first_steps.get(top.more)}
        return packed | {"again": Landing(rows).again}

    def _row(self, table: Table, row: Row) -> Json:
        inline, sentence = self.writer.inline, self.writer.sentence
        anchor = row_anchor(self.system, self.system.printed(table), row)
        if self.is_alone:
            row = self._as_printed(row)
        packed = {
            "id": row.id,
            "anchor": anchor,
            "label": inline(row.label),
            "text": sentence(row.cells, lambda cells: replace(row, cells=cells).words({})),
            "steps": None if self.is_alone else self.first_steps.get(row),
            "dice": [[text, self.writer.value(dice)] for text, dice in dice_in_text(self.system, table, row)],
        }
        return packed | ({"card": self._card(table, row)} if row.again is None else {})

    def _as_printed(self, row: Row) -> Row:
        scene = self.edition.scene()
        texts = row_texts(scene, replace(row, name=""), scene.settled())
        return replace(row, cells=tuple(map(literal, texts)), steps=(), more=None)

    def _card(self, table: Table, row: Row) -> Json:
        """With one result, a card shows the row's `text`. Icons of columns take the place of its own."""
        card: Json = {"title": self.writer.inline(table.title), "severity": self._severity(table, row)}
        has_several = len(table.columns) > 1
        has_icons = has_several and any(icon for icon, _ in table.column_looks)
        if not has_icons:
            card["icon"] = self._icon(table, row)
        if has_several:
            card["name"] = self.writer.inline(row.name)
            card["cells"] = [
                {
                    "heading": self.writer.inline(heading),
                    "text": self._sentence(cell),
                    "icon": self._icon(table, row, at) if has_icons else None,
                    "severity": None if card["severity"] else self._severity(table, row, at),
                }
                for at, (heading, cell) in enumerate(zip(table.columns, row.cells, strict=False))
                if cell.parts
            ]
        return card

    def _sentence(self, text: Wording) -> Json:
        return self.writer.sentence([text], lambda texts: texts[0].fill({}))

    def _icon(self, table: Table, row: Row, column: int | None = None) -> int:
        return self.icons.setdefault(
            icon_for(self.renderer, table, row, column, self.edition.icon), len(self.icons)
        )

    def _severity(self, table: Table, row: Row, column: int | None = None) -> Json:
        severity = severity_of(table, row, column)
        return severity and asdict(severity)
