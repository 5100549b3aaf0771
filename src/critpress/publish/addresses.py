"""Where each thing is published, relative to the top of the output."""

from __future__ import annotations

from critpress.content.edition import Ruleset

HOME = "index.html"
HOME_PAGE = "index"  # the page whose text opens the home page
PRINT_FOLDER = "print"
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
