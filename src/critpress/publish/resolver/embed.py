"""The resolver as a page embeds it."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from critpress.content import prose
from critpress.content.edition import Edition, Ruleset
from critpress.publish import cache
from critpress.publish.publisher import Publisher
from critpress.publish.resolver.export import MOST_BYTES, Export, exports

FOLDER = "resolver"


@dataclass(frozen=True)
class Embedded:
    html: Markup  # its addresses start with `prose.LOCAL`
    files: dict[str, bytes]  # by address


def resolver_for(publisher: Publisher, ruleset: Ruleset) -> Embedded | None:
    """None where the rules in play have faults, or are too large for a page."""
    editions = publisher.editions(ruleset)
    if not editions:
        return None
    exported = list(zip(editions, exports(publisher, ruleset, editions), strict=True))
    for edition, export in exported:
        _warn_of_gaps(publisher, edition, export)
    if not exported[0][1].script:
        return None
    files: dict[str, bytes] = {}

    def publish(stem: str, suffix: str, text: str) -> str:
        """Named after its content, so that a browser never pairs an old script with new data."""
        address = f"{FOLDER}/{stem}-{cache.digest(text)[:12]}.{suffix}"
        files[address] = text.encode()
        return prose.LOCAL + address

    variants = [
        {
            "id": ",".join(edition.system.variants) or "none",
            "title": " + ".join(prose.plain(variant.title) for variant in edition.variants) or "As written",
            "text": " ".join(prose.plain(variant.text) for variant in edition.variants),
            "ours": any(variant.ours for variant in edition.variants),
            "data": publish("rules", "js", export.script),
        }
        for edition, export in exported
        if export.script
    ]
    render = publisher.templates.render
    html = render(
        "site/resolver.html",
        inputs=list(dict.fromkeys(name for edition in editions for name in edition.system.inputs)),
        is_system=ruleset.kind == "system",
        variants=variants,
        root=prose.LOCAL,
        styles=publish("resolver", "css", render("site/resolver.css")),
        script=publish("resolver", "js", render("site/resolver.js")),
    )
    return Embedded(Markup(html), files)


def _warn_of_gaps(publisher: Publisher, edition: Edition, export: Export) -> None:
    system = edition.system
    subject = " with ".join([system.id, *system.variants])
    if not export.script:
        message = (
            f"the site's resolver leaves out {subject}, which passes its limit of {MOST_BYTES // 1000} kB"
        )
        publisher.problems.warn(system.place, f"{message}; split its largest table")
    elif not export.is_complete:
        message = f"{subject} has too many cases for the site's resolver, which will refuse the most extreme"
        publisher.problems.warn(system.place, f"{message}; narrow the inputs' ranges, or 'layout: resolver'")
