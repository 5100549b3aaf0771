"""Each thing is published at an address, relative to the top of the output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from critpress.content.files import slug

if TYPE_CHECKING:
    from critpress.content.edition import Ruleset, Variant

HOME = "index.html"
HOME_PAGE = "index"  # the page whose text opens the home page
PRINT_FOLDER = "print"
SERVICE_WORKER = "service-worker.js"
RULINGS, DOWNLOADS, CREDITS = "rulings.html", "downloads.html", "credits.html"
# The page for each file at the top of content/.
CATALOGUES = {
    "weapons": "weapons/index.html",
    "party": "party/index.html",
    "foes": "foes/index.html",
    "glossary": "glossary.html",
}


def of_page(name: str) -> str:
    return HOME if name == HOME_PAGE else f"pages/{name}.html"


def of_ruleset(ruleset: Ruleset) -> str:
    if ruleset.kind == "page-table":
        return of_page(ruleset.id.partition(".")[0])
    return f"{ruleset.kind}s/{ruleset.id}.html"


def of_variant(ruleset: Ruleset, variant: Variant | None) -> str:
    """With no variant, the page shows the rules as written. No slug holds a dot, so that name is free."""
    return f"{ruleset.kind}s/{ruleset.id}/{slug(variant.id) if variant else 'as.written'}.html"


def of_entry(catalogue: str, name: str) -> str:
    """A weapon, party member or foe that is named `index` must not replace the listing."""
    return f"{catalogue}/{'index.entry' if name == 'index' else name}.html"
