"""A page embeds the resolver as some HTML and the files that it loads."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass

from markupsafe import Markup

from critpress import limits
from critpress.content import prose
from critpress.content.edition import Edition, Ruleset
from critpress.content.files import LOCAL
from critpress.problems import Problems
from critpress.site.resolver.expressions import ExpressionWriter
from critpress.site.resolver.form import FormWriter
from critpress.site.resolver.graph import GraphWriter
from critpress.views.links import Links
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import say
from critpress.work import digest

FOLDER = "resolver"
MOST_BYTES = 280_000  # gzipped, for one variant
_LIMITS = {"steps": limits.TRACE_STEPS, "repeats": limits.REPEATS, "number": limits.NUMBER}
_LIMITS |= {"dice": limits.DICE, "parts": limits.EXPRESSION_DEPTH, "work": limits.DICE_WORK}


@dataclass(frozen=True)
class EmbeddedResolver:
    html: Markup  # its addresses start with `LOCAL`
    files: dict[str, bytes]  # by address


def resolver_for(renderer: Renderer, templates: Templates, ruleset: Ruleset) -> EmbeddedResolver | None:
    """There is none where the rules in play have faults, or are too large for a page, or have no dice."""
    editions = renderer.editions(ruleset)
    if editions and ruleset.kind != "system" and not editions[0].system.tables[ruleset.id].has_odds:
        return None
    scripts = [_data_script(renderer, edition, editions[0]) for edition in editions]
    if not (scripts and scripts[0]):
        return None
    files: dict[str, bytes] = {}

    def publish(stem: str, suffix: str, text: str) -> str:
        """A file is named after its content, so that a browser never pairs an old script with new data."""
        address = f"{FOLDER}/{stem}-{digest(text)[:12]}.{suffix}"
        files[address] = text.encode()
        return LOCAL + address

    variants = [
        {
            "id": ",".join(edition.system.variants) or "none",
            "title": " + ".join(prose.plain(each.title) for each in edition.variants) or say("As written"),
            "text": " ".join(prose.plain(variant.text) for variant in edition.variants),
            "ours": any(variant.ours for variant in edition.variants),
            "data": publish("rules", "js", script),
        }
        for edition, script in zip(editions, scripts, strict=True)
        if script
    ]
    render, tables = templates.render, editions[0].system.tables
    html = render(
        "site/resolver.html",
        inputs=list(dict.fromkeys(name for edition in editions for name in edition.system.inputs)),
        is_system=ruleset.kind == "system",
        is_deck=ruleset.kind != "system" and tables[ruleset.id].is_deck,
        has_dice=ruleset.kind == "system" or not all(table.is_deck for table in tables.values()),
        variants=variants,
        root=LOCAL,
        styles=publish("resolver", "css", render("site/resolver.css")),
        script=publish("resolver", "js", render("site/resolver.js", limits=_LIMITS)),
    )
    return EmbeddedResolver(Markup(html), files)


def _data_script(renderer: Renderer, edition: Edition, in_play: Edition) -> str:
    """The script is empty, with a warning, if the edition is too large for a phone."""
    # Broken links are reported by the pages that show the same text, which know where it is written.
    links, system = Links(renderer.project, renderer.images, Problems()), edition.system
    writer = ExpressionWriter(edition, lambda markup: links.resolve(markup, ()))
    data = GraphWriter(writer, in_play.system).write()
    data |= FormWriter(renderer.project, edition, writer).write()
    # Escaped, so that the data is inert even if it is pasted into a page.
    inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    if len(zlib.compress(inert.encode())) <= MOST_BYTES:
        return f"critpressResolver.receive({inert});\n"
    subject = " with ".join([system.id, *system.variants])
    message = f"the site's resolver leaves out {subject}, which passes its limit of {MOST_BYTES // 1000} kB"
    renderer.problems.warn(system.place, f"{message}; split its largest table")
    return ""
