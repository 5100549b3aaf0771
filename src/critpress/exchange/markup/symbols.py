"""Pictures and icon-font signs in a page's cells. They often stand for a word, as in "Add ◆ to the check"."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

SYMBOL = re.compile(r"\[symbol [\w-]*\]")


def stand_in(attrs: Mapping[str, str | None]) -> str:
    """The words that the page gives for it, or else a mark with its name. An ornament has neither."""
    if words := attrs.get("alt") or attrs.get("aria-label") or attrs.get("title"):
        return html.escape(words, quote=False)
    name = PurePosixPath(attrs.get("src") or "").stem or "".join((attrs.get("class") or "").split()[-1:])
    is_ornament = not name or "alt" in attrs or attrs.get("aria-hidden") == "true"
    return "" if is_ornament else f"[symbol {re.sub(r'[^a-zA-Z0-9]+', '-', name[:20])}]"
