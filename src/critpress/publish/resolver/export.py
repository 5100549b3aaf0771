"""Each edition of a ruleset as a data script, small enough for a phone."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from functools import partial

from critpress import limits
from critpress.content.edition import Edition, Ruleset
from critpress.problems import Problems
from critpress.publish import cache
from critpress.publish.links import Links
from critpress.publish.publisher import Publisher
from critpress.publish.resolver.cells import Cells
from critpress.publish.resolver.form import FormWriter
from critpress.publish.resolver.graph import GraphWriter
from critpress.publish.resolver.offer import Offer
from critpress.publish.resolver.packing import Packer
from critpress.publish.resolver.tabulator import Tabulator
from critpress.publish.views.tables import row_anchor
from critpress.rules.scene import solver_for
from critpress.rules.tables import Row, Table

MOST_BYTES = 280_000  # gzipped, which leaves room for the resolver's script and styles in 300 kB
_TABLE_SIZES = (250_000, 25_000, 2_500)  # each is tried in turn, until the data fits


@dataclass(frozen=True)
class Export:
    script: str  # empty if the edition cannot be made to fit
    is_complete: bool = False


def exports(publisher: Publisher, ruleset: Ruleset, editions: list[Edition]) -> list[Export]:
    """One for each edition. The first is the one in play."""

    def make() -> list[tuple[str, bool]]:
        exporter = _Exporter(publisher, editions[0])
        return [(export.script, export.is_complete) for export in map(exporter.fitted, editions)]

    project = publisher.project
    # Links in the text lead to these, and bundles can reach even a plain table.
    around = [*project.pages, *project.rulesets, repr((project.weapons, project.party, project.foes))]
    variants = repr([edition.system.variants for edition in editions])
    armor = f"{project.settings.armor_class.show} {project.settings.armor_class.base}"
    key = cache.digest("resolver", publisher.rules_key(ruleset), variants, armor, *around)
    return [Export(*each) for each in cache.remembered_json(key, make)]


class _Exporter:
    def __init__(self, publisher: Publisher, in_play: Edition) -> None:
        self.project, self.in_play = publisher.project, in_play
        self.cells = [Cells(size) for size in _TABLE_SIZES]  # shared, since variants change few tables
        # Broken links are reported by the pages that show the same text, which know where it is written.
        self.links = Links(publisher.project, publisher.images, Problems())

    def fitted(self, edition: Edition) -> Export:
        for cells in self.cells:
            try:
                export = self._export(edition, cells)
            except RecursionError:
                break
            if len(zlib.compress(export.script.encode())) <= MOST_BYTES:
                return export
        return Export("")

    def _export(self, edition: Edition, cells: Cells) -> Export:
        tabulator = Tabulator(solver_for(edition.system).program, Offer(self.project, edition), cells)
        packer = Packer(lambda markup: self.links.resolve(markup, ()))
        graph = GraphWriter(tabulator, packer, partial(self._anchor, edition)).write()
        form = FormWriter(tabulator, packer, self.project.settings.armor_class).write()
        bounds = {"mostSteps": limits.TRACE_STEPS}
        data = json.dumps(graph | form | packer.packed | bounds, separators=(",", ":"))
        # Escaped, so that the data is inert even if it is pasted into a page.
        script = f"critpressResolver.receive({data});\n".replace("<", "\\u003c")
        return Export(script, not any(cell.is_cut_short for cell in packer.cells))

    def _anchor(self, edition: Edition, table: Table, row: Row) -> str:
        """The page shows the tables in play, so a row that a variant has moved is not highlighted."""
        shown = self.in_play.system.tables.get(table.id)
        twin = shown.by_id.get(row.id) if shown else None
        return row_anchor(edition.system, table, row) if twin and twin.label == row.label else ""
