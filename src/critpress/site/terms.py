"""A glossary term in finished text becomes a button that shows its meaning."""

from __future__ import annotations

import html
import re

from markupsafe import Markup

from critpress.content.prose import plain
from critpress.site.model import TermMeaning
from critpress.views.blocks.lists import term_pattern
from critpress.views.renderer import Renderer

_BUTTON = Markup('<span class="term"><button type="button" popovertarget="_term-{}">{}</button></span>')
_TAG = re.compile(r"(<[^>]*>)")
# A button inside one of these would be invalid, or would get in the way.
_LEFT_ALONE = re.compile(r"<(/?)(?:a|button|code|h[1-6]|label|summary|svg|table)[ >]")


class Glossary:
    def __init__(self, renderer: Renderer) -> None:
        terms = list(renderer.project.glossary.values())
        self.meanings = {
            term.id: TermMeaning(term.id, plain(term.name), renderer.inline(term.text)) for term in terms
        }
        self._ids = {word.casefold(): term.id for term in terms for word in term.spellings if word}
        longest_first = sorted(terms, key=lambda term: -max(map(len, term.spellings)))
        self._pattern = re.compile("|".join(term_pattern(term).pattern for term in longest_first))

    def explain(self, markup: Markup, seen: set[str]) -> Markup:
        """The first use of each term that is not in `seen` is marked, and added there."""
        if not self._ids or not self._pattern.search(html.unescape(str(markup))):
            return markup
        parts, depth = _TAG.split(str(markup)), 0
        for at, part in enumerate(parts):
            if at % 2 == 0 and not depth:
                parts[at] = self._marked(html.unescape(part), seen)
            elif tag := _LEFT_ALONE.match(part):
                depth += -1 if tag[1] else 1
        return Markup("".join(parts))

    def _marked(self, text: str, seen: set[str]) -> str:
        pieces, done = [], 0
        for match in self._pattern.finditer(text):
            if (name := self._ids.get(match[0].casefold())) and name not in seen:
                seen.add(name)
                pieces += [html.escape(text[done : match.start()], False), _BUTTON.format(name, match[0])]
                done = match.end()
        return "".join([*pieces, html.escape(text[done:], False)])
