"""The rules of an edition, or one of its tables alone, are written as a script that holds only data."""

from __future__ import annotations

import json
import zlib

from critpress.content.edition import Edition
from critpress.problems import Problems
from critpress.rules import Table
from critpress.site.resolver.expressions import ExpressionWriter, Json
from critpress.site.resolver.form import FormWriter
from critpress.site.resolver.graph import GraphWriter
from critpress.site.resolver.tables import TableWriter, pile_of
from critpress.views.blocks.tables import is_modified
from critpress.views.links import Links
from critpress.views.renderer import Renderer
from critpress.words import say

MOST_BYTES = 280_000  # gzipped, for one variant, without its icons
_MODIFIER, _MOST_MODIFIER = "@modifier", 999


def edition_script(renderer: Renderer, edition: Edition) -> str:
    """The script is empty, with a warning, if the edition is too large for a phone."""
    writer, system = _writer(renderer, edition), edition.system
    data = GraphWriter(writer, renderer, edition).write()
    data |= FormWriter(renderer.project, edition, writer).write()
    if edition.ruleset.kind != "system":
        data["pile"] = pile_of(system.tables[edition.ruleset.id])
    if len(zlib.compress(_inert(data | {"icons": []}).encode())) <= MOST_BYTES:
        return _script(data)
    subject = " with ".join([system.id, *system.variants])
    message = f"the site's resolver leaves out {subject}, which passes its limit of {MOST_BYTES // 1000} kB"
    renderer.problems.warn(system.place, f"{message}; split its largest table")
    return ""


def table_script(renderer: Renderer, edition: Edition, table: Table) -> str:
    """A system's table is rolled with no attack, so the reader gives any modifier."""
    writer = _writer(renderer, edition)
    tables = TableWriter(writer, renderer, edition)
    step = {"verb": "rollOn", "table": tables.table(table), "dice": writer.expression(table.dice)}
    writer.definitions[_MODIFIER] = ["value", 0]
    data = {"steps": [step | {"plus": ["name", _MODIFIER]}], **tables.write(), "pile": pile_of(table)}
    data |= FormWriter(renderer.project, edition, writer).write()
    if is_modified(edition.system, edition.system.printed(table)):
        field = {"name": _MODIFIER, "kind": "number", "side": "attacker", "label": say("Modifier")}
        data["fields"].append(field | {"least": -_MOST_MODIFIER, "most": _MOST_MODIFIER, "signed": True})
    return _script(data)


def _writer(renderer: Renderer, edition: Edition) -> ExpressionWriter:
    # Broken links are reported by the pages that show the same text, which know where it is written.
    links = Links(renderer.project, renderer.images, Problems())
    return ExpressionWriter(edition, lambda markup: links.resolve(markup, ()))


def _inert(data: Json) -> str:
    """It is escaped, so that it does nothing even if it is pasted into a page."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _script(data: Json) -> str:
    return f"critpressResolver.receive({_inert(data)});\n"
