"""Every kind of page draws on the same rules and glossary."""

from __future__ import annotations

from functools import cached_property

from markupsafe import Markup

from critpress.content.edition import Edition, Ruleset
from critpress.problems import Text
from critpress.rules import Figures, Scene, Wording
from critpress.site.terms import Glossary
from critpress.views.data import EMPTY
from critpress.views.renderer import Renderer

_MOST_FAILING_CARDS = 100


class PageSources:
    """With `only`, an address, the other pages are worked out just far enough to be linked to."""

    def __init__(self, renderer: Renderer, only: str = "") -> None:
        self.renderer, self.project, self.problems = renderer, renderer.project, renderer.problems
        self.glossary, self.only = Glossary(renderer), only
        self._failing_cards = 0

    def wants(self, address: str) -> bool:
        return self.only in ("", address)

    def wants_cards(self, address: str) -> bool:
        """A build that has already failed works cards out only for their faults, which a few will show."""
        if not self.wants(address):
            return False
        self._failing_cards += bool(self.problems.error_count)
        return self._failing_cards <= _MOST_FAILING_CARDS

    def editions(self, ruleset: Ruleset) -> list[Edition]:
        with self.problems.at(self.project.settings.place):
            return self.renderer.editions(ruleset)
        return []

    @cached_property
    def systems(self) -> list[tuple[Ruleset, Edition]]:
        """A system that can be run is paired with its edition in play."""
        return [(each, edition) for each in self.project.systems for edition in self.editions(each)[:1]]

    def filled(self, wording: Wording | None, scene: Scene) -> Markup:
        if wording:
            with self.problems.at(wording.place):
                return self.renderer.inline(Text.at(wording.fill(Figures(scene)), wording.place))
        return EMPTY
